// Named levels, campaigns and challenges.
import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PHONE, SCHEDULED, visit, visitAndKeep } from "./support/player.js";
import { command, pyramidgen } from "./support/site.js";

const THIRDS = ["run", "--count", "30", "--compact"];
const EXPERT = command("run", "expert", "--passes 1 --winners 3");
const ACES = command("run", "four aces", "--aim rank:A --target 4 --max-moves 30 --winners 3");
const JOURNEY = command("campaign", "journey", "--length 3 --easiest 0.7 --hardest 0.4");
const EVERY_KIND = [THIRDS, ACES, JOURNEY, EXPERT];

const stepsOf = (site) => site.catalogue.deals.filter(({ step }) => step).sort((a, b) => a.step - b.step).map(({ deal }) => deal);

async function winAndGoOn(player) {
  await player.win();
  await player.page.locator("#next").click();
}

for (const file of ["catalogue.json", "catalogue.compact.json"]) {
  test(`a deal of each kind of level is won from one ${file}`, async (t) => {
    const prepare = ({ site }) => copyFileSync(path.join(site.run, file), site.path("catalogue.json"));
    const { site, player, page } = await visit(t, { flags: EVERY_KIND, prepare, ...PHONE });
    for (const [level, passes, task, told, won] of [
      ["Medium", "1 of 3", "", /You have three passes/, "You won!"],
      ["Expert", "1 of 1", "", /only one pass/, "You won!"],
      ["Journey", "1 of 3", "Step 1 of 3", /step by step/, "You won step 1!"],
      ["Four aces", "1 of 3", "Remove four Aces in 30 moves: 0 so far", /^Remove four Aces in 30 moves\./m, "You met the challenge!"],
    ]) {
      await player.pickLevel(level);
      assert.deepEqual([await player.text("level"), await player.text("passes"), await player.text("task")], [level, passes, task]);
      assert.match(await player.help(), told);
      const line = site.lineOf(await player.deal());
      await player.rush(line.slice(0, -1));
      assert.equal(await player.hasWon(), false);
      await player.playByTaps(line.slice(-1));
      assert.equal(await page.locator("#won-title:visible").textContent(), won);
      assert.deepEqual((await player.stats(level)).slice(0, 2), ["1", "1"]);
    }
  });
}

test("formats 1 and 2 mean the thirds, under the catalogue's rules", async (t) => {
  const { player, page } = await visit(t, { flags: "--passes 2 --count 30", prepare: ({ site }) => site.amend({ format: 2, levels: undefined }) });
  assert.equal(await player.text("passes"), "1 of 2");
  await player.win();
  await player.press("Level: easy");
  assert.deepEqual(await page.locator("#levels b").allTextContents(), ["Easy", "Medium", "Hard"]);
});

test("wins lead along the plain levels alone, and the others leave the level as it is", async (t) => {
  const { site, player } = await visit(t, { flags: EVERY_KIND });
  await player.pickLevel("Hard");
  await winAndGoOn(player);
  await player.open(`?deal=${site.level("four aces")[0]}`);
  await winAndGoOn(player);
  assert.equal(await player.text("level"), "Hard");
  await winAndGoOn(player);
  assert.deepEqual([await player.text("level"), await player.text("passes")], ["Expert", "1 of 1"]);
  await player.giveUp();
  await player.giveUp();
  assert.equal(await player.text("level"), "Hard");

  await player.pickLevel("Four aces");
  await winAndGoOn(player);
  await winAndGoOn(player);
  assert.equal(await player.text("level"), "Four aces");
});

test("a daily and a link are played by the rules of their own level", async (t) => {
  const prepare = ({ site }) => site.amend({ daily: { "2026-01-10": site.level("expert")[0] } });
  const { site, player } = await visit(t, { flags: EVERY_KIND, prepare, ...SCHEDULED });
  await player.press("Daily");
  assert.equal(await player.text("passes"), "1 of 1");
  await player.open(`?deal=${site.level("expert")[1]}`);
  assert.deepEqual([await player.deal(), await player.text("passes")], [site.level("expert")[1], "1 of 1"]);
  await player.open(`?deal=${stepsOf(site)[2]}`);
  await player.win();
  await player.pickLevel("Journey");
  assert.equal(await player.text("task"), "Step 1 of 3", "a link skips no step");
});

