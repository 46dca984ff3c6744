// Catalogues of a site that has moved in: its own ids, levels and dailies, and retired deals.
import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PHONE, visit } from "./support/player.js";
import { pyramidgen, scratch } from "./support/site.js";

const LONG_NUMBER = "12345678901234567891";
/** Each id as JSON. */
const IDS = ['"pyr-21"', "0", LONG_NUMBER, '"a deal & a half, with a long name?"'];

/** Publishes the site's first deals as easy ones under those ids. */
function adopt(site, catalogue) {
  const folder = scratch();
  const decks = IDS.map((id, i) => `{"id":${id},"cards":"${site.catalogue.deals[i].cards}","level":"easy"}`);
  writeFileSync(path.join(folder, "live.json"), `[${decks}]`);
  writeFileSync(path.join(folder, "daily.csv"), "date,id\n2026-01-10,0\n2026-01-12,0\n");
  pyramidgen("adopt", path.join(folder, "live.json"), "--daily", path.join(folder, "daily.csv"), "--stock-order", "top-first", "--compact", "--out", folder);
  copyFileSync(path.join(folder, catalogue), site.path("catalogue.json"));
}

for (const catalogue of ["catalogue.json", "catalogue.compact.json"]) {
  test(`an adopted ${catalogue} plays under the site's own ids, in links and dailies`, async (t) => {
    const { site, player, page } = await visit(t, { ...PHONE, time: "2026-01-12T12:00:00Z", prepare: (made) => adopt(made.site, catalogue) });
    for (const [i, json] of IDS.entries()) {
      const id = json.replaceAll('"', "");
      const link = `?deal=${encodeURIComponent(id)}`;
      await player.open(link);
      await player.waitFor("deal", id);
      assert.deepEqual([await player.text("deal"), await page.locator("#deal").getAttribute("href")], [id, link]);
      assert.equal((await player.cards("")).join(" "), site.catalogue.deals[i].cards);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    }
    await player.press("Daily");
    await player.waitFor("deal", /^0$/);
    await player.rush(["draw"]);
    await player.open();
    assert.deepEqual([await player.text("deal"), await player.moves(), await player.text("warnings")], ["0", 1, ""]);
  });
}

test("a retired deal is dealt no more, but its daily, its link and the stats stay valid", async (t) => {
  const { site, player, page } = await visit(t, { time: "2026-01-10T12:00:00Z", timezoneId: "UTC" });
  const daily = site.catalogue.daily["2026-01-10"];
  const [won, untouched, ...others] = site.level("easy");
  await player.win();
  await player.press("Next deal: easy");
  assert.equal(await player.deal(), untouched);

  const retired = [...new Set([won, untouched, daily])];
  pyramidgen("retire", ...retired.map(String), "--catalogue", site.path("catalogue.json"), "--from", "2026-01-11");
  await player.open();
  await page.locator("#deal", { hasNotText: new RegExp(`^${untouched}$`) }).waitFor();
  const left = others.filter((deal) => deal !== daily);
  for (const expected of [...left, ...left]) {
    assert.equal(await player.deal(), expected);
    await player.press("New deal");
  }
  assert.deepEqual((await player.stats("Easy")).slice(0, 2), ["1", "1"]);

  await player.press("Daily");
  await player.open();
  assert.equal(await player.deal(), daily);
  await player.open(`?deal=${won}`);
  await player.waitFor("deal", new RegExp(`^${won}$`));
  await player.win();
});

test("a site with no dailies has no Daily button and no word of them, and an id shows once", async (t) => {
  const { player, page } = await visit(t, {
    prepare: ({ site }) => site.amend({ daily: undefined, deals: [{ ...site.catalogue.deals[0], id: "pyr-21", name: "pyr-21" }] }),
  });
  assert.deepEqual([await player.text("deal"), await player.text("name")], ["pyr-21", ""]);
  for (const dialog of ["How to play", "Stats"]) {
    await player.press(dialog);
    assert.doesNotMatch(await page.locator("body").innerText(), /dail/i);
    await player.press("Close");
  }
});

test("a link to a dropped id opens no other deal", async (t) => {
  const { player } = await visit(t, {
    prepare: ({ site }) => site.amend({ deals: site.catalogue.deals.slice(0, 9).map((deal, i) => ({ ...deal, deal: i + 1, id: i })).filter(({ id }) => id !== 7) }),
  });
  const dealt = await player.text("deal");
  for (const [id, shown] of [["7", "7"], ["9", "9"], ["pyr-7", "“pyr-7”"]]) {
    await player.open(`?deal=${id}`);
    await player.waitFor("warnings", `Deal ${shown} is not among this game’s deals`);
    assert.equal(await player.text("deal"), dealt);
  }
});
