// The game plays only the move that the player meant. The page's clock is stopped in these tests,
// so two taps are as close together as the test says, however slow the machine.
import assert from "node:assert/strict";
import { test } from "node:test";
import { centre, isTurn, PHONE, stopClock, visit, WITH_MOTION } from "./support/player.js";

/** On deal 13 this leaves the 3 of clubs on the waste, over a card that has a partner too. */
const BEFORE_THE_PAIR = "4s+9c draw draw 6h+7s draw draw".split(" ");
const open = (t, deal, profile) => visit(t, { flags: "--count 50", link: `?deal=${deal}`, prepare: stopClock, ...profile });

async function doubleTap(player, target) {
  const point = await centre(target);
  await player.pause();
  await player.tapAt(point);
  await player.page.clock.runFor(150);
  await player.tapAt(point);
}

for (const [device, profile] of [["a mouse", {}], ["a finger", PHONE]]) {
  test(`tapping both cards of a pair removes that pair alone, with ${device}`, async (t) => {
    const { player, page } = await open(t, 13, profile);
    await player.rush(BEFORE_THE_PAIR);
    const [ten, waste] = [await centre(player.card("Td")), await centre(player.card("3c"))];
    await player.tapAt(ten);
    await page.clock.runFor(1500);
    await player.tapAt(waste);
    await player.tapAt(waste);
    await player.waitFor("message", "One tap was enough: the 3 of clubs left too.");
    assert.equal(await player.moves(), 7);

    await page.clock.runFor(600);
    await player.move(() => player.tapAt(waste));
    await player.press("Undo");
    await player.press("Undo");
    await player.move(() => player.tapAt(ten));
    await page.clock.runFor(2000);
    await player.move(() => player.tapAt(waste));
  });

  test(`a deal is won by tapping both cards of every pair, with no refusal, with ${device}`, async (t) => {
    const { site, player, page } = await open(t, 1, profile);
    for (const move of site.lineOf(1)) {
      const points = await Promise.all((isTurn(move) ? [page.locator("#stock")] : move.split("+").map(player.card)).map(centre));
      await player.move(async () => {
        for (const point of points) {
          await page.clock.fastForward(700);
          await player.tapAt(point);
        }
      });
      assert.doesNotMatch(await player.text("message"), /covered|no free partner|Which one/);
    }
    assert.ok(await player.hasWon());
  });

  test(`a brisk player who taps one card of each pair loses no tap, with ${device}`, async (t) => {
    const { player, page } = await open(t, 6, profile);
    // The last card is the one that comes up in the waste when the 2 of spades takes its partner from there.
    for (const card of "4c 3s stock stock stock 3c stock 2s 3d".split(" ")) {
      await page.clock.runFor(600);
      await player.move(async () => player.tapAt(await centre(card === "stock" ? page.locator("#stock") : player.card(card))));
    }
  });

  test(`a double tap on a card, Leave it or Next deal acts once, with ${device}`, async (t) => {
    const { player, page } = await open(t, 13, profile);
    await player.rush(BEFORE_THE_PAIR);
    await doubleTap(player, player.card("3c"));
    assert.equal(await player.moves(), 7);

    await page.evaluate(() => document.querySelector("#table").addEventListener("click", () => (window.tapped = true), true));
    await player.press("New deal");
    await doubleTap(player, player.button("Leave it"));
    await player.waitFor("moves", /^0$/);
    assert.deepEqual([await page.evaluate(() => window.tapped), await player.cards(".chosen")], [undefined, []]);
    await player.win();
    await page.evaluate(() => (window.tapped = false));
    await doubleTap(player, page.locator("#next"));
    assert.deepEqual([await page.evaluate(() => window.tapped), await player.moves(), await player.hasWon()], [false, 0, false]);

    await doubleTap(player, page.locator("#stock"));
    await player.waitFor("moves", /^2$/);
  });

  test(`a double tap on the stock's last card spends no pass, with ${device}`, async (t) => {
    const { player, page } = await open(t, 1, profile);
    await player.rush(Array(23).fill("draw"));
    await doubleTap(player, page.locator("#stock"));
    assert.deepEqual([await player.moves(), await player.text("passes")], [24, "1 of 3"]);
    await page.clock.runFor(500);
    await player.move(async () => player.tapAt(await centre(page.locator("#stock"))));
    assert.equal(await player.text("passes"), "2 of 3");
  });

  test(`a drop squarely on a covered card pairs with nothing, with ${device}`, async (t) => {
    const { player } = await open(t, 1, profile);
    // The 2 of clubs, the Jack's partner, lies on the King of spades.
    await player.drag(await centre(player.card("Js")), await centre(player.card("Ks")));
    await player.waitFor("message", /^Drop the Jack of spades on/);
    assert.equal(await player.moves(), 0);
  });

  test(`a tap that slips is still a tap, with ${device}`, async (t) => {
    const { player } = await open(t, 1, profile);
    const [x, y] = await centre(player.card("Js"));
    await player.move(() => player.drag([x, y], [x + 13, y + 9]));
    assert.deepEqual(await player.cards(".gone"), ["Js", "2c"]);
  });
}

