// The panel beside a game: its state, its moves, and who plays it.

import { box, button, download, h, labelled, menu, opener } from "./dom.js";
import { moveList } from "./moves.js";
import { seatChoices } from "./setup.js";
import { fill } from "./task.js";
import { line } from "./tree.js";
import { noteOn } from "./verdicts.js";

/** @param {string} result */
const inColours = (result) =>
  result
    .replace(/\bLeft( \(x\))?/g, (_, isFull) => (isFull ? "Black (Left)" : "Black"))
    .replace(/\bRight( \(o\))?/g, (_, isFull) => (isFull ? "White (Right)" : "White"));

/**
 * @template {import("./session.js").State} S
 * @param {import("./session.js").Session<S>} session
 * @param {{names: string[], isWide?: boolean, seats: () => number, words: (node: import("./tree.js").Node) => string}} game
 */
export function table(session, { names, isWide = false, seats, words }) {
  const status = h("p", { className: "status", role: "status" });
  const remark = h("p", { className: "remark" });
  const list = moveList(words, (node) => session.visit(node));
  list.element.classList.toggle("wide", isWide);
  const pause = button("Pause", () => (session.isHeld ? session.resume() : session.pause()));
  pause.className = "pause";
  const prod = button("Computer, move here", () => session.visit(undefined, "must"));
  const players = names.map((_, seat) =>
    menu((who) => {
      if (session.game) session.game.seats[seat] = who;
      return session.visit();
    }),
  );
  const fields = names.map((name, seat) => box("seat", labelled(name, players[seat])));
  const time = menu((time) => session.set("time", time));

  /** @param {string} sign @param {string} title @param {(nodes: number[], at: number) => number | undefined} choose */
  function stepper(sign, title, choose) {
    function step() {
      const nodes = session.game ? [0, ...line(session.game)] : [];
      const node = choose(nodes, nodes.indexOf(session.game?.at ?? 0));
      return node === undefined ? undefined : session.visit(node);
    }
    return button(sign, step, title);
  }

  function headline() {
    const { game, shown, task, opening } = session;
    if (!game || !shown)
      return task.error || opening.error ? "The game could not be opened" : "Loading the engine…";
    const [name, who] = [names[shown.seat], game.seats[shown.seat]];
    if (shown.result) {
      const humans = game.seats.slice(0, seats()).filter((who) => who === "human");
      const isYours = humans.length === 1 && game.seats[shown.winner ?? -1] === "human";
      const result = inColours(shown.result);
      return isYours && game.at === game.end ? result.replace(/^.*? wins/, "You won") : result;
    }
    if (session.isThinking) return `${name}: the computer is thinking…`;
    if (who === "human") return `${name} to move: you`;
    if (session.isTrying) return `${name} to move: try a move`;
    if (session.isFollowing && session.isOpenElsewhere) return `${name} to move, in another tab`;
    if (session.isHeld) return `${name} to move: paused`;
    return task.error ? `${name}: ${who} could not move` : `${name} to move: the computer`;
  }

  function comment() {
    const { game, hint, task, opening, hinting } = session;
    const failure = [task, opening, hinting].find(({ error }) => error)?.failure() ?? [];
    if (hint) return [h("div", {}, `Hint: ${hint.words}, with ${hint.how}`), ...failure];
    if (hinting.isBusy) return [h("div", {}, ...hinting.progress("Working…")), ...failure];
    if (failure.length > 0) return failure;
    if (session.shown && opening.isBusy) return ["Working…"];
    return [[...session.notes, game?.nodes[game.at].note].filter(Boolean).join(" ")];
  }

  function draw() {
    const { game, rules } = session;
    time.show(["200ms", "1s", "3s", "10s"], session.time);
    fill(status, [headline()]);
    fill(remark, comment());
    fill(pause, [session.isHeld ? "Resume" : "Pause"]);
    pause.disabled = session.isOver;
    prod.disabled = !!session.shown?.result;
    players.forEach((who, seat) => {
      who.show(seatChoices(rules.ais), (game?.seats ?? session.nextSeats)[seat]);
      who.disabled = !game || session.isOver;
      fields[seat].hidden = seat >= seats();
    });
    if (game) list.draw(game);
  }

  const whole = () => session.whole(seats(), noteOn);

  /** @param {...HTMLElement} more buttons that belong beside Save */
  const panel = (...more) =>
    h(
      "section",
      { className: "present" },
      status,
      remark,
      box(
        "row steps",
        stepper("«", "To the start", (nodes) => nodes[0]),
        stepper("‹", "Back one move", (nodes, at) => nodes[at - 1]),
        stepper("›", "Forward one move", (nodes, at) => nodes[at + 1]),
        stepper("»", "To the end", (nodes) => nodes.at(-1)),
        button("Undo", () => session.stepToHuman(-1)),
        button("Redo", () => session.stepToHuman(1)),
        button("Hint", () => session.askForHint()),
      ),
      list.element,
      box("fields", ...fields, labelled("Time a move", time)),
      box("row", pause, prod),
      box(
        "row",
        opener("Load", (text) => session.open(() => text, "loaded")),
        button("Save", async () => download("game.txt", (await whole()).record)),
        ...more,
      ),
    );

  return { draw, panel, whole };
}
