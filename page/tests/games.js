// The Amazons and Focus tabs, as a person would use them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { board, load, press, saved, visit } from "./browser.js";

const YOUR_MOVE = "White (Right) to move: you";
const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };
/** Black's first move throws away a win. */
const THROWN = "start: #.#|o#.|#.#|x##\nfirst: left\n3 0 1 2 0 1\n1 0 2 1 1 0\n";

const seat = (page, name) => page.locator(".present").getByLabel(name);
const nextSeat = (page, name) => page.locator(".next").getByLabel(name);
const moves = (page) => page.locator(".played li");

async function assertOnScreen(page, part) {
  const { y, height } = await part.boundingBox();
  assert.ok(y >= -1 && y + height <= page.viewportSize().height + 1, `${part} is at ${y}`);
}

/** Seats two people, and plays d1-d7/g7. */
async function open(page, square) {
  await page.getByText(YOUR_MOVE).waitFor();
  await seat(page, "Black (Left)").selectOption("human");
  await page.locator(".grab").first().waitFor();
  await square(9, 3).dragTo(square(3, 3));
  await square(3, 3).dragTo(square(3, 6));
  await page.getByText("Black (Left) to move: you").waitFor();
}

visit(
  "a whole game of Amazons on a small board",
  board("amazons", ".xx.|x..x|o..o|.oo.", "right"),
  async (page) => {
    await page.getByText(YOUR_MOVE).waitFor();
    await seat(page, "Black (Left)").selectOption("auto");
    for (let moves = 0; ; moves += 2) {
      await page
        .locator(".played li")
        .nth(moves - 1)
        .waitFor({ state: moves ? "visible" : "hidden" });
      await page.locator(".grab, .status:has-text('wins')").first().waitFor();
      if ((await page.locator(".status").textContent()).includes("wins")) break;
      for (const kind of [".grab", ".lit", ".aimed"]) await page.locator(kind).first().click();
    }
    assert.match(await page.locator(".status").textContent(), /^Black .* wins/);
    assert.match(await page.locator("aside .remark").textContent(), /a proved win/);
    const played = await page.locator(".played li").count();
    await press(page, "Undo");
    await page.getByText(YOUR_MOVE).waitFor();
    assert.equal(await page.locator(".played li").count(), played);
    await press(page, "Redo");
    await page.getByText(/wins: .* has no move/).waitFor();
  },
);

visit(
  "moves by dragging and by keyboard, a hint, and a record",
  "#amazons",
  async (page, square) => {
    await open(page, square);
    await press(page, "Hint");
    await page.getByText(/^Hint: /).waitFor();
    await square(0, 6).click();
    await page.keyboard.press("Escape");
    assert.equal(await page.locator(".lit").count(), 0);
    await square(0, 3).focus();
    for (const key of ["Enter", "ArrowDown", "Enter", "ArrowLeft", "Space"])
      await page.keyboard.press(key);
    await page.getByRole("button", { name: "2. d10-d9/c9" }).waitFor();
    assert.equal(await page.getByText(/^Hint: /).count(), 0);
    assert.equal(await page.locator(".played [tabindex='0']").count(), 1);
    assert.match(await saved(page, "Save SGF"), /W\[djddgd\]/);
  },
);

visit("a game outlives a reload, a variation and a new game", "#amazons", async (page, square) => {
  await open(page, square);
  await page.reload();
  await page.getByText("Black (Left) to move: you").waitFor();
  await press(page, "To the start");
  await page.getByText(YOUR_MOVE).waitFor();
  for (const row of [9, 8, 7]) await square(row, 6).click();
  await page.getByRole("button", { name: "1. g1-g2/g3" }).waitFor();
  await page.getByLabel("Board").selectOption("6x6");
  await press(page, "New game");
  await square(9, 9).waitFor({ state: "hidden" });
  await page.reload();
  await page.getByText(YOUR_MOVE).waitFor();
  await page.getByLabel("This and earlier games").selectOption({ index: 1 });
  await press(page, "or d1-d7/g7");
  await page.getByLabel("g7, dead").waitFor();
  assert.equal(await page.getByLabel("Board").inputValue(), "6x6");
});

