// Shows the engine's results for a position. Any result that is not proved is marked as an
// estimate.

import { ask } from "./api.js";
import { box, button, h, percent, thermograph, valueText } from "./dom.js";
import { SIDES, regionName, regionTint } from "./pieces.js";
import { moveTable } from "./results.js";
import { Task } from "./task.js";

/** @typedef {{left_stop?: string, right_stop?: string, mean?: string, temperature?: string}} Measures */
/** @typedef {import("./pieces.js").Region & Measures & {defect?: number}} Region */
/** @typedef {{regions: Region[], value: string | null, bounds?: number[], outcome: string | null, limit?: string}} Split */
/** @typedef {{position: string, ruleset: string, player: "left" | "right"}} Question */

const [USUAL_TIME, LONGER_TIME] = ["2s", "10s"];
/** @type {Record<string, string>} */
const WORDS = {
  L: "Black (Left) wins, whoever moves first",
  R: "White (Right) wins, whoever moves first",
  N: "whoever moves first wins",
  P: "whoever moves first loses",
  left: "Black's territory",
  right: "White's territory",
};

/** @param {string} text @param {"proved" | "estimate"} kind */
const heading = (text, kind) => h("h2", {}, text, h("span", { className: `badge ${kind}` }, kind));

/**
 * The heading above the table of moves.
 * @param {string} name the player to move @param {import("./results.js").Results} results
 */
function conclusion(name, { wins, moves: [best] }) {
  if (wins === null) {
    const chance = best.estimate === undefined ? "" : `: about ${percent(best.estimate)} to win`;
    return heading(`${name} to move${chance}`, "estimate");
  }
  return heading(`${name} to move ${wins ? "wins" : best?.draws ? "draws" : "loses"}`, "proved");
}

/** @param {Region | Split} part */
const worth = ({ value, bounds }) =>
  value === null
    ? h("em", {}, bounds ? `between ${bounds[0]} and ${bounds[1]}` : "not found")
    : valueText(value);

/** @param {number[]} stops */
const guess = (stops) =>
  box(
    "note",
    h("span", { className: "badge estimate" }, "estimate"),
    ` stops near ${stops.map((stop) => Number(stop.toFixed(1))).join(" and ")}`,
  );

/** @param {Split} split */
export function regionTable(split) {
  const rows = split.regions.map((region, i) => {
    const swatch = box("swatch", regionName(i));
    swatch.style.setProperty("--tint", regionTint(i));
    const cells = [swatch, WORDS[region.kind] ?? region.kind, worth(region)];
    if (region.defect) cells[1] = `${cells[1]}, defective`;
    if (region.value !== null && region.left_stop !== region.right_stop) {
      const { left_stop, right_stop, mean, temperature } = region;
      const numbers = `stops ${left_stop} and ${right_stop}, mean ${mean}, temperature ${temperature}`;
      cells[2] = h("span", {}, cells[2], box("note", numbers));
    }
    if (region.estimate) cells[2] = h("span", {}, cells[2], guess(region.estimate));
    return h("tr", {}, ...cells.map((cell) => h("td", {}, cell)));
  });
  const sum = h("tr", { className: "sum" }, h("td"), h("td", {}, "Sum"), h("td", {}, worth(split)));
  const { outcome } = split;
  return [
    outcome ? heading("Value", "proved") : h("h2", {}, "Regions"),
    h("table", {}, ...rows, sum),
    ...(outcome ? [h("p", {}, `Outcome ${outcome}: ${WORDS[outcome]}.`)] : []),
  ];
}

/**
 * Replaces a section's content. If the keyboard focus was in it, the section keeps the focus.
 * @param {HTMLElement} section @param {...import("./dom.js").Child} children
 */
function refill(section, ...children) {
  if (section.contains(document.activeElement)) section.focus({ preventScroll: true });
  section.replaceChildren(...children);
}

