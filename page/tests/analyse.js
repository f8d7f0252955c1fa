// The Analyse tab.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { board, press, visit } from "./browser.js";

const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };
const game = (position, ruleset) => `${board("analyse", position, "left")}/${ruleset}`;

/** Waits until the URL holds a position. */
const shows = (page, position) =>
  page.waitForFunction(
    (text) => location.hash.split("/")[1] === text,
    encodeURIComponent(position),
  );

visit(
  "a domino topples only once its direction is chosen, and a green one is drawn",
  game("xo#x", "toppling-dominoes"),
  async (page, square) => {
    await page.getByLabel("c1, green piece").locator(".amazon.green").waitFor();
    await page.locator(".grab").first().waitFor();
    await square(0, 0).click();
    await press(page, "← Topple left");
    await shows(page, ".o#x");
    await press(page, "Undo");
    await page.locator("[data-square='0 3'].grab").waitFor();
    await square(0, 2).dragTo(square(0, 3));
    await shows(page, "xo..");
    await press(page, "Clear");
    await shows(page, "....");
  },
);

visit(
  "a domino is placed upward, leftward or by a drag, and a second click puts it down",
  game("...|...", "domineering"),
  async (page, square) => {
    await page.locator(".grab").first().waitFor();
    await square(1, 1).click();
    await square(1, 1).click();
    assert.equal(await page.locator(".chosen, .lit").count(), 0);
    await square(1, 0).click();
    await square(0, 0).click();
    await shows(page, "#..|#..");
    await page.locator(".grab").first().waitFor();
    await square(0, 2).dragTo(square(0, 1));
    await shows(page, "###|#..");
  },
);

visit(
  "Undo takes back the last change, and the Game menu loses no piece",
  board("analyse", "x..|..o", "left"),
  async (page, square) => {
    await press(page, "Edit");
    for (const column of [1, 2, 2]) await square(0, column).click();
    await press(page, "Undo");
    await shows(page, "x##|..o");
    await press(page, "Undo");
    await square(1, 0).click();
    for (const position of ["x#.|..o", "x..|..o"]) {
      await press(page, "Undo");
      await shows(page, position);
    }
    for (const [name, position] of [
      ["domineering", "...|..."],
      ["cram", "...|..."],
      ["toads-and-frogs", "T..|..F"],
    ]) {
      await page.getByLabel(/^Game/).selectOption(name);
      await shows(page, position);
    }
  },
);

visit("the controls stay under the pointer and the keyboard", "#analyse", async (page, square) => {
  await square(0, 0).waitFor();
  const [named, rows] = [page.getByLabel("Named positions"), page.getByLabel("Rows")];
  await named.focus();
  for (const name of ["TestBoard", "Useful"]) {
    const link = page.url();
    await page.keyboard.press("ArrowDown");
    await page.waitForURL((url) => url.href !== link);
    assert.equal(await named.inputValue(), name);
  }
  await page.evaluate(() => scrollTo(0, 0));
  const place = await rows.boundingBox();
  await rows.fill("1");
  await rows.press("Enter");
  await square(1, 0).waitFor({ state: "hidden" });
  assert.deepEqual(await rows.boundingBox(), place);
});