visit("a record keeps its seats and its result", "#amazons", async (page) => {
  await page.getByText(YOUR_MOVE).waitFor();
  await nextSeat(page, "Black (Left)").selectOption("random");
  assert.equal(await seat(page, "Black (Left)").inputValue(), "easy");
  await load(page, "players: hard vs human\nd1-d7/g7\n");
  await page.getByText("Black (Left) to move: paused").waitFor();
  await page.getByRole("button", { name: "Resume" }).waitFor();
  await load(page, "upstar 1\ngame: amazons\nplayers: human vs hard\nd1-d7/g7\n");
  await page.getByText("Black (Left) to move: you").waitFor();
  assert.match(await saved(page, "Save"), /players: human vs hard/);
  await load(page, "d1-d7/g7\nresign\n");
  await page.getByText(/White \(Right\) wins/).waitFor();
  assert.equal(await page.locator(".grab").count(), 0);
  assert.ok(await seat(page, "Black (Left)").isDisabled());
  assert.equal(await nextSeat(page, "Black (Left)").inputValue(), "random");
  await load(page, "players: easy vs human\nd1-d7/g7\nresign\n");
  await page.getByText("You won: by resignation").waitFor();
});

visit(
  "on a phone, a review names the losing move and draws a better one, and all is on screen",
  "#amazons",
  async (page, square) => {
    await page.getByText(YOUR_MOVE).waitFor();
    await assertOnScreen(page, page.getByText(/Who cannot move loses/));
    await square(9, 3).tap();
    await page.locator(".lit").first().waitFor();
    await square(9, 3).tap();
    assert.equal(await page.locator(".lit").count(), 0);
    await load(page, THROWN);
    await moves(page).nth(1).waitFor();
    await press(page, "Review the game");
    await page.getByText(/^Black lost the game at move 1, a1-c3.b4, which threw away/).waitFor();
    await page.getByRole("button", { name: "1. a1-c3/b4 ??" }).waitFor();
    await page.getByText(/^White has a proved win, by /).waitFor();
    await page.locator(".chances .target").first().tap();
    await page.locator(".board svg path").waitFor();
    await assertOnScreen(page, page.getByText(/^Next, 1.* threw away a proved win: .* wins/));
    await assertOnScreen(page, page.locator(".board"));
    assert.match(await saved(page, "Save"), /\nnote: a1-c3.b4\?\? threw away/);
    await page.getByLabel("This and earlier games").scrollIntoViewIfNeeded();
    await load(page, "nonsense 1 2 3");
    await assertOnScreen(page, page.locator(".failure"));
  },
  { ...PHONE, expected: ["status of 400"] },
);

const FIVE_MOVES =
  "start: .o.o.|o...o|x...x|.x.x.\nfirst: right\nb4-b2/b3 d1-e1/d1 d4-a4/e4 e2-d3/c4 b2-c1/c3\n";

visit("a review says which line it is of, and each is kept", "#amazons", async (page, square) => {
  await page.getByText(YOUR_MOVE).waitFor();
  const rest = "a2-a1/b2 c1-c2/d2 b1-a2/b1 a4-b4/a4 d3-d4/d3 e3-e2/e3\n";
  await load(page, `players: random vs random\n${FIVE_MOVES}${rest}`);
  await page.getByText("White (Right) wins: Black has no move").waitFor();
  await press(page, "Review the game");
  await page.getByText(/^Black lost the game at move 6/).waitFor();
  await press(page, "Show the better move");
  await page.getByText("Black (Left) to move: try a move").waitFor();
  await page.locator(".grab").first().waitFor();
  for (const [row, column] of [
    [3, 4],
    [2, 3],
    [2, 1],
  ])
    await square(row, column).click();
  await page.getByRole("button", { name: "played a2-a1/b2" }).waitFor();
  await press(page, "Review the game");
  await page.getByText(/^This review is of the variation .* White went wrong at move 3/).waitFor();
  await press(page, "played a2-a1/b2 ??");
  await page.getByText(/^Black lost the game at move 6/).waitFor();
  assert.match(await saved(page, "Save"), /note: a2-a1.b2\?\? threw away/);
});

visit("a review plays the better move, and always says who is ahead", "#amazons", async (page) => {
  const lead = (text) => page.locator(".lead", { hasText: text }).waitFor();
  await page.getByText(YOUR_MOVE).waitFor();
  // Black has three moves in the top row, and its first move wastes one of them.
  await load(page, "start: x...|####|o.##\nfirst: left\na3-b3/c3\na1-b1/a1\n");
  await moves(page).nth(1).waitFor();
  await press(page, "Review the game");
  await lead("Black has a proved win, by 0 spare moves.");
  await page.getByRole("button", { name: "1. a3-b3/c3 ?!" }).waitFor();
  await press(page, "To the start");
  await page.getByText(/^Next, 1. a3-b3.c3\?! costs 1 spare move: /).waitFor();
  await lead("Black has a proved win, by 1 spare move.");
  await page.locator(".board svg path").waitFor();
  await press(page, "Play the better move");
  await page.getByRole("button", { name: "played a3-b3/c3" }).waitFor();
  await page.getByText(YOUR_MOVE).waitFor();
  await lead("Black has a proved win, by 1 spare move.");
  await load(page, "d1-d7/g7\n");
  await page.getByLabel("g7, dead").waitFor();
  await press(page, "Review the game");
  await lead(/^(Black|White) is ahead, with an estimated \d+% to win/);
});

