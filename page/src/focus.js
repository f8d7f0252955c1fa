// Playing Focus.

import { ask, seed } from "./api.js";
import { Board, same } from "./board.js";
import { box, button, h } from "./dom.js";
import { Session } from "./session.js";
import { setup } from "./setup.js";
import { table } from "./table.js";
import { fill } from "./task.js";
import { field } from "./tree.js";

/** @typedef {import("./board.js").Square} Square */
/** @typedef {{from: Square | null, to: Square, pieces: number}} Move */
/** @typedef {{stacks: (string | null)[][], reserves: number[], captured: number[], captures: number, upto: number, moves: Move[], last: Move | null}} Facts */
/** @typedef {import("./session.js").State & Facts} State */

const SEATS = ["A", "B", "C", "D"];
/** A score beyond this means that the search has found a forced win or loss. */
const DECIDED = 900_000;
/** The empty board, without its corners, that a first-time visitor sees while the engine loads. */
const EMPTY = [2, 1, 0, 0, 0, 0, 1, 2].map((cut) =>
  Array.from({ length: 8 }, (_, column) => (column < cut || column > 7 - cut ? null : "")),
);
const HOW_TO_PLAY = [
  "A stack belongs to whoever is on top. Move some pieces off the top of yours along a row or column: " +
    "k pieces go up to k squares, or exactly k in the classic rules. A stack keeps its top five. You capture " +
    "the other players' pieces that fall off, and with reserves you keep your own, to drop anywhere.",
  "You win when no one else can move. In the course rules, you also win by capturing enough pieces. " +
    "Your own pieces never count as captures.",
  "A player who has no move passes, and plays again once one of their pieces is on top of a stack.",
  "The game also ends when a position occurs for the third time, or at the limit on moves. It is " +
    "then decided by count: the player with the most captures wins. A tie goes to the player with " +
    "the most stacks, and a further tie is a draw.",
];

/** @param {Move} move */
const written = ({ from, to, pieces }) =>
  (from ? [...from, ...to, pieces] : ["drop", ...to]).join(" ");

/** @param {string} text @returns {Move} */
function parsed(text) {
  const [a, b, c, d, pieces] = text.replace("drop ", "").split(" ").map(Number);
  return c === undefined
    ? { from: null, to: [a, b], pieces: 1 }
    : { from: [a, b], to: [c, d], pieces };
}

/** @param {number[]} square */
const squareName = ([row, column]) => `${"abcdefgh"[column]}${8 - row}`;

/** @param {string} text */
function words(text) {
  const { from, to, pieces } = parsed(text);
  return from
    ? `${pieces} from ${squareName(from)} to ${squareName(to)}`
    : `drop on ${squareName(to)}`;
}

/** @param {import("./tree.js").Node} node */
function listed({ move, seat, gain: [captured, reserved] = [] }) {
  const who = seat === undefined ? "" : `${SEATS[seat]}: `;
  const gains = [captured && `captures ${captured}`, reserved && `${reserved} to reserve`];
  return [who + words(move), ...gains].filter(Boolean).join(", ");
}

/** @param {import("./tree.js").Tree} game */
function rulesInForce(game) {
  const reserves = field(game, "reserves") === "yes" ? "with" : "without";
  const captures = Number(field(game, "captures"));
  const target =
    captures > 0
      ? `Capturing ${captures} of the other players' pieces wins.`
      : "Captures alone do not win.";
  return `This game has the ${field(game, "rules")} rules, ${reserves} reserves. ${target} The limit is ${field(game, "cap")} moves.`;
}

/** Names the players whom the engine skipped after the last move. @param {State} state */
function passes({ branches, upto, seat, reserves, result }) {
  if (upto === 0 || result) return "";
  const after = (/** @type {number} */ seat) => (seat + 1) % reserves.length;
  const sentences = [];
  for (let next = after(branches[upto].seat); next !== seat; next = after(next))
    sentences.push(`Player ${SEATS[next]} has no move, and passes.`);
  return sentences.join(" ");
}

