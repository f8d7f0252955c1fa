// The controls that save a board, or its game tree, as a figure.

import { ask } from "./api.js";
import { box, button, download, h, labelled } from "./dom.js";

/**
 * @param {() => Promise<import("./findings.js").Question>} current the position, after any pending edits
 * @param {Parameters<typeof ask>[2]} life
 */
export function figures(current, life) {
  const coordinates = h("select", {}, h("option", {}, "Hidden"), h("option", {}, "Shown"));
  const arrows = h("input", { type: "text", placeholder: "a1-a2/b2; c1-c2/c1" });
  const depth = h("select", {}, ...["1", "2", "3", "All"].map((text) => h("option", {}, text)));

  /** @param {"board" | "tree"} kind @param {"svg" | "tikz"} medium */
  async function save(kind, medium) {
    const choices = {
      coordinates: coordinates.value === "Shown",
      arrows: arrows.value.split(";").filter((move) => move.trim() !== ""),
      depth: depth.value === "All" ? null : Number(depth.value),
    };
    /** @type {Record<string, string>} */
    const drawn = await ask(
      kind === "board" ? "draw" : "tree",
      { ...(await current()), ...choices },
      life,
    );
    download(`${kind}.${medium === "svg" ? "svg" : "tex"}`, drawn[medium]);
  }

  return [
    box(
      "fields",
      labelled("Coordinates", coordinates),
      labelled("Moves to draw", arrows),
      labelled("Depth of the tree", depth),
    ),
    box(
      "row",
      button("Board as SVG", () => save("board", "svg")),
      button("Board as TikZ", () => save("board", "tikz")),
      button("Tree as SVG", () => save("tree", "svg")),
      button("Tree as TikZ", () => save("tree", "tikz")),
    ),
  ];
}