test("a campaign alone keeps its place through a retirement, more steps and a new level", async (t) => {
  const { site, player } = await visit(t, { flags: [JOURNEY] });
  const steps = stepsOf(site);
  await player.rush(["draw"]);
  await player.press("New deal");
  assert.match(await player.text("message"), /^Win step 1 to go on\. “Start it again” wipes your 1 move and your time/);
  await player.press("Start it again");
  assert.deepEqual([await player.deal(), await player.moves()], [steps[0], 0]);
  await winAndGoOn(player);

  pyramidgen("retire", String(steps[1]), "--catalogue", site.path("catalogue.json"));
  await player.open();
  await player.waitFor("task", "Step 3 of 3");
  await player.win();
  assert.equal(await player.text("won-title"), "You won every step!");
  await player.press("Next deal: journey");
  assert.equal(await player.deal(), steps[0]);

  site.upload([JOURNEY, command("campaign", "journey", "--length 5 --hardest 0.2"), EXPERT]);
  pyramidgen("retire", String(steps[1]), "--catalogue", site.path("catalogue.json"));
  await player.open();
  await player.press("New deal");
  assert.deepEqual([await player.text("task"), await player.deal()], ["Step 4 of 5", stepsOf(site)[3]]);
  assert.deepEqual((await player.stats("Journey")).slice(0, 2), ["2", "2"]);
});

test("a challenge alone is lost when its moves run out, and hints go back and meet it", async (t) => {
  const { player, page } = await visit(t, { flags: [ACES] });
  await player.rush(Array(31).fill("draw"));
  assert.deepEqual([await player.moves(), await player.text("most-moves")], [30, " of 30"]);
  assert.equal(await player.text("message"), "Your moves have run out. Hint finds the way back.");
  await player.press("Review");
  await player.waitFor("review-finding", /^Move \d+ lost the game: turning the stock\.$/);
  await player.open();
  await player.hint();
  await page.locator("#offer").click();
  await player.winByHints();
  assert.match(await player.text("task"), /: 4 so far$/);
});

test("in a challenge, a player who wants no peeking is asked first", async (t) => {
  const { player, page } = await visit(t, { flags: EVERY_KIND });
  await player.pickLevel("Four aces");
  await player.press("Settings");
  await page.getByLabel("Hints do not peek").check();
  await player.press("Close");
  await player.press("Hint");
  assert.deepEqual([await player.text("message"), await page.locator(".hinted").count()], ["In this game a hint has to peek at the stock.", 0]);
  await player.press("Peek once");
  await page.locator(".hinted").first().waitFor();
});

test("a game outlives its level, whose stats stay", async (t) => {
  const { site, player } = await visit(t, { flags: EVERY_KIND });
  await player.pickLevel("Four aces");
  const line = site.lineOf(await player.deal());
  await player.rush(line.slice(0, 1));
  site.upload();
  await player.open();
  await player.rush(line.slice(1));
  assert.deepEqual([await player.text("warnings"), await player.text("next")], ["", "Next deal: easy"]);
  assert.deepEqual((await player.stats("Four aces")).slice(0, 2), ["1", "1"]);
});

