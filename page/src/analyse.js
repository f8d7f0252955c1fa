// The analysis board. Each position is stored in the URL, and Undo and Back can return to it.

import { positionBox, sizeFields } from "./analyse-fields.js";
import { explained, firstBoard, playerNamed, readBoard } from "./analyse-reading.js";
import { ask } from "./api.js";
import { abridged, attempt, box, button, h, labelled } from "./dom.js";
import { menu, opener, reveal, textOf } from "./dom.js";
import { cleared, isCovered, isDomino, painted, resized, sizeOf } from "./edits.js";
import { symbolOf, translated } from "./edits.js";
import { figures } from "./figures.js";
import { findings } from "./findings.js";
import { Pieces, SIDES } from "./pieces.js";
import { Queue } from "./queue.js";
import { gameChoices } from "./scene.js";
import { Task, alertText, fill } from "./task.js";
import { Trail, allBoards, editors, link } from "./trail.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./findings.js").Question} Question */
/** @typedef {import("./trail.js").Step} Step */
/** @typedef {{move: number[], position: string, gestures: Omit<import("./pieces.js").Gesture, "move">[]}} Option */

/** Each kind of square, and its name. */
const BRUSHES = Object.entries({
  empty: "Empty",
  left: "Black",
  right: "White",
  dead: "Dead",
  green: "Green",
});
/** @type {Step} */
const NO_BOARD = { position: "", player: "right", ruleset: "amazons" };

