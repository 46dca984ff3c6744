// The main paths, in Firefox.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { stopClock, until, visit, visitAndKeep } from "./support/player.js";

const FIREFOX = { browser: "firefox" };

test("Firefox plays by taps, drags, keys and hints, and keeps the win", async (t) => {
  const { player, page } = await visitAndKeep(t, { ...FIREFOX, link: "?deal=13", prepare: stopClock });
  await player.move(async () => player.drag(await player.grip(player.card("4s")), await player.grip(player.card("9c"))));
  await player.move(() => page.keyboard.press("d"));
  await player.move(() => player.tap(page.locator("#stock")));
  await player.rush("6h+7s draw draw".split(" "));
  const waste = await player.grip(player.card("3c"));
  await player.tap(player.card("Td"));
  await player.tapAt(waste);
  await player.waitFor("message", "One tap was enough");
  assert.equal(await player.moves(), 7);
  await player.winByHints();
  const level = await player.text("level");
  await player.open();
  assert.deepEqual((await player.stats(level)).slice(0, 2), ["1", "1"]);
});

test("Firefox wins a deal of Giza with the cell by drags", async (t) => {
  const { site, player } = await visit(t, { ...FIREFOX, flags: "--rules giza --cell --overlap --count 3", link: "?deal=1" });
  await player.playByDrags(site.lineOf(1));
  assert.ok(await player.hasWon());
});

test("Firefox opens a version 1 save, takes up a new build and plays it offline", async (t) => {
  const { site, player, page } = await visitAndKeep(t, {
    ...FIREFOX,
    broken: true, // it looks ahead for the script before the page has put the slash back, and reports the miss
    prepare: ({ site: { host } }) => Object.assign(host, { dropsHtml: true, dropsSlash: true, caches: true }),
  });
  await player.waitUntilKept();
  await page.goto(`${site.url}odds.html`);
  const save = readFileSync(new URL("fixtures/save-v1.json", import.meta.url), "utf8");
  await page.evaluate((text) => localStorage.setItem("pyramid /games/pyramid/", text), save);

  site.deploy(site.nextBuild("New"));
  await until(async () => (await player.open(), await player.waitFor("offline", /^(Ready|Not yet)/), (await page.title()).startsWith("New")));
  await player.waitUntilKept();
  site.stop();
  await player.open();
  assert.deepEqual([await page.title(), await player.text("warnings"), await player.moves()], ["New Pyramid Solitaire", "", 4]);
  assert.ok(await player.hint());
});
