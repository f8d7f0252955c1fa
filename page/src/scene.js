// The Analyse tab for games that the board editor does not take, such as games on heaps and graphs.

import { ask } from "./api.js";
import { box, button, h, labelled, menu, valueText } from "./dom.js";
import { PLAYERS, moveButtons, sceneFindings } from "./scene-findings.js";
import { drawGraph, drawHeaps, drawRows, keepLayout } from "./scene-pictures.js";
import { collection } from "./store.js";

/** @typedef {import("./scene-findings.js").Move} Move */
/**
 * @typedef {object} Scene
 * @property {string} position
 * @property {string} player
 * @property {string[]} notes
 * @property {Move[]} moves
 * @property {boolean} complete
 * @property {import("./scene-pictures.js").Graph} [graph]
 * @property {import("./scene-pictures.js").Heaps} [heaps]
 * @property {string[]} [rows]
 */

/** The first graph of a game whose own example is a board. */
const FIRST_GRAPH = "P4";
/** The tools that edit a graph, and how to use each. */
const TOOLS = {
  Grow: "Press a vertex to grow a new edge from it.",
  Join: "Press two vertices to join them.",
  Colour: "Press the part that should have the chosen colour.",
  Remove: "Press a vertex or an edge to remove it.",
};
/** @type {[string | null, string][]} */
const COLOURS = [
  ["left", "Blue"],
  ["right", "Red"],
  [null, "Green"],
];

/** @param {import("./api.js").Catalogue} catalogue @param {string} name */
const hasBoardEditor = (catalogue, name) =>
  catalogue.rulesets.some((ruleset) => ruleset.name === name);

/**
 * Whether a link to the Analyse tab is for this view. A game such as Snort has both boards and
 * graphs, and its links to graphs end with `/graph`.
 * @param {string[]} argument @param {import("./api.js").Catalogue} catalogue
 */
export function isScene([, , ruleset, kind], catalogue) {
  const game = catalogue.games.find(({ name }) => name === ruleset);
  return !!game && (!hasBoardEditor(catalogue, ruleset) || (game.takes_graphs && kind === "graph"));
}

/**
 * The entries of the Game list. Each has the end of its link, and its text.
 * @param {import("./api.js").Catalogue} catalogue
 */
export function gameChoices(catalogue) {
  return catalogue.games.flatMap(({ name, takes_graphs }) => {
    const hasBoth = takes_graphs && hasBoardEditor(catalogue, name);
    return [[name, name], ...(hasBoth ? [[`${name}/graph`, `${name} on a graph`]] : [])];
  });
}

/**
 * The last position that was shown for each entry of the Game list.
 * @type {import("./store.js").Collection<{position: string, player: string}>}
 */
const lastPositions = collection("scene");

