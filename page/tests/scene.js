// The Analyse tab for heaps and graphs.

import assert from "node:assert/strict";
import { press, visit } from "./browser.js";

const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };
const target = (page, name) => page.locator(`[data-target="${name}"]`);
const shows = (page, position) =>
  page.waitForURL((url) => url.hash.startsWith(`#analyse/${encodeURIComponent(position)}/`));
const hasValue = (page, value) =>
  page.getByRole("region", { name: "Value" }).getByText(value, { exact: true }).waitFor();

visit("scene: heaps are played, edited and reloaded", "#analyse//left/nim", async (page) => {
  await hasValue(page, "*2");
  await page.locator('.wins[data-target="counter 0 1"]').click();
  await page.getByText("Right to move loses").waitFor();
  await press(page, "Edit");
  await page.getByRole("button", { name: "Add a counter to heap 1" }).press("Enter");
  await page.keyboard.press("Enter");
  await shows(page, "3 4 5");
  await page.reload();
  await press(page, "Take 2 from heap 1 → 1 4 5");
  await page.getByText("Left to move loses").waitFor();
  await page.getByLabel("Game").selectOption("octal");
  await shows(page, "5; 0.77");
  await target(page, "counter 0 4").click();
  await page.getByRole("group", { name: "Choose a move" }).getByText("2 2; 0.77").click();
  await hasValue(page, "0");
  // Each game keeps its position while another game or another tab is shown.
  await page.getByLabel("Game").selectOption("nim");
  await shows(page, "1 4 5");
  await page.getByRole("link", { name: "Calculator" }).click();
  await page.getByRole("link", { name: "Analyse" }).click();
  await shows(page, "1 4 5");
});

visit(
  "scene: a Hackenbush picture is built and cut on a phone",
  "#analyse/B/right/hackenbush",
  async (page) => {
    await hasValue(page, "1");
    await press(page, "Edit");
    await press(page, "Red");
    await target(page, "vertex 1").tap();
    await hasValue(page, "1/2");
    await press(page, "Join");
    await target(page, "vertex 2").tap();
    await target(page, "vertex ground").tap();
    await target(page, "edge 2-ground:R").waitFor();
    const small = await page
      .locator(".scene :is(button, select, .vertex):visible")
      .evaluateAll((all) =>
        all
          .map((element) => element.getBoundingClientRect())
          .filter(({ width, height }) => Math.min(width, height) < 43.9),
      );
    assert.deepEqual(small, []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
    await press(page, "Undo");
    await hasValue(page, "1/2");
    await press(page, "Play");
    await target(page, "edge 1-2:R").tap();
    await hasValue(page, "1");
  },
  PHONE,
);

visit(
  "scene: Snort is played on a graph, and bad text changes nothing",
  "#analyse/K1,3/left/snort/graph",
  async (page) => {
    await hasValue(page, "±3");
    await page.getByLabel("Position").fill("<b>a</b>-");
    await press(page, "Read");
    await page.locator(".complaint:not(:empty)").waitFor();
    await page.locator('.wins[data-target="vertex 0"]').press("Enter");
    await hasValue(page, "3");
    assert.ok(page.url().endsWith("/right/snort/graph"));
  },
  { expected: ["status of 400"] },
);
