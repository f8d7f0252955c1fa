// The servers that the browser tests visit. Each function returns an address and a way to stop.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";

const TYPES = { html: "text/html", css: "text/css", js: "text/javascript", svg: "image/svg+xml" };

/** The server of the binary that `cargo test` built. */
export async function serveBinary() {
  const binary = process.env.UPSTAR ?? "../target/debug/upstar";
  const server = spawn(binary, ["serve", "--port", "0", "--json"]);
  const [line] = await once(server.stdout, "data");
  return { url: JSON.parse(line).url, stop: () => server.kill() };
}

/** A file of the folder in UPSTAR_PAGE, or null if there is none. */
export const builtFile = (name) => readFile(`${process.env.UPSTAR_PAGE}/${name}`).catch(() => null);

/**
 * A static host with two copies of the page: one below the root, and one in `copy/` below that.
 * Like many real hosts, it redirects `index.html` and has no type for the engine. A test can
 * replace `read` to change the files.
 */
export async function serveFolder() {
  const server = createServer(async (request, response) => {
    const name = request.url.match(/^\/some\/where\/(?:copy\/)?((?:[\w-]+\/)?[\w.-]*)$/)?.[1];
    if (name === "index.html") return response.writeHead(308, { location: "./" }).end();
    const file = name === "" ? "index.html" : name;
    const body = file && (await host.read(file));
    const type = TYPES[file?.split(".").pop()] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = {
    url: `http://127.0.0.1:${server.address().port}/some/where/`,
    stop: () => server.close().closeAllConnections(),
    read: builtFile,
  };
  return host;
}
