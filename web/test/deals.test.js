import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PHONE, visit } from "./support/player.js";
import { pyramidgen } from "./support/site.js";

test("two wins in a row go up a level, and two unfinished deals go down", async (t) => {
  const { site, player, page } = await visit(t);
  const story = [
    ["win", "Easy"], ["leave", "Easy"], ["win", "Easy"], ["win", "Medium"],
    ["win", "Medium"], ["win", "Hard"], ["win", "Hard"], ["win", "Hard"],
    ["leave", "Hard"], ["leave", "Medium"], ["leave", "Medium"], ["leave", "Easy"],
    ["leave", "Easy"], ["leave", "Easy"],
  ];
  assert.equal(await player.text("level"), "Easy");
  for (const [step, [outcome, level]] of story.entries()) {
    if (outcome === "win") {
      await player.win();
      await page.locator("#next").click();
    } else {
      await player.giveUp();
    }
    assert.equal(await player.text("level"), level, `after step ${step + 1}`);
    assert.ok(site.level(level.toLowerCase()).includes(await player.deal()));
  }
  assert.deepEqual((await player.stats("Easy")).slice(0, 2), ["6", "3"]);
  assert.deepEqual((await player.stats("Hard")).slice(0, 2), ["4", "2"]);
});

test("a win that is undone and made again counts once", async (t) => {
  const { site, player } = await visit(t);
  await player.win();
  await player.press("Undo");
  await player.win();
  const [played, won, , fewest] = await player.stats("Easy");
  assert.deepEqual([played, won, fewest], ["1", "1", String(site.lineOf(await player.deal()).length)]);
  assert.equal(await player.text("next"), "Next deal: easy");
});

test("Settings picks a level, and none of its deals repeats until it is used up", async (t) => {
  const { site, player, page } = await visit(t);
  await player.press("Settings");
  await page.getByRole("button", { name: /^Hard/ }).click();
  const dealt = [];
  for (let i = 0; i < 2 * site.level("hard").length; i++) {
    dealt.push(await player.deal());
    await player.press("New deal");
    if (i === 2) await player.open();
  }
  assert.deepEqual(dealt, [...site.level("hard"), ...site.level("hard")]);
});

test("a catalogue of one deal plays", async (t) => {
  const { player, page } = await visit(t, { flags: "--count 1" });
  await player.win();
  await page.locator("#next").click();
  assert.deepEqual([await player.deal(), await player.moves()], [1, 0]);
});

test("a link opens its deal, and asks before it ends a game under way", async (t) => {
  const { site, player } = await visit(t);
  const [first, second] = site.level("hard");
  await player.open(`?deal=${first}`);
  assert.deepEqual((await player.cards("")).join(" "), site.catalogue.deals.find(({ deal }) => deal === first).cards);
  await player.rush(["draw"]);
  await player.open(`?deal=${first}`);
  assert.equal(await player.moves(), 1);
  await player.open(`?deal=${second}`);
  await player.confirmLeaving();
  assert.equal(await player.deal(), second);
});

test("a link to no deal of the catalogue says so", async (t) => {
  const { site, player } = await visit(t, { link: "?deal=999" });
  await player.waitFor("warnings", /Deal 999 is not among/);
  await player.open("?deal=twelve");
  await player.waitFor("warnings", /Deal “twelve” is not among/);
  await player.open("?deal=");
  await player.waitFor("warnings", /does not name a deal/);
  assert.equal(await player.deal(), site.level("easy")[0]);
});

test("the largest deal number opens exactly, and fits a phone", async (t) => {
  const { site, player, page } = await visit(t, { flags: `--first ${Number.MAX_SAFE_INTEGER - 9} --count 10`, ...PHONE });
  const { deal } = site.catalogue.deals.at(-1);
  await player.open(`?deal=${deal}`);
  assert.equal(await player.text("deal"), String(deal));
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

// At this moment it is the 11th on Kiritimati and still the 9th in Pago Pago.
for (const [timezoneId, date, spoken] of [
  ["Pacific/Kiritimati", "2026-01-11", "11 January 2026"],
  ["Pacific/Pago_Pago", "2026-01-09", "9 January 2026"],
]) {
  test(`the daily in ${timezoneId} is the command's for ${date}, and Stats shows it won`, async (t) => {
    const { site, player, page } = await visit(t, { timezoneId, time: "2026-01-10T10:30:00Z" });
    const daily = JSON.parse(pyramidgen("daily", "--catalogue", site.path("catalogue.json"), "--date", date, "--format", "json"));
    await player.press("Daily");
    assert.deepEqual([await player.deal(), (await player.cards("")).join(" ")], [daily.deal, daily.cards]);
    await player.win();
    await player.open();
    await player.press("Stats");
    assert.deepEqual(await page.locator("#days .won .spoken").allTextContents(), [`${spoken}: won`]);
  });
}

test("a day outside the schedule has no daily", async (t) => {
  const { player } = await visit(t);
  await player.press("Daily");
  assert.equal(await player.text("message"), "There is no daily deal for 1 January 2001.");
});

test("the compact catalogue plays too", async (t) => {
  const { player } = await visit(t, {
    flags: "--count 30 --compact",
    prepare: ({ site }) => site.write("catalogue.json", readFileSync(path.join(site.run, "catalogue.compact.json"))),
  });
  await player.win();
});

test("a deal's name is shown as text", async (t) => {
  const name = "<b>Zoë</b> & 月";
  const { player } = await visit(t, {
    prepare: ({ site }) => site.write("catalogue.json", JSON.stringify({ ...site.catalogue, deals: [{ ...site.catalogue.deals[0], name }] })),
  });
  assert.equal(await player.text("name"), name);
});

test("a catalogue that cannot be used is refused with the cause", async (t) => {
  const { site, player } = await visit(t, { prepare: ({ site: empty }) => empty.write("catalogue.json", "") });
  assert.match(await player.text("message"), /it is not JSON/);
  const { catalogue } = site;
  const [first, second] = catalogue.deals;
  const withRules = (changed) => ({ levels: catalogue.levels.map((level) => ({ ...level, rules: { ...level.rules, ...changed } })) });
  for (const [change, cause] of [
    [{ format: 99 }, /it has format 99/],
    [withRules({ jokers: true }), /cannot show a game with the rule "jokers"/],
    [{ deals: [] }, /it lists no deals/],
    [{ deals: [first, { ...second, cards: second.cards.slice(3) }] }, /entry 2 has no valid "cards"/],
    [{ deals: [first, { ...second, level: "unlisted" }] }, /entry 2 has no valid "level"/],
    [withRules({ passes: 10 }), /passes must be 1, 2, .* 9 or unlimited/],
  ]) {
    site.write("catalogue.json", JSON.stringify({ ...catalogue, ...change }));
    await player.open();
    assert.match(await player.text("message"), /catalogue\.json cannot be used/);
    assert.match(await player.text("message"), cause);
  }
});

test("a newcomer who comes by a link is told how to play", async (t) => {
  const { site, player } = await visit(t);
  await player.open(`?deal=${site.level("hard")[0]}`);
  await player.waitFor("level", "Hard");
  assert.match(await player.text("message"), /^Pair free cards/);
});