visit(
  "a link that is cut short leaves a board that works",
  "#analyse/x..%7C..o%7",
  async (page, square) => {
    await page.locator(".failure", { hasText: "cut short" }).waitFor();
    await square(0, 0).waitFor();
    await page.goto(page.url().replace(/#.*/, "#analyse/x..%7C..o"));
    await page.getByText("the link names no player").waitFor();
  },
  { expected: ["status of 400"] },
);

visit(
  "a thermograph that fails leaves the values",
  "#calc",
  async (page) => {
    await page.route("**/api/thermograph", (route) => route.abort(), { times: 1 });
    await page.goto(page.url().replace("#calc", board("analyse", "x.|.#|.o", "left")));
    await page.getByText("There is no thermograph").waitFor();
    assert.equal(await page.locator(".sum code").textContent(), "±2");
    await press(page, "Retry");
    await page.locator(".plot").waitFor();
  },
  { expected: ["ERR_FAILED"], only: "server" },
);

visit(
  "on a phone a label keeps to its square, and an error is in sight",
  board("analyse", "..#.#x#####|x.o##o#####", "left"),
  async (page) => {
    await page.locator(".tag b").first().waitFor();
    const strays = await page.locator(".tag").evaluateAll((tags) =>
      tags.filter((tag) => {
        const [inner, outer] = [tag, tag.parentElement].map((part) => part.getBoundingClientRect());
        const room = tag.parentElement.querySelector(".amazon") ? outer.width / 4 : outer.width;
        return inner.left < outer.left || inner.right > outer.right + 0.5 || inner.width > room;
      }),
    );
    assert.equal(strays.length, 0);
    await page.getByLabel("Position", { exact: true }).fill("x?o");
    await press(page, "Read");
    const { y, height } = await page.locator(".failure").boundingBox();
    assert.ok(y >= 0 && y + height <= 700);
  },
  { ...PHONE, expected: ["status of 400"] },
);

visit("two tabs keep a board each, and version 1's opens", "#calc", async (page, square) => {
  const stored = JSON.parse(readFileSync("tests/stored-1-research.json", "utf8"));
  await page.evaluate((stored) => Object.assign(localStorage, stored), stored);
  await page.getByRole("link", { name: "Analyse" }).click();
  await shows(page, "x#.|..o");
  assert.equal(await page.getByLabel("Position", { exact: true }).inputValue(), "x.o");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await press(page, "Redo");
  await square(0, 2).click();
  await press(other, "Clear");
  const boards = page.getByLabel("Stored boards");
  await boards.getByText("amazons ...|...").waitFor({ state: "attached" });
  await page.reload();
  await press(page, "Undo");
  await shows(page, "x#.|#.o");
  await boards.selectOption({ label: "amazons ...|..." });
  await press(other, "Undo");
  await shows(page, "x#.|..o");
});

visit(
  "the table ranks the moves, and draws the one that is pointed at or has the focus",
  board("analyse", "x.|.#|.o", "left"),
  async (page) => {
    const rows = page.getByRole("table", { name: "Moves, best first" }).locator("tbody tr");
    await rows.first().waitFor();
    const cells = await rows.first().locator("td").allTextContents();
    assert.deepEqual(cells, ["a3-a2/a1", "wins", "2", "2", "2"]);
    assert.equal(await rows.last().locator("td").nth(1).textContent(), "loses");

    /** The squares on which the drawn move's amazon and arrow land. */
    const drawn = () =>
      page.locator(".board svg line").evaluate((line) => {
        const at = (name) => Number(line.getAttribute(name));
        return [1, 2].map((i) => `${"ab"[at(`x${i}`)]}${3 - at(`y${i}`)}`).join("/");
      });
    const named = async (row) => (await row.locator("button").textContent()).slice(3);
    assert.equal(await drawn(), "a2/a1");
    await rows.last().locator("td").nth(2).hover();
    assert.equal(await drawn(), await named(rows.last()));
    await rows.first().locator("button").focus();
    await page.keyboard.press("ArrowDown");
    assert.equal(await drawn(), await named(rows.nth(1)));
    await rows.first().locator("td").nth(1).click();
    await shows(page, "..|x#|#o");
  },
);

/** Holds back the server's answers on a route, until the returned function is called. */
async function hold(page, route) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(`**/api/${route}`, (request) => released.then(() => request.continue()));
  return release;
}

visit(
  "no edit or move is lost while the engine is slow",
  game("x...o", "amazons"),
  async (page, square) => {
    await square(0, 0).waitFor();
    const readBoards = await hold(page, "board");
    await page.getByLabel("Rows").fill("3");
    await page.getByLabel("Columns").fill("2");
    await press(page, "Clear");
    await press(page, "Black");
    await square(0, 1).click();
    readBoards();
    await shows(page, ".x|..|..");

    const listMoves = await hold(page, "options");
    await page.getByLabel(/^Game/).selectOption("domineering");
    await press(page, "Play");
    await square(0, 0).click();
    await square(1, 0).click();
    listMoves();
    await shows(page, "#.|#.|..");

    // The new size would move this button away before a slow click on it ends.
    await page.getByLabel("Position", { exact: true }).fill("....");
    await page.getByLabel("Rows").fill("1");
    await page.getByRole("button", { name: "Read", exact: true }).click({ delay: 200 });
    await shows(page, "....");
    await press(page, "Undo");
    await shows(page, "#.");
  },
  { only: "server" },
);

visit(
  "a bad size or position gets a message without Retry, and a pasted row joins the others",
  game("x.o", "amazons"),
  async (page, square) => {
    await square(0, 0).waitFor();
    const rows = page.getByLabel("Rows");
    const message = page.getByText("Rows must be a whole number from 1 to 60.");
    for (const size of ["0", "1", "61", "1", "2.5", "1"]) {
      await rows.fill(size);
      await rows.press("Enter");
      await message.waitFor({ state: size === "1" ? "hidden" : "visible" });
    }
    const text = page.getByLabel("Position", { exact: true });
    await text.fill("x?o");
    await press(page, "Read");
    await page.locator(".complaint .failure").waitFor();
    assert.equal(await page.getByRole("button", { name: "Retry" }).count(), 0);

    await text.fill("o.x");
    await text.press("ControlOrMeta+a");
    await text.press("ControlOrMeta+x");
    await press(page, "Edit");
    await text.press("ControlOrMeta+v");
    await shows(page, "o.x");
    await page.getByRole("button", { name: "Play", pressed: true }).waitFor();
    await text.fill("...\n");
    await text.press("ControlOrMeta+v");
    assert.equal(await text.inputValue(), "...\no.x");
  },
  { expected: ["status of 400"] },
);

visit(
  "a move from the table keeps the focus, and its domino is drawn after a reload",
  game("....|....", "domineering"),
  async (page) => {
    await page.locator(".moves button").first().press("Enter");
    await page.locator(".half.left.north").waitFor();
    await page.locator(".moves button:focus").waitFor();
    await page.reload();
    await page.locator(".half.left.south").waitFor();
    assert.equal(await page.locator(".board .dead").count(), 0);
    await press(page, "Clear");
    await page.locator(".half").first().waitFor({ state: "detached" });
  },
);

visit(
  "every game is offered, and a link with no position opens a board",
  game("", "clobber"),
  async (page) => {
    await shows(page, "xxo");
    await page.goto(page.url().replace(/#.*/, game("", "snort")));
    await shows(page, "...|...|...");
    await page.evaluate(() =>
      addEventListener("hashchange", ({ newURL }) => (window.wanted ??= new URL(newURL).hash)),
    );
    await page.getByLabel(/^Game/).selectOption("nim");
    await page.waitForFunction(() => window.wanted === "#analyse//left/nim");
  },
);

visit(
  "on a phone the controls and the sum are in sight, and nothing is cut off",
  game("x.|.#|.o", "amazons"),
  async (page) => {
    const sum = page.locator(".in-brief code", { hasText: "±2" });
    const fields = ["Rows", /^Game/, /^To move/].map((name) => page.getByLabel(name));
    await sum.waitFor();
    for (const element of [sum, ...fields]) {
      const { y, height } = await element.boundingBox();
      assert.ok(y + height <= 700);
    }

    const moves = Array(30).fill({ move: [0, 0, 1, 0, 0, 0], wins: null, estimate: 0.5 });
    const json = { wins: null, moves, limit: "the time limit of two seconds was reached" };
    await page.route("**/api/moves", (route) => route.fulfill({ json }));
    await press(page, "Edit");
    await page.getByLabel("Named positions").selectOption("TestBoard");
    await page.getByRole("button", { name: "Play", pressed: true }).waitFor();
    await page.getByRole("button", { name: "Try a longer proof" }).waitFor();
    assert.ok(
      await page.locator(".verdict").evaluate((box) => box.scrollHeight <= box.clientHeight),
    );
  },
  { ...PHONE, only: "server" },
);

visit(
  "a label is whole, and keeps off the suggested move",
  game("x.#x..|####.o", "amazons"),
  async (page) => {
    await page.locator(".tag b").first().waitFor();
    await page.locator(".moves button", { hasText: "a2-b2/a2" }).focus();
    assert.equal(await page.locator("[data-square='0 1'] .tag.corner").textContent(), "A");
    const value = page.locator(".tag b");
    assert.equal(
      await value.textContent(),
      await page.locator("tr:has(.swatch) code").last().textContent(),
    );
    assert.ok(await value.evaluate((text) => text.scrollWidth <= text.clientWidth));
  },
);
