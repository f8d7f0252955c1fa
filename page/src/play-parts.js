// Pictures of the parts of a position in the Play view.

import { box, h, valueText } from "./dom.js";

/** @typedef {{rows: string[], row_labels: string[], column_labels: string[], negated: boolean}} Board */
/** @typedef {{letter: string | null, text: string, board: Board | null, svg?: string | null}} Part */
/** @typedef {{number: number | null, move: string, label: string, part: number, result: string | null, changes: [number, number, string][]}} Move */

/** @param {Board} board @param {Move["changes"]} changes the squares to mark */
function table({ rows, row_labels, column_labels }, changes) {
  /** @param {number} row */
  const cells = (row) =>
    [...rows[row]].map((symbol, column) => {
      const cell = h("td", {}, symbol === "." ? "" : symbol);
      cell.classList.toggle("dead", symbol === "#");
      const isMarked = changes.some((change) => change[0] === row && change[1] === column);
      cell.classList.toggle("marked", isMarked);
      return cell;
    });
  return h(
    "table",
    { className: "squares" },
    h("tr", {}, h("th"), ...column_labels.map((label) => h("th", { scope: "col" }, label))),
    ...row_labels.map((label, row) => h("tr", {}, h("th", { scope: "row" }, label), ...cells(row))),
  );
}

/** Draws each part, and marks the squares of `move`. @param {Part[]} parts @param {Move} [move] */
export function drawParts(parts, move) {
  return parts.map(({ letter, text, board, svg }, index) => {
    const element = box("part", box("", letter ? `${letter}: ` : "", valueText(text)));
    if (board) element.append(table(board, move?.part === index ? move.changes : []));
    if (board?.negated)
      element.append(h("p", { className: "note" }, "Left and Right exchange roles on this board."));
    if (svg) {
      const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
      element.append(h("img", { className: "plot", alt: "The graph", src }));
    }
    return element;
  });
}
