// The calculator. On a phone, the last answer and its thermograph appear just below the input.

import { openDraft, saveDraft } from "./calc-draft.js";
import { abridged, box, button, h, reveal, thermograph, valueText } from "./dom.js";
import { explanationPanel } from "./explain.js";
import { SYNTAX, help } from "./help.js";
import { quotientPanel } from "./quotient.js";
import { Worksheet } from "./worksheet.js";

/** The symbols that a phone's keyboard makes hard to reach. */
const KEYS = [..."{|}()*^"];

/** @typedef {import("./worksheet.js").Entry} Entry */

/** The input line, with a mark at the column of its error. @param {Entry} entry */
function marked({ line, error }) {
  const [symbols, column] = [[...line, " "], Number(error?.match(/column (\d+)/)?.[1]) - 1];
  if (!(column in symbols)) return [line];
  return [
    symbols.slice(0, column).join(""),
    h("mark", {}, symbols[column]),
    symbols.slice(column + 1).join(""),
  ];
}

/** @param {import("./worksheet.js").Source} source @returns {string} */
const sourceText = (source) =>
  typeof source === "string"
    ? source
    : (source.text ?? `{${(source.set ?? source.list)?.map(sourceText)}}`);

/** @type {import("./main.js").View} */
export function calc({ life, catalogue }) {
  const sheet = new Worksheet(life, draw);
  const [latest, earlier] = [0, 1].map(() => h("dl", { className: "log" }));
  latest.role = "log";
  const [plot, variables] = [h("section"), h("section", { className: "variables" })];
  const input = h("input", {
    ariaLabel: "Expression",
    placeholder: "An expression, such as {2|-2} + *",
    spellcheck: false,
    autocapitalize: "off",
    value: openDraft(),
    oninput: () => saveDraft(input.value),
  });
  const working = explanationPanel(life);
  const explain = button("Explain", () => {
    const typed = input.value.trim();
    /** @type {Entry | undefined} */
    const entry = typed ? { line: typed } : sheet.entries().at(-1)?.[1];
    if (!entry) return input.focus();
    return working.show(entry.line, entry.isExample ? [] : sheet.variables());
  });
  const form = h(
    "form",
    { className: "row calc-entry" },
    input,
    h("button", {}, "Evaluate"),
    explain,
  );
  const keys = box(
    "calc-keys",
    ...KEYS.map((key) => button(key, () => insert(key), `Type ${key}`)),
  );
  // The input keeps the focus, so the phone's keyboard stays open.
  keys.onmousedown = (event) => event.preventDefault();
  const syntax = h("p", { className: "note" }, SYNTAX);
  const restore = button("Restore the cleared lines", () => sheet.restoreLog());
  const top = h("section", {}, form, keys, syntax, latest, restore);
  const clear = button("Clear the log", () => sheet.clearLog());
  const log = h("section", {}, h("h2", {}, "Earlier lines", clear), earlier);

  /** @param {string} line */
  const edit = (line) => saveDraft((input.value = line));

  /** @param {string} line @param {boolean} [isExample] */
  function enter(line, isExample) {
    sheet.enter(line, isExample);
    reveal(top);
  }

  /** @param {string} text */
  function insert(text) {
    input.setRangeText(text, input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
    saveDraft(input.value);
    input.focus();
  }

  /** @param {string} id @param {Entry} entry */
  function result(id, entry) {
    const { line, isExample, tab, value, error, notes = [], explanations = [] } = entry;
    const remarks = [...notes.map((note) => `Note: ${note}`), ...explanations];
    if (value !== undefined) return [valueText(value), ...remarks.map((text) => box("note", text))];
    if (tab && !sheet.isWaitingHere(entry))
      return [
        h("em", {}, "waiting in another tab, which may be closed "),
        button("Evaluate here", () => sheet.adopt(tab)),
      ];
    if (!error) return [h("em", {}, "working… "), button("Stop", () => sheet.stop(id))];
    const again = [
      button("Edit", () => (edit(line), input.focus())),
      button("Retry", () => enter(line, isExample)),
    ];
    return [h("span", { className: "failure" }, ...again, error)];
  }

  function drawVariables() {
    const all = sheet.variables();
    const rows = all.map((variable) =>
      box(
        "variable",
        h("code", {}, `${variable.name} = ${abridged(sourceText(variable.source), 70)}`),
        button("Forget", () => sheet.forget([variable]), `Forget ${variable.name}`),
      ),
    );
    const forget = button(
      "Forget all",
      () => confirm("Forget all variables?") && sheet.forget(all),
    );
    variables.replaceChildren(...(all.length ? [h("h2", {}, "Variables", forget), ...rows] : []));
    const names = sheet.forgotten().map(({ name }) => name);
    if (names.length)
      variables.append(
        button(`Restore ${abridged(names.join(", "), 40)}`, () => sheet.restoreVariables()),
      );
  }

  function draw() {
    const [first = [], ...others] = sheet
      .entries()
      .map(([id, entry]) => [h("dt", {}, ...marked(entry)), h("dd", {}, ...result(id, entry))])
      .reverse();
    latest.replaceChildren(...first);
    earlier.replaceChildren(...others.flat());
    [syntax.hidden, log.hidden] = [first.length > 0, first.length === 0];
    restore.hidden = !sheet.canRestoreLog();
    const drawn = sheet.plot();
    plot.replaceChildren(...(drawn ? thermograph(drawn) : []));
    drawVariables();
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    const line = input.value;
    edit("");
    enter(line);
  };
  sheet.work();
  return [
    box("stage", top, working.element),
    h(
      "aside",
      {},
      plot,
      variables,
      help(life, catalogue.help, { insert, run: (example) => enter(example, true) }),
    ),
    box("below", quotientPanel(life), log),
  ];
}
