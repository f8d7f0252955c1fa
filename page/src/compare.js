// Compares two games, and shows the strategy for their difference. The URL holds both games.

import { ask } from "./api.js";
import { box, complain, h, labelled } from "./dom.js";
import { Task } from "./task.js";

const HINT =
  'Each game is a value such as {1|-1}, a position such as domineering("..|..") or nim("3 4"), ' +
  "or a sum or difference of these. Compare a sum with 0 to see who wins it, and how.";

/** The version of the format of a link. */
const VERSION = "1";

/** @typedef {{text: string, notes: string[]}} Comparison */

/** @param {string} placeholder @param {string} [value] */
const field = (placeholder, value = "") =>
  h("input", { placeholder, value, required: true, spellcheck: false, autocapitalize: "off" });

/**
 * Reads the part of a link that follows the view's name: a version, G and H. A link with only the
 * two games is read too.
 * @param {string[]} argument @returns {string[] | undefined} nothing if the version is unknown
 */
function readLink(argument) {
  if (argument.length <= 2) return argument;
  const [version, ...games] = argument;
  return version === VERSION && games.length === 2 ? games : undefined;
}

/** @param {Comparison} comparison */
function described({ text, notes }) {
  const [verdict, ...details] = text.split("\n");
  return [
    h("h2", {}, verdict),
    ...notes.map((note) => box("note", `Note: ${note}`)),
    h("pre", { className: "strategy" }, details.join("\n")),
  ];
}

/** @type {import("./main.js").View} */
export function compare({ life, argument }) {
  const linked = readLink(argument);
  if (!linked) complain("This link is damaged, or was made by a later version.");
  const first = field("^", linked?.[0]);
  const second = field("*", linked?.[1]);
  const answer = h("section", { role: "status" });
  /** @type {Comparison | undefined} */
  let comparison;
  const task = new Task(life, draw);

  function draw() {
    const shown = task.isBusy
      ? task.progress("Comparing…")
      : task.failure(comparison ? described(comparison) : []);
    answer.replaceChildren(...shown);
  }

  function run() {
    const games = { g: first.value, h: second.value };
    const link = ["#compare", VERSION, ...[games.g, games.h].map(encodeURIComponent)].join("/");
    history.replaceState(null, "", link);
    task.run(async (signal) => (comparison = await ask("compare", games, signal)));
  }

  const form = h(
    "form",
    { className: "stage" },
    box("fields", labelled("Game G", first)),
    box("fields", labelled("Game H", second)),
    box("row", h("button", {}, "Compare")),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    run();
  };
  if (first.value && second.value) run();
  return [box("stage", h("section", {}, form, h("p", { className: "note" }, HINT)), answer)];
}
