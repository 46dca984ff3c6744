// The cell, Giza, more passes and drawing two.
import assert from "node:assert/strict";
import { test } from "node:test";
import { centre, heldBy, PHONE, stopClock, visit, WITH_MOTION } from "./support/player.js";
import { command } from "./support/site.js";

/** Its bottom row is Js 9s 9d 2c Ts 7c Ad, and its stock begins 5s 7d 3h. */
const CELL = { flags: "--cell --count 3", link: "?deal=1" };
/** Its bottom row is 2h Ts 3s 4c 9c 2s Qc, and its columns end in 2c Jh Qh Th Qd 6c 5d As. */
const GIZA = { flags: "--rules giza --count 7", link: "?deal=6" };
const BOTH = { flags: "--rules giza --cell --overlap --count 3", link: "?deal=1" };
const SIDEWAYS = { ...PHONE, viewport: { width: 640, height: 360 } };

const inCell = (player) => player.cards("[data-pile=cell]:not(.gone)");

for (const [name, game] of [["with the cell", CELL], ["of Giza", GIZA], ["of Giza with the cell and the overlap", BOTH]]) {
  for (const [how, play, profile] of [["taps at 360 px", "playByTaps", PHONE], ["drags at 360 px", "playByDrags", PHONE], ["keys", "playByKeys", {}]]) {
    test(`a deal ${name} is won by ${how}`, async (t) => {
      const { site, player } = await visit(t, { ...game, ...profile });
      const line = site.lineOf(await player.deal());
      assert.equal(line.some(heldBy), game !== GIZA);
      await player[play](line);
      assert.ok(await player.hasWon());
    });
  }

  test(`a deal ${name} is kept by a reload, undone to its start, and won by hints`, async (t) => {
    const { site, player, page } = await visit(t, { ...game, ...SIDEWAYS });
    const [dealt, line] = [await player.table(), site.lineOf(await player.deal())];
    const begun = line.slice(0, Math.max(3, line.findIndex(heldBy) + 1));
    await player.playByTaps(begun);
    const table = await player.table();
    await player.open();
    assert.deepEqual([await player.table(), await player.text("warnings")], [table, ""]);
    for (let i = 0; i < begun.length; i++) await page.keyboard.press("u");
    assert.deepEqual(await player.table(), dealt);
    await player.winByHints();
  });
}

test("a card goes to the cell by two taps in either order, and never by one", async (t) => {
  const { player, page } = await visit(t, { ...CELL, ...PHONE });
  const cell = page.locator("#cell");
  await player.tap(player.card("9s"));
  assert.deepEqual([await player.text("message"), await player.moves()], ["The 9 of spades has no free partner. Tap the cell to put it there.", 0]);
  await player.tap(cell);
  assert.deepEqual([await inCell(player), await player.text("message")], [["9s"], "9 of spades in the cell."]);
  await player.tap(player.card("9d"));
  assert.equal(await player.text("message"), "The 9 of diamonds has no free partner.");
  await player.drag(await centre(player.card("9d")), await centre(cell));
  await page.keyboard.press("c");
  assert.deepEqual([await player.text("message"), await player.moves()], ["The cell is full.", 1]);

  await player.press("Undo");
  for (const callOff of [() => player.tap(cell), () => page.keyboard.press("Escape"), () => player.tap(player.card("Kh"))]) {
    await player.tap(cell);
    assert.equal((await player.cards(".partner")).length, 7);
    await callOff();
    assert.deepEqual([await player.cards(".partner"), await player.moves()], [[], 0]);
  }
  await player.tap(cell);
  await player.tap(player.card("Js"));
  assert.deepEqual([await inCell(player), await player.cards(".gone")], [["Js"], []], "a card that has a partner is held too");
  await player.tap(player.card("Js"));
  assert.deepEqual(await player.cards(".gone"), ["Js", "2c"]);
});

test("no second tap or key at the cell plays a move that nobody meant", async (t) => {
  const { player, page } = await visit(t, { ...CELL, ...PHONE, prepare: stopClock });
  const cell = await centre(page.locator("#cell"));
  async function tapsAt(...points) {
    await player.pause();
    for (const [point, ms] of points) {
      await player.tapAt(point);
      await page.clock.runFor(ms);
    }
  }
  const [jack, two] = [await centre(player.card("Js")), await centre(player.card("2c"))];
  await tapsAt([cell, 150], [cell, 600], [jack, 150], [jack, 600]);
  assert.deepEqual([await inCell(player), await player.moves()], [["Js"], 1]);
  await tapsAt([two, 1000], [cell, 0]);
  assert.deepEqual([await player.text("message"), await player.cards(".partner")], ["One tap was enough: the Jack of spades left too.", []]);

  await page.keyboard.press("u");
  await page.keyboard.press("u");
  await page.locator("#cell").focus();
  for (const ms of [120, 600, 120, 0]) {
    await page.keyboard.press("Enter");
    await page.clock.runFor(ms);
  }
  assert.deepEqual([await inCell(player), await player.moves()], [["Js"], 1]);
});

