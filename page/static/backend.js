// Runs the engine in Web Workers, for a page with no server. It replaces ../src/backend.js.
//
// As on the server, a request first gets a short try on a quick worker, and waits for a slow worker
// only if it needs more time. A busy worker cannot receive messages, so the only way to stop it is
// to terminate it.

import "./updates.js";

/** The path that tells this copy of the page from others on the same host. */
export const home = new URL(".", location.href).pathname;

const MIB = 2 ** 20;

/** @type {Promise<WebAssembly.Module> | undefined} */
let engine;

async function compile() {
  const response = await fetch(new URL("engine.wasm", import.meta.url));
  if (!response.ok) throw new Error(`Error ${response.status}`);
  // Streaming compilation is not used, because it needs a MIME type that some hosts do not send.
  return WebAssembly.compile(await response.arrayBuffer());
}

function compiled() {
  return (engine ??= compile().catch((error) => {
    engine = undefined;
    throw new Error(`The engine did not load: ${error.message}`);
  }));
}

/** A pool of `count` workers, each of which may use `memory` bytes. */
class Lanes {
  /** @type {Worker[]} */
  #idle = [];
  /** @type {(() => void)[]} */
  #waiting = [];

  /** @param {number} count @param {number} memory @param {boolean} isQuick */
  constructor(count, memory, isQuick) {
    this.free = count;
    this.memory = memory;
    this.isQuick = isQuick;
  }

  /** @param {string} request @param {AbortSignal} [signal] @returns {Promise<string>} */
  async run(request, signal) {
    const module = await compiled();
    if (this.free > 0) this.free--;
    else await new Promise((resolve) => this.#waiting.push(() => resolve(0)));
    try {
      signal?.throwIfAborted();
      // A quick try is never aborted, because it ends sooner than a new worker could start.
      return await this.#ask(module, request, this.isQuick ? undefined : signal);
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.free++;
    }
  }

  /** @param {WebAssembly.Module} module @param {string} request @param {AbortSignal} [signal] */
  async #ask(module, request, signal) {
    const worker = this.#idle.pop() ?? new Worker(new URL("worker.js", import.meta.url));
    const done = new AbortController();
    let isKept = false;
    try {
      /** @type {{answer: string, isSpent: boolean}} */
      const { answer, isSpent } = await new Promise((resolve, reject) => {
        signal?.addEventListener("abort", () => reject(signal.reason), { signal: done.signal });
        worker.onmessage = (event) => resolve(event.data);
        worker.onerror = () =>
          reject(new Error("The engine did not start. Try reloading the page."));
        worker.postMessage({ module, request, memory: this.memory, isQuick: this.isQuick });
      });
      isKept = !isSpent;
      return answer;
    } finally {
      done.abort();
      if (isKept) this.#idle.push(worker);
      else worker.terminate();
    }
  }
}

// The total memory of these pools is small enough for a phone.
const quick = new Lanes(1, 32 * MIB, true);
const slow = new Lanes(2, 160 * MIB, false);

/**
 * @param {string} route @param {string} body @param {AbortSignal} [signal]
 * @returns {Promise<{isOk: boolean, isBadInput?: boolean, fields: any}>}
 */
export async function send(route, body, signal) {
  const request = `${route} ${body}`;
  const { is_bad_input: isBadInput, ...fields } = JSON.parse(
    (await quick.run(request, signal)) || (await slow.run(request, signal)),
  );
  // A value that is too long to print is not a failure: it has other fields as well as `error`.
  return { isOk: !("error" in fields) || Object.keys(fields).length > 1, isBadInput, fields };
}
