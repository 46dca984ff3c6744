// "Offline" here stops the server, which no cache or worker can get around.
import assert from "node:assert/strict";
import { test } from "node:test";
import { until, visit, visitAndKeep } from "./support/player.js";

test("after one visit, links, hints and the odds page work with no connection", async (t) => {
  const { site, player, page } = await visitAndKeep(t);
  await player.waitUntilKept();
  await site.stop();

  const [deal] = site.level("hard");
  await player.open(`?deal=${deal}`);
  assert.equal(await player.deal(), deal);
  await player.winByHints();
  await player.press("How to play");
  await page.getByRole("link", { name: "see the odds" }).click();
  await page.waitForURL("**/odds.html#game");
  assert.equal(await (await page.reload()).text(), site.read("odds.html"));
  await page.locator("#game a").click();
  await player.waitFor("deal", new RegExp(`^${deal}$`));
});

test("a grown catalogue is taken up and kept, with the game and the stats as they were", async (t) => {
  const { site, player, page } = await visitAndKeep(t);
  await player.win();
  await page.locator("#next").click();
  await player.rush(["draw", "draw"]);
  const table = await player.table();
  await player.waitUntilKept();

  site.upload("--count 90");
  await player.open();
  await waitUntilCatalogueKept(page, site);
  await site.stop();
  await player.open();
  assert.deepEqual(await player.table(), table);
  assert.deepEqual((await player.stats("Easy")).slice(0, 2), ["2", "1"]);
  const { deal } = site.catalogue.deals.at(-1);
  await player.open(`?deal=${deal}`);
  await player.confirmLeaving();
  assert.equal(await player.deal(), deal);
});

test("a catalogue that comes late holds up no one, and is taken up by the open page", async (t) => {
  const { site, player, page } = await visit(t);
  site.upload("--count 90");
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/catalogue.json", (route) => released.then(() => route.continue()));
  const { deal } = site.catalogue.deals.at(-1);
  await player.open(`?deal=${deal}`);
  assert.notEqual(await player.deal(), deal);
  release();
  await player.waitFor("deal", new RegExp(`^${deal}$`));
  assert.equal(await player.text("warnings"), "");
});

test("a broken upload does not replace the kept catalogue", async (t) => {
  const { site, player } = await visitAndKeep(t);
  site.write("catalogue.json", site.read("catalogue.json").slice(0, 2000));
  await player.open();
  await player.open();
  await player.win();
});

test("the page only ever reads its own files", async (t) => {
  const requests = [];
  const { site, player } = await visitAndKeep(t, { prepare: ({ context }) => context.on("request", (request) => requests.push(request)) });
  await player.hint();
  await player.win();
  await player.waitUntilKept();
  const plain = (request) => request.method() === "GET" && request.url().startsWith(site.url) && !request.url().includes("?");
  assert.ok(requests.length > 0);
  assert.deepEqual(requests.filter((request) => !plain(request)).map((request) => request.url()), []);
});

function waitUntilCatalogueKept(page, site) {
  const kept = () => page.evaluate(async () => (await caches.match("catalogue.json")).text());
  return until(async () => (await kept()) === site.read("catalogue.json"));
}
