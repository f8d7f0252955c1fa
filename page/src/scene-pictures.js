// Draws the heaps, the graph or the board of a scene. Each thing that can be pressed has a target,
// such as "vertex a", which is how the engine says what a move acts on.

import { box, button, h, shape } from "./dom.js";

/** @typedef {"left" | "right" | null} Colour */
/** @typedef {{name: string, colour: Colour, ground: boolean, place: number[]}} Vertex */
/** @typedef {{name: string, ends: string[], colour: Colour, one_way: boolean, line: number[][]}} Edge */
/** @typedef {{vertices: Vertex[], edges: Edge[], played_on: string, has_colours: boolean, frame?: number[]}} Graph */
/** @typedef {{sizes: string[], any_number: boolean}} Heaps */
/** @typedef {{press: (target: string) => void, isActive: (target: string) => boolean}} Controls */

/** Pixels for each unit of the engine's layout. Neighbours are then over 44 pixels apart. */
const SCALE = 2;
const MARGIN = 32;
const VERTEX_RADIUS = 13;
/** A larger heap is drawn as its top counters. */
const MAX_COUNTERS = 30;

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} element @param {string} target @param {string} label @param {Controls} controls
 */
function pressable(element, target, label, { press, isActive }) {
  element.dataset.target = target;
  element.setAttribute("aria-label", label);
  element.setAttribute("role", "button");
  element.setAttribute("aria-disabled", String(!isActive(target)));
  element.tabIndex = isActive(target) ? 0 : -1;
  if (!isActive(target)) return element;
  element.onclick = () => press(target);
  element.onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    press(target);
  };
  return element;
}

/** The left, top, width and height of a picture, in pixels. @param {Graph} graph */
function frameOf({ vertices, edges, frame }) {
  if (frame) return frame;
  const points = [...vertices.map(({ place }) => place), ...edges.flatMap(({ line }) => line)];
  const axes = [0, 1].map((axis) => (points.length ? points.map((point) => point[axis]) : [0]));
  const low = axes.map((values) => SCALE * Math.min(...values) - MARGIN);
  return [...low, ...axes.map((values, axis) => SCALE * Math.max(...values) + MARGIN - low[axis])];
}

/**
 * Gives `graph` the layout of `earlier`, if that has all its vertices and edges. The picture then
 * stays still when a move removes or colours something.
 * @param {Graph} graph @param {Graph} earlier @returns {Graph}
 */
export function keepLayout(graph, earlier) {
  const unused = [...earlier.edges];
  const edges = [];
  for (const edge of graph.edges) {
    const index = unused.findIndex(({ ends }) => String(ends) === String(edge.ends));
    if (index < 0) return graph;
    edges.push({ ...edge, line: unused.splice(index, 1)[0].line });
  }
  const vertices = [];
  for (const vertex of graph.vertices) {
    const found = earlier.vertices.find(({ name }) => name === vertex.name);
    if (!found) return graph;
    vertices.push({ ...vertex, place: found.place });
  }
  return { ...graph, vertices, edges, frame: frameOf(earlier) };
}

/** @param {number[][]} line */
const pointsOf = (line) => line.map((point) => point.map((x) => SCALE * x)).join(" ");

/** The head of an arrow, which touches the vertex at the end of a line. @param {number[][]} line */
function arrowHead(line) {
  const [x, y] = line[line.length - 1];
  const [fromX, fromY] = line[Math.max(0, line.length - 4)];
  const angle = (Math.atan2(fromY - y, fromX - x) * 180) / Math.PI;
  return shape("path", {
    class: "head",
    d: `M${VERTEX_RADIUS} 0l14 6v-12z`,
    transform: `translate(${SCALE * x} ${SCALE * y}) rotate(${angle})`,
  });
}

