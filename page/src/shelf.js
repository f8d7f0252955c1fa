// The stored games of one kind, which all the browser's tabs share.

import { tabStorage } from "./scope.js";
import { collection, migrate } from "./store.js";
import { pathTo } from "./tree.js";

/**
 * @typedef {object} Sitting
 * @property {string} id
 * @property {number} begun
 * @property {string[]} seats "human" or the name of an AI
 * @property {boolean} isPaused
 * @property {import("./verdicts.js").Review[]} [reviews] the reviews of its lines, newest first
 * @property {number} [given] the last node of a loaded record. Trying other moves never replaces
 * the line up to it
 * @property {number} [undoneTo] the node that Undo went to. A move from it reopens a finished game
 */
/** @typedef {import("./tree.js").Tree & Sitting} Game */

const MOST_GAMES = 100;

export const newId = () => `${Date.now()}-${Math.random().toString(36).slice(2, 8)}`;

/**
 * Converts a game stored by version 1. That version did not record which line was played, so the
 * longest line is used. Its move verdicts were unreliable, so they are dropped.
 * @param {any} old @param {string} id @returns {Game}
 */
function upgraded(old, id) {
  /** @type {import("./tree.js").Node[]} */
  const nodes = old.nodes.map((/** @type {any} */ { parent, move, children, ending, how }) => {
    const note = /: (an?|it) /.test(how ?? "") ? `By ${how}.` : undefined;
    return { parent, move, children, ending, note };
  });
  const game = { ...old, id, nodes };
  const lengths = nodes.map((_, node) => pathTo(game, node).length);
  const most = Math.max(...lengths);
  return { ...game, end: lengths[old.at] === most ? old.at : lengths.indexOf(most) };
}

export class Shelf {
  /** @type {import("./store.js").Collection<Game>} */
  #games;
  /** @type {import("./store.js").Collection<string>} */
  #settings;
  /** @type {import("./store.js").Collection<{id: string, token: string}>} */
  #departures;
  /** Each game in use, as this tab last read or wrote it. @type {Map<string, string>} */
  #seen = new Map();
  /** @type {{id: string, begun: number, moves: number}[] | undefined} */
  #titles;

  /**
   * @param {string} name @param {string} oldName its name in version 1
   * @param {(id?: string) => void} changed called when another tab changes a game
   * @param {AbortSignal} life
   */
  constructor(name, oldName, changed, life) {
    this.name = name;
    this.#games = collection(`${name}-games`);
    this.#settings = collection(`${name}-settings`);
    this.#departures = collection(`${name}-departures`);
    migrate(oldName, ({ games = [], current, time, settings }) => {
      games.forEach((/** @type {any} */ old, /** @type {number} */ i) => {
        const id = `${old.begun}-${old.nodes.length}`;
        if (!this.#games.get(id)) this.#games.set(id, upgraded(old, id));
        if (i !== current) return;
        this.set("current", id);
        for (const seat in old.seats) this.set(`seat ${seat}`, old.seats[seat]);
      });
      for (const [name, value] of Object.entries({ ...settings, time }))
        if (value) this.set(name, value);
    });
    this.#games.watch((id) => ((this.#titles = undefined), changed(id)), life);
    this.#settings.watch(() => changed(), life);
  }

  /** @param {string} name the name of a setting */
  get = (name) => this.#settings.get(name);

  /** @param {string} name @param {string} value */
  set = (name, value) => this.#settings.set(name, value);

  /** The game that this tab showed last, or else the last game that any tab showed. */
  last() {
    const ids = [this.#own(), this.get("current"), this.titles()[0]?.id];
    return ids.reduce(
      (/** @type {Game | undefined} */ game, id) => game ?? (id ? this.take(id) : undefined),
      undefined,
    );
  }

  /** Returns the id of this tab's game, after setting it if `id` is given. @param {string} [id] */
  #own(id) {
    try {
      if (id) tabStorage.setItem(`upstar.${this.name}`, id);
      return tabStorage.getItem(`upstar.${this.name}`);
    } catch {
      return null;
    }
  }

  /** Makes a game the one that a reload shows. @param {Game} game */
  choose({ id }) {
    this.#own(id);
    this.set("current", id);
    this.#titles = undefined;
  }

  /** Tells the other tabs that this tab no longer plays a game. @param {Game} game */
  leave({ id }) {
    // Other tabs hear only of changes, so the token makes each departure different.
    this.#departures.set("last", { id, token: newId() });
  }

  /** Reports each game that another tab leaves. @param {(id?: string) => void} left @param {AbortSignal} life */
  watchDepartures(left, life) {
    this.#departures.watch((key) => left(this.#departures.get(key)?.id), life);
  }

  /** @param {string} id */
  take(id) {
    const game = this.#games.get(id);
    if (game) this.#seen.set(id, JSON.stringify(game));
    return game;
  }

  /** Whether another tab has changed a game since this one saw it. @param {string} id */
  isStale(id) {
    const stored = this.#games.get(id);
    return !!stored && JSON.stringify(stored) !== this.#seen.get(id);
  }

  /**
   * Stores a game. If another tab has also changed it, this tab's version is stored as a new game.
   * @param {Game} game
   */
  put(game) {
    if (JSON.stringify(game) === this.#seen.get(game.id)) return;
    if (this.isStale(game.id)) this.choose(Object.assign(game, { id: newId() }));
    this.#games.set(game.id, game);
    this.#seen.set(game.id, JSON.stringify(game));
  }

  /**
   * Makes room for a new game by removing the oldest games, and the previous game if it has no
   * moves.
   * @param {Game} [before]
   */
  tidy(before) {
    if (before?.nodes.length === 1 && !this.isStale(before.id)) this.#games.remove(before.id);
    this.#titles = undefined;
    for (const { id } of this.titles().slice(MOST_GAMES - 1))
      if (id !== before?.id) this.#games.remove(id);
  }

  /** A summary of each stored game, newest first. */
  titles() {
    return (this.#titles ??= this.#games
      .entries()
      .map(([id, game]) => ({ id, begun: game.begun, moves: pathTo(game, game.end).length }))
      .sort((a, b) => b.begun - a.begun));
  }
}
