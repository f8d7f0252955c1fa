// The Calculator tab.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { press, visit } from "./browser.js";

const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };

async function enter(page, line, answer) {
  await page.getByLabel("Expression").fill(line);
  await page.keyboard.press("Enter");
  await page.locator("dd").first().getByText(answer).waitFor();
}

const variables = (page) => page.locator(".variable code").allTextContents();

visit("variables of all kinds are shared by tabs, listed and cleared", "#calc", async (page) => {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.getByLabel("Expression").waitFor();
  await enter(page, "s = left_options(^*)", "{0,*}");
  await enter(other, "t = 2", "2");
  await page.locator(".variable").nth(1).waitFor();
  await page.reload();
  await enter(page, "s == left_options(^*) and t == 2", "true");
  assert.deepEqual(await variables(page), ["s = {0,*}", "t = 2"]);
  assert.equal(await page.locator("dt").count(), 3);
  await press(page, "Forget s");
  await press(page, "Clear the log");
  await other.locator("dt").first().waitFor({ state: "hidden" });
  assert.deepEqual(await variables(other), ["t = 2"]);
  other.once("dialog", (dialog) => dialog.accept());
  await press(other, "Forget all");
  await page.locator(".variable").waitFor({ state: "hidden" });
  await press(page, "Restore the cleared lines");
  await press(other, "Restore t");
  await other.locator("dt").nth(2).waitFor();
  assert.deepEqual(await variables(other), ["t = 2"]);
});

visit("what version 1 stored opens, and a huge variable harms no line", "#focus", async (page) => {
  const stored = JSON.parse(readFileSync("tests/stored-1-research.json", "utf8"));
  const { version, model } = JSON.parse(stored["upstar.calc"]);
  model.variables.push({ name: "o", source: "1+".repeat(150_000), value: null });
  model.variables.push({ name: "big", source: `"${"x".repeat(300_000)}"`, value: null });
  const text = JSON.stringify({ version, model });
  await page.evaluate((text) => localStorage.setItem("upstar.calc", text), text);
  await page.getByRole("link", { name: "Calculator" }).click();
  await page.getByText("Mean 2, temperature 1").waitFor();
  await page.reload();
  assert.equal(await page.getByLabel("Expression").inputValue(), "g + h");
  const lines = await page.locator("dt").allTextContents();
  assert.deepEqual(lines, ["h = {3|1}", "1 + ) ", 'g = domineering("..|..")']);
  await enter(page, 'outcome(g + h + clobber("xo"))', "L");
  await enter(page, "big == big", "true");
  await enter(page, "o = 1/2", "1/2");
  await enter(page, "o + o", /^1$/);
});

visit(
  "on a phone the help explains, and the answer and its thermograph are in sight",
  "#calc",
  async (page) => {
    await enter(page, "over + under", "if Left wins all endless play");
    await enter(page, "on + off", "both players can pass");
    await enter(page, "genus(kayles(5))", "A genus is");
    await page.getByText("Help, and all functions").click();
    await page.getByLabel("Find a function").fill("urgent");
    await page.locator(".function").nth(1).waitFor({ state: "detached" });
    await press(page, "temperature({4|1})");
    await page.locator("dd").first().getByText("3/2").waitFor();
    for (const part of [page.locator("dd").first(), page.locator(".plot")]) {
      const { y } = await part.boundingBox();
      assert.ok(y >= 0 && y < 500, `at ${y}`);
    }
    for (const key of "{*|}") await page.getByLabel(`Type ${key}`).tap();
    assert.equal(await page.getByLabel("Expression").inputValue(), "{*|}");
    assert.ok((await page.getByLabel("Expression").boundingBox()).width > 300);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  },
  PHONE,
);

visit("the calculator's examples ignore a variable that hides a name", "#calc", async (page) => {
  await enter(page, "over = 5", "hides the built-in");
  await page.getByText("Help, and all functions").click();
  await page.getByLabel("Find a function").fill("over");
  await page.locator(".function").first().getByText("{0|over}").waitFor();
  await press(page, "over + under");
  await page.locator("dd").first().getByText("if Left wins all endless play").waitFor();
  await enter(page, "over + 1", /^6$/);
  assert.deepEqual(await variables(page), ["over = 5"]);
});

visit(
  "a closed tab leaves its calculator lines and its draft",
  "#calc",
  async (page) => {
    const open = async () => {
      const tab = await page.context().newPage();
      await tab.goto(page.url());
      return tab;
    };
    await page.getByLabel("Expression").fill("mine");
    const other = await open();
    assert.equal(await other.getByLabel("Expression").inputValue(), "");
    await other.route("**/api/calc", () => {});
    await enter(other, "a = 2", "working");
    await enter(other, "a + 1", "working");
    await other.getByLabel("Expression").fill("theirs");
    await page.reload();
    assert.equal(await page.getByLabel("Expression").inputValue(), "mine");
    await other.goto("about:blank");
    await other.close();
    const next = await open();
    assert.equal(await next.getByLabel("Expression").inputValue(), "theirs");
    await next.getByRole("button", { name: "Evaluate here" }).first().click();
    await next.locator("dd").first().getByText(/^3$/).waitFor();
  },
  { only: "server" },
);

visit(
  "the calculator shows misère quotients",
  "#calc",
  async (page) => {
    await page.getByText("Misère quotients").click();
    await page.getByLabel("Name, code or position").fill("0.75");
    await press(page, "Compute");
    await page.getByText("period 2 from heap 8, proved").waitFor();
    const elements = await page.locator(".pretending :is(span, mark)").allTextContents();
    assert.equal(elements.join(" "), "1 a b a b c b c b ab^2");
    await page.getByLabel("Quotient of").selectOption("A position");
    await page.getByLabel("Name, code or position").fill("nim(2)");
    await press(page, "Compute");
    await page.locator(".quotient").getByText("<a, b | a^2=1, b^3=b>").waitFor();
    await page.getByLabel("Name, code or position").fill("*2 + *2");
    await press(page, "Compute");
    await page.locator(".quotient").getByText("needs a position").waitFor();
  },
  { expected: ["status of 400"] },
);
