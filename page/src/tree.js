// A game as a tree of variations. Node 0 is the start, and a node's first child is the last visited.

/**
 * @typedef {object} Node
 * @property {number} parent
 * @property {string} move the move, as written in a record
 * @property {number[]} children
 * @property {number} [seat] who made the move
 * @property {string[]} [by] who chose the move. For a loaded move, all the names of its seat
 * @property {number[]} [gain] in Focus, the pieces that it captured and put in reserve
 * @property {string} [note]
 * @property {string} [ending] the record's line for a game that ended here, as by resignation
 */
/**
 * @typedef {object} Tree
 * @property {string[]} head the lines of its record above the moves
 * @property {Node[]} nodes each comes after its parent, and none is ever removed
 * @property {number} at the node that is displayed
 * @property {number} end the last node of the line that was played
 */
/** @typedef {{parent: number, move: string, seat: number, note: string}} Branch */
/**
 * A game as the engine returns it. The played line comes first in `branches`.
 * @typedef {{record: string, played: string[], branches: Branch[], gains?: number[][]}} Listed
 */

/** @param {Listed} game @returns {Tree} */
export function treeOf({ record, played, branches, gains }) {
  const lines = record.split("\n");
  const hasNotes = lines[0] !== "format: upstar 1";
  const isBody = (/** @type {string} */ line) =>
    !/^[^\s:]*: /.test(line) || (hasNotes && line.startsWith("note: "));
  const head = lines.slice(0, lines.findIndex(isBody));
  const ending = head.find((line) => line.startsWith("result: "));
  /** @type {Node[]} */
  const nodes = branches.map((branch, i) => ({ ...branch, gain: gains?.[i], children: [] }));
  nodes.forEach(({ parent }, node) => node > 0 && nodes[parent].children.push(node));
  const end = played.length;
  nodes[end].ending = ending;
  return { head: head.filter((line) => line !== ending), nodes, at: end, end };
}

/** The node after a move, which is added if it is new. @param {Tree} tree @param {number} parent @param {string} move */
export function child({ nodes }, parent, move) {
  const { children } = nodes[parent];
  const known = children.find((node) => nodes[node].move === move);
  if (known !== undefined) return known;
  children.push(nodes.length);
  return nodes.push({ parent, move, children: [] }) - 1;
}

/** The nodes after the start, up to this one. @param {Tree} tree @param {number} node */
export function pathTo({ nodes }, node) {
  const path = [];
  for (let at = node; at > 0; at = nodes[at].parent) path.push(at);
  return path.reverse();
}

/** The line through the current node, from the first move to the last. @param {Tree} tree */
export function line(tree) {
  let end = tree.at;
  while (tree.nodes[end].children.length > 0) end = tree.nodes[end].children[0];
  return pathTo(tree, end);
}

/** Goes to a node, and puts its line first, so that stepping back and forth stays on it. @param {Tree} tree @param {number} node */
export function goTo(tree, node) {
  tree.at = node;
  for (const step of pathTo(tree, node)) {
    const { children } = tree.nodes[tree.nodes[step].parent];
    children.unshift(...children.splice(children.indexOf(step), 1));
  }
}

/** The record of the game up to a node. @param {Tree} tree @param {number} node @param {string[]} [more] extra header lines */
export function recordTo(tree, node, more = []) {
  const moves = pathTo(tree, node).map((step) => tree.nodes[step].move);
  return [...tree.head, ...more, tree.nodes[node].ending ?? [], ...moves].flat().join("\n") + "\n";
}

/** A field of the record's header. @param {Tree} tree @param {string} name */
export const field = ({ head }, name) =>
  head.find((line) => line.startsWith(`${name}: `))?.slice(name.length + 2);
