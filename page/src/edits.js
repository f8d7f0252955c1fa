// Edits to the text of a board. The ruleset defines what each symbol means.

/** @typedef {import("./api.js").Ruleset} Ruleset */

/** A game's symbol for a kind of square, or "" if it has none. @param {Ruleset} rules @param {string} kind */
export const symbolOf = ({ symbols, kinds }, kind) => symbols[kinds.indexOf(kind)] ?? "";

/**
 * Paints a square. Painting it again with the same kind empties it.
 * @param {string} position @param {Ruleset} rules @param {number[]} square @param {string} kind
 */
export function painted(position, rules, [row, column], kind) {
  const [cells, symbol] = [position.split("|").map((row) => [...row]), symbolOf(rules, kind)];
  if (!cells[row]?.[column]) return position;
  cells[row][column] = cells[row][column] === symbol ? symbolOf(rules, "empty") : symbol;
  return cells.map((row) => row.join("")).join("|");
}

/** The numbers of rows and columns. @param {string} position */
export function sizeOf(position) {
  const rows = position.split("|");
  return [rows.length, rows[0].length];
}

/**
 * Whether a move has exactly two squares, and both are of the given kind.
 * @param {string} position @param {Ruleset} rules @param {number[]} move
 */
export function isCovered(position, rules, move, kind = "dead") {
  const rows = position.split("|");
  const symbol = symbolOf(rules, kind);
  return move.length === 4 && [0, 2].every((i) => rows[move[i]]?.[move[i + 1]] === symbol);
}

/**
 * Whether a move covered two empty squares, and so is drawn as a domino.
 * @param {string} before @param {string} after @param {Ruleset} rules @param {number[]} move
 */
export const isDomino = (before, after, rules, move) =>
  isCovered(before, rules, move, "empty") && isCovered(after, rules, move);

/** @param {string} position @param {Ruleset} rules @param {number[]} size */
export function resized(position, rules, [down, across]) {
  const [rows, empty] = [position.split("|"), symbolOf(rules, "empty")];
  return Array.from({ length: down }, (_, i) =>
    (rows[i] ?? "").padEnd(across, empty).slice(0, across),
  ).join("|");
}

/** @param {string} position @param {Ruleset} rules */
export const cleared = (position, rules) => position.replace(/[^|]/g, symbolOf(rules, "empty"));

/**
 * Converts a board to another game, dropping the kinds of square that the game lacks.
 * @param {string} position @param {Ruleset} from @param {Ruleset} to
 */
export const translated = (position, from, to) =>
  position.replace(
    /[^|]/g,
    (cell) => symbolOf(to, from.kinds[from.symbols.indexOf(cell)]) || symbolOf(to, "empty"),
  );