test("a level's name is any text, and fits a phone", async (t) => {
  const names = ["hard", "__proto__", "<b>", "W".repeat(60), "easy"];
  const { player, page } = await visit(t, { flags: names.map((name) => command("run", name, "--winners 1")), ...PHONE });
  const tooWide = () =>
    page.locator("html, header, dialog[open], #won, #message").evaluateAll((parts) => parts.filter((part) => part.scrollWidth > Math.min(part.clientWidth, 360)).map(({ id, tagName }) => id || tagName));
  for (const name of ["Hard", ...names.slice(1, -1)]) {
    assert.equal(await player.text("level"), name);
    await winAndGoOn(player);
    await player.win();
    assert.deepEqual(await tooWide(), [], name);
    await page.locator("#next").click();
  }
  await player.open();
  assert.deepEqual([await player.text("level"), await player.text("warnings")], ["Easy", ""]);
  assert.deepEqual((await player.stats("__proto__")).slice(0, 2), ["2", "2"]);
  for (const dialog of ["Stats", "Settings"]) {
    await player.press(dialog);
    assert.deepEqual(await tooWide(), [], dialog);
    await player.press("Close");
  }
});

test("the help calls fair only the levels whose own recipe is", async (t) => {
  const flags = [["run", "--count", "5", "--fair"], command("run", "any", "--winners 1 --fair=false"), command("run", "own", "--winners 1 --fair")];
  const { player } = await visit(t, { flags });
  for (const [level, isFair] of [["Hard", true], ["Any", false], ["Own", true]]) {
    await player.pickLevel(level);
    assert.equal(/won each deal of this level with no look/.test(await player.help()), isFair, level);
  }
});

test("the help has the odds page's numbers, also offline, but only for a game that they are true of", async (t) => {
  const complaints = [];
  const prepare = ({ context }) => context.on("console", (message) => /security policy/i.test(message.text()) && complaints.push(message.text()));
  const { site, player } = await visitAndKeep(t, { flags: EVERY_KIND, prepare });
  const numbers = site.read("odds.html").match(/<p id="by-the-numbers">([^<]+)/)[1].replaceAll("\n", " ");
  await player.waitUntilKept();
  site.stop();
  await player.open();
  await player.waitFor("by-the-numbers", "We tried");
  for (const [level, isTold] of [["Hard", true], ["Expert", false], ["Four aces", false], ["Journey", true]]) {
    await player.pickLevel(level);
    const text = await player.help();
    assert.deepEqual([text.includes("By the numbers"), text.includes(numbers)], [isTold, isTold], level);
  }
  assert.deepEqual(complaints, []);
});

test("the numbers are taken as text, and a page that has none gives none", async (t) => {
  const { site, player, page } = await visit(t);
  const odds = site.read("odds.html");
  site.write("odds.html", odds.replace("We tried", "<em>We</em> &lt;b&gt;tried"));
  await player.open();
  await player.waitFor("by-the-numbers", /^We <b>tried 30 deals/);
  assert.equal(await page.locator("#by-the-numbers *").count(), 0);

  site.write("odds.html", odds.replace(/<p id="by-the-numbers">[^<]*<\/p>/, ""));
  await player.open();
  await page.locator("#about-odds:not([hidden])").waitFor({ state: "attached" });
  assert.doesNotMatch(await player.help(), /By the numbers/);
});

test("a campaign ends with whichever step is won last, and counts for no other campaign", async (t) => {
  const { site, player } = await visit(t, { flags: [JOURNEY] });
  const steps = stepsOf(site);
  await player.open(`?deal=${steps[2]}`);
  await winAndGoOn(player);
  await winAndGoOn(player);
  await player.win();
  assert.deepEqual([await player.deal(), await player.text("won-title")], [steps[1], "You won every step!"]);

  site.upload([command("campaign", "winter", "--length 5 --easiest 0.7 --hardest 0.4")]);
  assert.equal(stepsOf(site)[0], steps[0]);
  await player.open();
  await player.page.locator("#next").click();
  await player.waitFor("task", "Step 1 of 5");
});

test("picking the level that one has keeps the streak", async (t) => {
  const { site, player } = await visit(t, { flags: [THIRDS] });
  await player.win();
  await player.open(`?deal=${site.level("hard")[0]}`);
  await player.pickLevel("Easy");
  await winAndGoOn(player);
  assert.equal(await player.text("level"), "Medium");
});
