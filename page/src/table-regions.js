// The regions of a game of Amazons in progress, and their values.

import { ask } from "./api.js";
import { abridged, box, h } from "./dom.js";
import { regionTable } from "./findings.js";
import { Task, fill } from "./task.js";

/**
 * A request is allowed to finish, and its answer stays until the next one arrives. Otherwise no
 * values would appear while the moves come faster than the answers.
 * @param {import("./session.js").Session<import("./amazons.js").State>} session
 * @param {AbortSignal} life @param {() => void} changed
 */
export function regionValues(session, life, changed) {
  const task = new Task(life, changed);
  const tick = h("input", { type: "checkbox" });
  tick.onchange = () => session.set("regions", tick.checked ? "shown" : "");
  const values = box("values");
  /** A summary for small screens, on which the table is far below the board. */
  const summary = h("p", { className: "region-sum" });
  /** The game and the position of the latest request. @type {{id?: string, position?: string}} */
  let asked = {};
  /** @type {{position: string, moves: number, split: import("./findings.js").Split} | undefined} */
  let found;

  function update() {
    const { game, state } = session;
    const id = tick.checked ? game?.id : undefined;
    if (id !== asked.id) {
      task.stop();
      asked = { id };
      found = undefined;
    }
    if (!id || !state || task.isBusy || asked.position === state.position) return;
    const { position, played } = state;
    asked = { id, position };
    task.run(async (signal) => {
      const split = await ask("split", { position, time: "1s" }, signal);
      found = { position, moves: played.length, split };
    });
  }

  /** Draws the values, and returns the regions if they are those of the position on the board. */
  function draw() {
    tick.checked = !!session.shelf.get("regions");
    update();
    summary.hidden = !tick.checked;
    if (!found || task.error) {
      fill(values, tick.checked ? task.failure(["Working…"]) : []);
      fill(summary, [`Sum of the regions: ${task.error ? "not found" : "working…"}`]);
      return undefined;
    }
    const { position, moves, split } = found;
    const when = moves === 0 ? "at the start" : `after move ${moves}`;
    const isCurrent = position === session.shown?.position;
    const note = isCurrent ? "The position on the board." : `The position ${when}.`;
    fill(values, [...regionTable(split), box("note", note)]);
    const sum =
      split.value ?? (split.bounds ? `between ${split.bounds.join(" and ")}` : "not found");
    fill(summary, [`Sum of the regions${isCurrent ? "" : ` ${when}`}: ${abridged(sum, 40)}`]);
    return isCurrent ? split.regions : undefined;
  }

  const label = h("label", { className: "tick" }, tick, "Show regions and their values");
  return { draw, summary, element: h("section", { className: "regions" }, label, values) };
}
