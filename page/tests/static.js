// What only the page with no server has to do.

import assert from "node:assert/strict";
import { board, host, press, visit } from "./browser.js";
import { builtFile } from "./hosts.js";

const ONLY = { only: "static" };

async function enter(page, line, answer) {
  await page.getByLabel("Expression").fill(line);
  await page.keyboard.press("Enter");
  await page.locator("dd").first().getByText(answer).waitFor();
}

visit(
  "the page works offline once it has been visited, also at an address that the host redirects",
  "#calc",
  async (page) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.context().setOffline(true);
    await page.goto(`${host.url}index.html${board("analyse", "x.|.#|.o", "left")}`);
    await page.reload();
    await page.locator(".sum code", { hasText: "±2" }).waitFor();
  },
  ONLY,
);

visit(
  "work that is dropped ends its worker, and holds up no other",
  "#calc",
  async (page) => {
    const result = await page.evaluate(async () => {
      const { ask } = await import(new URL("api.js", document.querySelector("[type=module]").src));
      const stop = new AbortController();
      const hard = [1, 2, 3].map(() =>
        ask("solve", { position: "6x6" }, stop.signal).catch((error) => error.name),
      );
      const easy = await ask("value", { position: "x.|.#|.o" });
      stop.abort();
      return [easy.value, ...(await Promise.all(hard))];
    });
    assert.deepEqual(result, ["±2", "AbortError", "AbortError", "AbortError"]);
    // A browser gives a worker a moment to end by itself.
    const isIdle = () => page.workers().length === 1;
    for (let tries = 0; tries < 100 && !isIdle(); tries++) await page.waitForTimeout(100);
    assert.equal(page.workers().length, 1);
  },
  ONLY,
);

visit(
  "the engine goes on after the browser's stack has run out",
  "#calc",
  async (page) => {
    await enter(page, "birthday(^[4900])", /beyond what the engine can do in a browser|^4901$/);
    await enter(page, "^ + ^", "⇑");
  },
  ONLY,
);

/** The folder from which a page has loaded its files. */
const buildOf = async (page) =>
  (await page.locator("[type=module]").getAttribute("src")).split("/")[0];

/** Asks the browser to look for a new build, and returns the state in which its installation ends. */
const install = (page) =>
  page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((resolve) => (installing.onstatechange = resolve));
    return installing.state;
  });

visit(
  "an update is offered once it is complete, and another tab keeps its own build",
  "#calc",
  async (page) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await enter(page, "a = 3/8", "3/8");
    const other = await page.context().newPage();
    await other.goto(`${host.url}#compare`);
    const old = await buildOf(page);
    async function nextBuild(name) {
      if (name.startsWith(old)) return null;
      const body = await builtFile(name.replace("build-next", old));
      return name.includes("/") ? body : String(body).replaceAll(old, "build-next");
    }
    try {
      host.read = (name) => (name === "index.html" ? builtFile(name) : nextBuild(name));
      assert.equal(await install(page), "redundant");
      host.read = (name) => (name.endsWith(".wasm") ? null : nextBuild(name));
      assert.equal(await install(page), "redundant");
      assert.equal(await page.locator("#notice").textContent(), "");

      host.read = nextBuild;
      assert.equal(await install(page), "installed");
      await Promise.all([page.waitForEvent("load"), press(page, "Update")]);
      assert.equal(await buildOf(page), "build-next");
      await enter(page, "a + 1", "11/8");

      assert.equal(await buildOf(other), old);
      assert.ok(await other.evaluate(async (url) => (await fetch(url)).ok, `${old}/worker.js`));
      await Promise.all([other.waitForEvent("load"), press(other, "Update")]);
      assert.equal(await buildOf(other), "build-next");
    } finally {
      host.read = builtFile;
    }
  },
  ONLY,
);

visit(
  "two copies on one host store their work apart, and both keep what they used to share",
  "#compare",
  async (page) => {
    /** Calls a method of a collection in the copy that is open. */
    const call = (method, ...values) =>
      page.evaluate(
        async ([method, values]) => {
          const main = document.querySelector("[type=module]").src;
          const { collection } = await import(new URL("store.js", main));
          return collection("notes")[method](...values);
        },
        [method, values],
      );
    const stored = async () => Object.fromEntries(await call("entries"));
    const shared = { kept: 1, changed: 2, removed: 3 };
    await page.evaluate((shared) => {
      for (const [id, model] of Object.entries(shared))
        localStorage.setItem(`upstar.notes/${id}`, JSON.stringify({ version: 2, model }));
    }, shared);

    assert.deepEqual(await stored(), shared);
    await call("set", "changed", 4);
    await call("set", "added", 5);
    await call("remove", "removed");

    await page.goto(`${host.url}copy/#compare`);
    assert.deepEqual(await stored(), shared);
    await call("remove", "kept");
    await call("set", "added", 6);

    await page.goto(`${host.url}index.html#compare`);
    assert.deepEqual(await stored(), { kept: 1, changed: 4, added: 5 });

    // Opening the shared items needs no free space.
    await page.evaluate(() => {
      for (const key of Object.keys(localStorage))
        if (key.startsWith("/")) localStorage.removeItem(key);
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
          localStorage.setItem("filler", (localStorage.filler ?? "") + "x".repeat(size));
        } catch {
          // A smaller piece may still fit.
        }
      }
    });
    await page.reload();
    await call("set", "changed", 7);
    await page.getByText("would not keep your work").waitFor();
    await page.reload();
    assert.deepEqual(await stored(), shared);
  },
  ONLY,
);
