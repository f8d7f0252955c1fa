// What both games share: the record, stepping through it, and the computers' turns.

import { Latest, ask } from "./api.js";
import { attempt, box, button, download, h, menu, opener } from "./dom.js";

/** @typedef {{record: string, played: string[], upto: number, seat: number, result: string | null}} Game */
/** @typedef {{move: string, arrow: number[], remark: string}} Thought */
/**
 * @template {Game} G
 * @typedef {object} Rules
 * @property {string} route
 * @property {string[]} seats the names of all possible seats
 * @property {string[]} ais the strongest first
 * @property {number} human the seat that a newcomer takes
 * @property {(game: G) => void} draw
 * @property {(game: G, ai: string, time: string, signal: AbortSignal) => Promise<Thought>} think
 * @property {(arrows: number[][]) => void} point
 */

/** Games and their players outlive a visit to another tab. @type {Map<string, {record: string, players: string[]}>} */
const kept = new Map();

/** @template {Game} G */
export class Table {
  /** @type {G | undefined} */
  game;
  #list = h("ol", { className: "played", ariaLabel: "Moves" });
  #status = h("p", { className: "status", role: "status" });
  #remark = h("p", { className: "remark" });
  time = menu(["200ms", "1s", "3s", "10s"], "1s");

  /** @param {Rules<G>} rules @param {AbortSignal} life */
  constructor(rules, life) {
    this.rules = rules;
    this.work = new Latest(life);
    const players =
      kept.get(rules.route)?.players ??
      rules.seats.map((_, seat) => (seat === rules.human ? "human" : rules.ais[0]));
    this.players = players.map((who) =>
      menu(["human", ...rules.ais], who, () => this.step(this.game?.upto ?? 0)),
    );
  }

  get isHumansTurn() {
    return (
      this.game !== undefined && !this.game.result && this.players[this.game.seat].value === "human"
    );
  }

  /** @param {() => unknown} begin starts a game, if none was left here */
  resume(begin) {
    const record = kept.get(this.rules.route)?.record;
    attempt(() => (record ? this.load(record) : begin()));
  }

  /** @param {string} record */
  load(record) {
    this.#remark.replaceChildren();
    return this.#show({ record });
  }

  /** @param {number} upto */
  step(upto) {
    this.#remark.replaceChildren();
    return this.#show({ record: this.game?.record, upto: Math.max(0, upto) });
  }

  /** @param {string} move */
  play(move) {
    return this.#show({ record: this.game?.record, upto: this.game?.upto, move });
  }

  /** @param {object} request @returns {Promise<void>} */
  async #show(request) {
    const signal = this.work.next();
    /** @type {G} */
    const game = await ask(this.rules.route, request, signal);
    this.game = game;
    kept.set(this.rules.route, {
      record: game.record,
      players: this.players.map((who) => who.value),
    });
    const [who, name] = [this.players[game.seat].value, this.rules.seats[game.seat]];
    const thinks = who !== "human" && !game.result && game.upto === game.played.length;
    this.#status.replaceChildren(
      game.result ?? (thinks ? `${name} is thinking…` : `${name} to move`),
    );
    this.#listMoves(game);
    this.rules.point([]);
    this.rules.draw(game);
    if (!thinks) return;
    // Even an instant move waits a little, so that it can be followed.
    const pause = new Promise((resolve) => setTimeout(resolve, 200));
    const [{ move, remark }] = await Promise.all([
      this.rules.think(game, who, this.time.value, signal),
      pause,
    ]);
    signal.throwIfAborted();
    this.#remark.replaceChildren(`${name}: ${remark}`);
    attempt(() => this.play(move));
  }

  /** @param {G} game */
  #listMoves({ played, upto }) {
    const hadFocus = this.#list.contains(document.activeElement);
    const buttons = played.map((move, i) =>
      Object.assign(
        button(`${i + 1}. ${move}`, () => this.step(i + 1)),
        { ariaCurrent: String(i + 1 === upto) },
      ),
    );
    this.#list.replaceChildren(...buttons.map((move) => h("li", {}, move)));
    this.#list.scrollTop = (buttons[upto - 1]?.offsetTop ?? 0) - this.#list.clientHeight / 2;
    if (hadFocus) buttons[upto - 1]?.focus();
  }

  /** Steps until a human is to move, or the record ends. @param {number} direction */
  async #toHumansTurn(direction) {
    const anyHuman = this.players.some((who) => who.isConnected && who.value === "human");
    do await this.step((this.game?.upto ?? 0) + direction);
    while (
      anyHuman &&
      this.game &&
      !this.isHumansTurn &&
      this.game.upto > 0 &&
      this.game.upto < this.game.played.length
    );
  }

  async #hint() {
    if (!this.game || !this.isHumansTurn) return;
    this.#remark.replaceChildren("Thinking of a hint…");
    const { arrow, remark } = await this.rules.think(
      this.game,
      this.rules.ais[0],
      this.time.value,
      this.work.next(),
    );
    this.rules.point([arrow]);
    this.#remark.replaceChildren(`Hint: ${remark}`);
  }

  /** @param {...HTMLElement} more buttons that belong beside Save */
  panel(...more) {
    const at = () => this.game?.upto ?? 0;
    return h(
      "section",
      {},
      this.#status,
      this.#remark,
      this.#list,
      box(
        "row",
        button("«", () => this.step(0), "To the start"),
        button("‹", () => this.step(at() - 1), "Back one move"),
        button("›", () => this.step(at() + 1), "Forward one move"),
        button("»", () => this.step(this.game?.played.length ?? 0), "To the end"),
        button("Undo", () => this.#toHumansTurn(-1)),
        button("Redo", () => this.#toHumansTurn(1)),
        button("Hint", () => this.#hint()),
      ),
      box(
        "row",
        opener("Load", (text) => this.load(text)),
        button("Save", () => download("game.txt", this.game?.record ?? "")),
        ...more,
      ),
    );
  }
}
