// Browsers that lack something which the page uses.

import assert from "node:assert/strict";
import { host, press, visit } from "./browser.js";

visit(
  "an old browser gets a message, even if it cannot parse the modules",
  "#compare",
  async (page) => {
    await page.getByLabel("Game G").waitFor();
    assert.equal(await page.locator("#notice").textContent(), "");

    // This page is separate, because its errors are expected.
    const old = await page.context().newPage();
    await old.route("**/main.js", (route) =>
      route.fulfill({ contentType: "text/javascript", body: "syntax of the future" }),
    );
    await old.goto(host.url);
    await old.getByText(/The page did not start.*Safari 17\.4/).waitFor();
    await old.unrouteAll();
    await old.addInitScript(() => delete AbortSignal.any);
    await old.reload();
    await old.getByText(/This browser is too old.*Safari 17\.4/).waitFor();
  },
  // A test cannot replace a file that a service worker supplies.
  { only: "server" },
);

visit("copying works without the clipboard API, as on plain HTTP", "#rules", async (page) => {
  await page.evaluate(() => delete Navigator.prototype.clipboard);
  await press(page, "Share");
  await page.getByText("It is copied.").waitFor();
  const link = await page.getByLabel("Link").inputValue();
  await page.getByRole("link", { name: "Calculator" }).click();
  const field = page.getByLabel("Expression");
  await field.press("ControlOrMeta+V");
  assert.equal(await field.inputValue(), link);

  await field.fill('domineering("....|....|....")+{9|{7|3}}+{20|-20}+{15|-13}+{5|-30}');
  await field.press("Enter");
  const value = page.locator("dd details").first();
  await value.locator("summary").click();
  await value.getByRole("button", { name: "Copy" }).click();
  await field.press("ControlOrMeta+V");
  assert.equal(await field.inputValue(), await value.locator(".whole").textContent());
});
