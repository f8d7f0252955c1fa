// Requests to the engine. The page itself contains no game rules. docs/web.md lists the routes.

import { send } from "./backend.js";

/** The engine refused the input, so sending it again cannot help. */
export class InputError extends Error {}

/**
 * @template T
 * @param {string} route @param {object} request @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function ask(route, request, signal) {
  const answer = await send(route, JSON.stringify({ notation: "unicode", ...request }), signal);
  signal?.throwIfAborted();
  if (answer.isBadInput) throw new InputError(answer.fields.error);
  if (!answer.isOk) throw new Error(answer.fields.error);
  return answer.fields;
}

/** @typedef {{name: string, text: string, about: string, player: string}} Named */
/** @typedef {{name: string, about: string, symbols: string[], kinds: string[]}} Ruleset */
/** @typedef {{name: string, text: string, position: string}} Example */
/** @typedef {{name: string, about: string, position: string, takes_graphs: boolean}} Game */
/** @typedef {{games: Game[], positions: Named[], rule_files: Example[], rulesets: Ruleset[], help: import("./help.js").FunctionHelp[]}} Catalogue */

export const seed = () => Math.floor(Math.random() * 2 ** 32);
