// The view in which the user plays any game against the engine.

import assert from "node:assert/strict";
import { press, visit } from "./browser.js";

const link = (setup) => `#play/1/${encodeURIComponent(JSON.stringify(setup))}`;
const says = (page, text) => page.getByRole("status").getByText(text).waitFor();

visit(
  "play: a mistake is named and undone, and a hint wins",
  link({ game: "nim", position: "1 2" }),
  async (page) => {
    await says(page, "Left to move. With best play, Left wins.");
    assert.ok(await page.locator(".play-setup textarea").isHidden());
    await page.getByRole("button", { name: /^1\. / }).click();
    await says(page, "Left has no move, so Right wins.");
    await page.getByText(/^Left's move threw away a win/).waitFor();
    await press(page, "Undo");
    await says(page, "Left to move.");
    await press(page, "Hint");
    await page.getByText(/Hint: 1 counter from heap 1 → 1 1 \(proved to win\)/).waitFor();
    await page.getByLabel("Your move").fill("1 1");
    await press(page, "Move");
    await page.getByText(/The engine played/).waitFor();
    await page.locator(".play-log li").nth(1).waitFor();
    await page.reload();
    await page.getByRole("button", { name: /^1\. / }).click();
    await says(page, "Right has no move, so Left wins.");
  },
);

visit("play: a value, with the engine moving first", "#play", async (page) => {
  await page.getByLabel("Position").fill("{3|{2|-1}}");
  await page.getByLabel("First move").selectOption("right");
  await page.getByRole("button", { name: "1. to 2" }).click();
  await says(page, "Right has no move, so Left wins.");
});

visit(
  "play: a rule file in misère play, and an illegal move",
  link({ game: "rule-file", position: "xo", misere: true }),
  async (page) => {
    await says(page, "Left to move. With best play, Right wins.");
    assert.deepEqual(await page.locator(".squares td").allTextContents(), ["x", "o"]);
    await page.getByLabel("Your move").fill("7");
    await press(page, "Move");
    await page.getByText("the moves are numbered from 1 to 1").waitFor();
    await page.getByRole("button", { name: /^1\. / }).click();
    await says(page, "Right has no move, so Right wins.");
  },
  { expected: ["status of 400"] },
);
