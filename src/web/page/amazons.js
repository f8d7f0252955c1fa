// Playing Amazons.

import { ask, seed } from "./api.js";
import { Board, amazonsLook, moveName, same } from "./board.js";
import { attempt, box, button, download, h, labelled, menu } from "./dom.js";
import { Table } from "./table.js";

/** @typedef {import("./board.js").Square} Square */
/** @typedef {import("./table.js").Game & {position: string, moves: number[][], last: number[] | null, sgf: string | null}} Game */
/** @typedef {{move: number[], method: string, proved: string | null, estimate: number | null}} Choice */

/** @type {Record<string, string>} */
const STARTS = {
  "10×10": "StartBoard",
  "6×6": "Opening6x6",
  "5×4": "Opening5x4",
  "4×4": "Opening4x4",
};
const PROMPTS = [
  "Choose an amazon. It moves like a queen, and then shoots an arrow the same way. Who cannot move loses.",
  "Choose where it goes.",
  "Choose where its arrow lands.",
];

/** @param {Choice} choice */
function grounds({ method, proved, estimate }) {
  if (proved) return `a proved ${proved}`;
  return estimate === null
    ? method
    : `an estimated ${Math.min(99, Math.max(1, Math.round(100 * estimate)))}% to win`;
}

/** @type {import("./main.js").View} */
export function amazons({ life, argument, positions }) {
  /** The squares chosen so far, as numbers. @type {number[]} */
  let chosen = [];
  const prompt = h("p", { className: "remark" });
  const board = new Board(pick);
  /** @type {Table<Game>} */
  const table = new Table(
    {
      route: "game",
      seats: ["Left (black)", "Right (white)"],
      ais: ["auto", "search", "heuristic", "optimal", "min-max", "max-min", "random"],
      draw: () => ((chosen = []), draw()),
      point: (arrows) => board.arrows(arrows),
      async think({ position, seat }, ai, time, signal) {
        /** @type {Choice} */
        const choice = await ask(
          "move",
          { position, player: ["left", "right"][seat], ai, time, seed: seed() },
          signal,
        );
        return {
          move: choice.move.join(" "),
          arrow: choice.move,
          remark: `${moveName(choice.move, position.split("|").length)}, ${grounds(choice)}`,
        };
      },
      human: 1,
    },
    life,
  );

  /** Whether some legal move begins with these numbers. @param {number[]} start */
  const begins = (start) =>
    table.isHumansTurn && !!table.game?.moves.some((move) => start.every((n, i) => move[i] === n));

  /** @param {Square} square */
  function pick(square) {
    chosen = [[...chosen, ...square], square].find(begins) ?? [];
    if (chosen.length === 6) return table.play(chosen.splice(0).join(" "));
    draw();
  }

  function draw() {
    if (!table.game) return;
    const { position, last } = table.game;
    const cells = position.split("|").map((row) => [...row]);
    if (chosen.length === 4)
      [cells[chosen[2]][chosen[3]], cells[chosen[0]][chosen[1]]] = [
        cells[chosen[0]][chosen[1]],
        ".",
      ];
    const rows = cells.map((row) => row.join(""));
    board.draw(rows.length, rows[0].length, (square) => {
      const { label, classes, content } = amazonsLook(rows, square);
      const isLit = chosen.length > 0 && begins([...chosen, ...square]);
      const wasUsed = [0, 2, 4].some((i) => last && same(last.slice(i), square));
      const marks = [
        isLit && (chosen.length === 2 ? "lit" : "aimed"),
        same(chosen.slice(-2), square) && "chosen",
        wasUsed && "last",
      ];
      return { label: isLit ? `${label}, legal` : label, classes: [...classes, ...marks], content };
    });
    prompt.replaceChildren(table.isHumansTurn ? PROMPTS[chosen.length / 2] : "");
  }

  /** @param {string} text @param {string} [first] */
  async function begin(text, first = "right") {
    /** @type {{position: string}} */
    const { position } = await ask("board", { position: text }, life);
    await table.load(`start: ${position}\nfirst: ${first}`);
  }

  const size = menu(Object.keys(STARTS), "10×10");
  const newGame = () =>
    begin(positions.find(({ name }) => name === STARTS[size.value])?.text ?? "");
  if (argument.length > 0) {
    history.replaceState(null, "", "#amazons");
    attempt(() => begin(argument[0], argument[1] === "left" ? "left" : "right"));
  } else table.resume(newGame);

  const analyse = () =>
    table.game &&
    (location.hash = `analyse/${encodeURIComponent(table.game.position)}/${["left", "right"][table.game.seat]}`);
  const saveSgf = () => table.game?.sgf && download("game.sgf", table.game.sgf);
  const seats = table.players.map((who, seat) => labelled(table.rules.seats[seat], who));
  const setup = h(
    "section",
    {},
    box("fields", ...seats, labelled("Time a move", table.time), labelled("Board", size)),
    box("row", button("New game", newGame)),
  );
  return [
    box("stage", board.element, prompt),
    h("aside", {}, table.panel(button("Save SGF", saveSgf), button("Analyse", analyse)), setup),
  ];
}
