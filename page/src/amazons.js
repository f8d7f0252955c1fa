// Playing Amazons.

import { ask, seed } from "./api.js";
import { box, button, complain, download, h, percent } from "./dom.js";
import { Pieces, SIDES, moveName } from "./pieces.js";
import { review } from "./review.js";
import { Session } from "./session.js";
import { setup } from "./setup.js";
import { regionValues } from "./table-regions.js";
import { table } from "./table.js";
import { improvement, mistakeAhead } from "./verdicts.js";

/** @typedef {import("./session.js").State & {position: string, moves: number[][], last: number[] | null, sgf: string | null}} State */
/** @typedef {{move: number[], method: string, proved: string | null, estimate: number | null}} Choice */
/** @typedef {{position: string, player: string}} Turn */

const PLAYERS = ["left", "right"];
const SIZES = ["10x10", "8x8", "6x6", "4x5", "4x4"];
const RULESET = {
  name: "amazons",
  about: "",
  symbols: [".", "x", "o", "#"],
  kinds: ["empty", "left", "right", "dead"],
};
/** The board that a first-time visitor sees while the engine loads. */
const OPENING =
  "...x..x...|..........|..........|x........x|..........|..........|o........o|..........|..........|...o..o...";
const PROMPTS = [
  "Choose an amazon. It moves like a queen, and then shoots an arrow the same way. Who cannot move loses.",
  "Choose where it goes, or choose it again to put it down.",
  "Choose where its arrow lands, or choose the amazon again to put it back.",
];

const LEVELS = ["easy", "medium", "hard"];

/**
 * Says how a computer player chose its move.
 * @param {Choice} choice @param {string} ai @param {Turn} turn @param {AbortSignal} signal
 */
async function grounds({ move, method, proved, estimate }, ai, turn, signal) {
  if (proved) return `a proved ${proved}`;
  if (estimate !== null) return `an estimated ${percent(estimate)} to win`;
  if (method === "random") return "a random choice among all legal moves";
  if (LEVELS.includes(ai)) return "a random choice that favours good moves, without looking ahead";
  if (method !== "min-max" && method !== "max-min") return "a search that gave no estimate";
  /** @type {{moves: {move: number[], own_scope: number, opponent_scope: number}[]}} */
  const { moves } = await ask("moves", turn, signal);
  const [scopes] = moves.filter((listed) => String(listed.move) === String(move));
  const aim = method === "min-max" ? "smallest scope for the opponent" : "largest scope for itself";
  return `the ${aim}. Its amazons now have ${scopes.own_scope} squares to move to, and the opponent's have ${scopes.opponent_scope}`;
}

/** @type {import("./session.js").Rules<State>} */
const RULES = {
  name: "amazons",
  route: "game",
  seats: ["easy", "human"],
  ais: {
    auto: "The strongest: a proof if it can, else search.",
    easy: "A fair game for a beginner.",
    medium: "Beats easy four games in five.",
    hard: "Beats medium four games in five.",
    search: "Search, with exact territories.",
    heuristic: "Search, with no exact values.",
    optimal: "Perfect play, on small boards only.",
    "min-max": "Leaves you the fewest squares.",
    "max-min": "Keeps the most squares for itself.",
    random: "Any legal move.",
  },
  glimpse: ({ position, last }) => ({ position, last }),
  async think({ position, seat }, ai, time, signal) {
    const turn = { position, player: PLAYERS[seat] };
    /** @type {Choice} */
    const choice = await ask("move", { ...turn, ai, time, seed: seed() }, signal);
    return {
      move: choice.move.join(" "),
      words: moveName(choice.move, position),
      how: await grounds(choice, ai, turn, signal),
    };
  },
};

/** Whether a position from a link can be shown before the engine has read it. */
const isDrawable = (position = "") =>
  /^[.xo#|]{2,1000}$/.test(position) &&
  position.split("|").every((row, _, [top]) => row && row.length === top.length);

/** @param {import("./main.js").Visit} visit */
export function amazons({ life, argument }) {
  const session = new Session(RULES, life, draw);
  const pieces = new Pieces({ play: (move) => session.play(move.join(" ")), changed: draw }, life);
  const names = Object.values(SIDES);
  const panel = table(session, { names, seats: () => 2, words: ({ move }) => move });
  const next = setup(session, {
    names,
    settings: { size: ["Board", SIZES.map((size) => [size, size.replace("x", "×")])] },
    begin: (setting) => begin(setting("size"), "right"),
  });
  const reviewer = review(session, pieces.board.element, life);
  const prompts = PROMPTS.map((text) => h("p", {}, text));
  const values = regionValues(session, life, draw);
  const first = isDrawable(argument[0]) ? { position: argument[0], last: null } : session.glimpse;

  function draw() {
    const { game, shown, state, hint, isHumansTurn } = session;
    for (const part of [panel, next, reviewer]) part.draw();
    const { position = OPENING, last } = shown ?? first ?? {};
    const regions = values.draw();
    const better = state && game && improvement(mistakeAhead(game))?.squares;
    const arrow = hint?.move.split(" ").map(Number) ?? better ?? undefined;
    pieces.show({
      position,
      ruleset: RULESET,
      moves: isHumansTurn ? (state?.moves ?? []) : [],
      marks: { last, arrow, regions },
    });
    const stage = isHumansTurn ? pieces.chosen.length / 2 : -1;
    prompts.forEach((prompt, i) => (prompt.ariaHidden = String(i !== stage)));
  }

  /** @param {string} position @param {string} first */
  const begin = (position, first) =>
    session.open(async (signal) => {
      /** @type {{position: string}} */
      const read = await ask("board", { position }, signal);
      return `start: ${read.position}\nfirst: ${first}`;
    }, "new");

  const resume = () => (session.game ? session.visit() : next.start());

  /**
   * Opens the position in a link. If the link is invalid, the usual game is shown instead.
   * @param {string[]} link
   */
  async function followLink([position, player = ""]) {
    history.replaceState(null, "", "#amazons");
    const before = session.game;
    await begin(position, /^(left|black)$/i.test(player) ? "left" : "right");
    const cause = session.opening.error;
    if (life.aborted || (!cause && /^(left|black|right|white)$/i.test(player))) return;
    if (cause) await resume();
    else if (session.game === before) return;
    complain(
      cause
        ? `The link could not be read, and may be cut short: ${cause}`
        : "The link does not say who moves, so it may be cut short. White moves first here.",
    );
  }

  if (argument[0]) followLink(argument);
  else resume();

  function analyse() {
    const { position, seat } = session.shown ?? {};
    if (position) location.hash = `analyse/${encodeURIComponent(position)}/${PLAYERS[seat ?? 0]}`;
  }

  async function saveSgf() {
    const { sgf } = await panel.whole();
    if (!sgf) throw new Error("This board is too large for SGF. Save has a plain list.");
    download("game.sgf", sgf);
  }

  const more = [button("Save SGF", saveSgf), button("Analyse", analyse), reviewer.button];
  return [
    box("stage", pieces.board.element, values.summary, reviewer.element, box("prompt", ...prompts)),
    h("aside", {}, panel.panel(...more), next.element),
    box("below", values.element),
  ];
}
