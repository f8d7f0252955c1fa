// The working for an expression. Each step can be asked why it holds, and each option expanded.

import { ask } from "./api.js";
import { box, button, h } from "./dom.js";

/** @typedef {{label: string, text: string}} Item */
/** @typedef {{label: string, size: string, digits: string}} BinaryRow */
/** @typedef {{text: string, lines: {text: string}[]}} Section */
/** @typedef {{text: string, result: string, items?: Item[], binary?: BinaryRow[], has_why: boolean}} Step */
/** @typedef {{text: string, reasons: {path: string, text: string}[]}} Why */
/** @typedef {{question?: string, sections?: Section[], game: string, value: string, steps: Step[], remarks: string[], notes?: string[], why: Why}} Explanation */
/** @typedef {(request: {expand?: string, why?: string}) => Promise<Explanation>} Asker */

/** A list with more entries than this is folded. */
const MOST_UNFOLDED = 12;
/** How many entries stay visible at each end of a folded list. */
const KEPT = 4;

/** @param {"ol" | "ul"} tag @param {HTMLLIElement[]} entries @param {string} kind */
function list(tag, entries, kind) {
  if (entries.length <= MOST_UNFOLDED) return h(tag, {}, ...entries);
  const middle = entries.slice(KEPT, -KEPT);
  const fold = h("li", { className: "fold" });
  fold.append(button(`Show ${middle.length} more ${kind}`, () => fold.replaceWith(...middle)));
  return h(tag, {}, ...entries.slice(0, KEPT), fold, ...entries.slice(-KEPT));
}

/**
 * Fills `place` with what `load` returns, or with its error. Returns whether it succeeded.
 * @param {HTMLElement} place @param {() => Promise<Node[]>} load
 */
async function fill(place, load) {
  place.replaceChildren(h("em", {}, "working…"));
  try {
    place.replaceChildren(...(await load()));
    return true;
  } catch (error) {
    place.replaceChildren(
      h("span", { className: "failure" }, /** @type {Error} */ (error).message),
    );
    return false;
  }
}

/**
 * A button, and the content that it shows and hides. The content is loaded when first shown.
 * @param {string} text @param {string} title @param {() => Promise<Node[]>} load
 */
function disclosure(text, title, load) {
  const content = h("div", { className: "nested", hidden: true });
  let isLoaded = false;
  async function toggle() {
    content.hidden = !content.hidden;
    control.ariaExpanded = String(!content.hidden);
    if (!content.hidden && !isLoaded) isLoaded = await fill(content, load);
  }
  const control = button(text, toggle, title);
  control.ariaExpanded = "false";
  return [control, content];
}

/** @param {Asker} asker @param {string | undefined} expand @param {string} path @returns {Node[]} */
function whyButton(asker, expand, path) {
  return disclosure("Why?", `Why ${path} holds`, async () => {
    const { why } = await asker({ expand, why: path });
    const cases = why.reasons.map((reason) =>
      h("li", {}, reason.text, ...whyButton(asker, expand, reason.path)),
    );
    return [h("p", {}, why.text), list("ul", cases, "cases")];
  });
}

/** A nim-sum, with the binary digits in columns. @param {BinaryRow[]} rows */
function binaryTable(rows) {
  const lines = rows.map(({ label, size, digits }) =>
    h("tr", {}, h("th", {}, label), h("td", {}, size), h("td", {}, h("code", {}, digits))),
  );
  return h("table", { className: "binary" }, ...lines);
}

/** @param {Section} section @returns {Node[]} */
function reasoning({ text, lines }) {
  const entries = lines.map((line) => h("li", {}, line.text));
  return [h("p", {}, text), list("ul", entries, "lines")];
}

/** @param {Asker} asker @param {string} [expand] @returns {Promise<Node[]>} */
async function working(asker, expand) {
  const explanation = await asker({ expand });
  const { question, game, value, steps, sections = [], remarks, notes = [] } = explanation;

  /** @param {Item} item */
  function option({ label, text }) {
    const path = expand ? `${expand}.${label}` : label;
    const more = disclosure("Expand", `Expand ${path}`, () => working(asker, path));
    return h("li", {}, h("b", {}, label), ` ${text}`, ...more);
  }

  const entries = steps.map((step, index) =>
    h(
      "li",
      { value: index + 1 },
      step.text,
      ...(step.has_why ? whyButton(asker, expand, String(index + 1)) : []),
      ...(step.items ? [list("ul", step.items.map(option), "lines")] : []),
      ...(step.binary ? [binaryTable(step.binary)] : []),
      box("result", h("code", {}, `G = ${step.result}`)),
    ),
  );
  return [
    ...(question ? [h("p", {}, question)] : []),
    h("p", {}, h("code", {}, `G = ${game}`)),
    ...notes.map((note) => box("note", `Note: ${note}`)),
    list("ol", entries, "steps"),
    h("p", {}, "The canonical form is ", h("code", {}, value), "."),
    ...sections.flatMap(reasoning),
    ...remarks.map((remark) => box("note", remark)),
  ];
}

/**
 * The panel that shows the working. It is hidden until `show` is called.
 * @param {AbortSignal} life
 */
export function explanationPanel(life) {
  const element = h("section", { className: "working", hidden: true });
  let current = new AbortController();

  function close() {
    current.abort();
    element.hidden = true;
  }

  /** @param {string} expression @param {import("./worksheet.js").Variable[]} known */
  function show(expression, known) {
    current.abort();
    current = new AbortController();
    const { signal } = current;
    const content = h("div");
    element.replaceChildren(h("h2", {}, "Working", button("Close", close)), content);
    element.hidden = false;
    return fill(content, async () => {
      const names = known.map(({ name }) => name);
      /** @type {{names: string[]}} */
      const needed = await ask("calc/reads", { expression, names }, signal);
      const variables = known.filter(({ name }) => needed.names.includes(name));
      return working((request) => ask("explain", { expression, variables, ...request }, signal));
    });
  }

  life.addEventListener("abort", close);
  return { element, show };
}
