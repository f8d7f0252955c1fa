// The players, lines and messages of a game in progress.

import assert from "node:assert/strict";
import { board, load, press, saved, visit } from "./browser.js";

const BLACK = "Black (Left)";
const WHITE = "White (Right)";
const YOUR_MOVE = `${WHITE} to move: you`;
const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };
/** Each side has its own row, and so the game has at most eight moves. */
const ROWS = "start: x....|#####|o....\nfirst: right\n";

const seat = (page, name, who) => page.locator(".present").getByLabel(name).selectOption(who);
const sees = (page, text) => page.getByText(text).waitFor();
const listed = (page, name) => page.getByRole("button", { name }).waitFor();

/** Plays the move with these columns in one row. */
async function play(page, row, columns) {
  await page.locator(`.grab[data-square="${row} ${columns[0]}"]`).waitFor();
  for (const column of columns) await page.locator(`[data-square="${row} ${column}"]`).click();
}

visit("each computer explains its move, and is credited with it", "#amazons", async (page) => {
  await sees(page, YOUR_MOVE);
  await load(page, `players: easy vs min-max\n${ROWS}`);
  await sees(page, `${WHITE} to move: paused`);
  await press(page, "Computer, move here");
  await sees(page, /^By min-max: .* Its amazons now have 3 squares .* opponent's have 4\.$/);
  await press(page, "Computer, move here");
  await sees(page, /^By easy: a random choice that favours good moves/);
  await seat(page, WHITE, "max-min");
  await press(page, "Computer, move here");
  await sees(page, /^By max-min: the largest scope for itself\. Its amazons now have 2 squares/);
  await seat(page, BLACK, "hard");
  const text = await saved(page, "Save");
  assert.match(text, /\nplayers: easy vs min-max and max-min\n/);
  await load(page, text);
  await page.locator("option", { hasText: "3 moves" }).waitFor({ state: "attached" });
  assert.equal(await page.locator(".present").getByLabel(WHITE).inputValue(), "max-min");
  assert.equal(await saved(page, "Save"), text);
});

visit("a move after a take-back is saved as the main line", "#amazons", async (page) => {
  await sees(page, YOUR_MOVE);
  for (const ending of ["", "resign\n"]) {
    await load(page, `players: human vs human\n${ROWS}a1-b1/a1 a3-b3/a3 b1-c1/b1\n${ending}`);
    await listed(page, "3. b1-c1/b1");
    await press(page, "Back one move");
    await sees(page, YOUR_MOVE);
    await press(page, "Undo");
    await play(page, 0, [0, 2, 0]);
    await listed(page, "or a3-b3/a3");
    assert.match(await saved(page, "Save"), /\)\na3-c3.a3\n$/);
  }
});

visit(
  "Resume continues after a step back, but a trial gets no answer",
  "#amazons",
  async (page) => {
    await sees(page, YOUR_MOVE);
    await load(page, `players: random vs random\n${ROWS}a1-b1/a1 a3-d3/c3 b1-e1/d1\n`);
    await sees(page, `${BLACK} to move: paused`);
    await press(page, "To the start");
    await sees(page, `${WHITE} to move: paused`);
    await press(page, "Resume");
    await sees(page, /wins: White has no move/);
    await press(page, "To the start");
    await play(page, 2, [0, 2, 0]);
    await sees(page, `${BLACK} to move: try a move`);
    assert.equal(await page.locator(".played li").count(), 1);
  },
);

visit(
  "region values appear when the moves come faster than they do",
  board("amazons", "x.......|########|o.......", "right"),
  async (page) => {
    await sees(page, YOUR_MOVE);
    await seat(page, BLACK, "human");
    const requests = [];
    await page.route("**/api/split", (route) => requests.push(route));
    await page.getByLabel("Show regions").check();
    await play(page, 2, [0, 1, 0]);
    await sees(page, `${BLACK} to move: you`);
    await requests[0].continue();
    await sees(page, "The position at the start.");
    assert.equal(await page.locator(".sum code").textContent(), "0");
    assert.equal(await page.locator(".tinted").count(), 0);
  },
  { only: "server" },
);

visit(
  "an error leaves the status, the hint and the move list true",
  "#amazons",
  async (page) => {
    await sees(page, YOUR_MOVE);
    await page.getByLabel("Time a move").selectOption("200ms");
    await seat(page, WHITE, "optimal");
    await sees(page, `${WHITE}: optimal could not move`);
    await load(page, `${ROWS}a1-b1/a1\n`);
    await sees(page, `${BLACK} to move: you`);
    await press(page, "Hint");
    await sees(page, /^Hint: /);
    await load(page, "nonsense 1 2 3");
    await page.locator(".failure").waitFor();
    assert.ok(await page.getByText(/^Hint: /).isVisible());
    await page.route("**/api/game", (route) => route.abort());
    await press(page, "To the start");
    await sees(page, "The server does not answer");
    assert.equal(await page.locator(".played [aria-current=true]").textContent(), "1. a1-b1/a1");
    await page.unroute("**/api/game");
    await press(page, "Retry");
    await page.getByLabel("a1, white piece").waitFor();
    assert.equal(await page.locator(".played [aria-current=true]").count(), 0);
  },
  { expected: ["status of 422", "status of 400", "ERR_FAILED"], only: "server" },
);

visit(
  "a game is not said to be in a tab that has closed",
  "#amazons",
  async (page) => {
    await sees(page, YOUR_MOVE);
    const other = await page.context().newPage();
    await other.route("**/api/move", () => {});
    await other.goto(page.url());
    await sees(other, YOUR_MOVE);
    await seat(other, WHITE, "random");
    await sees(page, `${WHITE} to move, in another tab`);
    await other.close();
    await page.getByText(`${WHITE} to move: paused`).waitFor({ timeout: 10_000 });
    await press(page, "Resume");
    await page.locator(".played li").first().waitFor();
  },
  { only: "server" },
);

visit("Focus explains passes, repetition and captures", "#focus", async (page) => {
  await sees(page, "Capturing 8 of the other players' pieces wins.");
  await sees(page, /when a position occurs for the third time/);
  const start = "##....##|#......#|........|AB.....C|.......C|........|#......#|##....##";
  await load(page, `start: ${start}\n3 0 3 1 1\n`);
  await sees(page, "Player B has no move, and passes.");
  await sees(page, "Player C to move");
});

visit(
  "on a phone, the status and the sum of the regions are on screen with the board",
  board("amazons", "x...|####|o...|####", "right"),
  async (page) => {
    async function assertFits(...selectors) {
      await page.evaluate(() => scrollTo(0, 0));
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 390));
      for (const selector of selectors) {
        const { y, height } = await page.locator(selector).boundingBox();
        assert.ok(y + height <= PHONE.viewport.height, `${selector} is at ${y}`);
      }
    }
    await sees(page, YOUR_MOVE);
    assert.ok((await page.locator(".tick").boundingBox()).height >= 44);
    await page.locator(".tick").tap();
    await sees(page, "Sum of the regions: 0");
    await assertFits(".board", ".region-sum", ".status");
    await page.getByRole("link", { name: "Focus" }).tap();
    await page.locator(".grab").first().tap();
    await assertFits(".board", ".choices", ".status");
    for (const target of await page.locator(".chosen, .choices button, .steps button").all())
      assert.ok((await target.boundingBox()).width >= 44);
  },
  PHONE,
);