test("a King that is dragged and put back stays, and so does one whose drag Esc ends", async (t) => {
  const { player, page } = await open(t, 1);
  await player.rush("2c+Js draw draw draw 3h+Ts".split(" "));
  const [x, y] = await centre(player.card("Ks"));
  for (const putBack of [() => page.mouse.move(x + 5, y), () => page.keyboard.press("Escape")]) {
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 300, y);
    await putBack();
    await page.mouse.up();
    assert.deepEqual([await player.moves(), await centre(player.card("Ks"))], [5, [x, y]]);
  }
});

for (const key of ["Enter", "Space"]) {
  test(`a double ${key} plays one move, asks which one, and leaves the win in view`, async (t) => {
    const { site, player, page } = await open(t, 102, { flags: "--first 100 --count 10", ...WITH_MOTION });
    async function twice(target) {
      await page.clock.runFor(600);
      await target.focus();
      await page.keyboard.press(key);
      await page.clock.runFor(120);
      await page.keyboard.press(key);
    }
    await twice(player.card("8h"));
    assert.deepEqual(await player.cards(".gone"), ["8h", "5s"]);
    await twice(page.locator("#stock"));
    assert.equal(await player.moves(), 3);
    await twice(page.locator("#undo"));
    await page.keyboard.press("u");

    await twice(player.card("5s"));
    assert.deepEqual([await player.moves(), await player.cards(".partner")], [0, ["8h", "8c"]]);
    await page.keyboard.press("Escape");

    const line = site.lineOf(102);
    await player.rush(line.slice(0, -1));
    await twice(player.card("3d"));
    assert.deepEqual([await player.hasWon(), await player.deal()], [true, 102]);
    await twice(page.locator("#next"));
    assert.deepEqual([await player.hasWon(), await player.moves(), await player.cards(".chosen")], [false, 0, []]);
  });
}

test("Esc takes away a hint's light and its words", async (t) => {
  const { player, page } = await open(t, 13);
  for (const moves of [[], [...BEFORE_THE_PAIR, "3c+Td", "2c+Jc"]]) {
    await player.rush(moves);
    await player.hint();
    await page.keyboard.press("Escape");
    assert.deepEqual([await page.locator(".hinted, .messages button:visible").count(), await player.text("message")], [0, ""]);
  }
});

test("a held key acts once", async (t) => {
  const { site, player, page } = await open(t, 1);
  async function hold(key) {
    for (let i = 0; i < 5; i++) await page.keyboard.down(key);
    await page.keyboard.up(key);
  }
  await hold("d");
  assert.equal(await player.moves(), 1);
  await player.press("Undo");

  const line = site.lineOf(1);
  await player.rush(line.slice(0, -1));
  await player.card("5c").focus();
  await hold("Enter");
  assert.deepEqual([await player.hasWon(), await player.moves()], [true, line.length]);
});

test("a tap on a lit card plays the hint, whatever choice was left open", async (t) => {
  const { player } = await open(t, 49);
  await player.tap(player.card("Td"));
  assert.deepEqual(await player.cards(".chosen"), ["Td"]);
  // The solver's line decides which pair is lit, so each of its cards is tried.
  const lit = (await player.hint()).split("+");
  assert.deepEqual(await player.cards(":is(.chosen, .partner)"), []);
  assert.equal(lit.length, 2);
  for (const card of lit) {
    await player.tap(player.card(card));
    assert.deepEqual(await player.cards(".gone"), lit);
    await player.press("Undo");
    await player.hint();
  }
});

test("the keys work on a Cyrillic layout", async (t) => {
  const { player, page } = await open(t, 1);
  const device = await page.context().newCDPSession(page);
  const press = (key, code, modifiers) => device.send("Input.dispatchKeyEvent", { type: "keyDown", key, code, modifiers });
  await player.move(() => press("в", "KeyD"));
  const CTRL = 2;
  await press("я", "KeyZ", CTRL);
  await player.waitFor("moves", /^0$/);
});

test("a maintainer's field takes what is typed, and an open notice stops neither keys nor clock", async (t) => {
  const added = '<input id="mail"><dialog open>No cookies here</dialog>';
  const prepare = ({ site }) => site.write("index.html", site.read("index.html").replace("<!-- Add your own footer here. -->", added));
  const { player, page } = await visit(t, { prepare });
  const deal = await player.deal();
  await page.locator("#mail").pressSequentially("ann.dodd");
  assert.deepEqual([await page.locator("#mail").inputValue(), await player.deal(), await player.moves()], ["ann.dodd", deal, 0]);
  await page.locator("#mail").blur();
  await player.move(() => page.keyboard.press("d"));
  await player.waitFor("time", /^(?!0:00)/);
});
