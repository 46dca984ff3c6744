// Hints that do not peek, and the review of a lost game.
import assert from "node:assert/strict";
import { test } from "node:test";
import { chanceInWords } from "../page/js/words.js";
import { PHONE, visit } from "./support/player.js";
import { pyramidgen } from "./support/site.js";

const PASS = Array(24).fill("draw");
/** On deal 13 the last of these moves loses the game. */
const SLIP = "4s+9c draw draw 6h+7s draw draw 3c+Td 2c+Jc".split(" ");

async function stopPeeking(player) {
  await player.press("Settings");
  await player.page.getByLabel("Hints do not peek").check();
  await player.press("Close");
}

async function review(player) {
  await player.tap(player.page.locator("#review"));
  await player.waitFor("review-finding", /^(?!Looking)/);
  return [await player.text("review-finding"), await player.text("review-verdict")];
}

test("a hint that does not peek is the same whatever order the unseen cards are in", async (t) => {
  const { site, player } = await visit(t, { link: "?deal=1" });
  await stopPeeking(player);
  const cards = site.catalogue.deals[0].cards.split(" ");
  const reversed = [...cards.slice(0, 31), ...cards.slice(31).reverse()].join(" ");
  site.write("catalogue.json", JSON.stringify({ ...site.catalogue, deals: [site.catalogue.deals[0], { deal: 99, cards: reversed, level: "easy" }] }));

  const told = [];
  for (const deal of [1, 99]) {
    await player.open(`?deal=${deal}`);
    if (told.length > 0) await player.confirmLeaving();
    await player.rush(["2c+Js", "draw", "draw", "draw"]);
    told.push([await player.hint(), await player.text("message")]);
  }
  assert.match(told[0][1], /By the cards seen, it is (almost certain|(un)?likely|about as likely as not).* that this can be won\.$/);
  assert.deepEqual(told[1], told[0]);
});

test("hints that do not peek win a deal, and know it once every card is seen", async (t) => {
  const { player } = await visit(t, { flags: "--passes unlimited --count 10", link: "?deal=1" });
  await stopPeeking(player);
  await player.rush(PASS);
  await player.hint();
  assert.match(await player.text("message"), /You have seen every card, and this can be won\.$/);
  await player.winByHints();
});

test("the review of a lost game names a mistake, and goes back to it", async (t) => {
  const { player } = await visit(t, { link: "?deal=1", ...PHONE });
  await player.rush(["2c+Js", ...PASS, "redeal", ...PASS, "redeal", ...PASS]);
  await player.hint();
  const undo = Number((await player.text("offer")).match(/\d+/)[0]);
  const [finding, verdict] = await review(player);
  assert.equal(finding, `Move ${76 - undo} lost the game: turning the stock.`);
  assert.match(verdict, /^That was a mistake\. The better move was (pairing|removing) .* By then you had seen every card\.$/);
  await player.press("Go back to that move");
  await player.waitFor("message", /^You can still win from here, by (pairing|removing) /);
  assert.equal(await player.moves(), 75 - undo);
  await player.move(async () => player.rush([(await player.cards(".hinted")).join("+")]));
  assert.ok(await player.hint());
});

test("a loss by the expert's own moves is bad luck", async (t) => {
  const { site, player, page } = await visit(t, { flags: "--passes 1 --count 200" });
  // With one pass, no player who cannot see the stock wins for long.
  const lost = await page.evaluate(async ([build, { rules, deals }]) => {
    const engine = await (await import(`./${build}/engine/index.js`)).load();
    for (const { deal, cards } of deals) {
      const game = { cards, rules, moves: [] };
      for (let move; (move = engine.advise(game).move); ) game.moves.push(move);
      if (!engine.look(game).won) return { deal, moves: game.moves };
    }
  }, [site.build, site.catalogue]);
  await player.open(`?deal=${lost.deal}`);
  await player.rush(lost.moves);
  assert.match((await review(player))[1], /^That was bad luck\./);
});

test("an abandoned game is reviewed, and going back to it restores the level", async (t) => {
  const { player } = await visit(t, {
    prepare({ site }) {
      const levelled = site.catalogue.deals.map((deal) => ({ ...deal, level: [2, 13].includes(deal.deal) ? "medium" : "easy" }));
      site.write("catalogue.json", JSON.stringify({ ...site.catalogue, deals: levelled }));
    },
  });
  await player.press("Settings");
  await player.press("Medium 2 deals");
  await player.giveUp();
  assert.deepEqual(await review(player), ["This game can still be won.", "None of your moves has spoilt it."]);
  await player.press("Close");

  await player.rush([...SLIP, "draw"]);
  await player.press("New deal");
  await player.confirmLeaving();
  assert.equal(await player.text("level"), "Easy");
  assert.equal((await review(player))[0], "Move 8 lost the game: pairing the 2 of clubs with the Jack of clubs.");
  await player.press("Go back to that move");
  await player.waitFor("moves", /^7$/);
  await player.winByHints();
  assert.deepEqual([await player.deal(), await player.text("next"), (await player.stats("Medium")).slice(0, 2)], [13, "Next deal: medium", ["2", "1"]]);
});

test("under draw three, a move that halves the chance is a mistake, and a winnable game is not called lost", async (t) => {
  const { player } = await visit(t, { flags: "--draw 3 --count 62", link: "?deal=62" });
  await player.rush(["6d+7d"]);
  await player.hint();
  assert.match((await review(player))[1], /^That was a mistake\. The better move was turning the stock\. .* about [45] times in 10, and yours about [23]\.$/);
  await player.press("Close");

  await stopPeeking(player);
  await player.open("?deal=9");
  await player.confirmLeaving();
  await player.rush(PASS.slice(0, 4));
  await player.hint();
  assert.match(await player.text("message"), /it is unlikely \([12] in 10\) that this can be won\.$/);
});

test("a chance gets only words that are true of its whole interval", () => {
  for (const [chance, low, high, words] of [
    [0, 0, 0.28, "unlikely"], [0, 0, 0.04, "very unlikely"], [1, 0.72, 1, "likely"], [1, 0.96, 1, "almost certain"],
    [0.4, 0.17, 0.69, ""], [0.44, 0.35, 0.54, "about as likely as not (4 in 10)"], [0.7, 0.6, 0.78, "likely (7 in 10)"],
  ]) {
    assert.equal(chanceInWords(chance, [low, high]), words);
  }
});

test("after a review of bad luck, a hint that does not peek steers clear of the move that lost", async (t) => {
  const { player } = await visit(t, { link: "?deal=16" });
  await stopPeeking(player);
  const played = [];
  const winnable = () => JSON.parse(pyramidgen("hint", "--deal", "16", "--moves", played.join(" "))).verdict === "winnable";
  while (winnable()) {
    played.push(await player.hint());
    await player.move(() => player.rush(played.slice(-1)));
  }
  await player.press("New deal");
  await player.confirmLeaving();
  assert.match((await review(player))[1], /^That was bad luck/);
  await player.press("Go back to that move");
  await player.waitFor("message", /^You can still win from here/);
  await player.page.keyboard.press("Escape");
  played[played.length - 1] = await player.hint();
  assert.match(await player.text("message"), /The review showed that .* loses\.$/);
  assert.ok(winnable());
});
