// The Compare tab.

import assert from "node:assert/strict";
import { press, visit } from "./browser.js";

visit(
  "compare: the strategy is shown, and survives a reload",
  "#compare",
  async (page) => {
    await page.getByLabel("Game G").fill('domineering("..|..") + 1/2');
    await page.getByLabel("Game H").fill("*");
    await press(page, "Compare");
    await page.getByText("G || H").waitFor();
    await page.reload();
    assert.match(
      await page.locator(".strategy").textContent(),
      /Left first: wins with .* in part 1/,
    );
    await page.getByLabel("Game H").fill("{1|");
    await press(page, "Compare");
    await page.locator(".failure").getByText("H: ").waitFor();
  },
  { expected: ["status of 400"] },
);

visit("compare: a link with no version opens, and gets one", "#compare/1/1%2F2", async (page) => {
  await page.getByText("G > H").waitFor();
  assert.equal(new URL(page.url()).hash, "#compare/1/1/1%2F2");
});

visit("compare: a link of a later version is refused", "#compare/2/1/0", async (page) => {
  await page.getByText("made by a later version").waitFor();
  assert.equal(await page.getByLabel("Game G").inputValue(), "");
});
