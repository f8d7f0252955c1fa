// The view in which users write the rules of their own game, and then analyse and play it.

import { ask } from "./api.js";
import { box, button, copyText, download, h, labelled, menu, opener } from "./dom.js";
import { Drafts, linkTo, ofExample, readLink } from "./rules-drafts.js";
import { ruleEditor } from "./rules-editor.js";
import { ruleGame } from "./rules-game.js";
import { understood } from "./rules-report.js";
import { Task, fill } from "./task.js";

/** The rules are checked once the user has stopped typing for this many milliseconds. */
const PAUSE = 250;
const SYNTAX = [
  ["each east: x. -> .x", "A rule is WHO DIRECTION: BEFORE -> AFTER."],
  [
    "left, right, both, each",
    "Who has the rule. With each, Right has it with x and o exchanged, and turned by half a turn.",
  ],
  [
    "east, west, north, south, horizontal, vertical, orthogonal, diagonal, queen, as drawn",
    "The ways in which the pattern may point. Write it pointing east.",
  ],
  [
    ". x o #",
    "An empty square, Black (Left), White (Right), a dead square. Another letter is a neutral piece, and | starts a new row.",
  ],
  ["? [xo] [^o] (.o)*", "Anything, one of these, anything but these, and a group that repeats."],
  ["then", "Joins steps into one move."],
  ["start: xo|ox", "The tile that fills a new board."],
];

/** @type {import("./main.js").View} */
export function rules({ life, argument, catalogue }) {
  const examples = catalogue.rule_files;
  const drafts = new Drafts(ofExample(examples[0]));
  const game = ruleGame(drafts, life);
  const checking = new Task(life, drawStatus);
  const editor = ruleEditor((rules) => {
    drafts.change({ rules });
    check(PAUSE);
  });
  let name = "rules";

  /** @param {number} pause */
  function check(pause) {
    game.setRules();
    stored.show(drafts.list(), drafts.id);
    example.value = "";
    notice.replaceChildren();
    checking.run(async (signal) => {
      await new Promise((resolve) => setTimeout(resolve, pause));
      signal.throwIfAborted();
      /** @type {import("./rules-report.js").Report} */
      const report = await ask("rules", { rule_file: drafts.current.rules }, signal);
      name = report.name;
      drawings.replaceChildren(...understood(report));
      game.setRules(report);
    });
  }

  function drawStatus() {
    const { error, isBusy } = checking;
    editor.mark(error);
    drawings.classList.toggle("stale", isBusy || error !== "");
    const words = h("span", { className: "failure" }, error);
    const mistake = [button("Show", () => editor.goTo(error)), " ", words];
    const otherwise = [isBusy ? "Checking…" : "The rules have no mistakes."];
    fill(status, error.startsWith("line ") ? mistake : checking.failure(otherwise));
  }

  function showDraft() {
    editor.show(drafts.current.rules);
    check(0);
  }

  /** @param {import("./rules-drafts.js").Draft} draft @param {boolean} isKept */
  function open(draft, isKept) {
    const wasKept = drafts.open(draft, isKept);
    showDraft();
    if (wasKept) notice.append("Your earlier rules are kept under “Your drafts”.");
  }

  function openLink() {
    // From now on the draft may differ from the link, so a reload must not open the link again.
    history.replaceState(null, "", "#rules");
    try {
      open(readLink(argument), true);
    } catch (error) {
      showDraft();
      const words = `${error instanceof Error ? error.message : error} These are other rules.`;
      notice.append(h("span", { className: "failure", role: "alert" }, words));
    }
  }

  async function share() {
    const link = h("input", { readOnly: true, ariaLabel: "Link", value: linkTo(drafts.current) });
    const words = h("span", {}, "This link holds the rules, the position and the moves so far.");
    notice.replaceChildren(words, link);
    link.select();
    // A browser may refuse to copy. The link is selected, so the user can still copy it.
    await copyText(link.value).then(
      () => words.append(" It is copied."),
      () => {},
    );
  }

  function remove() {
    if (!confirm("Delete these rules, with their position and moves?")) return;
    drafts.remove();
    showDraft();
  }

  const example = menu((chosen) => {
    const found = examples.find(({ name }) => name === chosen);
    if (found) open(ofExample(found), false);
    // The menu keeps its choice until the rules change, so that the arrow keys can step through it.
    example.value = chosen;
  });
  example.show([["", "Choose…"], ...examples.map(({ name }) => name)], "");
  const stored = menu((id) => {
    drafts.show(id);
    showDraft();
  });
  const status = h("p", { id: "rule-status", className: "remark under-board", role: "status" });
  const notice = h("p", { className: "note notice", ariaLive: "polite" });
  const drawings = h("section", { className: "understood" });
  const syntax = SYNTAX.flatMap(([code, meaning]) => [
    h("dt", {}, h("code", {}, code)),
    h("dd", {}, meaning),
  ]);
  const writing = h(
    "section",
    { className: "rule-writing" },
    box("fields", labelled("Examples", example), labelled("Your drafts", stored)),
    editor.element,
    status,
    box(
      "row",
      button("Share", share),
      opener("Open file", (rules) => open({ ...ofExample(examples[0]), rules }, true)),
      button("Save file", () => download(`${name}.rules`, drafts.current.rules)),
      button("Delete", remove),
    ),
    notice,
    h("details", {}, h("summary", {}, "How to write rules"), h("dl", {}, ...syntax)),
  );

  if (argument.some(Boolean)) openLink();
  else showDraft();
  return [writing, h("aside", { className: "rule-game" }, ...game.elements), drawings];
}
