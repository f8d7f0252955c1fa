// Shows the view that the URL names.

import { amazons } from "./amazons.js";
import { analyse } from "./analyse.js";
import { namedPositions } from "./api.js";
import { calc } from "./calc.js";
import { attempt } from "./dom.js";
import { focus } from "./focus.js";

/**
 * A view is given a signal that ends when it is left, and the rest of the URL.
 * @typedef {(visit: {life: AbortSignal, argument: string[], positions: {name: string, text: string}[]}) => HTMLElement[]} View
 */

const VIEWS = new Map(Object.entries({ amazons, analyse, focus, calc }));
const loading = namedPositions();
let visit = new AbortController();

async function route() {
  const positions = await loading;
  visit.abort();
  visit = new AbortController();
  const [wanted, ...argument] = location.hash.slice(1).split("/").map(decodeURIComponent);
  const name = VIEWS.has(wanted) ? wanted : "amazons";
  for (const link of document.querySelectorAll("a"))
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  document
    .querySelector("main")
    ?.replaceChildren(...(VIEWS.get(name) ?? amazons)({ life: visit.signal, argument, positions }));
}

addEventListener("hashchange", () => attempt(route));
attempt(route);