visit("a trial leaves an unfinished record as it was played", "#amazons", async (page, square) => {
  await page.getByText(YOUR_MOVE).waitFor();
  await load(page, `players: Ann vs Bob\n${FIVE_MOVES}`);
  await moves(page).nth(4).waitFor();
  await press(page, "Review the game");
  await page.getByText(/^The game is not over. White went wrong at move 3/).waitFor();
  await press(page, "Back one move");
  await page.getByText(YOUR_MOVE).waitFor();
  for (const column of [1, 2, 1]) await square(2, column).click();
  await page.getByRole("button", { name: "played b2-c1/c3" }).waitFor();
  assert.match(await saved(page, "Save"), /\)\nb2-c1.c3\n/);
});

visit(
  "a hint and a review can be stopped",
  "#amazons",
  async (page, square) => {
    await open(page, square);
    await page.getByLabel("Time a move").selectOption("10s");
    for (const work of ["Hint", "Review the game"]) {
      if (work !== "Hint") await page.route("**/api/analyse", () => {});
      await press(page, work);
      await press(page, "Stop");
    }
    assert.equal(await page.getByText("Stopped.").count(), 2);
  },
  { only: "server" },
);

visit(
  "a review says no more than the engine does",
  "#amazons",
  async (page) => {
    const judged = { player: "left", move: "m", threw_away_win: false, better: null };
    const unknown = { ...judged, winner_after: null, estimate_after: null };
    const doubted = { ...judged, better: "b", winner_after: "right", estimate_after: null };
    const json = { moves: [unknown, doubted], winner: "right", turned_at: null, lost_at: null };
    await page.route("**/api/analyse", (route) => route.fulfill({ json }));
    await page.getByText(YOUR_MOVE).waitFor();
    await load(page, THROWN);
    await moves(page).nth(1).waitFor();
    await press(page, "Review the game");
    await page.getByText("No single mistake was found").waitFor();
    await page.getByText("m? is a mistake by estimate: b looks better.").waitFor();
    await press(page, "Back one move");
    assert.doesNotMatch(await page.locator(".caption").textContent(), /%|wins/);
    assert.equal(await page.locator(".chances .black").count(), 1);
  },
  { only: "server" },
);

visit(
  "a saved game has its played line, variations and notes",
  "#amazons",
  async (page, square) => {
    await page.getByText(YOUR_MOVE).waitFor();
    await load(page, "(;GM[18]RE[W+R];W[djddgd]C[<b>bold</b>];B[daebec])");
    await page.getByRole("button", { name: "1. d1-d7/g7" }).click();
    await page.getByText("<b>bold</b>").waitFor();
    await page.getByText("Black (Left) to move: you").waitFor();
    for (const row of [0, 1, 2]) await square(row, 6).click();
    await page.getByRole("button", { name: "played d10-e9/e8" }).waitFor();
    const text = await saved(page, "Save");
    assert.match(text, /\nd1-d7.g7\nnote: <b>bold<.b>\n\(\n {2}g10-g9.g8\n\)\nd10-e9.e8\n$/);
    await load(page, await saved(page, "Save SGF"));
    await page.getByRole("button", { name: "or g10-g9/g8" }).waitFor();
    await page.getByText(/wins: by resignation/).waitFor();
    assert.equal(await saved(page, "Save"), text);
  },
);

visit("two tabs follow one game, and each keeps its own", "#amazons", async (page, square) => {
  await page.getByText(YOUR_MOVE).waitFor();
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.getByText(YOUR_MOVE).waitFor();
  // A tab in the background draws too seldom for a click to be quick.
  await page.bringToFront();
  await open(page, square);
  await other.bringToFront();
  await other.getByLabel("g7, dead").waitFor();
  await load(other, THROWN);
  await moves(other).nth(1).waitFor();
  await page.bringToFront();
  for (const row of [0, 1, 2]) await square(row, 6).click();
  await page.getByLabel("g8, dead").waitFor();
  await other.bringToFront();
  await press(other, "To the start");
  await other.getByText("Black (Left) to move: you").waitFor();
  await page.bringToFront();
  await page.reload();
  await page.getByRole("button", { name: "2. g10-g9/g8" }).waitFor();
  assert.equal(await page.getByLabel("This and earlier games").locator("option").count(), 2);
});

