// What the engine says of a position: proved where it can be, and otherwise marked as an estimate.

import { ask } from "./api.js";
import { letters, moveName } from "./board.js";
import { abridged, box, button, h, thermograph } from "./dom.js";

/** @typedef {import("./board.js").Square} Square */
/** @typedef {{squares: Square[], kind: string, value: string | null, bounds?: number[]}} Region */
/** @typedef {{regions: Region[], value: string | null, bounds?: number[], outcome: string | null}} Split */
/** @typedef {{regions?: Region[], territory?: {left: Square[], right: Square[]}, arrows?: number[][]}} Marks */

const TIME = "3s";
const ARROWS = 3;
/** @type {Record<string, string>} */
const WORDS = {
  L: "Left wins, whoever moves first",
  R: "Right wins, whoever moves first",
  N: "whoever moves first wins",
  P: "whoever moves first loses",
  left: "Left's territory",
  right: "Right's territory",
};

/** @param {number} region */
export const regionName = (region) => letters(region).toUpperCase();

/** @param {string} text @param {"proved" | "estimate"} kind */
const heading = (text, kind) => h("h2", {}, text, h("span", { className: `badge ${kind}` }, kind));

/** @param {Split} split */
function regions(split) {
  const { regions, outcome } = split;
  /** @param {Region | Split} part */
  const shown = ({ value, bounds }) =>
    value === null
      ? h("em", {}, bounds ? `between ${bounds[0]} and ${bounds[1]}` : "too large to write out")
      : h("code", {}, abridged(value, 160));
  const rows = regions.map((region, i) =>
    h(
      "tr",
      {},
      h("td", {}, box(`swatch tint${i % 6}`, regionName(i))),
      h("td", {}, WORDS[region.kind] ?? region.kind),
      h("td", {}, shown(region)),
    ),
  );
  const sum = h("tr", { className: "sum" }, h("td"), h("td", {}, "Sum"), h("td", {}, shown(split)));
  const verdict = outcome ? [h("p", {}, `Outcome ${outcome}: ${WORDS[outcome]}.`)] : [];
  return [
    outcome ? heading("Value", "proved") : h("h2", {}, "Regions"),
    h("table", {}, ...rows, sum),
    ...verdict,
  ];
}

/**
 * Fills three sections as answers arrive, and hands the board its marks.
 * @param {string} position @param {string} player @param {HTMLElement[]} sections
 * @param {(marks: Marks) => void} mark @param {AbortSignal} signal
 */
export async function examine(position, player, [play, values, plot], mark, signal) {
  const name = player === "left" ? "Left" : "Right";
  /** @param {number[][]} moves */
  const buttons = (moves) =>
    box(
      "row moves",
      ...moves.map((move) =>
        button(moveName(move, position.split("|").length), () => mark({ arrows: [move] })),
      ),
    );
  play.replaceChildren(h("h2", {}, `${name} to move: thinking…`));
  values.replaceChildren(h("h2", {}, "Splitting the board…"));
  plot.replaceChildren();

  async function findValues() {
    /** @type {Split} */
    const split = await ask("split", { position, time: TIME }, signal);
    values.replaceChildren(...regions(split));
    mark({ regions: split.regions });
    if (split.value === null) return;
    /** @type {{svg: string, mean: string, temperature: string}} */
    const { svg, mean, temperature } = await ask("thermograph", { position }, signal);
    plot.replaceChildren(h("h2", {}, `Mean ${mean}, temperature ${temperature}`), thermograph(svg));
  }

  async function findMoves() {
    /** @type {{wins: boolean | null, moves: number[][], complete: boolean}} */
    const { wins, moves, complete } = await ask(
      "winning",
      { position, player, time: TIME },
      signal,
    );
    if (wins !== null) {
      const count = `${complete ? "" : "At least "}${moves.length} winning move${moves.length === 1 ? "" : "s"}:`;
      play.replaceChildren(
        heading(`${name} to move ${wins ? "wins" : "loses"}`, "proved"),
        ...(wins ? [h("p", {}, count), buttons(moves)] : []),
      );
      return mark({ arrows: moves.slice(0, ARROWS) });
    }
    /** @type {[{move: number[], estimate: number}, {left: Square[], right: Square[]}]} */
    const [{ move, estimate }, territory] = await Promise.all([
      ask("move", { position, player, ai: "search" }, signal),
      ask("territory", { position }, signal),
    ]);
    const nearer = `Left (■) is nearer to ${territory.left.length} squares, and Right (□) to ${territory.right.length}. The search would play:`;
    const chance = Math.min(99, Math.max(1, Math.round(100 * estimate)));
    play.replaceChildren(
      heading(`${name} to move: about ${chance}% to win`, "estimate"),
      h("p", {}, nearer),
      buttons([move]),
    );
    mark({ territory, arrows: [move] });
  }

  await Promise.all([findValues(), findMoves()]);
}