/** Says how a computer player chose its move. @param {string} ai @param {number | null} score */
function grounds(ai, score) {
  if (ai === "random") return "a random choice among all legal moves";
  if (score === null) return "a search that gave no score";
  if (Math.abs(score) <= DECIDED) return `an estimated score of ${score}`;
  return score > 0 ? "a win in sight" : "a loss in sight";
}

/** @type {import("./session.js").Rules<State>} */
const RULES = {
  name: "focus",
  route: "focus/game",
  seats: ["human", "tuned", "tuned", "tuned"],
  ais: {
    tuned: "The strongest, fitted to self-play.",
    "tuned:2": "The same, looking two moves ahead.",
    control: "Plays for stacks and moves.",
    material: "Plays for captures.",
    random: "Any legal move.",
  },
  glimpse: ({ stacks, last }) => ({ stacks, last }),
  async think({ record }, ai, time, signal) {
    /** @type {{move: Move, score: number | null}} */
    const { move, score } = await ask("focus/move", { record, ai, time, seed: seed() }, signal);
    return { move: written(move), words: words(written(move)), how: grounds(ai, score) };
  },
};

/** @param {import("./main.js").Visit} visit */
export function focus({ life }) {
  /**
   * The selected source square (null for the reserve), and the number of pieces to move.
   * @type {Omit<Move, "to"> | undefined}
   */
  let chosen;
  /** The state and the hint that `chosen` belongs to. @type {unknown[]} */
  let turn = [];
  const session = new Session(RULES, life, draw);
  const board = new Board(pick, () => choose(undefined), life);
  board.element.classList.add("focus");
  const [choices, score] = [box("row choices"), h("table", { className: "score" })];
  const inForce = h("p", { className: "note" });
  const passed = h("p", { className: "note passes", role: "status" });
  const names = SEATS.map((seat) => `Player ${seat}`);
  const seats = () => session.shown?.reserves.length ?? 2;
  const panel = table(session, { names, isWide: true, seats, words: listed });
  const next = setup(session, {
    names,
    settings: {
      players: ["Players", ["2", "3", "4"]],
      rules: ["Rules", ["course", "course with reserves", "classic"]],
      start: ["Start", ["random", "symmetric"]],
    },
    begin,
  });

  /** @param {Square | null} source */
  const movesFrom = (source) =>
    (session.isHumansTurn ? (session.state?.moves ?? []) : []).filter(({ from }) =>
      from && source ? same(from, source) : from === source,
    );

  /** @param {Square} square */
  const moveTo = (square) =>
    chosen &&
    movesFrom(chosen.from).find(({ to, pieces }) => same(to, square) && pieces === chosen?.pieces);

  /** @param {Square} square */
  function pick(square) {
    const move = moveTo(square);
    if (move) return ((chosen = undefined), session.play(written(move)));
    const hinted = session.hint && parsed(session.hint.move);
    const most = Math.max(0, ...movesFrom(square).map((move) => move.pieces));
    const pieces = hinted?.from && same(hinted.from, square) ? hinted.pieces : most;
    choose(most > 0 ? { from: square, pieces } : undefined);
  }

  /** @param {Omit<Move, "to"> | undefined} choice */
  function choose(choice) {
    chosen = choice;
    draw();
  }

  function draw() {
    const { shown, state, hint, game } = session;
    for (const part of [panel, next]) part.draw();
    const hinted = hint && parsed(hint.move);
    // A drop has no source stack to select, so a hint for a drop selects the reserve piece.
    if (turn[0] !== state || turn[1] !== hint)
      [turn, chosen] = [[state, hint], hinted?.from ? undefined : hinted];
    inForce.textContent = game ? rulesInForce(game) : "";
    const { stacks = EMPTY, last = null } = shown ?? session.glimpse ?? {};
    board.draw(8, 8, (square) => look({ stacks, last }, square));
    if (!shown) return;
    board.point(hinted && [...(hinted.from ?? []), ...hinted.to]);
    drawChoices();
    fill(passed, [passes(shown)]);
    const { reserves, captured, captures } = shown;
    /** @param {"th" | "td"} tag @param {import("./dom.js").Child[]} cells */
    const row = (tag, cells) => h("tr", {}, ...cells.map((cell) => h(tag, {}, cell)));
    score.replaceChildren(
      row("th", [
        "Player",
        captures > 0 ? `Captured (${captures} to win)` : "Captured",
        "In reserve",
      ]),
      ...reserves.map((count, seat) =>
        row("td", [
          box(`piece ${SEATS[seat]}`, SEATS[seat]),
          String(captured[seat]),
          String(count),
        ]),
      ),
    );
  }

  /** @param {Pick<State, "stacks" | "last">} state @param {Square} square @returns {import("./board.js").Look} */
  function look({ stacks, last }, square) {
    const [row, column] = square;
    const stack = stacks[row][column];
    const isChosen = !!chosen?.from && same(chosen.from, square);
    const lifted = isChosen && stack ? stack.length - (chosen?.pieces ?? 0) : 5;
    const pieces = [...(stack ?? "")].map((seat, level) =>
      box(`piece ${seat}${level >= lifted ? " lifted" : ""}`, seat),
    );
    const content = [box("stack", ...pieces)];
    if (column === 0) content.push(box("rank", String(8 - row)));
    if (row === 7) content.push(box("file", "abcdefgh"[column]));
    const holds =
      stack === null
        ? "off the board"
        : stack
          ? `${[...stack].join(" ")} from the bottom`
          : "empty";
    const isAimed = !!moveTo(square);
    return {
      label: `${squareName(square)}, ${holds}${isAimed ? ", legal" : ""}`,
      classes: [
        stack === null && "off",
        isChosen && "chosen",
        isAimed ? "aimed" : movesFrom(square).length > 0 && "grab",
        [last?.from, last?.to].some((used) => used && same(used, square)) && "last",
      ],
      content,
    };
  }

  function drawChoices() {
    const [from, hadFocus] = [chosen?.from, choices.contains(document.activeElement)];
    const counts = from ? [...new Set(movesFrom(from).map((move) => move.pieces))].sort() : [];
    /** @param {string} text @param {Omit<Move, "to">} choice */
    function option(text, choice) {
      const isPressed = chosen?.from === choice.from && chosen.pieces === choice.pieces;
      const element = button(text, () => choose(isPressed && !choice.from ? undefined : choice));
      return Object.assign(element, { ariaPressed: String(isPressed) });
    }
    const options = counts.map((pieces) => option(String(pieces), { from: from ?? null, pieces }));
    if (!from && movesFrom(null).length > 0)
      options.push(option("Drop a reserve piece", { from: null, pieces: 1 }));
    const help = session.isHumansTurn && !chosen ? "Choose a stack with your piece on top." : "";
    choices.replaceChildren(...(from ? ["Pieces to move:", ...options] : [...options, help]));
    if (hadFocus) (options.find((option) => option.ariaPressed === "true") ?? options[0])?.focus();
  }

  /** @param {(name: string) => string} setting */
  function begin(setting) {
    const request = {
      players: Number(setting("players")),
      rules: setting("rules").split(" ")[0],
      reserves: setting("rules").includes(" "),
      start: setting("start"),
      seed: seed(),
    };
    /** @type {(signal: AbortSignal) => Promise<{record: string}>} */
    const made = (signal) => ask("focus/new", request, signal);
    return session.open(async (signal) => (await made(signal)).record, "new");
  }

  if (session.game) session.visit();
  else next.start();

  return [
    box("stage", board.element, choices, passed),
    h("aside", {}, panel.panel(), h("section", {}, score, inForce), next.element),
    box(
      "below",
      h("section", {}, h("h2", {}, "The rules"), ...HOW_TO_PLAY.map((text) => h("p", {}, text))),
    ),
  ];
}
