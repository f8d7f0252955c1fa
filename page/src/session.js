// The current game and whose turn it is. Amazons and Focus share this logic, but not their display.

import { ask } from "./api.js";
import { Shelf, newId } from "./shelf.js";
import { collection } from "./store.js";
import { isSeatable, namesIn, playersHeader } from "./table-credits.js";
import { Task } from "./task.js";
import { child, goTo, line, pathTo, recordTo, treeOf } from "./tree.js";

/**
 * The engine's description of a position.
 * @typedef {import("./tree.js").Listed & {seat: number, result: string | null, winner: number | null, notes: string[]}} State
 */
/**
 * A computer player's move. `how` says how it was chosen.
 * @typedef {{move: string, words: string, how: string}} Thought
 */
/** @typedef {import("./shelf.js").Game} Game */
/**
 * @template {State} S
 * @typedef {object} Rules
 * @property {string} name
 * @property {string} route
 * @property {Record<string, string>} ais each with a description. The first is used for hints
 * @property {string[]} seats the default players
 * @property {(state: S) => Partial<S>} glimpse enough to draw the board while the engine loads
 * @property {(state: S, ai: string, time: string, signal: AbortSignal) => Promise<Thought>} think
 */

/** The minimum time for a computer's move, in milliseconds, so that the user can follow it. */
const PACE = 200;
/** A tab that makes no move for this many milliseconds is taken to have gone without notice. */
const SILENCE = 25_000;

/** @template {State} S */
export class Session {
  /** @type {Game | undefined} */
  game;
  /** The state of the current node, once the engine has returned it. @type {S | undefined} */
  state;
  /**
   * The last state that the engine returned. It stays on the board until the next arrives.
   * @type {S | undefined}
   */
  shown;
  /** @type {Thought | undefined} */
  hint;
  isThinking = false;
  /**
   * Whether the game was last changed in another tab. If so, that tab runs the computer players.
   */
  isFollowing = false;
  /** Whether the tab that this one follows still has the game open. */
  isOpenElsewhere = false;
  #silence = 0;
  /** The game and the node that `shown` describes. @type {{game: Game, node: number} | undefined} */
  #place;
  /** @type {string[]} */
  notes = [];
  /** @type {import("./store.js").Collection<{id: string, board: Partial<S>}>} */
  #glimpses = collection("glimpses");