test("a hint lights a card and the cell, and tapping both plays that move alone", async (t) => {
  const { player, page } = await visit(t, { ...CELL, prepare: stopClock });
  let move;
  while (!heldBy((move = await player.hint()))) await player.rush([move]);
  assert.match(await player.text("message"), /^Put the .* in the cell\.$/);
  const [made, ends] = [await player.moves(), [await centre(player.card(heldBy(move))), await centre(page.locator("#cell"))]];
  for (const order of [ends, ends.toReversed()]) {
    for (const point of order) {
      await player.tapAt(point);
      await page.clock.runFor(900);
    }
    assert.deepEqual([await inCell(player), await player.moves()], [[heldBy(move)], made + 1]);
    assert.match(await player.text("message"), /^One tap was enough: the .* is in the cell\.$/);
    await page.keyboard.press("u");
    assert.equal(await player.hint(), move);
  }
});

test("a full cell holds back the win, and a review names the move that lost", async (t) => {
  const { site, player } = await visit(t, CELL);
  const line = site.lineOf(1);
  await player.rush([...line.slice(0, -1), "hold:5c"]);
  assert.deepEqual([await player.hasWon(), await player.text("message")], [false, "The pyramid is clear. The card in the cell must go too."]);
  await player.rush(line.slice(-1));
  assert.ok(await player.hasWon());

  site.upload("--cell --passes 1 --count 3");
  await player.open(`?deal=${site.catalogue.deals[0].deal}`);
  await player.rush([...Array(24).fill("draw"), `hold:${site.catalogue.deals[0].cards.split(" ")[51]}`]);
  assert.equal(await player.hint(), null);
  await player.press("Review");
  await player.waitFor("review-verdict", "Until then, it could still be won.");
  const lost = Number((await player.text("review-finding")).match(/^Move (\d+) lost the game/)[1]);
  await player.press("Go back to that move");
  await player.waitFor("message", /^You can still win from here/);
  assert.equal(await player.moves(), lost - 1);
  await player.winByHints();
});

test("a lost game of Giza says so, and its review calls the slip a mistake", async (t) => {
  const { player, page } = await visit(t, GIZA);
  await page.evaluate(() => {
    const find = (selector) => document.querySelector(selector);
    for (let taps = 0; taps < 2000 && find("#review").hidden; taps++) {
      const free = document.querySelectorAll(".playable");
      (find(".partner") ?? free[taps % free.length]).click();
    }
  });
  assert.match(await player.text("message"), /^No move is left/);
  await player.press("Review");
  await player.waitFor("review-verdict", /^That was a mistake/);
  await player.press("Go back to that move");
  await player.waitFor("message", /^You can still win from here/);
  await player.winByHints();
});

test("Giza has no stock to see, hear or turn, and the arrows keep to its cards", async (t) => {
  const { player, page } = await visit(t, { ...GIZA, ...WITH_MOTION });
  assert.doesNotMatch(await page.locator("body").innerText(), /stock|waste|pass|cell/i);
  assert.equal(await page.getByRole("button", { name: /stock|waste|cell/i }).count(), 0);
  assert.equal(await player.card("4s").getAttribute("aria-label"), "4 of spades, column 1, card 2, covered");
  for (const key of ["d", "c", "ArrowDown"]) await page.keyboard.press(key);
  assert.deepEqual([await player.cards(":focus"), await player.moves()], [["2c"], 0]);
  await page.keyboard.press("Enter");
  assert.deepEqual(await player.cards(".gone"), ["2c", "Jh"]);
  assert.equal(await player.text("message"), "Removed the 2 of clubs and the Jack of hearts. 4 of spades is free. King of diamonds is free.");
  assert.deepEqual(await player.cards(":focus"), ["4s"]);
});

test("as levels of one site, each has its own table, help and hints", async (t) => {
  const flags = [
    ["run", "--count", "9"],
    command("run", "giza", "--rules giza --winners 2 --fair"),
    command("run", "cell", "--cell --winners 2"),
    command("run", "twos", "--draw 2 --passes 9 --winners 2"),
  ];
  const { player, page } = await visit(t, { flags, ...PHONE });
  await player.press("Settings");
  await page.getByLabel("Hints do not peek").check();
  await player.press("Close");
  for (const [level, slots, told, untrue, hint] of [
    ["Giza", [], /Clear all 52 cards, the columns too.*eight columns/s, /waste|\bpass|cell|(the|at the) stock/i, /^(Pair|Remove) [^.]*\.$/],
    ["Cell", ["stock", "waste", "cell"], /cell holds any one free card.*three passes/s, /column/, /^In this game a hint has to peek/],
    ["Twos", ["stock", "waste"], /turn two cards.*nine passes/s, /column|cell/, /By the cards seen/],
  ]) {
    await player.pickLevel(level);
    assert.deepEqual(await page.locator(".slot:visible").evaluateAll((all) => all.map(({ id }) => id)), slots);
    const help = await player.help();
    assert.match(help, told);
    assert.doesNotMatch(help, untrue);
    await player.press("Hint");
    await player.waitFor("message", hint);
    await player.win();
  }
  await page.locator("#next").click();
  await player.rush(["draw", "draw"]);
  assert.deepEqual([await player.text("passes"), await player.text("waste-count")], ["1 of 9", "4"]);
  assert.equal((await player.cards("[data-pile=waste]:not([inert])")).length, 2);
});

test("a site with no game for the expert does not offer hints that do not peek", async (t) => {
  const { player, page } = await visit(t, { flags: [command("run", "cell", "--cell --winners 1"), command("run", "giza", "--rules giza --winners 1")] });
  await player.press("Settings");
  assert.doesNotMatch(await page.getByRole("dialog").innerText(), /peek/);
});
