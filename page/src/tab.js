// State that belongs to one browser tab, and survives a reload.

import { tabStorage } from "./scope.js";

/** A fallback for browsers that refuse to store anything. @type {Map<string, string>} */
const unkept = new Map();

/** A new id that is unique across tabs. Ids sort by their time of creation. */
export const newId = () =>
  `${(performance.timeOrigin + performance.now()).toFixed(3)}-${Math.random().toString(36).slice(2, 8)}`;

/**
 * Returns this tab's id of the given kind, after setting it if `id` is given.
 * @param {string} kind @param {string} [id]
 */
export function ownId(kind, id) {
  const key = `upstar.own.${kind}`;
  try {
    id ??= tabStorage.getItem(key) ?? unkept.get(key) ?? newId();
    tabStorage.setItem(key, id);
  } catch {
    id ??= unkept.get(key) ?? newId();
    unkept.set(key, id);
  }
  return id;
}
