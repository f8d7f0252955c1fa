// The calculator's unfinished line. Each browser tab has its own, and the line that a closed tab
// left unfinished goes to the next tab that has none.

import { collection } from "./store.js";
import { newId, ownId } from "./tab.js";

const MOST_DRAFTS = 50;
/** @type {import("./store.js").Collection<string>} */
const drafts = collection("calc-draft");
/** @type {import("./store.js").Collection<string>} */
const abandoned = collection("draft");
/** A duplicated tab inherits the ids of its original, so each load of the page takes a new one. */
const id = newId();
/** This tab's line, once the calculator has been opened. @type {string | undefined} */
let current;

/** Leaves a line for the next tab that has none. @param {string} line */
export const abandonDraft = (line) => abandoned.set("calc", line);

/** @param {string} line */
export function saveDraft(line) {
  current = line;
  if (line) drafts.set(id, line);
  else drafts.remove(id);
}

export function openDraft() {
  if (current !== undefined) return current;
  const unclaimed = abandoned.get("calc");
  const line = drafts.get(ownId("calc-draft")) ?? unclaimed ?? "";
  if (line === unclaimed) abandoned.remove("calc");
  for (const [old] of drafts.entries().slice(0, -MOST_DRAFTS)) drafts.remove(old);
  ownId("calc-draft", id);
  saveDraft(line);
  return line;
}

addEventListener("pagehide", () => current && abandonDraft(current));
