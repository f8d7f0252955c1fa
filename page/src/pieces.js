// A board with pieces. It shows the squares and regions, and lets the user pick a move square by
// square.

import { Board, same } from "./board.js";
import { box, button, h } from "./dom.js";

/** @typedef {import("./board.js").Square} Square */
/** @typedef {{squares: Square[], kind: string, value: string | null, bounds?: number[], estimate?: number[]}} Region */
/** @typedef {{move: number[], player: "left" | "right"}} Domino */
/** Where a region's label goes, and whether it has room for the value. @typedef {{square: Square, hasRoom: boolean}} Tag */
/** @typedef {{regions?: Region[], dominoes?: Domino[], territory?: {left: Square[], right: Square[]}, arrow?: number[], last?: number[] | null}} Marks */
/**
 * One way to enter a move: a sequence of squares, and optionally a final word.
 * @typedef {{squares: number[], word?: string, move: number[]}} Gesture
 */
/**
 * What the board shows. Without `gestures`, each move is entered by picking its own squares.
 * @typedef {{position: string, ruleset: import("./api.js").Ruleset, moves: number[][], gestures?: Gesture[], marks: Marks}} Scene
 */

export const SIDES = { left: "Black (Left)", right: "White (Right)" };
/** @type {Record<string, string>} */
const PIECES = { left: "black piece", right: "white piece", green: "green piece" };

/** @param {number} column @returns {string} */
export const letters = (column) =>
  (column >= 26 ? letters(Math.floor(column / 26) - 1) : "") +
  String.fromCharCode(97 + (column % 26));

/** @param {number[]} square @param {number} rows */
export const squareName = ([row, column], rows) => `${letters(column)}${rows - row}`;

/** @param {number[]} move @returns {Square[]} */
const squaresOf = (move) => move.flatMap((n, i) => (i % 2 ? [] : [[n, move[i + 1]]]));

/** @param {number[]} move @param {string} position */
export function moveName(move, position, ruleset = "amazons") {
  const rows = position.split("|").length;
  const names = squaresOf(move).map((square) => squareName(square, rows));
  return ruleset === "amazons" ? `${names[0]}-${names[1]}/${names[2]}` : names.join("-");
}

/** @param {number} region */
export const regionName = (region) => letters(region).toUpperCase();

/**
 * A region's colour. Hues are a golden angle apart, which keeps them distinct.
 * @param {number} region
 */
export const regionTint = (region) => `hsl(${205 + 137.5 * region} 62% ${80 - 5 * (region % 3)}%)`;

/** Whether a square is on the path that a move draws. @param {number[]} move @param {Square} square */
const isUnder = (move, [row, column]) =>
  squaresOf(move).some(([r1, c1], i, squares) => {
    const [r0, c0] = squares[i - 1] ?? squares[i];
    const isInLine = (row - r0) * (c1 - c0) === (column - c0) * (r1 - r0);
    return isInLine && (row - r0) * (row - r1) <= 0 && (column - c0) * (column - c1) <= 0;
  });

/**
 * Places a region's label on an empty square that the suggested move does not cross. If there is
 * none, the region's letter goes in a corner, and only the table gives the value.
 * @param {Region} region @param {string[][]} cells @param {number[]} move @returns {Tag}
 */
function tagOf({ squares, kind }, cells, move) {
  const free = squares.filter(([row, column]) => cells[row][column] === "empty");
  const clear = free.filter((square) => !isUnder(move, square));
  if (clear.length === 0) return { square: free[0] ?? squares[0], hasRoom: false };
  return { square: clear[clear.length >> 1], hasRoom: kind !== "dead" };
}

/** @param {Region} region @param {number} index @param {boolean} hasRoom */
function regionLabel({ value, bounds }, index, hasRoom) {
  const letter = h("span", {}, regionName(index));
  if (!hasRoom) return box("tag corner", letter);
  const text = value ?? (bounds ? `[${bounds}]` : "?");
  const worth = h("b", {}, text);
  worth.style.setProperty("--length", String(text.length));
  return box("tag", letter, worth);
}

/** The half of a domino that lies on a square. @param {Domino} domino @param {Square} square */
function half({ move, player }, square) {
  const [row, column] = squaresOf(move).find((other) => !same(other, square)) ?? square;
  if (row === square[0]) return box(`half ${player} ${square[1] < column ? "west" : "east"}`);
  return box(`half ${player} ${square[0] < row ? "north" : "south"}`);
}

export class Pieces {
  /** @type {Scene | undefined} */
  #scene;
  /** The coordinates of the squares picked so far. @type {number[]} */
  chosen = [];
  /** @type {Gesture[]} */
  #gestures = [];
  /**
   * The buttons for the words that can end the gesture, and a key that says when to rebuild them.
   */
  #words = { key: "", buttons: /** @type {HTMLElement[]} */ ([]) };

