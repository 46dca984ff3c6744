import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, stopClock, visit, WITH_MOTION } from "./support/player.js";

// Deal 1 has Js 9s 9d 2c Ts 7c Ad in its bottom row, and its stock begins 5s 7d 3h Jh 4s.
const FIRST = { link: "?deal=1" };
const draws = (count) => Array(count).fill("draw");

for (const [device, profile] of [["a mouse", {}], ["a finger at 360 px", PHONE]]) {
  test(`a deal is won by taps, with ${device}`, async (t) => {
    const { site, player } = await visit(t, profile);
    const line = site.lineOf(await player.deal());
    await player.playByTaps(line.slice(0, -1));
    assert.equal(await player.hasWon(), false);
    await player.playByTaps(line.slice(-1));
    assert.ok(await player.hasWon());
    assert.match(await player.text("won-figures"), new RegExp(`^${line.length} moves in `));
  });

  test(`a deal is won by drags, with ${device}`, async (t) => {
    const { site, player } = await visit(t, profile);
    await player.playByDrags(site.lineOf(await player.deal()));
    assert.ok(await player.hasWon());
  });
}

for (const [motion, profile] of [["with reduced motion", {}], ["with motion", WITH_MOTION]]) {
  test(`a deal is won by keyboard, and Enter brings the next, ${motion}`, async (t) => {
    const { site, player, page } = await visit(t, profile);
    await player.playByKeys(site.lineOf(await player.deal()));
    assert.ok(await player.hasWon());
    await player.pause();
    await page.keyboard.press("Enter");
    await player.waitFor("moves", /^0$/);
    assert.equal(await player.deal(), site.level("easy")[1]);
  });

  test(`the focus stays on the waste through draws, a redeal and Undo, ${motion}`, async (t) => {
    const { player, page } = await visit(t, { ...FIRST, ...profile });
    const focusedPile = () => page.evaluate(() => document.activeElement.dataset.pile);
    await page.keyboard.press("d");
    await page.keyboard.press("ArrowDown");
    for (const key of `${"d".repeat(25)}uuu${"d".repeat(5)}`) {
      await page.keyboard.press(key);
      assert.equal(await focusedPile(), "waste", `after ${await player.moves()} moves`);
    }
    await page.keyboard.press("Enter");
    assert.deepEqual(await player.cards(".gone"), ["Ts", "3h"]);
  });
}

test("a tap asks which partner only when there are several", async (t) => {
  const { player, page } = await visit(t, FIRST);
  await player.tap(player.card("Js"));
  assert.deepEqual(await player.cards(".gone"), ["Js", "2c"]);

  await player.rush(draws(5));
  await player.tap(player.card("4s"));
  assert.equal(await player.text("message"), "Which one? The 9 of spades or the 9 of diamonds.");
  assert.deepEqual(await player.cards(".partner"), ["9s", "9d"]);
  await page.keyboard.press("Escape");
  assert.deepEqual(await player.cards(".partner"), []);

  await player.tap(player.card("4s"));
  await player.tap(player.card("9d"));
  assert.deepEqual(await player.cards(".gone"), ["Js", "9d", "2c", "4s"]);
});

test("a tap or a drop that is no move says why, and changes nothing", async (t) => {
  const { player } = await visit(t, FIRST);
  await player.tap(player.card("Kh"));
  assert.equal(await player.text("message"), "The King of hearts is still covered.");
  await player.tap(player.card("9s"));
  assert.equal(await player.text("message"), "The 9 of spades has no free partner.");

  const home = await player.grip(player.card("Js"));
  await player.drag(home, await player.grip(player.card("Ad")));
  assert.match(await player.text("message"), /^Drop the Jack of spades on/);
  assert.deepEqual(await player.grip(player.card("Js")), home);
  await player.drag(await player.grip(player.page.locator("#stock")), home);
  assert.equal(await player.moves(), 0);
});

test("passes run out, the page says that no move is left, and Undo goes all the way back", async (t) => {
  const { player, page } = await visit(t, FIRST);
  const dealt = await player.table();
  const line = ["2c+Js", ...draws(24), "redeal", ...draws(24), "redeal", ...draws(24)];
  assert.equal(await player.text("passes"), "1 of 3");
  await player.rush(line.slice(0, 26));
  assert.equal(await player.text("passes"), "2 of 3");
  await player.rush(line.slice(26, -1));
  assert.doesNotMatch(await player.text("message"), /No move is left/);
  await player.rush(["draw", "draw"]);
  assert.match(await player.text("message"), /^No move is left/);
  assert.deepEqual([await player.text("passes"), await player.moves()], ["3 of 3", line.length]);
  assert.deepEqual(await page.locator(".messages button:visible").allTextContents(), ["Review"], "no button wipes the game");

  for (let i = 0; i <= line.length; i++) await page.keyboard.press("u");
  assert.deepEqual([await player.table(), await player.moves()], [dealt, 0]);
});

test("New deal asks first, and can keep the game or start it again", async (t) => {
  const { player } = await visit(t, FIRST);
  await player.rush(draws(3));
  await player.press("New deal");
  await player.press("Keep playing");
  assert.deepEqual([await player.deal(), await player.moves()], [1, 3]);
  await player.press("New deal");
  await player.press("Start it again");
  await player.waitFor("moves", /^0$/);
  assert.equal(await player.deal(), 1);
});

test("the clock runs from the first move, and stops for a dialog", async (t) => {
  const { player, page } = await visit(t, { prepare: stopClock });
  await page.clock.runFor(2000);
  assert.equal(await player.text("time"), "0:00");
  await player.rush(["draw"]);
  await page.clock.runFor(3500);
  assert.equal(await player.text("time"), "0:03");
  await page.keyboard.press("?");
  await page.clock.runFor(2000);
  assert.equal(await player.text("time"), "0:03");
  await player.open();
  assert.equal(await player.text("time"), "0:03");
});

test("drawing three, the waste fans out its top three, and only the top one plays", async (t) => {
  const { site, player } = await visit(t, { flags: "--rules tut --count 10" });
  const stock = site.catalogue.deals[0].cards.split(" ").slice(28);
  await player.open(`?deal=${site.catalogue.deals[0].deal}`);
  await player.rush(draws(2));
  const fan = await player.cards("[data-pile=waste]:not([inert])");
  assert.deepEqual([fan, await player.cards("[data-pile=waste].playable")], [stock.slice(3, 6), [stock[5]]]);
  const [first, second, third] = await Promise.all(fan.map((card) => player.card(card).boundingBox()));
  assert.ok(first.x + first.width / 2 < second.x && second.x + second.width / 2 < third.x);
  await player.tap(player.card(fan[1]));
  assert.match(await player.text("message"), /is still covered/);
});
