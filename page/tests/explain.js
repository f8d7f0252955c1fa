// The working that the Calculator tab shows.

import assert from "node:assert/strict";
import { press, visit } from "./browser.js";

visit("the working is shown, proved, expanded and folded", "#calc", async (page) => {
  const working = page.locator(".working");
  await page.getByLabel("Expression").fill("{0,{0,-1|0}|1}");
  await press(page, "Explain");
  await working.getByText("Left's option * is reversible").waitFor();
  await press(page, "Why 2 holds");
  await working.getByText("If Right moves to 1 - 0").waitFor();
  await press(page, "Expand L2");
  await working.getByText("Left's option -1 is dominated by 0").waitFor();

  await page.getByLabel("Expression").fill("nim(3, 5, 7)");
  await press(page, "Explain");
  await working.getByRole("cell", { name: "011" }).waitFor();
  await working.getByText("Take 1 from this heap to win.").first().waitFor();

  const numbers = Array.from({ length: 20 }, (_, i) => i);
  await page.getByLabel("Expression").fill(`{${numbers}|}`);
  await press(page, "Explain");
  await press(page, "Show 12 more steps");
  assert.equal(await working.locator("ol > li").count(), 20);
});
