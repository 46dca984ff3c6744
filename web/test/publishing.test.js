// From the maintainer's command to the player's browser.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { appendFileSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PHONE, SCHEDULED, until, visitAndKeep } from "./support/player.js";
import { archive, generate, pyramidgen, SCRIPT, scratch, Site } from "./support/site.js";

function succeeds({ status, stderr }) {
  assert.equal(status, 0, stderr);
}

test("a site goes from adopt through site.sh to a browser that is offline, and then gains an odds page", async (t) => {
  const [work, publish] = [scratch(), archive()];
  const [live, more, daily, out] = ["live.json", "more.json", "daily.csv", "out"].map((name) => path.join(work, name));
  const decks = pyramidgen("shuffle", "--count", "30").trim().split("\n").map((line, id) => ({ id, cards: JSON.parse(line).cards, level: "easy" }));
  writeFileSync(live, JSON.stringify(decks.slice(0, 10)));
  writeFileSync(daily, "date,id\n2026-01-10,1\n");
  pyramidgen("adopt", live, "--stock-order", "top-first", "--daily", daily, "--drop-unwinnable", "--out", out);
  const { site, player, page } = await visitAndKeep(t, {
    ...PHONE,
    ...SCHEDULED,
    link: "?deal=2", // our deal 3 cannot be won
    prepare({ site: { folder } }) {
      rmSync(folder, { recursive: true });
      succeeds(publish(folder, "--from", out));
    },
  });
  await player.waitFor("warnings", "Deal 2 is not among this game’s deals");
  await player.waitUntilKept();
  site.host.trouble = () => "fail";
  await player.open();
  await player.press("Daily");
  assert.deepEqual([await player.text("deal"), (await player.cards("")).join(" ")], ["1", decks[1].cards]);
  await player.winByHints();
  await player.press("How to play");
  assert.equal(await page.getByRole("dialog").getByRole("link").count(), 0);

  site.host.trouble = () => {};
  for (const upTo of [20, 30]) {
    writeFileSync(more, JSON.stringify(decks.slice(upTo - 10, upTo).map(({ id, cards }) => ({ id, cards }))));
    pyramidgen("run", more, "--out", out);
    succeeds(publish(site.folder, "--from", out));
    await player.open();
    await until(async () => (await page.evaluate(async () => (await caches.match("odds.html")).text())) === site.read("odds.html"));
  }
  site.stop();
  await player.open();
  await player.waitUntilKept();
  await player.press("How to play");
  await page.getByRole("link", { name: "see the odds" }).click();
  await page.waitForURL("**/odds.html#game");
  assert.equal(await (await page.reload()).text(), site.read("odds.html"));
  assert.doesNotMatch(await page.title(), /^The odds/);
  await page.getByRole("link", { name: "Back to the game" }).click();
  await player.waitFor("won-title", "You won today’s daily");
});

const ADDITIONS = [
  ["</head>", '<link rel="stylesheet" href="/lost.css"><script type="module" src="/lost.js"></script><script src="ours.js"></script>\n'],
  ["</body>", '<footer id="ours">© Zoë & Co</footer>\n'],
  ["    <h3>Tips</h3>", "    <p>Write to us.</p>\n"],
  ["default-src", "img-src 'self' data:; "],
];
const addTo = (html) => ADDITIONS.reduce((page, [before, addition]) => page.replace(before, addition + before), html);

test("what a maintainer adds to index.html reaches returning players, and outlives every republish", async (t) => {
  const { site, player, page } = await visitAndKeep(t, { broken: true, prepare: ({ site: { host } }) => (host.caches = true) });
  await player.waitUntilKept();
  site.write("ours.js", "throw new Error('their fault')");
  site.write("index.html", addTo(site.read("index.html")).replaceAll("\n", "\r\n"));
  const showsFooter = async () => (await player.open(), (await player.isPlaying()) && page.locator("#ours").isVisible());
  await until(showsFooter);

  const later = site.nextBuild("New", (folder) => appendFileSync(path.join(folder, "rescue.js"), "// a change\n"));
  succeeds(archive(later)(site.folder));
  assert.equal(site.read("index.html"), addTo(readFileSync(path.join(later, "index.html"), "utf8")));
  await until(async () => (await showsFooter()) && (await player.waitUntilKept(), (await page.title()).startsWith("New")));

  succeeds(spawnSync(SCRIPT, [site.folder], { encoding: "utf8" }));
  const merged = site.read("index.html");
  assert.equal(merged, addTo(site.read(`${site.build}/index-as-built.txt`)));
  succeeds(archive()(site.folder, "--from", generate("--count 10"), "--replace"));
  assert.equal(site.read("index.html"), merged);
  site.stop();
  assert.ok(await showsFooter());
});

test("an edit that clashes with a new build is shown, and nothing is changed", async (t) => {
  const site = await Site.publish(t);
  site.write("index.html", site.read("index.html").replace("<title>", "<title>Our "));
  const look = () => [readdirSync(site.folder), site.read("index.html"), site.read("sw.js")];
  const before = look();
  const { status, stderr } = archive(site.nextBuild("New"))(site.folder);
  assert.match(stderr, /cannot be merged[^]*<title>Our [^]*<title>New /);
  assert.deepEqual([status, look()], [2, before]);
});

for (const fixture of ["index-format1.html", "index-format2.html"]) {
  test(`a released page is replaced, but not once it has been edited (${fixture})`, () => {
    const [site, publish] = [path.join(scratch(), "site"), archive()];
    const page = path.join(site, "index.html");
    mkdirSync(site);
    writeFileSync(path.join(site, "sw.js"), "// pyramid page");
    const edited = addTo(readFileSync(path.join("test/fixtures", fixture), "utf8"));
    writeFileSync(page, edited);
    const { status, stderr } = publish(site, "--replace");
    assert.match(stderr, /index\.html has been edited.*rename it/);
    assert.deepEqual([status, readdirSync(site), readFileSync(page, "utf8")], [2, ["index.html", "sw.js"], edited]);

    cpSync(path.join("test/fixtures", fixture), page);
    succeeds(publish(site));
    assert.match(readFileSync(page, "utf8"), /Add your own footer/);
  });
}