/**
 * Three sections that fill as answers arrive, and a summary of them for narrow screens.
 * @param {AbortSignal} life
 * @param {{mark: (marks: import("./pieces.js").Marks) => void, play: (move: number[], question: Question) => unknown}} on
 */
export function findings(life, { mark, play }) {
  const [verdict, values, plot] = ["verdict", "", ""].map((className) =>
    h("section", { className, ariaLive: "polite", tabIndex: -1 }),
  );
  const briefSum = h("p");
  const briefVerdict = h("div");
  // Each section has its own task, so that an error replaces only that section.
  const [proving, valuing, plotting] = [verdict, values, plot].map((section) => {
    /** @type {Task} */
    const task = new Task(life, () => task.error && refill(section, h("p", {}, ...task.failure())));
    return task;
  });

  /** @param {Question} question @param {string} time */
  const findValues = (question, time) =>
    valuing.run(async (signal) => {
      const busy = box("row note", ...valuing.progress("Splitting the board…"));
      // During the longer search, the results of the shorter one stay visible.
      if (time === LONGER_TIME && values.querySelector("table"))
        refill(values, ...[...values.children].slice(0, -1), busy);
      else refill(values, busy);
      plotting.stop();
      refill(plot);
      /** @type {Split} */
      const split = await ask("split", { ...question, time }, signal);
      refill(values, ...regionTable(split));
      briefSum.replaceChildren(
        "Sum of the regions: ",
        split.value === null ? worth(split) : h("code", {}, split.value),
      );
      mark({ regions: split.regions });
      if (split.limit) {
        const longer =
          time === LONGER_TIME
            ? []
            : [button("Try for longer", () => findValues(question, LONGER_TIME))];
        values.append(box("row note", `Not all is known: ${split.limit}.`, ...longer));
      }
      if (split.value !== null) findPlot(question);
    });

  /** @param {Question} question */
  const findPlot = (question) =>
    plotting.run(async (signal) => {
      refill(plot);
      /** @type {import("./dom.js").Plot} */
      const drawn = await ask("thermograph", question, signal).catch((error) => {
        throw new Error(`There is no thermograph: ${error.message}`);
      });
      plot.replaceChildren(...thermograph(drawn));
    });

  /** @param {Question} question @param {string} time */
  const findMoves = (question, time) =>
    proving.run(async (signal) => {
      const name = SIDES[question.player];
      refill(verdict, h("h2", {}, ...proving.progress(`${name} to move: thinking…`)));
      /** @type {import("./results.js").Results} */
      const results = await ask("moves", { ...question, results: true, time }, signal);
      const { wins, moves, limit } = results;
      /** @type {import("./pieces.js").Marks["territory"]} */
      const territory =
        wins === null && question.ruleset === "amazons"
          ? await ask("territory", question, signal)
          : undefined;
      const table = moveTable(moves, question, {
        play: (move) => play(move, question),
        show: (arrow) => mark({ arrow }),
      });
      refill(verdict, conclusion(name, results), ...(moves.length ? [table] : []));
      briefVerdict.replaceChildren(conclusion(name, results));
      if (document.activeElement === verdict)
        table.querySelector("button")?.focus({ preventScroll: true });
      if (territory) {
        const nearer = `Black is nearer to ${territory.left.length} squares, and White to ${territory.right.length}.`;
        verdict.append(box("note", nearer));
      }
      if (limit) {
        const longer =
          time === LONGER_TIME
            ? []
            : [button("Try a longer proof", () => findMoves(question, LONGER_TIME))];
        verdict.append(box("row note", `Not all is proved: ${limit}.`, ...longer));
      }
      mark({ territory, arrow: moves[0]?.move });
    });

  /** @param {Question} question */
  function examine(question) {
    briefSum.replaceChildren();
    briefVerdict.replaceChildren();
    findMoves(question, USUAL_TIME);
    findValues(question, USUAL_TIME);
  }

  return {
    examine,
    summary: box("in-brief", briefSum, briefVerdict),
    sections: [verdict, values, plot],
  };
}
