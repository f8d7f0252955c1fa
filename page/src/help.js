// The calculator's help: examples, and the engine's table of functions.

import { ask } from "./api.js";
import { box, button, h, oneStop } from "./dom.js";
import { Task } from "./task.js";

/** @typedef {{topic: string, names: string[], call: string, meaning: string, example: string, result: string}} FunctionHelp */

const EXAMPLES = [
  "{3||2|1}",
  "cool({5|{2|-1}}, 1)",
  'amazons("x...|....|...o")',
  'domineering("...|...|...") + *2',
  'snort("K1,3") + hackenbush("BRRB")',
  "^ > Tiny(2)",
  "over + under",
  "genus(kayles(5))",
];
export const SYNTAX =
  "Write values as {2|-2}, 1/2, *, *2 or ^. Compare with ==, <, > and <> (confused), and assign with =. " +
  "A function is written f(g, x) or g.F(x), and a ruleset takes a position in quotes.";

/**
 * @param {AbortSignal} life @param {FunctionHelp[]} rows
 * @param {{insert: (text: string) => void, run: (example: string) => void}} on
 */
export function help(life, rows, { insert, run }) {
  const list = box("functions");
  const task = new Task(life, () => task.isBusy || draw());
  let found = rows;
  const search = h("input", { type: "search", ariaLabel: "Find a function", oninput: find });
  search.placeholder = "Find by name or meaning";

  /** @param {FunctionHelp} row @param {number} i @param {FunctionHelp[]} shown */
  const item = ({ topic, names, call, meaning, example, result }, i, shown) => [
    ...(topic === shown[i - 1]?.topic ? [] : [h("h3", {}, topic)]),
    box(
      "function",
      button(call, () => insert(call.includes("(") ? `${names[0]}(` : names[0])),
      h("p", {}, `${meaning}.`),
      box(
        "note",
        button(example, () => run(example)),
        " is ",
        h("code", {}, result),
      ),
    ),
  ];

  function find() {
    task.run(async (signal) => {
      /** @type {{help: FunctionHelp[]}} */
      const answer = await ask("calc/help", { query: search.value }, signal);
      found = answer.help;
    });
  }

  function draw() {
    const items = found.length ? found.flatMap(item) : ["No function has that word."];
    list.replaceChildren(...task.failure(items));
    oneStop(list);
  }

  draw();
  const examples = EXAMPLES.map((example) => button(example, () => run(example)));
  const summary = h("summary", {}, "Help, and all functions");
  return h(
    "section",
    {},
    h("h2", {}, "Examples"),
    oneStop(box("row", ...examples)),
    h("details", { className: "help" }, summary, h("p", {}, SYNTAX), search, list),
  );
}