  /** @param {Rules<S>} rules @param {AbortSignal} life @param {() => void} draw */
  constructor(rules, life, draw) {
    this.rules = rules;
    this.shelf = new Shelf(rules.name, rules.route, (id) => (this.#follow(id), draw()), life);
    this.changed = () => (this.game && !this.isFollowing && this.shelf.put(this.game), draw());
    this.task = new Task(life, this.changed);
    this.hinting = new Task(life, this.changed);
    /** The current game continues while the next one loads, because loading may fail. */
    this.opening = new Task(life, this.changed);
    this.game = this.shelf.last();
    const glimpse = this.#glimpses.get(rules.name);
    this.glimpse = glimpse?.id === this.game?.id ? glimpse?.board : undefined;
    this.shelf.watchDepartures((id) => id === this.game?.id && this.#noteDeparture(), life);
    addEventListener("pagehide", () => this.#leave(), { signal: life });
    life.addEventListener("abort", () => (this.#leave(), clearTimeout(this.#silence)));
  }

  get isHumansTurn() {
    if (!this.state || this.state.result) return false;
    return this.game?.seats[this.state.seat] === "human" || (this.isTrying && !this.isThinking);
  }

  /**
   * Whether a move here would leave the played line as it is. Such moves may be tried for either
   * side, and no computer answers them.
   */
  get isTrying() {
    return !!this.game && (this.isOver || isGiven(this.game, this.game.at));
  }

  /** Whether the computer players wait until the user resumes the game. */
  get isHeld() {
    const { game, shown } = this;
    if (!game || this.isOver) return false;
    const isAway = game.at !== game.end && game.seats[shown?.seat ?? 0] !== "human";
    return game.isPaused || this.isFollowing || isAway;
  }

  /** Whether the played line has ended. After that, only Undo can change it. */
  get isOver() {
    return !!this.game?.nodes[this.game.end].ending;
  }

  get time() {
    return this.shelf.get("time") ?? "1s";
  }

  get nextSeats() {
    return this.rules.seats.map((usual, seat) => this.shelf.get(`seat ${seat}`) ?? usual);
  }

  /** @param {string} name @param {string} value */
  set(name, value) {
    this.shelf.set(name, value);
    this.changed();
  }

  /** @param {string} [id] the id of a game that another tab has stored */
  #follow(id) {
    if (!id || id !== this.game?.id || !this.shelf.isStale(id)) return;
    Object.assign(this.game, this.shelf.take(id));
    this.isFollowing = true;
    this.isOpenElsewhere = true;
    clearTimeout(this.#silence);
    this.#silence = setTimeout(() => this.#noteDeparture(), SILENCE);
    this.#go(this.game.at, "may");
  }

  /** The game stays paused here, because several tabs may be following it. */
  #noteDeparture() {
    this.isOpenElsewhere = false;
    this.changed();
  }

  #leave() {
    if (this.game && !this.isFollowing) this.shelf.leave(this.game);
  }

  /** @param {Game} game */
  #switchTo(game) {
    if (game === this.game) return;
    this.#leave();
    this.game = game;
    this.state = undefined;
    this.shelf.choose(game);
  }

  /** @param {Game | undefined} game */
  take(game) {
    if (!game) return;
    this.#switchTo(game);
    return this.visit();
  }

  /**
   * Begins a game. The previous game stays in the list of earlier games.
   * @param {(signal: AbortSignal) => Promise<string> | string} source returns the game's record
   * @param {"new" | "loaded"} kind
   */
  open(source, kind) {
    return this.opening.run(async (signal) => {
      /** @type {S} */
      const state = await ask(this.rules.route, { record: await source(signal) }, signal);
      const tree = treeOf(state);
      const { ais } = this.rules;
      const named = namesIn(tree);
      for (const node of tree.nodes.slice(1)) node.by = named[node.seat ?? 0] ?? ["human"];
      // A loaded game is for viewing, so a computer plays only a seat that the record gives to it.
      const seats = this.nextSeats.map((next, seat) => {
        const last = named[seat]?.at(-1) ?? "human";
        return kind === "new" ? next : isSeatable(last, ais) ? last : "human";
      });
      const isPaused = kind === "loaded" && !state.result && seats[state.seat] !== "human";
      this.shelf.tidy(this.game);
      const isOwn = named.length > 0 && named.flat().every((name) => isSeatable(name, ais));
      const given = isOwn ? 0 : tree.end;
      const game = { ...tree, id: newId(), begun: Date.now(), seats, isPaused, given };
      this.shelf.put(game);
      this.take(game);
      this.notes = state.notes;
    });
  }

  /**
   * Goes to a node at the user's request. A computer player moves there if the node ends the played
   * line, or if `computer` is "must".
   * @param {number} [node] @param {"may" | "must"} [computer]
   */
  visit(node = this.game?.at ?? 0, computer = "may") {
    this.#takeOver();
    return this.#go(node, computer);
  }

  pause() {
    if (this.game) this.game.isPaused = true;
    return this.visit();
  }

  /** Lets the computer players continue from the end of the line that is displayed. */
  resume() {
    const game = this.game;
    if (!game) return;
    game.isPaused = false;
    const isOnPlayedLine = [0, ...pathTo(game, game.end)].includes(game.at);
    if (!isOnPlayedLine && !this.isTrying) game.end = line(game).at(-1) ?? 0;
    return this.visit(game.end);
  }

  /**
   * Called when the user acts in this tab. It stops following other tabs, and clears a loading
   * error.
   */
  #takeOver() {
    this.isFollowing = false;
    if (this.opening.error) this.opening.stop();
  }

  /** @param {number} node @param {"may" | "must"} computer @param {S} [known] the node's state */
  #go(node, computer, known) {
    const game = this.game;
    if (!game) return;
    return this.task.run(async (signal) => {
      const state = await this.#show(game, node, signal, known);
      if (this.isFollowing) return;
      learn(game, node, state);
      this.#glimpses.set(this.rules.name, { id: game.id, board: this.rules.glimpse(state) });
      const seated = game.seats[state.seat];
      const isDue = seated !== "human" && !game.isPaused && node === game.end;
      if (state.result || !(computer === "must" || isDue)) return;
      const ai = seated === "human" ? Object.keys(this.rules.ais)[0] : seated;
      this.isThinking = true;
      this.changed();
      try {
        const [{ move, how }] = await Promise.all([
          this.rules.think(state, ai, this.time, signal),
          new Promise((resolve) => setTimeout(resolve, PACE)),
        ]);
        await this.#add(move, signal, ai, `By ${ai}: ${how}.`);
      } finally {
        if (!signal.aborted) this.isThinking = false;
      }
    });
  }

  /**
   * Puts a node on the board. If the engine does not answer, the move list returns to the position
   * that is still on the board.
   * @param {Game} game @param {number} node @param {AbortSignal} signal @param {S} [known]
   */
  async #show(game, node, signal, known) {
    this.#switchTo(game);
    goTo(game, node);
    if (game.undoneTo !== node) delete game.undoneTo;
    [this.state, this.hint, this.notes, this.isThinking] = [undefined, undefined, [], false];
    this.hinting.stop();
    if (!known) this.changed();
    try {
      /** @type {S} */
      const state =
        known ?? (await ask(this.rules.route, { record: recordTo(game, node) }, signal));
      this.#place = { game, node };
      return (this.state = this.shown = state);
    } catch (error) {
      if (this.#place && !signal.aborted) {
        this.#switchTo(this.#place.game);
        goTo(this.#place.game, this.#place.node);
        this.state = this.shown;
      }
      throw error;
    }
  }

  /** @param {string} move */
  play(move) {
    this.#takeOver();
    return this.task.run((signal) => this.#add(move, signal, "human"));
  }

  /** @param {string} move @param {AbortSignal} signal @param {string} by @param {string} [note] */
  async #add(move, signal, by, note) {
    const game = this.game;
    if (!game) return;
    /** @type {S} */
    const state = await ask(this.rules.route, { record: recordTo(game, game.at), move }, signal);
    const count = game.nodes.length;
    const node = child(game, game.at, state.played[state.played.length - 1]);
    if (node === count) Object.assign(game.nodes[node], { by: [by], note });
    const isOwnMove = by === "human" && game.seats[this.state?.seat ?? 0] === "human";
    const isTakeBack = isOwnMove && game.undoneTo === game.at && !isGiven(game, game.at);
    if (isTakeBack || !this.isTrying) game.end = node;
    learn(game, node, state);
    this.#go(node, "may", state);
  }

  /** Steps along the line, to the next node at which a human is to move. @param {number} direction */
  async stepToHuman(direction) {
    const game = this.game;
    if (!game) return;
    const nodes = [0, ...line(game)];
    for (let i = nodes.indexOf(game.at) + direction; i in nodes; i += direction) {
      game.undoneTo = direction < 0 ? nodes[i] : undefined;
      const visited = this.visit(nodes[i]);
      if (!(i + direction in nodes) || !game.seats.includes("human")) return;
      await visited;
      if (this.task.error) return;
      if (!this.state || (!this.state.result && game.seats[this.state.seat] === "human")) return;
    }
  }

  askForHint() {
    const [state, ai] = [this.state, Object.keys(this.rules.ais)[0]];
    if (!state || state.result) return;
    if (this.opening.error) this.opening.stop();
    return this.hinting.run(async (signal) => {
      this.hint = await this.rules.think(state, ai, this.time, signal);
    });
  }

  /**
   * Asks the engine for the whole game: the played line, the players, the variations and the notes.
   * @param {number} seats @param {(game: Game, node: number) => string} noteOn @returns {Promise<S>}
   */
  async whole(seats, noteOn) {
    const game = this.game;
    if (!game) throw new Error("There is no game yet.");
    const head = game.head.filter((text) => !text.startsWith("players: "));
    const record = recordTo({ ...game, head }, game.end, [
      playersHeader(game, seats, this.rules.ais),
    ]);
    const branches = game.nodes.map(({ parent, move }, node) => {
      return { parent: Math.max(0, parent), move, note: noteOn(game, node) };
    });
    return ask(this.rules.route, { record, branches });
  }
}

/**
 * Whether a move from a node would depart from a game that was loaded from other people's play.
 * @param {Game} game @param {number} node
 */
const isGiven = (game, node) => !!game.given && !pathTo(game, node).includes(game.given);

/**
 * Stores the engine's information about the line up to a node.
 * @param {Game} game @param {number} node @param {State} state
 */
function learn(game, node, { branches, gains, result }) {
  pathTo(game, node).forEach((step, i) =>
    Object.assign(game.nodes[step], { seat: branches[i + 1].seat, gain: gains?.[i + 1] }),
  );
  if (result) game.nodes[node].ending = `result: ${result}`;
}