/** @type {import("./main.js").View} */
export function analyse({ life, argument, catalogue }) {
  const trail = new Trail(life, (isThisBoard) =>
    isThisBoard ? arrive("replaceState") : listBoards(),
  );
  const editor = { isEditing: false, brush: 3, draft: "", ...editors.get("analyse") };
  /** @param {Partial<typeof editor>} change */
  const setEditor = (change) => (editors.set("analyse", Object.assign(editor, change)), draw());
  /** @returns {Question} */
  function current() {
    const { position, player, ruleset } = trail.step() ?? NO_BOARD;
    return { position, player, ruleset };
  }
  /** @param {string} name */
  const gridGame = (name) => catalogue.rulesets.find((ruleset) => ruleset.name === name);
  const rules = (name = current().ruleset) => gridGame(name) ?? catalogue.rulesets[0];
  /** The chosen brush or, if this game has no such kind of square, Dead or Green. */
  const brush = () =>
    [BRUSHES[editor.brush], ...BRUSHES.slice(3)].find(([kind]) => symbolOf(rules(), kind))?.[0];
  /** @type {import("./pieces.js").Marks} */
  let marks = {};
  /** @type {Option[]} */
  let options = [];
  /** Settles once the options of the current position are listed. */
  let listed = Promise.resolve();
  /** The remarks about the position, which are shown under the board. @type {Child[]} */
  let said = [];
  const queue = new Queue(life, draw);
  const opening = new Task(life, draw);
  const listing = new Task(life, draw);
  const pieces = new Pieces({ play, touch: paint, changed: draw, inTurn: actOnBoard }, life);
  const engine = findings(life, {
    play: playFromTable,
    mark: (more) => ((marks = { ...marks, ...more }), draw()),
  });

  /**
   * Every action that reads or changes the board goes through here, and so waits for its turn.
   * @template T @param {() => T} action
   */
  function act(action) {
    size.commit();
    if (!queue.isBusy) complaint.replaceChildren();
    return queue.add(action);
  }

  /** A click on the board may be part of a move, so it also waits for the legal moves. */
  function actOnBoard(/** @type {() => unknown} */ action) {
    return act(async () => {
      if (!editor.isEditing) await listed;
      life.throwIfAborted();
      return action();
    });
  }

  /**
   * Shows the current step, and asks the engine to analyse it.
   * @param {"pushState" | "replaceState"} [record]
   */
  function arrive(record = "pushState") {
    const question = current();
    marks = { dominoes: trail.step()?.dominoes };
    options = [];
    said = [];
    if (location.hash !== `#analyse/${link(question)}`)
      history[record](null, "", `#analyse/${link(question)}`);
    listed = listing.run(async (signal) => ({ options } = await ask("options", question, signal)));
    engine.examine(question);
    listBoards();
  }

  /** @param {Partial<Step>} change */
  function advance(change) {
    if (!trail.step() && !change.position) return;
    const step = { ...current(), dominoes: trail.step()?.dominoes, ...change };
    const dominoes = step.dominoes?.filter(({ move }) =>
      isCovered(step.position, rules(step.ruleset), move),
    );
    trail.push({ ...step, dominoes });
    opening.stop();
    arrive();
  }

  /** @param {string[]} notes */
  function note(notes) {
    said = notes.length ? [`Note: ${notes.join("; ")}.`] : [];
    draw();
  }

  /**
   * @param {string} text @param {Partial<Step>} given @param {string} [format]
   * @returns {Promise<{step: Step, notes: string[]}>}
   */
  async function parse(text, given, format) {
    const ruleset = given.ruleset ?? current().ruleset;
    const request = { position: text, ruleset, format };
    const { position, player, notes } = await readBoard(catalogue, request, life);
    const mover = given.player ?? player ?? current().player;
    return { step: { ...given, position, ruleset, player: mover }, notes };
  }

  /**
   * Opens a position, ready to play. If the text is ambiguous, offers a button for each format.
   * @param {string | Promise<string>} text @param {Partial<Step>} [given] @param {string} [format]
   */
  function read(text, given = {}, format = undefined) {
    return act(async () => {
      try {
        const { step, notes } = await parse(await text, given, format);
        setEditor({ isEditing: false });
        advance({ ...step, dominoes: undefined });
        note(notes);
      } catch (error) {
        if (life.aborted || !(error instanceof Error)) throw error;
        const { words, formats } = explained(error.message);
        const choices = formats.map((name) =>
          button(`Read as ${name}`, () => read(text, given, name)),
        );
        complaint.replaceChildren(alertText(words), ...choices);
        reveal(complaint);
      }
    });
  }

  /** Opens the board in the URL, or else the last board used, or else the first named position. */
  async function begin() {
    const [text, side, game] = argument;
    const player = playerNamed(side);
    const isOtherGame = gridGame(game) && game !== trail.step()?.ruleset;
    const wanted = text || (isOtherGame && firstBoard(catalogue, rules(game)));
    const given = { player, ruleset: game || "amazons" };
    let cause = "";
    const linked = wanted
      ? await parse(wanted, given).catch((error) => void (cause = error.message))
      : undefined;
    life.throwIfAborted();
    const [{ text: usual, name }] = catalogue.positions;
    if (linked && trail.visit(linked.step)) setEditor({ isEditing: false });
    if (!trail.step()) trail.push((await parse(usual, { name })).step);
    arrive("replaceState");
    const doubt = player ? [] : ["the link names no player, so it may have been cut short"];
    if (linked) return note([...doubt, ...linked.notes]);
    const words = `The link could not be read, and may have been cut short. This is another board. (${cause})`;
    if (cause) said = [alertText(words)];
  }

  /** @param {number[]} move */
  function play(move) {
    const { position: before, player } = current();
    const position = options.find((option) => String(option.move) === String(move))?.position;
    if (!position) return;
    const placed = isDomino(before, position, rules(), move) ? [{ move, player }] : [];
    const dominoes = [...(trail.step()?.dominoes ?? []), ...placed];
    advance({ position, player: player === "left" ? "right" : "left", dominoes });
  }

  /** @param {number[]} move @param {Question} question the position that the table describes */
  function playFromTable(move, question) {
    return act(async () => {
      await listed;
      life.throwIfAborted();
      if (link(question) !== link(current()))
        throw new Error("That move was not played, because the board has changed.");
      play(move);
    });
  }

  /** @param {import("./board.js").Square} square */
  function paint(square) {
    if (editor.isEditing)
      advance({ position: painted(current().position, rules(), square, brush() ?? "empty") });
  }

  /** @param {number} axis @param {number} length */
  function resize(axis, length) {
    return queue.add(async () => {
      const wanted = sizeOf(current().position);
      wanted[axis] = length;
      const { step, notes } = await parse(resized(current().position, rules(), wanted), {});
      advance(step);
      note(notes);
    });
  }

  /**
   * Switches to another game. The board is always converted from the one before the first switch,
   * so trying several games in a row loses no pieces. A game with no grid has a view of its own.
   * @param {string} ruleset
   */
  function changeRules(ruleset) {
    if (!gridGame(ruleset)) {
      location.hash = `analyse//left/${ruleset}`;
      return;
    }
    const origin = trail.step()?.origin ?? current();
    const game = rules(ruleset);
    const kept = translated(origin.position, rules(origin.ruleset), game);
    // A board from a game without pieces would leave a game with pieces nothing to move.
    const lacksPieces = symbolOf(game, "left") && !symbolOf(rules(origin.ruleset), "left");
    const position = lacksPieces ? firstBoard(catalogue, game) : kept;
    advance({ ruleset, origin, position, dominoes: undefined });
  }

  function playOn() {
    if (current().ruleset !== "amazons")
      throw new Error("The computer plays whole games of Amazons only.");
    location.hash = `amazons/${link(current())}`;
  }

  /** @param {string} text @param {() => unknown} action */
  const command = (text, action) => button(text, () => act(action));
  /** @param {(value: string) => unknown} choose */
  const choice = (choose) => menu((value) => act(() => choose(value)));

  const size = sizeFields({ resize, changed: draw }, life);
  const player = choice((name) =>
    advance({ player: playerNamed(name), origin: trail.step()?.origin }),
  );
  const ruleset = choice(changeRules);
  const named = menu((name) => {
    const found = catalogue.positions.find((position) => position.name === name);
    const given = { ruleset: "amazons", player: playerNamed(found?.player), name };
    return found && read(found.text, given);
  });
  const stored = choice((id) => {
    trail.open(id);
    setEditor({ isEditing: false });
    arrive();
  });
  const remark = h("p", { className: "remark under-board" });
  const complaint = box("complaint row");
  const about = h("small", { className: "about" });
  const modes = [false, true].map((isEditing) =>
    command(isEditing ? "Edit" : "Play", () => setEditor({ isEditing })),
  );
  const steps = [-1, 1].map((by) =>
    command(by < 0 ? "Undo" : "Redo", () => trail.step(by) && (trail.move(by), arrive())),
  );
  const clear = command("Clear", () => advance({ position: cleared(current().position, rules()) }));
  const brushes = BRUSHES.map(([kind, name], brush) => {
    const element = command(name, () => setEditor({ brush, isEditing: true }));
    element.prepend(h("span", { className: `key ${kind}` }));
    return element;
  });
  const text = positionBox(editor.draft, { typed: (draft) => setEditor({ draft }), read });

  function drawBoard() {
    const gestures = (editor.isEditing ? [] : options).flatMap(({ move, gestures }) =>
      gestures.map((gesture) => ({ ...gesture, move })),
    );
    pieces.show({ position: current().position, ruleset: rules(), moves: [], gestures, marks });
  }

  function drawFields() {
    const positions = catalogue.positions.map(({ name, about }) => [name, `${name}: ${about}`]);
    named.show([["", "Choose…"], ...positions], trail.step()?.name ?? "");
    player.show(Object.entries(SIDES), current().player);
    ruleset.show(gameChoices(catalogue), current().ruleset);
    if (trail.step()) size.show(sizeOf(current().position));
  }

  function listBoards() {
    const boards = allBoards().map(([id, { steps, at }]) => [
      id,
      `${steps[at].ruleset} ${abridged(steps[at].position, 40)}`,
    ]);
    const unstored = boards.some(([id]) => id === trail.id) ? [] : [[trail.id, "This board"]];
    stored.show([...unstored, ...boards], trail.id);
  }

  function drawRemark() {
    const help = editor.isEditing
      ? "Click a square to change it."
      : "Click or drag to move, or choose Edit.";
    const mistake = size.mistake() ? [alertText(size.mistake())] : [];
    const words = pieces.words();
    const remarks = [mistake, opening.failure(), listing.failure(), said];
    if (!words.length) fill(remark, remarks.find((remark) => remark.length) ?? [help]);
    else if (words[0] !== remark.firstChild) remark.replaceChildren(...words);
  }

  function draw() {
    if (trail.step()) drawBoard();
    // While actions wait, the fields keep showing what the user chose.
    if (!queue.isBusy) drawFields();
    drawRemark();
    about.replaceChildren(`${rules().about}.`);
    modes.forEach((mode, i) => (mode.ariaPressed = String(Number(editor.isEditing) === i)));
    BRUSHES.forEach(([kind], i) => {
      brushes[i].ariaPressed = String(editor.isEditing && brush() === kind);
      brushes[i].hidden = !rules().kinds.includes(kind);
      brushes[i].disabled = !symbolOf(rules(), kind);
    });
  }

  /** @param {DragEvent} event */
  function dropped(event) {
    event.preventDefault();
    const [file] = event.dataTransfer?.files ?? [];
    attempt(() => read(file ? textOf(file) : (event.dataTransfer?.getData("text") ?? "")));
  }
  addEventListener("dragover", (event) => event.preventDefault(), { signal: life });
  addEventListener("drop", dropped, { signal: life });
  opening.run(() => queue.add(begin));

  // These controls are above the board, because everything below it moves when it is resized.
  const tools = box(
    "board-tools",
    box("fields", labelled("Game", ruleset), labelled("To move", player), ...size.labels),
    box("row", ...modes, ...steps, clear),
    box("row", ...brushes),
  );
  const sources = h(
    "section",
    {},
    box("fields", labelled("Named positions", named), labelled("Stored boards", stored)),
    text,
    box(
      "row",
      button("Read", () => read(text.value)),
      opener("Open file", read),
      command("Play from here", playOn),
    ),
    complaint,
    about,
  );
  const saving = h("section", { className: "figures" }, ...figures(() => act(current), life));
  return [
    box("stage", tools, engine.summary, pieces.board.element, remark),
    h("aside", { className: "findings" }, ...engine.sections),
    box("below sources", sources, saving),
  ];
}
