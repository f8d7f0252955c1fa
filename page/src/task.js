// An asynchronous task, which is idle, running or failed. Restarting it aborts the previous
// attempt, on the server as well.

import { InputError } from "./api.js";
import { button, h } from "./dom.js";

/** @typedef {(signal: AbortSignal) => Promise<unknown>} Work */

/** An error message. @param {...import("./dom.js").Child} children */
export const alertText = (...children) =>
  h("span", { className: "failure", role: "alert" }, ...children);

export class Task {
  #controller = new AbortController();
  /** @type {Work | undefined} */
  #work;
  #canRetry = true;
  isBusy = false;
  error = "";

  /** @param {AbortSignal} life ends all work @param {() => void} changed */
  constructor(life, changed) {
    this.life = life;
    this.changed = changed;
  }

  stop() {
    this.#controller.abort();
    [this.isBusy, this.error] = [false, ""];
    this.#canRetry = true;
  }

  /** @param {Work} work */
  async run(work) {
    this.stop();
    this.#controller = new AbortController();
    const signal = AbortSignal.any([this.life, this.#controller.signal]);
    [this.#work, this.isBusy] = [work, true];
    this.changed();
    try {
      await work(signal);
    } catch (error) {
      if (signal.aborted) return;
      this.error = error instanceof Error ? error.message : String(error);
      this.#canRetry = !(error instanceof InputError);
    }
    if (signal.aborted) return;
    this.isBusy = false;
    this.changed();
  }

  /** A progress message, with a Stop button. @param {string} words */
  progress(words) {
    const stop = () => (this.stop(), (this.error = "Stopped."), this.changed());
    return [`${words} `, button("Stop", stop)];
  }

  /**
   * The error message, with a button to try again if that can help.
   * @param {import("./dom.js").Child[]} [otherwise]
   */
  failure(otherwise = []) {
    const retry = button("Retry", () => this.#work && this.run(this.#work));
    if (!this.error) return otherwise;
    return [this.#canRetry ? alertText(retry, this.error) : alertText(this.error)];
  }
}

/**
 * Replaces an element's content only if its text has changed, because replacing a button while it
 * is pressed loses the click.
 * @param {HTMLElement} element @param {import("./dom.js").Child[]} children
 */
export function fill(element, children) {
  const fresh = h("div", {}, ...children);
  if (fresh.textContent !== element.textContent) element.replaceChildren(...fresh.childNodes);
}
