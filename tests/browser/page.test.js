// The page in headless Chromium, against the binary that `cargo test` built.

import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

let server, browser, url;

before(async () => {
  server = spawn(process.env.UPSTAR ?? "target/debug/upstar", ["serve", "--port", "0", "--json"]);
  url = JSON.parse((await once(server.stdout, "data"))[0]).url;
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
  server.kill();
});

/** Runs `steps` on a fresh page, on which the console may show only `expected` errors. */
function visit(name, hash, steps, expected = []) {
  test(name, async () => {
    const page = await browser.newPage();
    const errors = [];
    page.on(
      "console",
      (message) =>
        message.type() === "error" &&
        errors.push(message.text().match(/status of \d+/)?.[0] ?? message.text()),
    );
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(url + hash);
    await steps(page, (row, column) => page.locator(`[data-square="${row} ${column}"]`));
    await page.close();
    assert.deepEqual(errors, expected);
  });
}

const load = (page, text) =>
  page
    .locator("input[type=file]")
    .setInputFiles({ name: "game.txt", mimeType: "text/plain", buffer: Buffer.from(text) });

visit(
  "a whole game of Amazons on a small board",
  `#amazons/${encodeURIComponent(".xx.|x..x|o..o|.oo.")}/right`,
  async (page) => {
    for (let moves = 0; ; moves += 2) {
      await page.waitForFunction(
        (count) =>
          document.querySelectorAll(".played li").length >= count &&
          /Right.*to move|wins/.test(document.querySelector(".status").textContent),
        moves,
      );
      if ((await page.locator(".status").textContent()).includes("wins")) break;
      for (const amazon of await page.locator("button:has(.amazon.right)").all()) {
        if ((await page.locator(".lit").count()) === 0) await amazon.click();
      }
      await page.locator(".lit").first().click();
      await page.locator(".aimed").first().click();
    }
    assert.match(await page.locator(".status").textContent(), /^Left .* wins/);
    assert.match(await page.locator("aside .remark").textContent(), /a proved win/);
    const played = await page.locator(".played li").count();
    await page.getByRole("button", { name: "Undo" }).click();
    await page.locator(`.played li:nth-child(${played - 2}) [aria-current=true]`).waitFor();
    await page.getByRole("button", { name: "Redo" }).click();
    await page.getByText(/wins: Right has no move/).waitFor();
  },
);

visit(
  "moves by dragging and by keyboard, a hint, and a saved record",
  "#amazons",
  async (page, square) => {
    await page.getByText("Right (white) to move").waitFor();
    await page.getByLabel("Left (black)").selectOption("human");
    await page.getByRole("button", { name: "Hint" }).click();
    await page.getByText(/^Hint: /).waitFor();
    await square(9, 3).dragTo(square(3, 3));
    await square(3, 6).click();
    await page.getByText("Left (black) to move").waitFor();
    await square(0, 3).focus();
    for (const key of ["Enter", "ArrowDown", "Enter", "ArrowLeft", "Space"])
      await page.keyboard.press(key);
    await page.getByRole("button", { name: "2. d10-d9/c9" }).waitFor();
    const saved = page.waitForEvent("download");
    await page.getByRole("button", { name: "Save SGF" }).click();
    assert.match(
      (await (await (await saved).createReadStream()).toArray()).join(""),
      /W\[djddgd\]/,
    );
  },
);

visit(
  "an edit splits a board and shows ±2",
  `#analyse/${encodeURIComponent("x.#.|.#..|.o#x")}/left`,
  async (page, square) => {
    await page.locator(".sum").waitFor();
    assert.equal(await page.locator(".swatch").count(), 1);
    await square(1, 2).click();
    await page.locator(".tag", { hasText: "±2" }).waitFor();
    await page.getByText("Left to move wins").waitFor();
    await page.locator(".plot").waitFor();
    assert.equal(await page.locator(".swatch").count(), 2);
    assert.equal(await page.locator(".sum code").textContent(), "{4|0}");
    assert.ok(page.url().includes(encodeURIComponent("x.#.|.##.|.o#x")));
  },
);

visit("the opening gets an estimate, marked as one", "#analyse", async (page) => {
  await page.getByRole("button", { name: "StartBoard" }).click();
  await page.locator(".badge.estimate").waitFor();
  assert.equal(await page.locator(".badge.proved").count(), 0);
  assert.ok((await page.locator(".nearer").count()) > 0);
});

visit("a Focus move with a capture", "#focus", async (page, square) => {
  await page.getByText("A to move").waitFor();
  await page.getByLabel("Player B").selectOption("human");
  await load(
    page,
    "start: ##....##|#......#|........|BAA BBBBB . . . . . B|........|........|#......#|##....##",
  );
  await page.getByLabel("3 1, B B B B B from the bottom").waitFor();
  await square(3, 0).click();
  await page.locator(".choices").getByRole("button", { name: "2" }).click();
  await square(3, 1).click();
  await page.getByLabel("3 1, B B B A A from the bottom").waitFor();
  assert.deepEqual(await page.locator(".score tr:nth-child(2) td").allTextContents(), [
    "A",
    "2",
    "0",
  ]);
});

visit(
  "a bad paste shows its message, as text",
  "#analyse",
  async (page) => {
    await page.locator(".sum").waitFor();
    await page.getByLabel("Position").fill("x..\n<img src=x>\n..o");
    await page
      .getByRole("alert")
      .getByText(/line 2.*<img src=x>/)
      .waitFor();
    assert.equal(await page.locator("#error img").count(), 0);
  },
  ["status of 400"],
);

visit("the calculator keeps variables and draws", "#calc", async (page) => {
  for (const [line, value] of [
    ["g = {3|1}", "{3|1}"],
    ["g - 2", "±1"],
  ]) {
    await page.getByLabel("Expression").fill(line);
    await page.keyboard.press("Enter");
    await page.locator("dd").getByText(value).waitFor();
  }
  await page.getByText("Mean 0, temperature 1").waitFor();
});
