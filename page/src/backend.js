// Sends requests to `upstar serve`. A static page uses ../static/backend.js instead of this file.

/** The path that tells this copy of the page from others. A server has only one copy. */
export const home = "";

/**
 * @param {string} route @param {string} body @param {AbortSignal} [signal]
 * @returns {Promise<{isOk: boolean, isBadInput?: boolean, fields: any}>}
 */
export async function send(route, body, signal) {
  const response = await fetch(`api/${route}`, { method: "POST", body, signal }).catch(() => {
    signal?.throwIfAborted();
    throw new Error("The server does not answer. Is `upstar serve` still running?");
  });
  const fields = await response.json().catch(() => null);
  const isBadInput = [400, 413].includes(response.status);
  return {
    isOk: response.ok && !!fields,
    isBadInput,
    fields: fields ?? { error: `Error ${response.status}` },
  };
}
