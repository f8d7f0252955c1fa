// The misère quotient of a heap game or of a position.

import { ask } from "./api.js";
import { box, h, labelled, menu } from "./dom.js";
import { Task } from "./task.js";

/** @typedef {{game: string | null, order: number, presentation: string, elements: string[], p_portion: string[], pretending: string[], summary: string, notes: string[]}} Quotient */

const ABOUT =
  "In misère play, the player who cannot move wins. Each heap or position has an element of the " +
  "quotient. The player to move loses a sum exactly when the product of its elements is in the " +
  "P-portion.";
const KINDS = [
  ["game", "A heap game"],
  ["expression", "A position"],
];

/** @param {string} term @param {string} text */
const fact = (term, text) => [h("dt", {}, term), h("dd", {}, h("code", {}, text))];

/** Each heap with its element. @param {Quotient} quotient */
function heaps({ pretending, p_portion }) {
  const losing = new Set(p_portion);
  const cells = pretending.map((element, size) =>
    h(
      "li",
      {},
      h("small", {}, String(size)),
      h(losing.has(element) ? "mark" : "span", {}, element),
    ),
  );
  return [
    h("p", { className: "note" }, "The element of each heap. Those in the P-portion are marked."),
    h("ul", { className: "pretending", tabIndex: 0 }, ...cells),
  ];
}

/** @param {Quotient} quotient */
function described(quotient) {
  const { game, order, presentation, elements, p_portion, pretending, summary, notes } = quotient;
  const facts = [
    ...(game ? fact("Game", game) : []),
    ...fact("Order", String(order)),
    ...fact("Monoid", presentation),
    ...fact("Elements", elements.join(", ")),
    ...fact("P-portion", `{${p_portion.join(", ")}}`),
    ...(!game && pretending.length ? fact("This position", pretending.join(", ")) : []),
  ];
  return [
    h("p", { className: "summary" }, summary),
    ...notes.map((note) => box("note", `Note: ${note}`)),
    h("dl", {}, ...facts),
    ...(game ? heaps(quotient) : []),
  ];
}

/** @param {AbortSignal} life */
export function quotientPanel(life) {
  const subject = h("input", { required: true, spellcheck: false, autocapitalize: "off" });
  const last = h("input", { type: "number", min: "0", placeholder: "automatic" });
  const kind = menu(choose);
  const answer = box("answer");
  const task = new Task(life, draw);
  /** @type {Quotient | undefined} */
  let quotient;

  /** @param {string} field */
  function choose(field) {
    kind.show(KINDS, field);
    last.disabled = field !== "game";
    subject.placeholder = last.disabled ? 'cram("...|...")' : "kayles, or 0.75";
  }

  function draw() {
    const shown = task.isBusy
      ? task.progress("Computing…")
      : task.failure(quotient ? described(quotient) : []);
    answer.replaceChildren(...shown);
  }

  const fields = box(
    "fields",
    labelled("Quotient of", kind),
    labelled("Name, code or position", subject),
    labelled("Largest heap", last),
  );
  const form = h("form", {}, fields, h("button", {}, "Compute"));
  form.onsubmit = (event) => {
    event.preventDefault();
    const to = last.disabled || !last.value ? undefined : last.valueAsNumber;
    const request = { [kind.value]: subject.value, to };
    task.run(async (signal) => (quotient = await ask("quotient", request, signal)));
  };
  choose("game");
  const summary = h("summary", {}, "Misère quotients");
  const about = h("p", { className: "note" }, ABOUT);
  return h("section", { className: "quotient" }, h("details", {}, summary, about, form, answer));
}
