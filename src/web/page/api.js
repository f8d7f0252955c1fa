// The server, which alone knows the rules. docs/web.md describes its routes.

/**
 * @template T
 * @param {string} route @param {object} request @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function ask(route, request, signal) {
  const body = JSON.stringify({ notation: "unicode", ...request });
  const response = await fetch(`api/${route}`, { method: "POST", body, signal });
  const answer = await response.json();
  signal?.throwIfAborted();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** @returns {Promise<{name: string, text: string}[]>} */
export const namedPositions = async () => (await (await fetch("api/positions")).json()).positions;

export const seed = () => Math.floor(Math.random() * 2 ** 32);

/** Keeps one line of work alive. Starting another drops the last, which stops it on the server too. */
export class Latest {
  #controller = new AbortController();

  /** @param {AbortSignal} life ends all work */
  constructor(life) {
    this.life = life;
  }

  next() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return AbortSignal.any([this.life, this.#controller.signal]);
  }
}
