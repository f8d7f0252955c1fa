// Headless Chromium, and the server of the binary that `cargo test` built. With UPSTAR_PAGE set to a
// folder from scripts/build-page, the same tests run on that, behind a server that knows only files.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { serveBinary, serveFolder } from "./hosts.js";

export const isStatic = !!process.env.UPSTAR_PAGE;
export let host;
let browser;

before(async () => {
  host = await (isStatic ? serveFolder() : serveBinary());
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
});

after(async () => {
  await browser?.close();
  host.stop();
});

/**
 * Runs `steps` on a fresh page, on which the console may show only the `expected` errors of requests to
 * the server. A test may be `only` for the "server" or for the "static" page.
 */
export function visit(name, hash, steps, { expected = [], only, ...device } = {}) {
  if (only === (isStatic ? "server" : "static")) return;
  test(name, async () => {
    const context = await browser.newContext(device);
    const page = await context.newPage();
    const errors = new Set();
    page.on("console", (message) => {
      const text = message.text();
      if (message.type() === "error") errors.add(text.match(/status of \d+|ERR_\w+/)?.[0] ?? text);
    });
    page.on("pageerror", (error) => errors.add(error.message));
    context.on(
      "request",
      (request) =>
        /^(blob|data):/.test(request.url()) ||
        request.url().startsWith(host.url) ||
        errors.add(request.url()),
    );
    await page.goto(host.url + hash);
    await steps(page, (row, column) => page.locator(`[data-square="${row} ${column}"]`));
    await context.close();
    assert.deepEqual([...errors], isStatic ? [] : expected);
  });
}

export const board = (tab, position, player) => `#${tab}/${encodeURIComponent(position)}/${player}`;

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export const load = (page, text) =>
  page
    .locator("input[type=file]")
    .setInputFiles({ name: "game.txt", mimeType: "text/plain", buffer: Buffer.from(text) });

/** The text of the file that a button saves. */
export async function saved(page, name) {
  const download = page.waitForEvent("download");
  await press(page, name);
  return (await (await (await download).createReadStream()).toArray()).join("");
}