  /**
   * @param {{play: (move: number[]) => unknown, touch?: (square: Square) => unknown, changed: () => void, inTurn?: (action: () => unknown) => unknown}} on
   * `touch` receives the squares that are picked when no move can be made. `inTurn` may delay
   * each of the user's actions until the board is ready for it.
   * @param {AbortSignal} life
   */
  constructor(on, life) {
    this.on = on;
    this.inTurn = on.inTurn ?? ((action) => action());
    this.board = new Board(
      (square) => this.inTurn(() => this.#pick(square)),
      () => this.inTurn(() => this.#choose([])),
      life,
    );
  }

  /** The gestures that begin with these numbers. @param {number[]} start */
  #from = (start) =>
    this.#gestures.filter(({ squares }) => start.every((n, i) => squares[i] === n));

  /** @param {number[]} start */
  #begins = (start) => this.#from(start).length > 0;

  /** A button for each possible move, when the picked squares alone do not determine the move. */
  words() {
    const ends = this.#from(this.chosen).filter(
      ({ squares, word }) => word && squares.length === this.chosen.length,
    );
    const key = JSON.stringify(ends);
    if (key !== this.#words.key) {
      // A move appears once for each way to enter it, so the map removes duplicates.
      const moves = new Map(ends.map(({ word, move }) => [word ?? "", move]));
      const buttons = [...moves].map(([word, move]) =>
        button(word, () => this.inTurn(() => this.#end(move))),
      );
      this.#words = { key, buttons };
    }
    return this.#words.buttons;
  }

  /** Plays a word's move, unless an earlier action has changed the choice. @param {number[]} move */
  #end(move) {
    if (!this.chosen.length) return;
    this.board.focus();
    return this.#play(move);
  }

  /** @param {number[]} move */
  #play(move) {
    this.#choose([]);
    return this.on.play(move);
  }

  /** @param {number[]} chosen */
  #choose(chosen) {
    this.chosen = chosen;
    this.on.changed();
  }

  /** @param {Square} square */
  #pick(square) {
    if (!this.#gestures.length) return this.on.touch?.(square);
    const chosen = [[...this.chosen, ...square], square].find(this.#begins) ?? [];
    const whole = this.#from(chosen).find(
      ({ squares, word }) => !word && squares.length === chosen.length,
    );
    return whole ? this.#play(whole.move) : this.#choose(chosen);
  }

  /** @param {Scene} scene */
  show(scene) {
    const isSame = scene.position === this.#scene?.position;
    this.#scene = scene;
    this.#gestures = scene.gestures ?? scene.moves.map((move) => ({ squares: move, move }));
    if (!isSame || !this.#begins(this.chosen)) this.chosen = [];
    const { symbols, kinds, name } = scene.ruleset;
    const cells = scene.position
      .split("|")
      .map((row) => [...row].map((symbol) => kinds[symbols.indexOf(symbol)]));
    const [r0, c0, r1, c1] = this.chosen;
    if (name === "amazons" && r1 !== undefined)
      [cells[r1][c1], cells[r0][c0]] = [cells[r0][c0], "empty"];
    const { regions = [], arrow = [] } = scene.marks;
    const tags = regions.map((region) => tagOf(region, cells, arrow));
    this.board.draw(cells.length, cells[0].length, (square) =>
      this.#look(scene, cells, tags, square),
    );
    // Only Amazons gets an arrow. Other games' moves need not be paths, so their squares are
    // underlined.
    this.board.point(name === "amazons" ? scene.marks.arrow : []);
  }

  /**
   * @param {Scene} scene @param {string[][]} cells @param {Tag[]} tags @param {Square} square
   * @returns {import("./board.js").Look}
   */
  #look({ ruleset, marks }, cells, tags, square) {
    const [[row, column], { regions = [], territory, last }] = [square, marks];
    const cell = cells[row][column];
    const crown = ruleset.name === "amazons" ? "♛\ufe0e" : "";
    const content = cell in PIECES ? [box(`amazon ${cell}`, crown)] : [];
    const domino = marks.dominoes?.find(({ move }) =>
      squaresOf(move).some((end) => same(end, square)),
    );
    if (domino) content.push(half(domino, square));
    if (column === 0) content.push(box("rank", String(cells.length - row)));
    if (row === cells.length - 1) content.push(box("file", letters(column)));
    /** @param {Square[]} [squares] */
    const isIn = (squares) => !!squares?.some((other) => same(other, square));
    const i = regions.findIndex((region) => isIn(region.squares));
    const isShown = i >= 0 && (regions.length > 1 || regions[i].value !== null);
    const isLit = this.chosen.length > 0 && this.#begins([...this.chosen, ...square]);
    if (isShown && same(tags[i].square, square) && !isLit)
      content.push(regionLabel(regions[i], i, tags[i].hasRoom));
    else if (isIn(territory?.left) || isIn(territory?.right))
      content.push(box(`nearer ${isIn(territory?.left) ? "left" : "right"}`));
    const startsDrag = this.#from(square).some(({ squares }) => squares.length > 2);
    const isChosen = same(this.chosen.slice(-2), square);
    const words = [
      squareName(square, cells.length),
      domino ? `${SIDES[domino.player]} domino` : (PIECES[cell] ?? cell),
      isShown && `region ${regionName(i)}`,
    ];
    return {
      label: [...words, isLit && "legal"].filter(Boolean).join(", "),
      classes: [
        cell === "dead" && !domino && "dead",
        isLit && (this.chosen.length === 2 ? "lit" : "aimed"),
        isChosen && "chosen",
        !isLit && (isChosen || startsDrag) && "grab",
        isIn(squaresOf(last ?? [])) && "last",
        ruleset.name !== "amazons" && isIn(squaresOf(marks.arrow ?? [])) && "suggested",
      ],
      content,
      tint: isShown ? regionTint(i) : undefined,
    };
  }
}
