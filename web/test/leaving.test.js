// No game, level or record is lost or gained unawares.
import assert from "node:assert/strict";
import { test } from "node:test";
import { SCHEDULED, stopClock, visit } from "./support/player.js";

const PASS = Array(24).fill("draw");

test("with no move left, a link or Daily still asks, and names the deal that waits", async (t) => {
  const { site, player } = await visit(t, { link: "?deal=1", ...SCHEDULED });
  await player.rush(["2c+Js", ...PASS, "redeal", ...PASS, "redeal", ...PASS]);
  assert.match(await player.text("message"), /^No move is left/);
  const [hard] = site.level("hard");
  await player.open(`?deal=${hard}`);
  await player.press("Keep playing");
  assert.equal(await player.text("leave-waiting"), `The link’s deal ${hard} (hard) is waiting.`);
  await player.press("Daily");
  await player.press("Keep playing");
  assert.match(await player.text("leave-waiting"), new RegExp(`^The daily for 10 January 2026, deal ${site.catalogue.daily["2026-01-10"]} `));
  assert.deepEqual([await player.deal(), await player.moves()], [1, 75]);
});

test("the question says when leaving drops the level, and a link costs none", async (t) => {
  const { site, player } = await visit(t);
  await player.pickLevel("Medium");
  await player.giveUp();
  assert.match(await player.text("leave-cost"), /Your level stays medium/);
  await player.rush(["draw"]);
  await player.open(`?deal=${site.level("easy").at(-1)}`);
  await player.confirmLeaving();
  assert.match(await player.text("leave-cost"), /Your level stays medium/);
  await player.giveUp();
  assert.equal(await player.text("level"), "Medium");

  await player.giveUp();
  assert.match(await player.text("leave-cost"), /takes your level down to easy/);
  assert.equal(await player.text("level"), "Easy");
});

test("a level picked in mid-game holds for a player who keeps playing", async (t) => {
  const { player } = await visit(t);
  await player.rush(["draw"]);
  await player.pickLevel("Hard");
  await player.press("Keep playing");
  await player.waitFor("message", "Your next deal will be hard.");
  await player.press("Undo");
  await player.win();
  assert.equal(await player.text("next"), "Next deal: hard");
});

test("starting again sets the clock to zero until the next move", async (t) => {
  const { player, page } = await visit(t, { prepare: stopClock });
  await player.rush(["draw"]);
  await page.clock.runFor(3500);
  await player.press("New deal");
  await player.press("Start it again");
  await player.waitFor("moves", /^0$/);
  await page.clock.runFor(2000);
  assert.equal(await player.text("time"), "0:00");
});

test("winning one daily again and again does not raise the level", async (t) => {
  const { player } = await visit(t, SCHEDULED);
  for (let wins = 0; wins < 3; wins++) {
    await player.press("Daily");
    await player.waitFor("moves", /^0$/);
    await player.win();
  }
  assert.equal(await player.text("next"), "Next deal: easy");
});

test("a better win after Undo is recorded", async (t) => {
  const { site, player, page } = await visit(t, { flags: "--passes unlimited --count 10" });
  const line = site.lineOf(await player.deal());
  await player.rush([...PASS, "redeal", ...line]);
  assert.equal((await player.stats("Easy"))[3], String(line.length + 25));
  await page.evaluate((count) => Array.from({ length: count }, () => document.querySelector("#undo").click()), line.length + 25);
  await player.win();
  const [played, won, , fewest] = await player.stats("Easy");
  assert.deepEqual([played, won, fewest], ["1", "1", String(line.length)]);
});

test("yesterday's daily shows its date, and does not pass for today's", async (t) => {
  const { site, player, page } = await visit(t, SCHEDULED);
  await player.press("Daily");
  await player.waitFor("name", "Today’s daily, 10 January 2026");
  await player.rush(site.lineOf(await player.deal()).slice(0, 1));
  await page.clock.setFixedTime("2026-01-11T12:00:00Z");
  await player.open();
  assert.equal(await player.text("name"), "The daily for 10 January 2026");
  await player.win();
  assert.equal(await player.text("won-title"), "You won the daily for 10 January 2026!");
  assert.equal(await page.locator("#daily.done").count(), 0);
});

