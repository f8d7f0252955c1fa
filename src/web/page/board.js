// A grid of squares that can be clicked, dragged between, or walked with the arrow keys.

import { attempt, box, h } from "./dom.js";

/** @typedef {[number, number]} Square */
/** @typedef {{label: string, classes: (string | false | undefined)[], content?: import("./dom.js").Child[]}} Look */

/** @type {Record<string, Square>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** @type {Record<string, [string, string]>} */
const CELLS = {
  ".": ["empty", "empty"],
  x: ["left", "Left's amazon"],
  o: ["right", "Right's amazon"],
  "#": ["dead", "dead"],
};

/** @param {number[]} a @param {number[]} b */
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @param {number} column @returns {string} */
export const letters = (column) =>
  (column >= 26 ? letters(Math.floor(column / 26) - 1) : "") +
  String.fromCharCode(97 + (column % 26));

/** @param {number[]} square @param {number} rows */
export const squareName = ([row, column], rows) => `${letters(column)}${rows - row}`;

/** @param {number[]} move @param {number} rows */
export const moveName = (move, rows) =>
  `${squareName(move, rows)}-${squareName(move.slice(2), rows)}/${squareName(move.slice(4), rows)}`;

/** An Amazons square, with coordinates along two edges. @param {string[]} rows @param {Square} square @returns {Look} */
export function amazonsLook(rows, [row, column]) {
  const [kind, words] = CELLS[rows[row][column]];
  const content = kind === "left" || kind === "right" ? [box(`amazon ${kind}`, "♛\ufe0e")] : [];
  if (column === 0) content.push(box("rank", String(rows.length - row)));
  if (row === rows.length - 1) content.push(box("file", letters(column)));
  return {
    label: `${squareName([row, column], rows.length)}, ${words}`,
    classes: [kind === "dead" && kind],
    content,
  };
}

/** @param {string} tag @param {Record<string, string | number>} attributes */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

export class Board {
  /** @type {HTMLButtonElement[][]} */
  #cells = [];
  #overlay = shape("svg", { "aria-hidden": "true" });
  /** @type {Square | undefined} */
  #pressed;
  element = box("board");

  /** @param {(square: Square) => unknown} pick is given the first square as it is pressed, and the last of a drag */
  constructor(pick) {
    this.pick = pick;
    this.element.onpointerup = (event) => {
      const target = document.elementFromPoint(event.clientX, event.clientY)?.closest("button");
      const row = this.#cells.findIndex((cells) => target && cells.includes(target));
      /** @type {Square} */
      const square = [row, target && row >= 0 ? this.#cells[row].indexOf(target) : -1];
      if (this.#pressed && row >= 0 && !same(square, this.#pressed)) attempt(() => pick(square));
      this.#pressed = undefined;
    };
  }

  /** @param {Square} square */
  #cell(square) {
    const cell = h("button", { type: "button", tabIndex: same(square, [0, 0]) ? 0 : -1 });
    cell.dataset.square = square.join(" ");
    cell.onpointerdown = (event) =>
      event.button === 0 && attempt(() => this.pick((this.#pressed = square)));
    // A click with no pointer behind it came from the keyboard.
    cell.onclick = (event) => event.detail === 0 && attempt(() => this.pick(square));
    cell.onkeydown = (event) => {
      const step = STEPS[event.key];
      const next = step && this.#cells[square[0] + step[0]]?.[square[1] + step[1]];
      if (!next) return;
      event.preventDefault();
      for (const other of this.#cells.flat()) other.tabIndex = other === next ? 0 : -1;
      next.focus();
    };
    return cell;
  }

  /** @param {number} rows @param {number} columns @param {(square: Square) => Look} look */
  draw(rows, columns, look) {
    if (this.#cells.length !== rows || this.#cells[0].length !== columns) {
      this.#cells = Array.from({ length: rows }, (_, row) =>
        Array.from({ length: columns }, (_, column) => this.#cell([row, column])),
      );
      this.element.replaceChildren(...this.#cells.flat(), this.#overlay);
      this.element.style.setProperty("--rows", String(rows));
      this.element.style.setProperty("--columns", String(columns));
      this.#overlay.setAttribute("viewBox", `-0.5 -0.5 ${columns} ${rows}`);
    }
    this.#cells.forEach((cells, row) =>
      cells.forEach((cell, column) => {
        const { label, classes, content = [] } = look([row, column]);
        cell.className = [(row + column) % 2 === 1 && "dark", ...classes].filter(Boolean).join(" ");
        cell.ariaLabel = label;
        cell.replaceChildren(...content);
      }),
    );
  }

  /** Each move is a solid arrow from its first square to its second, and dashes to a ring on its third. @param {number[][]} moves */
  arrows(moves) {
    const shapes = moves.flatMap(([r0, c0, r1, c1, r2, c2]) => {
      const [length, turn] = [
        Math.hypot(r1 - r0, c1 - c0),
        (Math.atan2(r1 - r0, c1 - c0) * 180) / Math.PI,
      ];
      const d = `M0.25 -0.06H${length - 0.3}v-0.13L${length} 0l-0.3 0.19v-0.13H0.25z`;
      const step = shape("path", { d, transform: `translate(${c0} ${r0}) rotate(${turn})` });
      return r2 === undefined
        ? [step]
        : [
            step,
            shape("line", { x1: c1, y1: r1, x2: c2, y2: r2 }),
            shape("circle", { cx: c2, cy: r2, r: 0.17 }),
          ];
    });
    this.#overlay.replaceChildren(...shapes);
  }
}
