// The names in a record's `players` header. If several players shared a seat, all are named.

import { field, pathTo } from "./tree.js";

const AND = " and ";

/**
 * The names that a record gives to each seat. The player who moved last comes last.
 * @param {import("./tree.js").Tree} tree
 */
export const namesIn = (tree) =>
  (field(tree, "players")?.split(" vs ") ?? []).map((seat) => seat.split(AND));

/**
 * Whether a name belongs to a player that the page can seat.
 * @param {string} name @param {Record<string, string>} ais
 */
export const isSeatable = (name, ais) => name === "human" || Object.hasOwn(ais, name);

/**
 * The header that names the players who made the moves of the played line.
 * @param {import("./shelf.js").Game} game @param {number} seats @param {Record<string, string>} ais
 */
export function playersHeader(game, seats, ais) {
  const named = namesIn(game);
  const played = pathTo(game, game.end).map((node) => game.nodes[node]);
  const credits = game.seats.slice(0, seats).map((seated, seat) => {
    // A person who continues a loaded game plays under the name that the record has.
    const people = named[seat]?.filter((name) => !isSeatable(name, ais)) ?? [];
    const movers = played.filter((node) => node.seat === seat).flatMap(({ by }) => by ?? seated);
    const names = (movers.length > 0 ? movers : [seated]).flatMap((name) =>
      name === "human" && people.length > 0 ? people : name,
    );
    return names.filter((name, i) => names.lastIndexOf(name) === i).join(AND);
  });
  return `players: ${credits.join(" vs ")}`;
}