visit(
  "while computers play, a click on a move and New game are heeded",
  "#amazons",
  async (page, square) => {
    await page.getByText(YOUR_MOVE).waitFor();
    for (const name of ["Black (Left)", "White (Right)"])
      await seat(page, name).selectOption("random");
    const first = moves(page).first().getByRole("button");
    const twoMoreMoves = async () =>
      moves(page)
        .nth((await moves(page).count()) + 1)
        .waitFor();
    await first.hover();
    await page.mouse.down();
    await twoMoreMoves();
    await page.mouse.up();
    assert.equal(await first.getAttribute("aria-current"), "true");
    await page.getByText("By random: a random choice among all legal moves.").waitFor();
    await press(page, "To the end");
    await page.route("**/api/board", (route) => twoMoreMoves().then(() => route.continue()));
    await page.getByLabel("Board").selectOption("6x6");
    await press(page, "New game");
    await square(9, 9).waitFor({ state: "hidden" });
    await page.getByText(YOUR_MOVE).waitFor();
  },
  { only: "server" },
);

visit(
  "a link that is cut short leaves a game to play",
  "#amazons/x..%7C..%7",
  async (page) => {
    await page.getByText(/The link could not be read/).waitFor();
    await page.getByText(YOUR_MOVE).waitFor();
  },
  { expected: ["status of 400"] },
);

visit(
  "the board shows before the engine answers",
  "#amazons",
  async (page, square) => {
    await open(page, square);
    await page.route("**/api/**", () => {});
    await page.reload();
    await page.getByText("Loading the engine…").waitFor();
    await page.getByLabel("g7, dead").waitFor();
    await page.getByRole("link", { name: "Focus" }).click();
    await page.getByLabel("a8, off the board").waitFor();
  },
  { only: "server" },
);

visit(
  "a failed request shows its cause, moves nothing, and can be tried again",
  "#amazons",
  async (page, square) => {
    const places = () =>
      Promise.all(
        [
          square(5, 5),
          page.getByRole("button", { name: "Undo" }),
          page.getByRole("button", { name: "Save SGF" }),
        ].map((part) => part.boundingBox()),
      );
    await page.getByText(YOUR_MOVE).waitFor();
    const before = await places();
    await page.route("**/api/move", (route) => route.abort(), { times: 1 });
    for (const row of [9, 8, 7]) await square(row, 3).click();
    await page.getByText("The server does not answer").waitFor();
    assert.doesNotMatch(await page.locator(".status").textContent(), /thinking/);
    assert.deepEqual(await places(), before);
    await press(page, "Retry");
    await page.locator(".played li").nth(1).waitFor();
    await load(page, "d1-d7/g7\nnonsense here\n");
    await page.locator(".failure", { hasText: "line 2" }).waitFor();
    assert.equal(await page.locator(".played li").count(), 2);
    assert.deepEqual(await places(), before);
  },
  { expected: ["ERR_FAILED", "status of 400"], only: "server" },
);

visit("a Focus move with a capture", "#focus", async (page, square) => {
  await page.getByText("Player A to move").waitFor();
  await page.getByLabel("Rules").selectOption("classic");
  await page.getByText("This game has the course rules, without reserves.").waitFor();
  await load(
    page,
    "start: ##....##|#......#|........|BAA BBBBB . . . . . B|........|........|#......#|##....##",
  );
  await page.getByLabel("b5, B B B B B from the bottom").waitFor();
  await square(3, 0).click({ clickCount: 2 });
  assert.equal(await page.locator(".chosen").count(), 0);
  await square(3, 0).click();
  await page.locator(".choices").getByRole("button", { name: "2" }).click();
  await square(3, 1).click();
  await page.getByLabel("b5, B B B A A from the bottom").waitFor();
  await page.getByRole("button", { name: "1. A: 2 from a5 to b5, captures 2" }).waitFor();
  const score = await page.locator(".score tr:nth-child(2) td").allTextContents();
  assert.deepEqual(score, ["A", "2", "0"]);
});

visit("what an earlier version stored still opens", "#calc", async (page) => {
  const stored = JSON.parse(readFileSync("tests/stored-1.json", "utf8"));
  await page.getByLabel("Expression").waitFor();
  await page.evaluate((stored) => Object.assign(localStorage, stored), stored);
  await page.goto(page.url().replace("#calc", "#amazons"));
  await page.getByRole("button", { name: "or d1-d7/g7" }).waitFor();
  await page.reload();
  await page.getByLabel("g3, dead").waitFor();
  await page.getByLabel("This and earlier games").selectOption({ index: 0 });
  await page.getByLabel("b6, white piece").waitFor();
  await page.getByRole("link", { name: "Focus" }).click();
  await page.getByRole("button", { name: "1. A: 1 from b7 to c7" }).waitFor();
  await page.getByText("By tuned: an estimated score of 12.").waitFor();
  await page.getByText("Player B to move: paused").waitFor();
});
