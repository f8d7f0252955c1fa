// Times the engine of a static page beside the command, on one thread:
// node page/tests/speed.js FOLDER UPSTAR

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

const [folder, upstar] = process.argv.slice(2);
const [build] = readFileSync(`${folder}/index.html`, "utf8").match(/build-[\d-]+/);
const module = new WebAssembly.Module(readFileSync(`${folder}/${build}/engine.wasm`));

function inPage(route, body) {
  const host = { now: () => performance.now() };
  const engine = new WebAssembly.Instance(module, { host }).exports;
  const buffer = (length) => {
    const start = engine.buffer(length);
    return new Uint8Array(engine.memory.buffer, start, length);
  };
  const request = new TextEncoder().encode(`${route} ${JSON.stringify(body)}`);
  buffer(request.length).set(request);
  return JSON.parse(new TextDecoder().decode(buffer(engine.answer(160 << 20, false))));
}

function inCommand(route, { position, ...options }) {
  const flags = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
  const words = [route, position, ...flags, "--json", "--threads=1"];
  return JSON.parse(execFileSync(upstar, words, { maxBuffer: Infinity }));
}

/** The least time of five, each with empty tables, and the last answer. */
function timed(work) {
  let [least, answer] = [Infinity];
  for (let run = 0; run < 5; run++) {
    const start = performance.now();
    answer = work();
    least = Math.min(least, performance.now() - start);
  }
  return [least, answer];
}

const boards = [
  { position: "x....|.....|....o" },
  { position: "x...|....|....|...o" },
  { position: "x.....|......|.....o" },
  { position: "oo..|....|..x.|...." },
  { position: ".xo.|....|.ox." },
  { position: "x..o|.#..|....|o#.x" },
  { position: "5x6", ruleset: "domineering" },
  { position: "3x4", ruleset: "clobber" },
];
for (const body of boards) {
  const [[page, ours], [native, theirs]] = [inPage, inCommand].map((door) =>
    timed(() => door("value", body)),
  );
  if (ours.value !== theirs.value) throw new Error(`${body.position}: ${ours.error}`);
  console.log(`${page.toFixed()} ms, ${(page / native).toFixed(1)} times native: ${body.position}`);
}

const opening = { position: "10x10", player: "right", ai: "search", time: "1s" };
const [page, native] = [inPage, inCommand].map((door) => door("move", opening).nodes);
console.log(`a second of search: ${page} nodes, and natively ${native}`);
