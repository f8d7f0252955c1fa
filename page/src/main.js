// Shows the view that the URL names.

import { amazons } from "./amazons.js";
import { analyse } from "./analyse.js";
import { ask } from "./api.js";
import { calc } from "./calc.js";
import { compare } from "./compare.js";
import { complain, h } from "./dom.js";
import { focus } from "./focus.js";
import { play } from "./play.js";
import { rules } from "./rules.js";
import { isScene, scene } from "./scene.js";
import { Task } from "./task.js";

/**
 * A view receives a signal that aborts when the user leaves it, and the rest of the URL.
 * @typedef {{life: AbortSignal, argument: string[]}} Visit
 */
/** @typedef {(visit: Visit & {catalogue: import("./api.js").Catalogue}) => HTMLElement[]} View */

/** These views show their board immediately, even while the engine is loading. */
const GAMES = new Map(Object.entries({ amazons, focus }));
const VIEWS = new Map(Object.entries({ analyse, calc, compare, play, rules }));
const main = document.querySelector("main");
/** @type {import("./api.js").Catalogue | undefined} */
let catalogue;
let visit = new AbortController();

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The rest of the link to the heaps or graph that Analyse showed last. @type {string[]} */
let lastScene = [];

function route() {
  visit.abort();
  visit = new AbortController();
  complain("");
  const [wanted, ...argument] = location.hash.slice(1).split("/").map(decoded);
  const name = VIEWS.has(wanted) || GAMES.has(wanted) ? wanted : "amazons";
  for (const link of document.querySelectorAll("a"))
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  const [life, view] = [visit.signal, VIEWS.get(name)];
  if (!view) return main?.replaceChildren(...(GAMES.get(name) ?? amazons)({ life, argument }));
  if (catalogue && name === "analyse") {
    const link = argument.length ? argument : lastScene;
    lastScene = isScene(link, catalogue) ? ["", ...link.slice(1)] : [];
    if (lastScene.length)
      return main?.replaceChildren(...scene({ life, argument: link, catalogue }));
  }
  if (catalogue) return main?.replaceChildren(...view({ life, argument, catalogue }));
  const loading = new Task(life, () =>
    catalogue ? route() : main?.replaceChildren(h("p", {}, ...loading.failure(["Loading…"]))),
  );
  loading.run(async (signal) => (catalogue = await ask("catalogue", {}, signal)));
}

addEventListener("hashchange", route);
route();
// An error is ignored here, because the view itself reports an unreachable engine.
ask("version", {})
  .then(({ version }) => document.querySelector("footer")?.append(`Upstar ${version}`))
  .catch(() => {});
