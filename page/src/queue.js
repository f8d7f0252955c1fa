// Runs a user's actions one at a time, in order. An action that waits for the engine is therefore
// never overtaken or cancelled by the next one.

export class Queue {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  #waiting = 0;

  /** @param {AbortSignal} life ends all work @param {() => void} emptied */
  constructor(life, emptied) {
    this.life = life;
    this.emptied = emptied;
  }

  get isBusy() {
    return this.#waiting > 0;
  }

  /**
   * Runs an action after all earlier ones have ended, whether or not they succeeded.
   * @template T @param {() => T} action
   */
  add(action) {
    this.#waiting++;
    const result = this.#last
      .then(() => {
        this.life.throwIfAborted();
        return action();
      })
      .finally(() => {
        this.#waiting--;
        if (!this.isBusy) this.emptied();
      });
    this.#last = result.catch(() => {});
    return result;
  }
}
