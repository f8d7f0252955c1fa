// Turns text, and links, into boards for the Analyse tab.

import { ask } from "./api.js";
import { resized } from "./edits.js";

/** @typedef {import("./api.js").Catalogue} Catalogue */

/** The size of the empty board for a game whose example is not a board. */
const USUAL_SIZE = [3, 3];

/** @param {string | null | undefined} name @returns {"left" | "right" | undefined} */
export function playerNamed(name) {
  if (/^(left|black)$/i.test(name ?? "")) return "left";
  return /^(right|white)$/i.test(name ?? "") ? "right" : undefined;
}

/** @param {string} position @param {string[]} symbols */
const isBoard = (position, symbols) =>
  [...position].every((symbol) => symbol === "|" || symbols.includes(symbol));

/**
 * Reads a board in any notation. `player` is set if the text says who moves.
 * @param {Catalogue} catalogue
 * @param {{position: string, ruleset: string, format?: string}} request
 * @param {AbortSignal} signal
 */
export async function readBoard(catalogue, request, signal) {
  /** @type {{position: string, player: string | null, notes: string[]}} */
  const { position, player, notes } = await ask("board", request, signal);
  const symbols = catalogue.rulesets.find(({ name }) => name === request.ruleset)?.symbols ?? [];
  if (!isBoard(position, symbols))
    throw new Error("This editor takes boards. The calculator takes other positions.");
  return { position, player: playerNamed(player), notes };
}

/**
 * The board on which a game opens when no position is given.
 * @param {Catalogue} catalogue @param {import("./api.js").Ruleset} rules
 */
export function firstBoard(catalogue, rules) {
  const example = catalogue.games.find(({ name }) => name === rules.name)?.position;
  return example && isBoard(example, rules.symbols) ? example : resized("", rules, USUAL_SIZE);
}

/**
 * Rewords the engine's message for the page, and lists the formats that an ambiguous text may have.
 * @param {string} message
 */
export const explained = (message) => ({
  words: message.replaceAll("--input-format", "the format"),
  formats: [...message.matchAll(/--input-format ([\w-]+)/g)].map(([, name]) => name),
});
