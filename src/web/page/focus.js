// Playing Focus.

import { ask, seed } from "./api.js";
import { Board, same } from "./board.js";
import { box, button, h, labelled, menu } from "./dom.js";
import { Table } from "./table.js";

/** @typedef {import("./board.js").Square} Square */
/** @typedef {{from: Square | null, to: Square, pieces: number}} Move */
/** @typedef {{stacks: (string | null)[][], reserves: number[], captured: number[], captures: number, moves: Move[], last: Move | null}} Facts */
/** @typedef {import("./table.js").Game & Facts} Game */

const SEATS = ["A", "B", "C", "D"];

/** @param {Move} move */
const written = ({ from, to, pieces }) =>
  (from ? [...from, ...to, pieces] : ["drop", ...to]).join(" ");

/** @type {import("./main.js").View} */
export function focus({ life }) {
  /** The source, which is null for the reserve, and how many pieces. @type {Omit<Move, "to"> | undefined} */
  let chosen;
  const choices = box("row choices");
  const score = h("table", { className: "score" });
  const seats = box("fields");
  const board = new Board(pick);
  board.element.classList.add("focus");
  /** @type {Table<Game>} */
  const table = new Table(
    {
      route: "focus/game",
      seats: SEATS,
      ais: ["tuned", "control", "material", "tuned:2", "random"],
      human: 0,
      draw: () => choose(undefined),
      point: (arrows) => board.arrows(arrows),
      async think({ record, upto }, ai, time, signal) {
        /** @type {{move: Move, score: number | null}} */
        const { move, score } = await ask(
          "focus/move",
          { record, upto, ai, time, seed: seed() },
          signal,
        );
        const remark = written(move) + (score === null ? "" : `, an estimated score of ${score}`);
        return {
          move: written(move),
          arrow: [...(move.from ?? [move.to[0] - 0.6, move.to[1]]), ...move.to],
          remark,
        };
      },
    },
    life,
  );

  /** @param {Square | null} source */
  const movesFrom = (source) =>
    (table.isHumansTurn ? (table.game?.moves ?? []) : []).filter(({ from }) =>
      from && source ? same(from, source) : from === source,
    );

  /** @param {Square} square */
  const moveTo = (square) =>
    chosen &&
    movesFrom(chosen.from).find(({ to, pieces }) => same(to, square) && pieces === chosen?.pieces);

  /** @param {Square} square */
  function pick(square) {
    const move = moveTo(square);
    const pieces = Math.max(0, ...movesFrom(square).map((move) => move.pieces));
    return move
      ? ((chosen = undefined), table.play(written(move)))
      : choose(pieces > 0 ? { from: square, pieces } : undefined);
  }

  /** @param {Omit<Move, "to"> | undefined} choice */
  function choose(choice) {
    chosen = choice;
    if (!table.game) return;
    drawBoard(table.game);
    drawChoices();
    const { reserves, captured, captures } = table.game;
    /** @param {"th" | "td"} tag @param {import("./dom.js").Child[]} cells */
    const row = (tag, cells) => h("tr", {}, ...cells.map((cell) => h(tag, {}, cell)));
    const rows = reserves.map((count, seat) =>
      row("td", [box(`piece ${SEATS[seat]}`, SEATS[seat]), String(captured[seat]), String(count)]),
    );
    score.replaceChildren(
      row("th", ["Player", captures > 0 ? `Captured (${captures} win)` : "Captured", "In reserve"]),
      ...rows,
    );
    if (seats.children.length !== reserves.length)
      seats.replaceChildren(
        ...reserves.map((_, seat) => labelled(`Player ${SEATS[seat]}`, table.players[seat])),
      );
  }

  /** @param {Game} game */
  function drawBoard({ stacks, last }) {
    board.draw(8, 8, (square) => {
      const stack = stacks[square[0]][square[1]];
      const isChosen = !!chosen?.from && same(chosen.from, square);
      const lifted = isChosen && stack ? stack.length - (chosen?.pieces ?? 0) : 5;
      const pieces = [...(stack ?? "")].map((seat, level) =>
        box(`piece ${seat}${level >= lifted ? " lifted" : ""}`, seat),
      );
      const words =
        stack === null
          ? "off the board"
          : stack
            ? `${[...stack].join(" ")} from the bottom`
            : "empty";
      const wasUsed = [last?.from, last?.to].some((used) => used && same(used, square));
      const classes = [
        stack === null && "off",
        isChosen && "chosen",
        moveTo(square) && "aimed",
        wasUsed && "last",
      ];
      return {
        label: `${square.join(" ")}, ${words}${moveTo(square) ? ", legal" : ""}`,
        classes,
        content: [box("stack", ...pieces)],
      };
    });
  }

  function drawChoices() {
    const from = chosen?.from;
    const counts = from ? [...new Set(movesFrom(from).map((move) => move.pieces))] : [];
    /** @param {string} text @param {Omit<Move, "to">} choice */
    const option = (text, choice) => {
      const element = button(
        text,
        () => (
          choose(choice),
          choices.querySelector("[aria-pressed=true]")?.closest("button")?.focus()
        ),
      );
      return Object.assign(element, {
        ariaPressed: String(chosen?.from === choice.from && chosen.pieces === choice.pieces),
      });
    };
    const options = counts.map((pieces) => option(String(pieces), { from: from ?? null, pieces }));
    if (movesFrom(null).length > 0)
      options.push(option("Drop a reserve piece", { from: null, pieces: 1 }));
    const help =
      "Choose a stack with your piece on top. Its top pieces go along a row or column, and what falls off a stack of five is captured.";
    choices.replaceChildren(from ? "Pieces to move:" : table.isHumansTurn ? help : "", ...options);
  }

  const [players, rules, start] = [
    menu(["2", "3", "4"], "2"),
    menu(["course", "course with reserves", "classic"], "course"),
    menu(["random", "symmetric"], "random"),
  ];
  async function newGame() {
    const request = {
      players: Number(players.value),
      rules: rules.value.split(" ")[0],
      reserves: rules.value.includes(" "),
      start: start.value,
      seed: seed(),
    };
    /** @type {{record: string}} */
    const { record } = await ask("focus/new", request, life);
    await table.load(record);
  }
  table.resume(newGame);

  const fields = box(
    "fields",
    labelled("Time a move", table.time),
    labelled("Players", players),
    labelled("Rules", rules),
    labelled("Start", start),
  );
  return [
    box("stage", board.element, choices),
    h(
      "aside",
      {},
      h("section", {}, score),
      table.panel(),
      h("section", {}, seats, fields, box("row", button("New game", newGame))),
    ),
  ];
}
