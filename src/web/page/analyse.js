// The editor. Its position lives in the URL.

import { Latest, ask } from "./api.js";
import { Board, amazonsLook, same } from "./board.js";
import { abridged, attempt, box, button, h, labelled, menu, textOf } from "./dom.js";
import { examine, regionName } from "./findings.js";

/** @typedef {import("./board.js").Square} Square */

/** @type {Record<string, string>} */
const BRUSHES = { "#": "✕ Dead", x: "● Left", o: "○ Right", ".": "Empty" };

/** Whether a square is in the rectangle that a move spans. @param {number[]} move @param {Square} square */
const isUnder = (move, square) =>
  square.every((at, axis) => {
    const ends = move.filter((_, i) => i % 2 === axis);
    return Math.min(...ends) <= at && at <= Math.max(...ends);
  });

/** @type {import("./main.js").View} */
export function analyse({ life, argument, positions }) {
  let rows = ["."];
  let brush = "#";
  /** @type {import("./findings.js").Marks} */
  let marks = {};
  const work = new Latest(life);
  const sections = [0, 1, 2].map(() => h("section", { ariaLive: "polite" }));
  const player = menu(["left", "right"], argument[1] ?? "right", () => show(rows.join("|")));
  const board = new Board(([row, column]) => {
    const cell = rows[row][column] === brush ? "." : brush;
    rows[row] = rows[row].slice(0, column) + cell + rows[row].slice(column + 1);
    return show(rows.join("|"));
  });
  const [height, width] = [0, 1].map(() =>
    h("input", { type: "number", min: "1", max: "60", onchange: () => attempt(resize) }),
  );
  const text = h("textarea", {
    rows: 2,
    placeholder: "Paste a position in any spelling, or drop a file on the page",
    ariaLabel: "Position",
  });
  // Text of several lines can arrive as a burst of events, which is read once.
  let pending = 0;
  text.oninput = () => {
    clearTimeout(pending);
    pending = setTimeout(() => text.value.trim() && attempt(() => show(text.value)));
  };

  function resize() {
    const [down, across] = [height, width].map((input) =>
      Math.min(60, Math.max(1, Math.floor(input.valueAsNumber) || 1)),
    );
    return show(
      Array.from({ length: down }, (_, row) =>
        (rows[row] ?? "").padEnd(across, ".").slice(0, across),
      ).join("|"),
    );
  }

  /** @param {Square} square @returns {import("./board.js").Look} */
  function look(square) {
    const { label, classes, content = [] } = amazonsLook(rows, square);
    /** @param {Square[]} [squares] */
    const isIn = (squares) => !!squares?.some((other) => same(other, square));
    const nearer = isIn(marks.territory?.left)
      ? "left"
      : isIn(marks.territory?.right)
        ? "right"
        : "";
    if (nearer) content.push(box(`nearer ${nearer}`));
    const regions = marks.regions ?? [];
    const i = regions.findIndex((region) => isIn(region.squares));
    if (i < 0) return { label, classes, content };
    const { squares, value, kind } = regions[i];
    const free = squares.filter(([row, column]) => rows[row][column] === ".");
    const clear = free.filter((square) => !marks.arrows?.some((move) => isUnder(move, square)));
    const place = clear[clear.length >> 1] ?? free[0] ?? squares[0];
    if (same(place, square) && (value !== null || regions.length > 1)) {
      content.push(
        box("tag", h("small", {}, regionName(i)), kind === "dead" ? "" : abridged(value ?? "?", 8)),
      );
    }
    return {
      label: `${label}, region ${regionName(i)}`,
      classes: [...classes, value !== null && `tinted tint${i % 6}`],
      content,
    };
  }

  /** @param {import("./findings.js").Marks} more */
  function mark(more) {
    marks = { ...marks, ...more };
    board.draw(rows.length, rows[0].length, look);
    board.arrows(marks.arrows ?? []);
  }

  /** @param {string} spelled */
  async function show(spelled) {
    /** @type {{position: string, player: string | null}} */
    const read = await ask("board", { position: spelled }, reading.next());
    [rows, marks, player.value] = [read.position.split("|"), {}, read.player ?? player.value];
    [height.valueAsNumber, width.valueAsNumber] = [rows.length, rows[0].length];
    history.replaceState(null, "", `#analyse/${link()}`);
    mark({});
    await examine(read.position, player.value, sections, mark, work.next());
  }

  const reading = new Latest(life);
  const link = () => `${encodeURIComponent(rows.join("|"))}/${player.value}`;
  addEventListener("dragover", (event) => event.preventDefault(), { signal: life });
  /** @param {DragEvent} event */
  function dropped(event) {
    event.preventDefault();
    const [[file], plain] = [
      event.dataTransfer?.files ?? [],
      event.dataTransfer?.getData("text") ?? "",
    ];
    attempt(async () => show(file ? await textOf(file) : plain));
  }
  addEventListener("drop", dropped, { signal: life });
  attempt(() => show(argument[0] ?? positions[0].text));

  const brushes = Object.entries(BRUSHES).map(([cell, name]) => {
    const input = h("input", {
      type: "radio",
      name: "brush",
      checked: cell === brush,
      onchange: () => (brush = cell),
    });
    return h("label", { className: "brush" }, input, name);
  });
  const clear = button("Clear", () => show(rows.join("|").replace(/[^|]/g, ".")));
  const tools = box(
    "row",
    ...brushes,
    clear,
    button("Play from here", () => (location.hash = `amazons/${link()}`)),
  );
  const named = box("row", ...positions.map(({ name, text }) => button(name, () => show(text))));
  const editor = h(
    "section",
    {},
    tools,
    box(
      "fields",
      labelled("To move", player),
      labelled("Rows", height),
      labelled("Columns", width),
    ),
    text,
    named,
  );
  return [box("stage", board.element, editor), h("aside", {}, ...sections)];
}
