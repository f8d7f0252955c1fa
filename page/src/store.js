// Browser storage. Each item has its own key, so that one tab never overwrites another's work.

import { complain } from "./dom.js";
import { lastingStorage, unscoped } from "./scope.js";

const VERSION = 2;

/**
 * The items that the browser refused to store. They last until the page is closed.
 * @type {Map<string, string>}
 */
const unkept = new Map();

/** @param {string} key @returns {{version: number, model: any} | null} */
function read(key) {
  try {
    return JSON.parse(unkept.get(key) ?? lastingStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} model */
function write(key, model) {
  const [text, before] = [JSON.stringify({ version: VERSION, model }), read(key)];
  try {
    // Data stored by a later version is copied to another key before it is replaced.
    if (before && before.version > VERSION)
      lastingStorage.setItem(`later.${before.version}.${key}`, JSON.stringify(before));
    lastingStorage.setItem(key, text);
    unkept.delete(key);
  } catch {
    unkept.set(key, text);
    complain("This browser would not keep your work, so a reload will lose it.");
  }
}

/** @param {string} key */
function erase(key) {
  unkept.delete(key);
  try {
    lastingStorage.removeItem(key);
  } catch {
    complain("This browser would not store the change, so a reload may undo it.");
  }
}

function keys() {
  try {
    return [...new Set([...lastingStorage.keys(), ...unkept.keys()])];
  } catch {
    return [...unkept.keys()];
  }
}

/**
 * @template Model
 * @typedef {object} Collection
 * @property {(id: string) => Model | undefined} get a copy, which is stored only by `set`
 * @property {(id: string, model: Model) => void} set
 * @property {(id: string) => void} remove
 * @property {() => [string, Model][]} entries in the order of their ids
 * @property {(callback: (id: string) => void, signal: AbortSignal) => void} watch reports each item
 * that another tab sets or removes
 */

/**
 * The items of one kind.
 * @template [Model=any]
 * @param {string} name @returns {Collection<Model>}
 */
export function collection(name) {
  const prefix = `upstar.${name}/`;
  /** @param {string} id */
  function get(id) {
    const stored = read(prefix + id);
    return stored?.version === VERSION ? stored.model : undefined;
  }
  return {
    get,
    set: (id, model) => write(prefix + id, model),
    remove: (id) => erase(prefix + id),
    entries: () =>
      keys()
        .filter((key) => key.startsWith(prefix))
        .sort()
        .flatMap((key) => {
          const id = key.slice(prefix.length);
          const model = get(id);
          return model === undefined ? [] : [[id, model]];
        }),
    watch: (callback, signal) =>
      addEventListener(
        "storage",
        (event) => {
          const key = unscoped(event.key ?? "");
          if (key.startsWith(prefix)) callback(key.slice(prefix.length));
        },
        { signal },
      ),
  };
}

/**
 * Version 1 stored each view as a single item. If such an item exists, `move` copies its contents
 * into collections. The old item is removed once the browser has stored all of them.
 * @param {string} name @param {(model: any) => void} move
 */
export function migrate(name, move) {
  const key = `upstar.${name}`;
  const stored = read(key);
  if (stored?.version !== 1) return;
  move(stored.model);
  if (unkept.size === 0) erase(key);
}