test("an untouched deal follows a catalogue that is published anew", async (t) => {
  const { site, player } = await visit(t);
  for (const [flags, pass] of [["--passes 2 --count 30", "1 of 2"], ["--seed 7 --passes unlimited --count 10", "1 of ∞"]]) {
    site.upload(flags);
    await player.open();
    await player.waitFor("passes", pass);
    const deal = await player.deal();
    assert.equal((await player.cards("")).join(" "), site.catalogue.deals.find((each) => each.deal === deal).cards);
  }
});

test("a link stays on offer through Keep playing, a reload and a win, until it is taken or declined", async (t) => {
  const { site, player, page } = await visit(t);
  const [taken, declined] = site.level("hard");
  const offer = page.locator("#link-offer");
  await player.rush(site.lineOf(await player.deal()).slice(0, 2));
  await player.open(`?deal=${taken}`);
  await player.press("Keep playing");
  await offer.waitFor();
  await player.open();
  await player.win();
  assert.equal(await player.text("link-waiting"), `Deal ${taken}, from a link, is waiting.`);
  await player.press("Play it");
  await offer.waitFor({ state: "hidden" });
  assert.equal(await player.deal(), taken);

  await player.rush(["draw"]);
  await player.open(`?deal=${declined}`);
  await player.open();
  await player.press("No thanks");
  await player.open();
  assert.deepEqual([await offer.isVisible(), await player.deal(), await player.moves()], [false, taken, 1]);
});

test("the question says that the game is the daily, and what starting again wipes", async (t) => {
  const { player } = await visit(t, SCHEDULED);
  await player.press("Daily");
  await player.rush(["draw", "draw"]);
  await player.press("New deal");
  assert.equal(await player.text("leave-title"), "Leave the daily for 10 January 2026 unfinished?");
  assert.equal(await player.text("leave-again"), "“Start it again” wipes your 2 moves and your time.");
});

/** Makes the first deal of a level the daily for 10 January. */
const dailyOf = (level) => ({ ...SCHEDULED, prepare: ({ site }) => site.amend({ daily: { "2026-01-10": site.level(level)[0], "2026-01-11": site.level(level)[1] } }) });

test("a level picked by hand holds until a deal of it has been dealt", async (t) => {
  const { player } = await visit(t, dailyOf("medium"));
  await player.rush(["draw"]);
  await player.pickLevel("Hard");
  await player.press("Keep playing");
  await player.press("Daily");
  await player.confirmLeaving();
  await player.giveUp();
  assert.equal(await player.text("level"), "Hard");
  await player.giveUp();
  await player.giveUp();
  assert.equal(await player.text("level"), "Medium");
});

test("a daily that was only looked at earlier counts towards two wins", async (t) => {
  const { player } = await visit(t, dailyOf("medium"));
  await player.press("Daily");
  await player.press("New deal");
  await player.win();
  await player.press("Daily");
  await player.win();
  assert.equal(await player.text("next"), "Next deal: medium");
});

test("a daily offered before midnight and taken after it is marked for its own day", async (t) => {
  const { player, page } = await visit(t, { ...dailyOf("medium"), time: "2026-01-10T23:59:00Z" });
  await player.rush(["draw"]);
  await player.press("Daily");
  await page.clock.setFixedTime("2026-01-11T00:01:00Z");
  await player.confirmLeaving();
  await player.win();
  await player.press("Stats");
  assert.deepEqual(await page.locator("#days .won .spoken").allTextContents(), ["10 January 2026: won"]);
});

test("a tab in view over midnight stops calling yesterday today", async (t) => {
  const { player, page } = await visit(t, SCHEDULED);
  await player.press("Daily");
  await player.win();
  await player.press("Stats");
  await page.clock.setFixedTime("2026-01-11T00:00:01Z");
  await player.waitFor("name", /^The daily for 10 January/);
  assert.doesNotMatch(await page.locator("body").innerText(), /today/i);
  assert.deepEqual([await page.locator("#daily.done").count(), await page.locator("#days .today").textContent()], [0, "11"]);
});

test("going back to the last game puts its link on offer again", async (t) => {
  const { site, player, page } = await visit(t);
  await player.rush(["draw"]);
  await player.open(`?deal=${site.level("hard")[0]}`);
  await player.confirmLeaving();
  await player.press("Review last game");
  await player.pause();
  await page.locator("#review-back:not([hidden])").click();
  await player.waitFor("link-waiting", `Deal ${site.level("hard")[0]}, from a link`);
});
