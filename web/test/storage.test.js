import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PHONE, SCHEDULED, stopClock, visit } from "./support/player.js";

const KEY = "pyramid /games/pyramid/";
// Players hold saves like these. Never rewrite them: add a file for each new version.
const VERSION_1 = readFileSync(new URL("fixtures/save-v1.json", import.meta.url), "utf8");
const VERSION_2 = readFileSync(new URL("fixtures/save-v2.json", import.meta.url), "utf8");

const stored = (page) => page.evaluate(() => ({ ...localStorage }));

/** Opens the game in a profile that already holds this save. */
function visitWith(t, save, options) {
  const store = ([key, text]) => location.protocol === "http:" && (localStorage[key] ??= text);
  return visit(t, { ...options, prepare: ({ context }) => context.addInitScript(store, [KEY, save]) });
}

test("a reload keeps the game, its undo and the stats", async (t) => {
  const { site, player, page } = await visit(t);
  await player.win();
  await page.locator("#next").click();
  const dealt = await player.table();
  await player.rush(site.lineOf(await player.deal()).slice(0, 20));
  const look = async () => [await player.deal(), await player.moves(), await player.table(), await player.stats("Easy")];
  const before = await look();

  await player.open();
  assert.deepEqual(await look(), before);
  for (let i = 0; i < 20; i++) await page.keyboard.press("Control+z");
  assert.deepEqual(await player.table(), dealt);
  await player.win();
  assert.equal(await player.text("next"), "Next deal: medium");
});

test("a version 1 save opens", async (t) => {
  const { player } = await visitWith(t, VERSION_1, { time: "2026-01-20T12:00:00Z" });
  assert.equal(await player.text("warnings"), "");
  assert.deepEqual([await player.deal(), await player.moves()], [1, 4]);
  assert.deepEqual(await player.cards(".gone"), ["Js", "2c"]);
  assert.deepEqual(await player.stats("Easy"), ["3", "2", "2:05", "48"]);
  assert.equal(await player.text("dailies-won"), "1");
  await player.winByHints();
  assert.equal(await player.text("next"), "Next deal: hard");
});

test("a version 2 save opens whole, even on a site that has none of its levels", async (t) => {
  const { player, page } = await visitWith(t, VERSION_2, { flags: "--level relaxed --count 5" });
  const [released, now] = [JSON.parse(VERSION_2), JSON.parse((await stored(page))[KEY])];
  assert.deepEqual(now, { version: 3, progress: { ...released.progress, stepsWon: [] }, game: { ...released.game, elapsedMs: now.game.elapsedMs } });
  assert.deepEqual([await player.text("warnings"), await player.text("passes"), await player.moves()], ["", "1 of ∞", 6]);
  assert.deepEqual(await player.stats("Hard"), ["2", "1", "0:02", "63"]);
  assert.deepEqual(await page.locator("#level-stats th").allTextContents(), ["Relaxed", "Easy", "Hard"]);
  await player.press("Settings");
  await page.getByLabel("Hints do not peek").uncheck();
  await player.press("Close");
  await player.winByHints();
  assert.equal(await player.text("next"), "Next deal: relaxed");
});

test("a game outlives a catalogue with other deals and other rules", async (t) => {
  const { site, player } = await visit(t);
  const line = site.lineOf(await player.deal());
  await player.rush(line.slice(0, 10));
  site.upload("--seed 7 --rules par --count 40");
  await player.open();
  await player.rush(line.slice(10));
  assert.ok(await player.hasWon());
});

test("a damaged save is set aside, and its sound half is kept", async (t) => {
  const sound = JSON.parse(VERSION_1);
  for (const [damage, text, moves, won] of [
    ["cut short", VERSION_1.slice(0, 200), 0, "0"],
    ["not an object", "null", 0, "0"],
    ["an illegal move", JSON.stringify({ ...sound, game: { ...sound.game, moves: ["Kc"] } }), 0, "2"],
    ["no stats", JSON.stringify({ ...sound, progress: { ...sound.progress, stats: null } }), 4, "0"],
  ]) {
    await t.test(damage, async (each) => {
      const { player, page } = await visitWith(each, text);
      assert.match(await player.text("warnings"), /saved data was damaged/);
      assert.deepEqual([await player.moves(), (await player.stats("Easy"))[1]], [moves, won]);
      assert.equal((await stored(page))[`${KEY} damaged 1`], text);
      await player.rush(["draw"]);
      await player.open();
      assert.deepEqual([await player.text("warnings"), await player.moves()], ["", moves + 1]);
    });
  }
});

test("a save from a newer version is left alone", async (t) => {
  const newer = '{"version":999}';
  const { player, page } = await visitWith(t, newer);
  assert.match(await player.text("warnings"), /newer version/);
  await player.win();
  assert.deepEqual(await stored(page), { [KEY]: newer });
  await page.evaluate((key) => {
    localStorage.setItem(key, '{"version":998}');
    dispatchEvent(new StorageEvent("storage"));
  }, KEY);
  assert.equal((await player.text("warnings")).match(/newer version/g).length, 1);
});