/** @type {import("./main.js").View} */
export function scene({ life, argument, catalogue }) {
  const ruleset = argument[2];
  const game = catalogue.games.find(({ name }) => name === ruleset) ?? catalogue.games[0];
  const choice = hasBoardEditor(catalogue, ruleset) ? `${ruleset}/graph` : ruleset;
  /** The positions that Undo and Redo go through. @type {Scene[]} */
  const steps = [];
  let at = -1;
  /** @returns {Scene | undefined} */
  const current = () => steps[at];
  let isEditing = false;
  /** @type {keyof TOOLS} */
  let tool = "Grow";
  /** @type {string | null} */
  let colour = ruleset.includes("hackenbush") ? "left" : null;
  /** The targets that were pressed for a move or an edge that is not yet complete. @type {string[]} */
  let chosen = [];
  let queue = Promise.resolve();
  /** Whether the user has typed in the position box since the last action. */
  let isTyping = false;
  const findings = sceneFindings(life, { play, changed: mark });

  /** Runs an action after the earlier ones, so that none is lost. @param {() => unknown} action */
  function enqueue(action) {
    isTyping = false;
    queue = queue.then(async () => {
      if (life.aborted) return;
      complaint.replaceChildren();
      try {
        await action();
      } catch (error) {
        if (error instanceof Error) complaint.replaceChildren(error.message);
        chosen = [];
        draw();
      }
    });
  }

  /**
   * Asks for the scene that differs from the current one by `change`, and shows it.
   * @param {{position?: string, player?: string, edit?: object}} change
   */
  async function advance(change) {
    const earlier = current();
    const request = { ruleset, position: earlier?.position, player: earlier?.player, ...change };
    /** @type {Scene} */
    const next = await ask("scene", request, life);
    if (next.graph && earlier?.graph) next.graph = keepLayout(next.graph, earlier.graph);
    steps.splice(at + 1, Infinity, next);
    arrive(at + 1);
  }

  /** @param {number} index */
  function arrive(index) {
    if (!steps[index]) return;
    at = index;
    chosen = [];
    const { position, player } = steps[at];
    history.replaceState(null, "", `#analyse/${encodeURIComponent(position)}/${player}/${choice}`);
    lastPositions.set(choice, { position, player });
    if (!isTyping) text.value = position;
    const hadFocus = aside.contains(document.activeElement);
    findings.examine({ position, ruleset, player });
    const list = h("details", {}, h("summary", {}, "All moves"));
    list.append(moveButtons(steps[at].moves, play));
    if (!steps[at].complete) list.append("There are more moves than these.");
    list.open = allMoves.querySelector("details")?.open || !hasPicture(steps[at]);
    allMoves.replaceChildren(list);
    draw();
    if (hadFocus) picture.focus({ preventScroll: true });
  }

  /** @param {Scene} shown */
  const hasPicture = ({ graph, heaps, rows }) => !!(graph ?? heaps ?? rows);

  /** A move belongs to the position on which it was pressed. @param {Move} move */
  function play({ position }) {
    const from = current();
    const player = from?.player === "left" ? "right" : "left";
    enqueue(() => from === current() && advance({ position, player }));
  }

  /** @param {object} edit */
  const change = (edit) => enqueue(() => advance({ edit }));

  /** The moves that act on all of `targets`. @param {string[]} targets */
  const movesOn = (targets) =>
    (current()?.moves ?? []).filter((move) => targets.every((one) => move.targets.includes(one)));

  /** @param {string} target */
  function pressToMove(target) {
    if (chosen.includes(target)) chosen = [];
    else chosen = movesOn([...chosen, target]).length ? [...chosen, target] : [target];
    const moves = chosen.length ? movesOn(chosen) : [];
    if (moves.length && moves.every(({ position }) => position === moves[0].position))
      play(moves[0]);
    else draw();
  }

  /** @param {string} target */
  function pressToEdit(target) {
    const [kind, name] = target.split(" ");
    if (tool === "Grow") change({ action: "add_edge", from: name, colour });
    else if (tool === "Colour") change({ action: `colour_${kind}`, name, colour });
    else if (tool === "Remove") change({ action: `remove_${kind}`, name });
    else {
      // The first end is noted in turn, because each finished action clears the choice.
      const edit = { action: "add_edge", to: name, colour };
      enqueue(() => {
        if (chosen.length) return advance({ edit: { ...edit, from: chosen[0].split(" ")[1] } });
        chosen = [target];
        return draw();
      });
    }
  }

  /** @param {string} target */
  function isEditable(target) {
    const graph = current()?.graph;
    if (!graph) return false;
    const kind = tool === "Colour" && graph.played_on === "edges" ? "edge " : "vertex ";
    return tool === "Remove" || target.startsWith(kind);
  }

  const targets = () => [
    .../** @type {NodeListOf<HTMLElement>} */ (picture.querySelectorAll("[data-target]")),
  ];

  /** Marks the chosen targets, and those of the winning moves. */
  function mark() {
    const winning = new Set(findings.winningMoves().flatMap((move) => move.targets));
    for (const element of targets()) {
      const target = element.dataset.target ?? "";
      element.classList.toggle("wins", !isEditing && winning.has(target));
      element.classList.toggle("picked", chosen.includes(target));
    }
  }

  /** @param {Scene} shown */
  function drawPicture({ graph, heaps, rows, position, moves }) {
    const movable = new Set(moves.flatMap((move) => move.targets));
    /** @type {import("./scene-pictures.js").Controls} */
    const controls = isEditing
      ? { press: pressToEdit, isActive: isEditable }
      : { press: pressToMove, isActive: (target) => movable.has(target) };
    const hadFocus = picture.contains(document.activeElement);
    const focused = targets().find((element) => element === document.activeElement)?.dataset.target;
    if (graph) picture.replaceChildren(drawGraph(graph, controls));
    else if (heaps)
      picture.replaceChildren(drawHeaps(heaps, controls, isEditing ? change : undefined));
    else picture.replaceChildren(rows ? drawRows(rows, controls) : valueText(position));
    const same = targets().find((element) => element.dataset.target === focused);
    if (hadFocus) (same ?? picture).focus({ preventScroll: true });
    mark();
  }

  /** @param {Scene} shown */
  function help(shown) {
    if (isEditing) return shown.graph ? TOOLS[tool] : "Use the buttons to change the heaps.";
    if (!shown.moves.length) return "The player to move has no move.";
    if (!hasPicture(shown)) return "Choose a move from the list.";
    if (shown.heaps)
      return "Press a counter to take it and those after it. Winning moves are marked in gold.";
    return "Press the picture to move. Winning moves are marked in gold.";
  }

  function draw() {
    const shown = current();
    const graph = shown?.graph;
    editButton.disabled = !graph && !shown?.heaps;
    isEditing &&= !editButton.disabled;
    playButton.ariaPressed = String(!isEditing);
    editButton.ariaPressed = String(isEditing);
    undo.disabled = at < 1;
    redo.disabled = at === steps.length - 1;
    graphTools.hidden = !isEditing || !graph;
    palette.hidden = graphTools.hidden || !graph?.has_colours;
    addHeap.hidden = !isEditing || !shown?.heaps?.any_number;
    addPart.hidden = !!graph?.vertices.some(({ ground }) => ground);
    addPart.textContent = graph?.played_on === "edges" ? "New edge" : "New vertex";
    for (const element of toolButtons) {
      element.ariaPressed = String(element.textContent === tool);
      element.hidden = element.textContent === "Colour" && !graph?.has_colours;
    }
    colourButtons.forEach((item, i) => (item.ariaPressed = String(COLOURS[i][0] === colour)));
    colourButtons[2].textContent = graph?.played_on === "edges" ? "Green" : "No colour";
    player.show(Object.entries(PLAYERS), shown?.player ?? "left");
    if (!shown) return;
    drawPicture(shown);
    remark.replaceChildren(help(shown), ...shown.notes.map((note) => ` Note: ${note}.`));
    choices.replaceChildren(moveButtons(!isEditing && chosen.length ? movesOn(chosen) : [], play));
  }

  /** A button that changes a setting of the editor. @param {string} name @param {() => unknown} set */
  const setting = (name, set) =>
    button(name, () => {
      set();
      chosen = [];
      draw();
    });
  const playButton = setting("Play", () => (isEditing = false));
  const editButton = setting("Edit", () => (isEditing = true));
  const undo = button("Undo", () => enqueue(() => arrive(at - 1)));
  const redo = button("Redo", () => enqueue(() => arrive(at + 1)));
  const toolNames = /** @type {(keyof TOOLS)[]} */ (Object.keys(TOOLS));
  const toolButtons = toolNames.map((name) => setting(name, () => (tool = name)));
  const colourButtons = COLOURS.map(([value, name]) => setting(name, () => (colour = value)));
  const addPart = button("", () =>
    change({ action: current()?.graph?.played_on === "edges" ? "add_edge" : "add_vertex", colour }),
  );
  const addHeap = button("New heap", () => change({ action: "add_heap" }));
  const graphTools = box("row tools", ...toolButtons, addPart);
  const palette = box("row tools", ...colourButtons);
  const picture = h("div", { className: "scene-picture", role: "group", ariaLabel: "Picture" });
  picture.tabIndex = -1;
  const remark = h("p", { className: "remark under-board" });
  const choices = h("div", { role: "group", ariaLabel: "Choose a move" });
  const complaint = h("p", { className: "complaint failure", role: "alert" });
  const allMoves = h("section");
  const aside = h("aside", { className: "scene" }, ...findings.sections, allMoves);
  const player = menu((name) => enqueue(() => advance({ player: name })));
  const games = menu((end) => (location.hash = `#analyse//left/${end}`));
  games.show(gameChoices(catalogue), choice);
  const text = h("textarea", {
    rows: 2,
    spellcheck: false,
    autocapitalize: "off",
    ariaLabel: "Position",
  });
  const last = argument[0] ? undefined : lastPositions.get(choice);
  text.value = argument[0] || last?.position || (choice === ruleset ? game.position : FIRST_GRAPH);
  text.oninput = () => (isTyping = true);

  /** @param {string} [mover] */
  function read(mover = player.value) {
    const position = text.value;
    enqueue(() => advance({ position, player: mover }));
  }

  const form = h("form", { className: "row" }, text, h("button", {}, "Read"));
  form.onsubmit = (event) => {
    event.preventDefault();
    read();
  };
  text.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    read();
  };
  const stage = box(
    "stage scene",
    h(
      "section",
      {},
      box("fields", labelled("Game", games), labelled("To move", player)),
      h("small", { className: "note" }, `${game.about}.`),
      form,
    ),
    box("row tools", playButton, editButton, undo, redo, addHeap),
    graphTools,
    palette,
    complaint,
    picture,
    choices,
    remark,
  );
  stage.onkeydown = (event) => {
    if (event.key !== "Escape") return;
    chosen = [];
    draw();
  };
  draw();
  read(last?.player ?? (argument[1] || "left"));
  return [stage, aside];
}
