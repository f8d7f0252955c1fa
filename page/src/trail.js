// The history of an analysis board. Each browser tab stores its own board.

import { collection, migrate } from "./store.js";
import { ownId } from "./tab.js";

/** @typedef {import("./findings.js").Question} Question */
/**
 * `name` is set for a named position. `origin` is the position that the Game menu converted to this
 * one. `dominoes` were placed by earlier moves, and the position shows their squares only as dead.
 * @typedef {Question & {name?: string, origin?: Question, dominoes?: import("./pieces.js").Domino[]}} Step
 */
/** @typedef {{steps: Step[], at: number, changed: number}} Stored */

const [MOST_STEPS, MOST_BOARDS] = [500, 30];
/** @type {import("./store.js").Collection<Stored>} */
const boards = collection("board");
/** @type {import("./store.js").Collection<{isEditing: boolean, brush: number, draft: string}>} */
export const editors = collection("editor");

/** What follows `#analyse/` in the URL. @param {Question} question */
export const link = ({ position, player, ruleset }) =>
  `${encodeURIComponent(position)}/${player}${ruleset === "amazons" ? "" : `/${ruleset}`}`;

/** All the stored boards, starting with the most recently changed. */
export const allBoards = () => boards.entries().sort(([, a], [, b]) => b.changed - a.changed);

export class Trail {
  id = ownId("board");
  /** @type {Stored} */
  #board;

  /** @param {AbortSignal} life @param {(isThisBoard: boolean) => void} changedElsewhere */
  constructor(life, changedElsewhere) {
    migrate("analyse", ({ steps, at, ...editor }) => {
      if (steps?.length) boards.set("first", { steps, at, changed: 0 });
      editors.set("analyse", editor);
    });
    // A new tab begins with a copy of the last board, and stores that only once it is changed.
    this.#board = boards.get(this.id) ?? allBoards()[0]?.[1] ?? { steps: [], at: -1, changed: 0 };
    boards.watch((id) => {
      const board = id === this.id ? boards.get(id) : undefined;
      this.#board = board ?? this.#board;
      changedElsewhere(!!board);
    }, life);
  }

  /** The step `by` places after the current one. @returns {Step | undefined} */
  step = (by = 0) => this.#board.steps[this.#board.at + by];

  /** @param {number} by */
  move(by) {
    if (by === 0 || !this.step(by)) return;
    this.#board.at += by;
    this.#save();
  }

  /** Adds a step, and discards any steps that were undone. @param {Step} step */
  push(step) {
    const { steps, at } = this.#board;
    const isRepeat = at >= 0 && link(steps[at]) === link(step);
    if (isRepeat) steps[at] = step;
    else this.#board.steps = [...steps.slice(0, at + 1), step].slice(-MOST_STEPS);
    if (!isRepeat) this.#board.at = this.#board.steps.length - 1;
    this.#save();
  }

  /**
   * Goes to the step in the URL. Back and Forward move to an adjacent step, so they discard no
   * history. Returns whether the step is a new one.
   * @param {Step} step
   */
  visit(step) {
    const by = [0, -1, 1].find((by) => {
      const near = this.step(by);
      return near && link(near) === link(step);
    });
    if (by === undefined) this.push(step);
    else this.move(by);
    return by === undefined;
  }

  /** Switches to another stored board. @param {string} id */
  open(id) {
    this.#board = boards.get(id) ?? this.#board;
    this.id = ownId("board", id);
  }

  #save() {
    const isNew = !boards.get(this.id);
    boards.set(this.id, { ...this.#board, changed: Date.now() });
    if (isNew) for (const [id] of allBoards().slice(MOST_BOARDS)) boards.remove(id);
  }
}
