// The main flows in Firefox, which Playwright cannot drive unless it is specially built. They run on
// the served page, and also on the static page if UPSTAR_PAGE names a folder from scripts/build-page.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { after, before, test } from "node:test";
import puppeteer from "puppeteer-core";
import { serveBinary, serveFolder } from "./hosts.js";

let browser;

before(async () => {
  const executablePath =
    process.env.FIREFOX ?? String(execSync("command -v firefox-esr || command -v firefox")).trim();
  browser = await puppeteer.launch({ browser: "firefox", executablePath });
});

after(() => browser?.close());

async function mainFlows(page, url) {
  const shows = (selector, text) =>
    page.waitForFunction(
      (selector, text) =>
        [...document.querySelectorAll(selector)].some((item) => item.textContent.includes(text)),
      {},
      selector,
      text,
    );
  const click = (selector) => page.locator(selector).click();
  async function calculate(line, answer) {
    await click("main form :is(input, textarea)");
    await page.keyboard.type(`${line}\n`);
    await shows("dd", answer);
  }

  await page.goto(`${url}#amazons`);
  await page.waitForSelector(".grab");
  for (const square of ["9 3", "3 3", "3 6"]) await click(`[data-square="${square}"]`);
  await shows(".played", "d1-d7/g7");
  await page.reload();
  await shows(".played", "d1-d7/g7");

  await page.evaluate(() => (location.hash = "#analyse/x.|.%23|.o/left"));
  await shows(".sum code", "±2");

  await click('nav [href="#calc"]');
  await calculate("a = {3|1}", "{3|1}");
  await page.reload();
  await calculate("a - 2", "±1");
}

function check(name, serve) {
  test(`Firefox plays, analyses, calculates and reloads on the ${name} page`, async (context) => {
    const host = await serve();
    context.after(host.stop);
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await mainFlows(page, host.url);
    await page.close();
    assert.deepEqual(errors, []);
  });
}

check("served", serveBinary);
if (process.env.UPSTAR_PAGE) check("static", serveFolder);
