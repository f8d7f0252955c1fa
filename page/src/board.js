// A grid of squares that supports clicking, dragging and the arrow keys.

import { attempt, box, h, shape } from "./dom.js";

/** @typedef {[number, number]} Square */
/**
 * A drag can start on a square with the class `grab`. A swipe on any other square scrolls the page.
 * @typedef {{label: string, classes: (string | false | undefined)[], content: import("./dom.js").Child[], tint?: string}} Look
 */

/** @type {Record<string, Square>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {number[]} a @param {number[]} b */
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];

export class Board {
  /** @type {HTMLButtonElement[][]} */
  #cells = [];
  #overlay = shape("svg", { "aria-hidden": "true" });
  /** The draggable square on which the pointer was pressed. @type {Square | undefined} */
  #grabbed;
  /** Whether that square was already selected, in which case a tap deselects it. */
  #wasChosen = false;
  element = box("board");

  /** @param {(square: Square) => unknown} pick @param {() => void} cancel @param {AbortSignal} life */
  constructor(pick, cancel, life) {
    this.pick = pick;
    this.cancel = cancel;
    addEventListener("keydown", (event) => event.key === "Escape" && cancel(), { signal: life });
    this.element.onpointerup = (event) => {
      const target = document.elementFromPoint(event.clientX, event.clientY)?.closest("button");
      const row = this.#cells.findIndex((cells) => target && cells.includes(target));
      /** @type {Square} */
      const square = [row, target && row >= 0 ? this.#cells[row].indexOf(target) : -1];
      if (!this.#grabbed || row < 0) return;
      if (!same(square, this.#grabbed)) attempt(() => pick(square));
      else if (this.#wasChosen) cancel();
    };
  }

  /** @param {Square} square */
  #cell(square) {
    const cell = h("button", { type: "button", tabIndex: same(square, [0, 0]) ? 0 : -1 });
    cell.dataset.square = square.join(" ");
    cell.onpointerdown = (event) => {
      this.#grabbed = event.button === 0 && cell.matches(".grab") ? square : undefined;
      this.#wasChosen = cell.matches(".chosen");
      if (this.#grabbed && !this.#wasChosen) attempt(() => this.pick(square));
    };
    // A click that had no pointer event came from the keyboard.
    cell.onclick = (event) =>
      (event.detail === 0 || !this.#grabbed) &&
      attempt(() => (cell.matches(".grab.chosen") ? this.cancel() : this.pick(square)));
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

  /** Moves the keyboard focus to the square that is the board's tab stop. */
  focus() {
    const stop = this.#cells.flat().find((cell) => cell.tabIndex === 0);
    stop?.focus({ preventScroll: true });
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
        const { label, classes, content, tint } = look([row, column]);
        const shades = [(row + column) % 2 === 1 && "dark", tint && "tinted"];
        cell.className = [...shades, ...classes].filter(Boolean).join(" ");
        cell.style.setProperty("--tint", tint ?? null);
        cell.ariaLabel = label;
        cell.replaceChildren(...content);
      }),
    );
  }

  /**
   * Draws a move as an arrow from its first square to its second, and a dashed line to a ring on
   * its third. A move with only one square is drawn as a ring.
   * @param {number[]} [move]
   */
  point(move = []) {
    const [r0, c0, r1, c1, r2, c2] = move;
    const shapes = [];
    if (r1 !== undefined) {
      const length = Math.hypot(r1 - r0, c1 - c0);
      const turn = (Math.atan2(r1 - r0, c1 - c0) * 180) / Math.PI;
      const d = `M0.25 -0.06H${length - 0.3}v-0.13L${length} 0l-0.3 0.19v-0.13H0.25z`;
      shapes.push(shape("path", { d, transform: `translate(${c0} ${r0}) rotate(${turn})` }));
    }
    if (r2 !== undefined) shapes.push(shape("line", { x1: c1, y1: r1, x2: c2, y2: r2 }));
    if (move.length === 2 || move.length >= 6)
      shapes.push(shape("circle", { cx: c2 ?? c0, cy: r2 ?? r0, r: 0.17 }));
    this.#overlay.replaceChildren(...shapes);
  }
}
