// The page, as a person would use it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { board, press, saved, visit } from "./browser.js";
import "./analyse.js";
import "./calc.js";
import "./compare.js";
import "./explain.js";
import "./games.js";
import "./phone.js";
import "./play.js";
import "./rules.js";
import "./scene.js";
import "./static.js";
import "./support.js";
import "./table.js";

const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };

visit(
  "an edit splits a board, and is undone by Undo and by Back",
  board("analyse", "x.#.|.#..|.o#x", "left"),
  async (page, square) => {
    await page.locator(".sum").waitFor();
    assert.equal(await page.locator(".swatch").count(), 1);
    await press(page, "Edit");
    await square(1, 2).click();
    await page.locator(".tag", { hasText: "±2" }).waitFor();
    await page.locator(".verdict").getByText("Black (Left) to move wins").waitFor();
    await page.locator(".plot").waitFor();
    assert.equal(await page.locator(".swatch").count(), 2);
    assert.equal(await page.locator(".sum code").textContent(), "{4|0}");
    assert.ok(page.url().includes(encodeURIComponent("x.#.|.##.|.o#x")));
    assert.match(await saved(page, "Board as TikZ"), /tikzpicture/);
    assert.match(await saved(page, "Tree as SVG"), /polyline/);
    await page.getByLabel("Coordinates").selectOption("Shown");
    await page.getByLabel("Moves to draw").fill("a3-b3/a3");
    assert.match(await saved(page, "Board as SVG"), />d<\/text>[^]*stroke-dasharray/);
    await press(page, "Clear");
    await page.getByLabel("a3, empty").waitFor();
    await press(page, "Undo");
    await page.getByLabel("c2, dead").waitFor();
    await page.getByRole("link", { name: "Calculator" }).click();
    await page.getByRole("link", { name: "Analyse" }).click();
    await page.getByLabel("c2, dead").waitFor();
    await square(0, 1).click();
    await page.getByLabel("b3, dead").waitFor();
    await page.goBack();
    await page.getByLabel("b3, empty").waitFor();
  },
);

visit(
  "a winning move is played by a click",
  board("analyse", "x.|.#|.o", "Right"),
  async (page) => {
    await page.locator(".verdict").getByText("White (Right) to move wins").waitFor();
    await page.locator(".moves button").first().click();
    await page.locator(".verdict").getByText("Black (Left) to move loses").waitFor();
    await page.locator(".sum code", { hasText: "-2" }).waitFor();
  },
);

visit(
  "the editor takes other games",
  `${board("analyse", "..|..", "left")}/domineering`,
  async (page) => {
    await page.locator(".sum code", { hasText: "±1" }).waitFor();
    await page.getByLabel(/^Game/).selectOption("cram");
    await page.locator(".verdict").getByText("Black (Left) to move loses").waitFor();
  },
);

visit("the opening gets an estimate, marked as one", "#analyse", async (page) => {
  await page.locator(".sum").waitFor();
  await page.getByLabel("Named positions").selectOption("StartBoard");
  await page
    .locator(".verdict")
    .getByText(/White \(Right\) to move: about/)
    .waitFor();
  assert.equal(await page.locator(".badge.proved").count(), 0);
  assert.ok((await page.locator(".nearer").count()) > 0);
  await page.getByRole("button", { name: "Try a longer proof" }).waitFor();
});

visit(
  "a swipe over the board scrolls, and edits nothing",
  board("analyse", "x...|....|...o", "left"),
  async (page, square) => {
    await page.getByRole("button", { name: "Edit" }).tap();
    const [link, { x, y }] = [page.url(), await square(2, 1).boundingBox()];
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x: x + 20, y: y + 20 });
    for (let up = 0; up < 150; up += 10) await touch("touchMove", { x: x + 20, y: y - up });
    await touch("touchEnd");
    await page.waitForFunction(() => scrollY > 50);
    assert.equal(page.url(), link);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  },
  PHONE,
);

visit(
  "a bad position shows its message, as text",
  "#analyse",
  async (page) => {
    await page.locator(".sum").waitFor();
    const link = page.url();
    await page.getByLabel("Position", { exact: true }).fill("x..\n<img src=x>\n..o");
    assert.equal(page.url(), link);
    await press(page, "Read");
    await page.locator(".failure", { hasText: /line 2.*<img src=x>/ }).waitFor();
    assert.equal(await page.locator(".failure img").count(), 0);
  },
  { expected: ["status of 400"] },
);

visit(
  "the calculator keeps its variables over a reload, and plots the game that is asked about",
  "#calc",
  async (page) => {
    async function enter(line, answer) {
      await page.getByLabel("Expression").fill(line);
      await page.keyboard.press("Enter");
      await page.locator("dd").first().getByText(answer).waitFor();
    }
    await enter("α = {3|1}", "{3|1}");
    await page.reload();
    await enter("α - 2", "±1");
    await page.getByText("Mean 0, temperature 1").waitFor();
    await enter("temperature({3||2|1})", "3/4");
    await page.getByText("temperature 3/4").waitFor();
    await enter("1 + ) 2", "column 5");
    assert.equal(await page.locator("dt mark").textContent(), ")");
  },
  { expected: ["status of 400"] },
);

visit("the page names its version", "#calc", async (page) => {
  const version = readFileSync("../Cargo.toml", "utf8").match(/^version = "(.*)"/m)[1];
  await page.getByText(`Upstar ${version}`).waitFor();
});
