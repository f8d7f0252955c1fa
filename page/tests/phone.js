// Every tab on the touch screen of a phone.

import assert from "node:assert/strict";
import { visit } from "./browser.js";

const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };

/** What a tab shows once the engine has answered, if the answer brings more controls. */
const READY = { Analyse: ".moves button", Play: ".numbered button", "Your rules": ".board button" };

/** Runs in the page. Describes each control, other than a square, that is too small to tap. */
function smallTargets() {
  const controls = document.querySelectorAll("a, button, input, select, summary, textarea");
  return [...controls]
    .filter((control) => control.checkVisibility() && !control.closest(".board"))
    .filter((control) => {
      const isTick = control.matches("[type=checkbox], [type=radio]");
      const target = (isTick && control.closest("label")) || control;
      const { width, height } = target.getBoundingClientRect();
      return Math.round(Math.min(width, height)) < 44;
    })
    .map((control) => control.outerHTML.slice(0, 100));
}

visit(
  "on a phone, every tab fits the screen and has large targets",
  "#compare",
  async (page) => {
    await page.getByLabel("Game G").waitFor();
    const tabs = await page.locator("nav a").all();
    assert.equal(tabs.length, 7);
    for (const tab of tabs) {
      const name = await tab.textContent();
      await tab.tap();
      await page.locator("nav [aria-current]", { hasText: name }).waitFor();
      await page
        .locator(READY[name] ?? "main button:visible")
        .first()
        .waitFor();
      await page.evaluate(() => {
        for (const details of document.querySelectorAll("details")) details.open = true;
      });
      assert.deepEqual(await page.evaluate(smallTargets), [], name);
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      assert.equal(width, PHONE.viewport.width, name);
    }
  },
  PHONE,
);
