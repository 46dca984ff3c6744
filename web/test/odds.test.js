import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "./support/player.js";
import { pyramidgen } from "./support/site.js";

// The census, with the widest figures, and every part that a page can have.
async function openOdds(t) {
  const { site, page } = await visit(t, { viewport: { width: 320, height: 568 } });
  const run = ["--count", "20", "--seed", "9007199254740991", "--expert", "3", "--players", "--include", "../out/census/odds.json"];
  pyramidgen("odds", ...run, "--out", site.path("census"));
  await page.goto(`${site.url}census/odds.html`);
  return page;
}

test("the odds page does not scroll sideways at 320 px, and its column heads stay in view", async (t) => {
  const page = await openOdds(t);
  const tooWide = await page.evaluate(() =>
    [...document.querySelectorAll("html, table, pre")].filter((part) => part.scrollWidth > Math.min(part.clientWidth, innerWidth)).map((part) => part.textContent.slice(0, 80)),
  );
  assert.deepEqual(tooWide, []);

  const grid = page.locator("table.grid").first();
  await grid.locator("tbody").last().evaluate((family) => family.scrollIntoView(false));
  assert.ok((await grid.boundingBox()).y < -50, "the table fits the screen");
  assert.ok(Math.abs((await grid.locator("thead th").first().boundingBox()).y) < 1);
});

test("a page that was copied in by hand links back to the game only for those who came from it", async (t) => {
  const page = await openOdds(t);
  const link = page.getByRole("link", { name: "Back to the game" });
  assert.equal(await link.isVisible(), false);
  await page.goto(`${page.url()}#game`);
  assert.equal(await link.isVisible(), true);
});
