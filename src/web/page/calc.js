// The calculator.

import { Latest, ask } from "./api.js";
import { abridged, attempt, box, button, h, thermograph } from "./dom.js";

const EXAMPLES = [
  "{3||2|1}",
  "g = {5|{2|-1}}; cool(g, 1)",
  'amazons("x...|....|...o")',
  'domineering("...|...|...") + *2',
  "atomic_weight(^^*)",
  "^ > Tiny(2)",
];

/** The lines that may have set variables. @type {string[]} */
const earlier = [];
const log = h("dl", { className: "log", role: "log" });

/** @type {import("./main.js").View} */
export function calc({ life }) {
  const work = new Latest(life);
  const input = h("input", {
    ariaLabel: "Expression",
    placeholder: "An expression, such as {2|-2} + *",
    spellcheck: false,
    autocapitalize: "off",
  });
  const plot = h("section");

  async function evaluate() {
    const expression = input.value;
    /** @type {{value: string | boolean | string[], thermograph?: {svg: string, mean: string, temperature: string}}} */
    const { value, thermograph: found } = await ask("calc", { expression, earlier }, work.next());
    if (/\w\s*:?=(?!=)/.test(expression)) earlier.push(expression);
    log.prepend(
      h("dt", {}, expression),
      h("dd", {}, abridged(Array.isArray(value) ? `{${value}}` : String(value), 2000)),
    );
    plot.replaceChildren(
      ...(found
        ? [
            h("h2", {}, `Mean ${found.mean}, temperature ${found.temperature}`),
            thermograph(found.svg),
          ]
        : []),
    );
    input.select();
  }

  const form = h(
    "form",
    { className: "row", onsubmit: (event) => (event.preventDefault(), attempt(evaluate)) },
    input,
    h("button", {}, "Evaluate"),
  );
  const examples = box(
    "row",
    ...EXAMPLES.map((example) => button(example, () => ((input.value = example), evaluate()))),
  );
  return [
    box("stage", h("section", {}, form, h("p", { className: "remark" }, "Or try:"), examples, log)),
    h("aside", {}, plot),
  ];
}