for (const [state, refuse] of Object.entries({
  blocked: () => {
    for (const name of ["localStorage", "caches"]) {
      Object.defineProperty(window, name, { get: () => { throw new DOMException("denied", "SecurityError"); } });
    }
  },
  full: () => {
    Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); };
  },
})) {
  test(`with storage ${state} the game plays, and says once that nothing is saved`, async (t) => {
    const { player, page } = await visit(t, { prepare: ({ context }) => context.addInitScript(refuse) });
    assert.ok(await player.hint());
    await player.win();
    assert.equal(await page.locator(".warning", { hasText: "will not be saved" }).count(), 1);
  });
}

test("two tabs keep each other's wins", async (t) => {
  const { player, page } = await visit(t);
  const other = await player.secondTab();
  await other.win();
  await page.locator("#next").click();
  await player.win();
  await other.waitFor("next", "medium");
  assert.deepEqual((await other.stats("Easy")).slice(0, 2), ["2", "2"]);
});

test("a question left open in one tab does not discard the game begun in another", async (t) => {
  const { player, page } = await visit(t);
  await player.rush(["draw"]);
  await player.press("New deal");
  const other = await player.secondTab();
  await other.press("New deal");
  await other.confirmLeaving();
  await other.rush(["draw", "draw"]);
  await player.waitFor("moves", /^2$/);
  assert.equal(await page.locator("dialog[open]").count(), 0);
  assert.deepEqual([await player.deal(), await other.moves()], [await other.deal(), 2]);
});

test("a second window does not set the clock back, but starting again in it does", async (t) => {
  const { player, page } = await visit(t, { prepare: stopClock });
  await player.rush(["draw"]);
  await page.clock.runFor(10_500);
  const other = await player.secondTab();
  await other.rush(["draw"]);
  await player.waitFor("moves", /^2$/);
  assert.equal(await player.text("time"), "0:10");
  await other.press("New deal");
  await other.press("Start it again");
  await player.waitFor("moves", /^0$/);
  assert.equal(await player.text("time"), "0:00");
});

test("the page asks for persistent storage once there is a game to lose", async (t) => {
  const count = () => Object.assign(navigator.storage ?? {}, { persist: async () => (window.asked = (window.asked ?? 0) + 1) });
  const { player, page } = await visit(t, { prepare: ({ context }) => context.addInitScript(count) });
  assert.equal(await page.evaluate(() => window.asked), undefined);
  await player.rush(["draw", "draw"]);
  assert.equal(await page.evaluate(() => window.asked), 1);
});

async function pick(player, text) {
  const [chooser] = await Promise.all([player.page.waitForEvent("filechooser"), player.press("Import save")]);
  await chooser.setFiles({ name: "mine.json", mimeType: "application/json", buffer: Buffer.from(text) });
}

test("a save is exported from one browser and imported in another, which asks first", async (t) => {
  const from = await visitWith(t, VERSION_1);
  await from.player.press("Settings");
  const [download] = await Promise.all([from.page.waitForEvent("download"), from.player.press("Export save")]);
  const saved = readFileSync(await download.path(), "utf8");
  assert.deepEqual(JSON.parse(saved).progress, { ...JSON.parse(VERSION_1).progress, stepsWon: [] });

  const { player, page } = await visit(t, { ...PHONE, viewport: { width: 390, height: 664 } });
  const before = await stored(page);
  await player.press("Settings");
  for (const [text, refusal] of [[saved.slice(0, -9), "mine.json is not a whole save"], ['{"version":999}', "newer version"], ["", "not a whole save"]]) {
    await pick(player, text);
    await player.waitFor("import-fault", refusal);
    const [fault, frame] = [await page.locator("#import-fault").boundingBox(), await page.getByRole("dialog").boundingBox()];
    assert.ok(fault.y + fault.height <= frame.y + frame.height, "the refusal is out of view");
  }
  await pick(player, saved);
  await player.press("Keep mine");
  assert.equal(await player.text("import-theirs"), "The file has 3 wins in 5 deals, at the medium level, and 4 moves on deal 1.");
  assert.deepEqual(await stored(page), before);

  await player.press("Settings");
  await pick(player, saved);
  await player.press("Replace them");
  await player.waitFor("moves", /^4$/);
  await player.open();
  assert.deepEqual([await player.table(), await player.stats("Easy")], [await from.player.table(), ["3", "2", "2:05", "48"]]);
});

test("an import keeps the dailies won since, and names what it replaces as that now stands", async (t) => {
  const { player, page } = await visit(t, SCHEDULED);
  await player.press("Settings");
  await pick(player, VERSION_1);
  await player.waitFor("import-ours", "0 wins in 0 deals");
  const other = await player.secondTab();
  await other.press("Daily");
  await other.win();
  await player.waitFor("import-ours", "It replaces this browser’s 1 win in 1 deal, at the easy level.");
  await player.press("Replace them");
  await player.waitFor("moves", /^4$/);
  await player.press("Stats");
  assert.deepEqual(await page.locator("#days .won .spoken").allTextContents(), ["10 January 2026: won", "19 January 2026: won"]);
});

test("with storage full, an import does not claim success", async (t) => {
  const { player, page } = await visit(t);
  await page.evaluate(() => {
    Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); };
  });
  await player.press("Settings");
  await pick(player, VERSION_1);
  await player.press("Replace them");
  await player.waitFor("warnings", "could not store the file’s game and stats");
  assert.equal(await player.text("message"), "");
});
