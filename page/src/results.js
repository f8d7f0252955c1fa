// The table of moves in the Analyse tab. The engine has already sorted it, best move first.

import { abridged, box, button, h, oneStop, percent } from "./dom.js";
import { moveName } from "./pieces.js";

/**
 * @typedef {object} Result
 * @property {number[]} move
 * @property {boolean | null} wins
 * @property {boolean} [draws]
 * @property {number | null} margin
 * @property {[number, number | null]} [margin_bounds]
 * @property {string | null} value
 * @property {string} [stop]
 * @property {number} [estimate] the mover's chance to win
 */
/** @typedef {{wins: boolean | null, moves: Result[], limit?: string}} Results */

/** The number of rows that are shown until the user asks for all of them. */
const FIRST_ROWS = 200;
/** A longer value is cut off. Playing the move shows all of it. */
const VALUE_LENGTH = 80;

/** @param {Result} result */
function outcome({ wins, draws, estimate = 0.5 }) {
  if (wins !== null) return wins ? "wins" : draws ? "draws" : "loses";
  return h("span", { className: "badge estimate" }, `estimate ${percent(estimate)}`);
}

/** The margin, or the range that is proved for it. @param {Result} result */
function marginText({ margin, margin_bounds }) {
  if (!margin_bounds) return String(margin ?? "");
  const [least, most] = margin_bounds;
  return most === null ? `≥ ${least}` : `${least} to ${most}`;
}

/**
 * A table with a row for each move. A row's move is drawn while the row is pointed at or has the
 * focus, and is played by a click.
 * @param {Result[]} results
 * @param {import("./findings.js").Question} question
 * @param {{show: (move: number[]) => void, play: (move: number[]) => unknown}} on
 */
export function moveTable(results, { position, ruleset }, { show, play }) {
  /** @param {Result} result */
  function row(result) {
    const name = button(moveName(result.move, position, ruleset), () => play(result.move));
    name.onfocus = () => show(result.move);
    const value = h("code", {}, abridged(result.value ?? "", VALUE_LENGTH));
    const cells = [name, outcome(result), marginText(result), result.stop ?? "", value];
    const element = h("tr", {}, ...cells.map((cell) => h("td", {}, cell)));
    element.classList.toggle("winning", result.wins === true);
    element.onpointerenter = () => show(result.move);
    element.onclick = (event) => event.target !== name && name.click();
    return element;
  }

  const titles = ["Move", "Result", "Margin", "Stop", "Value"];
  const head = h("thead", {}, h("tr", {}, ...titles.map((title) => h("th", {}, title))));
  const body = oneStop(h("tbody", {}, ...results.slice(0, FIRST_ROWS).map(row)));
  const table = box("moves", h("table", { ariaLabel: "Moves, best first" }, head, body));
  if (results.length > FIRST_ROWS) {
    const more = button(`Show all ${results.length} moves`, () => {
      body.append(...results.slice(FIRST_ROWS).map(row));
      oneStop(body).querySelectorAll("button")[FIRST_ROWS].focus();
      more.remove();
    });
    table.append(more);
  }
  return table;
}
