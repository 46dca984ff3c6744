import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "./support/player.js";
import { pyramidgen } from "./support/site.js";

const PASS = Array(24).fill("draw");

test("a player who leaves the line is told how far to undo, and wins by hints", async (t) => {
  const { player } = await visit(t, { link: "?deal=1" });
  const wasted = [...PASS, "redeal", ...PASS, "redeal", ...PASS.slice(4)];
  await player.rush(wasted);
  assert.equal(await player.hint(), null);
  assert.match(await player.text("message"), /^There is no win from here/);

  const { undo } = JSON.parse(pyramidgen("hint", "--deal", "1", "--moves", wasted.join(" "), "--format", "json"));
  await player.press(`Undo ${undo} moves`);
  assert.equal(await player.moves(), wasted.length - undo);
  await player.winByHints();
});

test("hints come from a worker, and a failed one is reported and replaced", async (t) => {
  let script;
  const { site, player, page } = await visit(t, {
    prepare({ site: broken }) {
      script = broken.read(`${broken.build}/js/search-worker.js`);
      broken.write(`${broken.build}/js/search-worker.js`, "addEventListener('message', ({ data }) => data.play && postMessage({ error: 'no' }))");
    },
  });
  assert.equal(await player.hint(), null);
  assert.match(await player.text("message"), /^The solver could not run/);
  site.write(`${site.build}/js/search-worker.js`, script);
  await page.keyboard.press("h");
  await page.locator(".hinted").first().waitFor();
});

for (const [flags, passes, told] of [
  ["--rules par --count 40", "1 of 3", [/Clear all 52 cards, the stock and the waste too/, /top of the stock/]],
  ["--passes 1 --overlap --count 60", "1 of 1", [/only one pass/, /it alone covers/]],
  ["--rules tut --count 10", "1 of ∞", [/turn three cards/, /think before you take one from the stock/, /^(?![^]*never hurts)/]],
  ["--passes 5 --draw 2 --count 10", "1 of 5", [/turn two cards/, /You have five passes/]],
  ["--passes unlimited --count 10", "1 of ∞", [/as often as you like/]],
]) {
  test(`the table, the help and the hints follow ${flags}`, async (t) => {
    const { site, player, page } = await visit(t, { flags });
    assert.equal(await player.text("passes"), passes);
    await player.press("How to play");
    for (const rule of told) assert.match(await page.getByRole("dialog").innerText(), rule);
    await player.press("Close");

    const line = site.lineOf(await player.deal());
    await player.playByTaps(line);
    assert.ok(await player.hasWon());
    await page.locator("#next").click();
    await player.winByHints();
  });
}

test("with unlimited passes, no move is left once turning brings no pair", async (t) => {
  const { player } = await visit(t, { flags: "--passes unlimited --count 30" });
  const isStuck = async () => /No move is left: turning/.test(await player.text("message"));
  // Taking every pair on sight loses some deal soon.
  for (let deals = 1; !(await isStuck()); deals++) {
    assert.ok(deals < 20);
    await player.page.evaluate(() => {
      const find = (selector) => document.querySelector(selector);
      for (let turns = 0; turns < 300 && find("#won").hidden && find("#review").hidden; turns++) {
        for (const card of document.querySelectorAll(".playable")) {
          card.click();
          find(".partner")?.click();
        }
        find("#stock").click();
      }
    });
    if (await player.hasWon()) await player.page.locator("#next").click();
  }
  assert.equal(await player.hint(), null);
  await player.page.locator("#offer").click();
  await player.winByHints();
});

test("a deal that never could be won gets the command's reason", async (t) => {
  const { site, player } = await visit(t);
  const deal = site.catalogue.deals.findIndex((each, i) => each.deal !== i + 1) + 1;
  const { cards } = JSON.parse(pyramidgen("shuffle", "--first", String(deal), "--count", "1"));
  const { reason } = JSON.parse(pyramidgen("hint", "--deal", String(deal), "--format", "json"));
  site.write("catalogue.json", JSON.stringify({ ...site.catalogue, deals: [{ deal, cards, level: "easy" }] }));
  await player.open();
  await player.waitFor("deal", new RegExp(`^${deal}$`));
  assert.equal(await player.hint(), null);
  assert.equal(await player.text("message"), `This deal never could be won. ${reason}.`);
});
