// Keeps apart the copies of the page that lie under different paths of one host. A browser gives
// all of them the same storage, locks and channels.

import { home } from "./backend.js";

/** This copy's own name for a storage key, a lock or a channel. @param {string} name */
export const scoped = (name) => (home ? `${home} ${name}` : name);

/** The name that `scoped` was given. Any other name is returned unchanged. @param {string} name */
export const unscoped = (name) =>
  name.startsWith(scoped("")) ? name.slice(scoped("").length) : name;

/** Stored under a copy's own key to hide a shared item that the user has removed. */
const REMOVED = "";

/**
 * This copy's part of a storage area. Its methods throw if the browser refuses to store anything.
 *
 * Earlier releases used the same keys in all copies, so nothing tells whose those items are. Each
 * copy therefore reads a shared item until it has one of its own, and never changes a shared item.
 * @param {"localStorage" | "sessionStorage"} area
 */
function partOf(area) {
  /** @param {string} key */
  function getItem(key) {
    const text = window[area].getItem(scoped(key)) ?? window[area].getItem(key);
    return text === REMOVED ? null : text;
  }

  /** @param {string} key @param {string} text */
  const setItem = (key, text) => window[area].setItem(scoped(key), text);

  /** @param {string} key */
  function removeItem(key) {
    const isShared = scoped(key) !== key && window[area].getItem(key) !== null;
    if (isShared) setItem(key, REMOVED);
    else window[area].removeItem(scoped(key));
  }

  /** Every key that may have an item. A key can appear twice. */
  const keys = () => Object.keys(window[area]).map(unscoped);

  return { getItem, setItem, removeItem, keys };
}

export const lastingStorage = partOf("localStorage");
export const tabStorage = partOf("sessionStorage");