/** @param {Graph} graph @param {Controls} controls */
export function drawGraph(graph, controls) {
  const [left, top, width, height] = frameOf(graph);
  const picture = shape("svg", { viewBox: `${left} ${top} ${width} ${height}`, width, height });
  /** @param {Colour} colour @param {string} elements */
  const paint = (colour, elements) =>
    colour ?? (graph.has_colours && graph.played_on === elements ? "neutral" : "plain");
  if (graph.vertices.some(({ ground }) => ground))
    picture.append(shape("path", { class: "ground", d: `M${left} 0h${width}` }));
  // The wide margins of all edges lie under the edges, so that no edge hides its neighbour.
  for (const { name, line } of graph.edges) {
    if (!controls.isActive(`edge ${name}`)) continue;
    const margin = shape("polyline", { class: "margin", points: pointsOf(line) });
    margin.onclick = () => controls.press(`edge ${name}`);
    picture.append(margin);
  }
  for (const { name, line, colour, one_way } of graph.edges) {
    const edge = shape("g", { class: `edge ${paint(colour, "edges")}` });
    const points = pointsOf(line);
    const [x, y] = line[0];
    edge.append(
      // This gives an upright edge a width, which screen readers need to point at it.
      shape("circle", { cx: SCALE * x, cy: SCALE * y, r: 1, fill: "none" }),
      shape("polyline", { class: "halo", points }),
      shape("polyline", { class: "stroke", points }),
    );
    if (one_way) edge.append(arrowHead(line));
    picture.append(pressable(edge, `edge ${name}`, `Edge ${name}`, controls));
  }
  for (const { name, place, colour, ground } of graph.vertices) {
    const transform = `translate(${SCALE * place[0]} ${SCALE * place[1]})`;
    const vertex = shape("g", { class: `vertex ${colour ?? "plain"}`, transform });
    const isShort = [...name].length <= 2;
    const text = shape("text", { class: isShort ? "inside" : "", y: isShort ? 4 : 27 });
    text.textContent = name;
    const disc = shape("circle", { class: "disc", r: VERTEX_RADIUS });
    vertex.append(shape("circle", { class: "halo", r: 22 }), disc, text);
    const owner = colour ? `, ${colour === "left" ? "blue" : "red"}` : "";
    const label = `${ground ? "Ground vertex" : "Vertex"} ${name}${owner}`;
    picture.append(pressable(vertex, `vertex ${name}`, label, controls));
  }
  return picture;
}

/**
 * @param {Heaps} heaps @param {Controls} controls
 * @param {(edit: object) => void} [edit] if it is given, each heap has buttons that change it
 */
export function drawHeaps({ sizes, any_number }, controls, edit) {
  const rows = sizes.map((text, heap) => {
    const size = BigInt(text);
    const name = `heap ${heap + 1}`;
    const title = box("row", h("b", {}, `Heap ${heap + 1}: ${text}`));
    /** @param {string} sign @param {string} label @param {object} change */
    function addButton(sign, label, change) {
      const element = button(sign, () => edit?.({ heap, ...change }), label);
      element.dataset.target = label;
      if (edit) title.append(element);
    }
    addButton("−", `Remove a counter from ${name}`, { action: "add_counters", count: -1 });
    addButton("+", `Add a counter to ${name}`, { action: "add_counters", count: 1 });
    if (any_number) addButton("×", `Remove ${name}`, { action: "remove_heap" });
    const hidden = size > MAX_COUNTERS ? size - BigInt(MAX_COUNTERS) : 0n;
    const counters = box("counters", hidden ? `${hidden} more, and ` : "");
    for (let index = hidden; index < size; index++) {
      const label = `Take ${size - index} from ${name}`;
      counters.append(pressable(box("counter"), `counter ${heap} ${index}`, label, controls));
    }
    return box("heap", title, counters);
  });
  return box("heaps", ...rows);
}

/** @param {string[]} rows @param {Controls} controls */
export function drawRows(rows, controls) {
  /** @param {string} symbol @param {number} row @param {number} column */
  function square(symbol, row, column) {
    const element = box(symbol === "#" ? "cell blocked" : "cell", symbol === "." ? "" : symbol);
    const label = `Row ${row + 1}, column ${column + 1}: ${symbol}`;
    return pressable(element, `square ${row} ${column}`, label, controls);
  }
  const lines = rows.map((text, row) =>
    box("cells", ...[...text].map((symbol, column) => square(symbol, row, column))),
  );
  return box("", ...lines);
}
