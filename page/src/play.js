// The view in which the user plays any position, value or sum against the engine.

import { ask } from "./api.js";
import { abridged, box, button, complain, h, oneStop } from "./dom.js";
import { drawParts } from "./play-parts.js";
import { PLAYERS, linkTo, readLink, request, setupForm, usualSetup } from "./play-setup.js";
import { Task, fill } from "./task.js";

/** @typedef {import("./play-parts.js").Move} Move */
/** @typedef {import("./play-setup.js").Setup} Setup */
/** @typedef {Move & {proved: string | null, grounds: string}} Advice */
/** @typedef {{parts: import("./play-parts.js").Part[], player: string, moves: Move[], complete: boolean, verdict: string, played: Move[], notes: string[], mistake: {text: string} | null}} Turn */

const PROOF_TIME = "2s";
/** The most moves that get a button. The others can be typed. */
const MAX_BUTTONS = 300;

/** @param {Move} move */
const words = ({ label, result }) =>
  result === null ? label : `${label} → ${abridged(result, 40)}`;
/** The text by which a request names a move. @param {Move} move */
const key = ({ number, move }) => String(number ?? move);

/** @param {string} start @param {Advice} advice */
const explained = (start, advice) => [
  h(
    "span",
    { className: `badge ${advice.proved ? "proved" : "estimate"}` },
    advice.proved ? "proved" : "guess",
  ),
  ` ${start} ${words(advice)} (${advice.grounds}).`,
];

/** @type {import("./main.js").View} */
export function play({ life, argument, catalogue }) {
  const linked = readLink(argument);
  if (!linked) complain("This link is damaged, or was made by a later version.");
  let setup = linked ?? usualSetup();
  /** The engine's report on the position after the moves so far. @type {Turn | undefined} */
  let turn;
  /** The remarks on the last moves. @type {import("./dom.js").Child[][]} */
  let remarks = [];
  /** @type {Advice | undefined} */
  let hinted;

  const working = new Task(life, draw);
  const hinting = new Task(life, draw);
  const form = setupForm(catalogue, (change) => {
    setup = { ...setup, ...form.typed(), ...change, played: [] };
    form.show(setup);
    turn = undefined;
    go([]);
  });

  /** @template T @param {string} route @param {string[]} played @param {AbortSignal} signal @returns {Promise<T>} */
  const about = (route, played, signal) =>
    ask(route, { ...request({ ...setup, played }), time: PROOF_TIME }, signal);

  /** Shows the position after `played`, if those moves are legal. @param {string[]} played @param {AbortSignal} signal */
  async function show(played, signal) {
    /** @type {Turn} */
    const answer = await about("turn", played, signal);
    turn = answer;
    setup = { ...setup, played: answer.played.map(key) };
    history.replaceState(null, "", linkTo(setup));
    if (played.length === 0) remarks.push(...answer.notes.map((note) => [`Note: ${note}.`]));
    if (answer.mistake) remarks.push([h("strong", {}, answer.mistake.text)]);
    draw();
    return answer;
  }

  /** Plays the moves, and then the engine's reply if it is to move. @param {string[]} played */
  function go(played) {
    hinting.stop();
    hinted = undefined;
    working.run(async (signal) => {
      remarks = [];
      const { player, moves } = await show(played, signal);
      if (player === setup.side || moves.length === 0) return;
      /** @type {Advice} */
      const reply = await about("turn/advice", setup.played, signal);
      remarks.push(explained("The engine played", reply));
      await show([...setup.played, key(reply)], signal);
    });
  }

  /** Whether the user made the move with this index. @param {number} index */
  const isOwn = (index) => (index % 2 === 0) === (setup.first === setup.side);
  /** The number of moves before the user's last one, or -1 if the user has made none. */
  const undoPoint = () => setup.played.findLastIndex((_, index) => isOwn(index));

  const undo = button("Undo", () => go(setup.played.slice(0, undoPoint())));
  const restart = button("Restart", () => go([]));
  const hint = button("Hint", () =>
    hinting.run(async (signal) => {
      hinted = await about("turn/advice", setup.played, signal);
    }),
  );
  const typed = h("input", { ariaLabel: "Your move", placeholder: "A move or its number" });
  const send = h("button", { type: "submit" }, "Move");
  const entry = h("form", { className: "row" }, typed, send);
  entry.onsubmit = (event) => {
    event.preventDefault();
    if (typed.value.trim()) go([...setup.played, typed.value]);
    typed.value = "";
  };
  const parts = box("parts");
  const status = h("p", { className: "turn", role: "status" });
  const comments = h("div", { ariaLive: "polite" });
  const choices = box("numbered");
  const log = h("ol", { className: "play-log", ariaLabel: "Moves so far" });
  /** The report whose moves have buttons. @type {Turn | undefined} */
  let listed;

  /** Marks the squares of a move, or else of the hint or the last move. @param {Move} [move] */
  function mark(move) {
    parts.replaceChildren(...drawParts(turn?.parts ?? [], move ?? hinted ?? turn?.played.at(-1)));
  }

  /** @param {Move} move */
  function moveButton(move) {
    const element = button(`${move.number}. ${words(move)}`, () =>
      go([...setup.played, key(move)]),
    );
    element.onpointerenter = () => mark(move);
    element.onfocus = () => mark(move);
    element.onpointerleave = () => mark();
    return element;
  }

  /** @param {Turn | undefined} report */
  function listMoves(report) {
    if (listed === report) return;
    listed = report;
    const hadFocus = choices.contains(document.activeElement);
    choices.replaceChildren(...(report?.moves.slice(0, MAX_BUTTONS).map(moveButton) ?? []));
    if (report && (!report.complete || report.moves.length > MAX_BUTTONS))
      choices.append(h("p", { className: "note" }, "There are more moves, which you can type."));
    oneStop(choices);
    if (hadFocus) choices.focus();
  }

  /** @param {Move} move @param {number} index */
  function logEntry(move, index) {
    const isLeft = (index % 2 === 0) === (setup.first === "left");
    return h("li", {}, `${isLeft ? PLAYERS.left : PLAYERS.right}: ${words(move)}`);
  }

  function draw() {
    const canMove = !working.isBusy && turn?.player === setup.side && turn.moves.length > 0;
    mark();
    listMoves(canMove ? turn : undefined);
    fill(status, working.isBusy ? working.progress("Thinking…") : [turn?.verdict ?? ""]);
    const advice = hinting.failure(hinted ? explained("Hint:", hinted) : []);
    const lines = [...remarks, working.failure(), hinting.isBusy ? ["Thinking…"] : advice];
    fill(
      comments,
      lines.map((line) => h("p", {}, ...line)),
    );
    fill(log, turn?.played.map(logEntry) ?? []);
    undo.disabled = undoPoint() < 0;
    restart.disabled = setup.played.length === 0;
    hint.disabled = !canMove;
    send.disabled = !canMove;
  }

  choices.tabIndex = -1;
  form.show(setup);
  go(setup.played);
  const tools = box("row", undo, hint, restart);
  return [
    h("section", {}, parts, status, comments, tools, choices, entry),
    h("aside", {}, form.element, h("section", {}, h("h2", {}, "Moves so far"), log)),
  ];
}
