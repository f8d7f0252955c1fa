// The value of a scene, who wins it, and the winning moves.

import { ask } from "./api.js";
import { abridged, box, button, h, oneStop, valueText } from "./dom.js";
import { Task } from "./task.js";

/** @typedef {{label: string, position: string, targets: string[]}} Move */
/** @typedef {{wins: boolean | null, draws: boolean, moves: Move[], complete: boolean, limit: string | null}} Winning */

const USUAL_TIME = "2s";
const LONGER_TIME = "10s";
export const PLAYERS = { left: "Left (blue)", right: "Right (red)" };
/** @type {Record<string, string>} */
const OUTCOMES = {
  L: "Left wins, whoever moves first.",
  R: "Right wins, whoever moves first.",
  N: "Whoever moves first wins.",
  P: "Whoever moves first loses.",
};

/** @param {Move[]} moves @param {(move: Move) => void} play */
export function moveButtons(moves, play) {
  const buttons = moves.map((move) => button(abridged(move.label, 80), () => play(move)));
  return oneStop(box("row move-buttons", ...buttons));
}

/** @param {AbortSignal} life @param {{play: (move: Move) => void, changed: () => void}} on */
export function sceneFindings(life, { play, changed }) {
  const valueSection = h("section", { ariaLabel: "Value" });
  const winnerSection = h("section", { ariaLabel: "Winning moves", ariaLive: "polite" });
  const valuing = new Task(life, drawValue);
  const solving = new Task(life, drawWinner);
  let question = { position: "", ruleset: "", player: "left" };
  /** @type {{value: string | null, outcome: string | null, limit?: string} | undefined} */
  let value;
  /** @type {Winning | undefined} */
  let winning;

  /** @param {string} time */
  const findValue = (time) =>
    valuing.run(async (signal) => (value = await ask("value", { ...question, time }, signal)));
  /** @param {string} time */
  const findWinner = (time) =>
    solving.run(async (signal) => {
      winning = await ask("scene/winning", { ...question, time }, signal);
    });
  /** @param {string} words @param {(time: string) => unknown} find */
  const unfinished = (words, find) => [
    h("p", { className: "note" }, words),
    button("Try for longer", () => find(LONGER_TIME)),
  ];

  function drawValue() {
    valueSection.replaceChildren(h("h2", {}, "Value"));
    if (valuing.isBusy) return valueSection.append(box("", ...valuing.progress("Computing…")));
    if (!value?.value)
      valueSection.append(
        ...unfinished(`The value is not known: ${valuing.error || value?.limit}`, findValue),
      );
    else valueSection.append(valueText(value.value));
    if (value?.outcome) valueSection.append(h("p", {}, OUTCOMES[value.outcome] ?? ""));
  }

  function drawWinner() {
    const mover = `${question.player === "left" ? "Left" : "Right"} to move`;
    const heading = h("h2", {}, mover);
    winnerSection.replaceChildren(heading);
    if (solving.isBusy) {
      winnerSection.append(box("", ...solving.progress("Searching…")));
    } else if (!winning || winning.wins === null) {
      const cause = solving.error || winning?.limit;
      winnerSection.append(...unfinished(`The winner is not known: ${cause}`, findWinner));
    } else {
      const result = winning.wins ? "wins" : winning.draws ? "draws" : "loses";
      heading.replaceChildren(
        `${mover} ${result}`,
        h("span", { className: "badge proved" }, "proved"),
      );
      if (winning.wins) winnerSection.append("Winning moves:", moveButtons(winning.moves, play));
      if (!winning.complete)
        winnerSection.append(...unfinished(`Other moves may win: ${winning.limit}`, findWinner));
    }
    changed();
  }

  return {
    sections: [winnerSection, valueSection],
    winningMoves: () => winning?.moves ?? [],
    /** Drops the answers for the last position, and asks about this one. @param {typeof question} next */
    examine(next) {
      question = next;
      value = undefined;
      winning = undefined;
      findValue(USUAL_TIME);
      findWinner(USUAL_TIME);
    },
  };
}
