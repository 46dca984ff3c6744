// Updates, and hosts that redirect, cache, hang and take an upload by halves.
import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Player, stopClock, until, visit, visitAndKeep } from "./support/player.js";

const habits = (settings) => ({ prepare: ({ site }) => Object.assign(site.host, settings) });
const keptBuilds = (page) => page.evaluate(async () => (await caches.keys()).flatMap((name) => name.match(/build-.*/) ?? []));

/** Cuts a published file to its first half, and gives a function that finishes the upload. */
function cutOff(site, name) {
  const whole = readFileSync(site.path(name));
  site.write(name, whole.subarray(0, whole.length / 2));
  return () => site.write(name, whole);
}

/** Has the browser look for a new build now, and waits until it has taken it or given up. */
function lookForUpdate(page) {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update().catch(() => {});
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state)) {
      await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
    }
  });
}

/** Opens Settings, which checks the offline copy, and gives what it then says. */
async function offlineState(player) {
  await player.press("Settings");
  await player.waitFor("offline", /^(?!Checking)/);
  await player.press("Close");
  return player.text("offline");
}

test("a visit during an upload keeps the old build whole, and a later one gets the new", async (t) => {
  const { site, player, page } = await visitAndKeep(t, habits({ caches: true }));
  await player.waitUntilKept();
  await player.rush(["draw"]);
  site.deploy(site.nextBuild("New"));
  const finish = cutOff(site, `${site.build}/js/session.js`);
  for (let visits = 0; visits < 2; visits++) {
    await player.open();
    await lookForUpdate(page);
    assert.deepEqual([await page.title(), await player.moves()], ["Pyramid Solitaire", 1]);
  }
  finish();
  await until(async () => (await lookForUpdate(page), await player.open(), (await page.title()).startsWith("New")));
  await until(async () => (await offlineState(player), (await keptBuilds(page)).join() === site.build));
  site.stop();
  await player.open();
  assert.deepEqual([await page.title(), await player.moves()], ["New Pyramid Solitaire", 1]);
  assert.ok(await player.hint());
});

test("an open page keeps its own build while another tab has the new one", async (t) => {
  const { site, player, page } = await visitAndKeep(t);
  await player.waitUntilKept();
  const old = `${site.build}/js/search-worker.js`;
  const script = site.read(old);
  site.deploy(site.nextBuild("New"));
  await lookForUpdate(page);
  const other = await player.secondTab();
  assert.equal(await other.page.title(), "New Pyramid Solitaire");
  await other.waitUntilKept();
  assert.equal(await page.evaluate(async (name) => (await fetch(name)).text(), old), script);
  await player.win();
});

for (const name of ["js/session.js", "engine/pyramid.wasm.gz"]) {
  test(`a first visit that gets half of ${name} from a caching host says so, and the next one plays`, async (t) => {
    let finish;
    const { player } = await visitAndKeep(t, {
      broken: true,
      prepare({ site }) {
        site.host.caches = true;
        finish = cutOff(site, `${site.build}/${name}`);
      },
    });
    assert.match(await player.text("message"), /^The game could not start/);
    finish();
    await player.open();
    await player.waitUntilKept();
    assert.ok(await player.hint());
  });
}

for (const name of ["js/table.js", "css/table.css"]) {
  test(`a first visit before ${name} is uploaded says so, and Try again plays`, async (t) => {
    const { site, player } = await visitAndKeep(t, { prepare: ({ site: early }) => rmSync(early.path(`${early.build}/${name}`)) });
    assert.equal(await player.text("message"), "The game could not start: one of its files did not arrive.");
    cpSync(path.join("page", name), site.path(`${site.build}/${name}`));
    await player.press("Try again");
    await player.waitUntilKept();
  });
}

test("a broken kept file is replaced", async (t) => {
  const { site, player, page } = await visitAndKeep(t);
  await player.waitUntilKept();
  await page.evaluate(async (build) => {
    const cache = await caches.open((await caches.keys()).find((name) => name.endsWith(build)));
    for (const name of ["index.html", `${build}/js/main.js`]) await cache.put(name, new Response("broken"));
  }, site.build);
  await player.open();
  await player.waitUntilKept();
  site.stop();
  await player.open();
  assert.ok(await player.isPlaying());
});

test("caches that another app has cleared are filled again, and Settings says Ready only then", async (t) => {
  const { site, player, page } = await visitAndKeep(t);
  await player.waitUntilKept();
  site.host.trouble = () => "fail";
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  assert.match(await offlineState(player), /^Not yet ready/);
  site.host.trouble = () => {};
  assert.match(await offlineState(player), /^Ready/);
  site.stop();
  await player.open();
  assert.ok(await player.hint());
});

test("with its caches cleared and its build gone from the host, the page opens the new build", async (t) => {
  const { site, player, page } = await visitAndKeep(t);
  await player.waitUntilKept();
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  site.deploy(site.nextBuild("New"));
  await player.open();
  assert.deepEqual([await page.title(), await player.isPlaying()], ["New Pyramid Solitaire", true]);
});

for (const [host, settings] of [
  ["a plain host", {}],
  ["a host that allows caching", { caches: true }],
  ["a host that redirects odds.html and caches", { dropsHtml: true, caches: true }],
]) {
  test(`the odds page follows a grown catalogue on ${host}, online and offline`, async (t) => {
    const { site, player, page } = await visitAndKeep(t, habits(settings));
    const isCurrent = async (name) => (await (await page.goto(site.url + name)).text()) === site.read("odds.html");
    await player.waitUntilKept();
    assert.ok(await isCurrent("odds.html"));
    site.upload("--count 50");
    await until(() => isCurrent("odds.html"));

    site.upload("--count 90");
    await player.open();
    await until(async () => (await page.evaluate(async () => (await caches.match("odds.html")).text())) === site.read("odds.html"));
    site.stop();
    assert.deepEqual([await isCurrent("odds.html"), await isCurrent("odds")], [true, true]);
  });
}

for (const [host, withoutOdds] of [
  ["answers 404", (site) => rmSync(site.path("odds.html"))],
  ["answers with the game's own page", (site) => site.write("odds.html", site.read("index.html"))],
]) {
  test(`with no odds page, on a host that ${host}, the game is ready and has no dead link`, async (t) => {
    const { site, player, page } = await visitAndKeep(t);
    await player.waitUntilKept();
    const link = page.locator("#about-odds:not([hidden])");
    await link.waitFor({ state: "attached" });
    withoutOdds(site);
    await player.open();
    await until(() => page.evaluate(async () => !(await caches.match("odds.html")).ok));
    site.stop();
    await player.open();
    await player.waitUntilKept();
    assert.equal(await link.count(), 0);
  });
}

test("the game is not ready while its odds page fails to arrive", async (t) => {
  const { site, player } = await visitAndKeep(t, habits({ trouble: (name) => name === "odds.html" && "fail" }));
  await player.waitFor("offline", /^Not yet ready/);
  site.host.trouble = () => {};
  assert.match(await offlineState(player), /^Ready/);
});

test("on a connection that hangs, the kept game and odds page open", async (t) => {
  const { site, player, page } = await visitAndKeep(t);
  await player.waitUntilKept();
  site.host.trouble = () => "hang";
  await player.open();
  assert.ok(await player.hint());
  assert.equal(await (await page.goto(`${site.url}odds.html`)).text(), site.read("odds.html"));
});

test("a first visit that hangs says so, and goes on if the file comes", async (t) => {
  const { site, page: first } = await visit(t, { prepare: stopClock });
  let release;
  const released = new Promise((resolve) => (release = resolve));
  site.host.trouble = (name) => name === "pyramid.wasm.gz" && released;
  const player = new Player(await first.context().newPage(), site);
  await player.page.goto(site.url, { waitUntil: "commit" });
  await player.waitFor("message", "Shuffling");
  await player.page.clock.runFor(15_000);
  assert.deepEqual([await player.text("message"), await player.text("offer")], ["The game is taking long to arrive.", "Try again"]);
  release();
  await player.waitFor("message", "Pair free cards");
});

test("a host that drops the folder's slash plays its links, and the game is kept", async (t) => {
  const { site, player } = await visitAndKeep(t, { link: "?deal=13", ...habits({ dropsSlash: true, dropsHtml: true }) });
  assert.equal(await player.deal(), 13);
  await player.waitUntilKept();
  await player.rush(["draw"]);
  site.stop();
  await player.open();
  assert.deepEqual([await player.deal(), await player.moves()], [13, 1]);
});

test("one failed request on the first visit does no harm, whichever it is", async (t) => {
  // The second request for main.js is the service worker's.
  for (const [file, nth] of [["main.js", 1], ["catalogue.json", 1], ["sw.js", 1], ["main.js", 2]]) {
    await t.test(`request ${nth} for ${file}`, async (each) => {
      let requests = 0;
      const { player } = await visitAndKeep(each, habits({ trouble: (name) => name === file && ++requests === nth && "fail" }));
      await player.waitUntilKept();
      assert.ok(requests > nth);
    });
  }
});

test("a file that keeps failing is not blamed on the browser", async (t) => {
  const { site, player } = await visitAndKeep(t, habits({ trouble: (name) => name === "dunes.svg" && "fail" }));
  await player.waitFor("offline", /^Not yet ready for offline play: some files could not be fetched/);
  site.host.trouble = () => {};
  assert.match(await offlineState(player), /^Ready/);
});

test("the solver loads, and is kept, from a host that has the browser unpack it", async (t) => {
  const { site, player } = await visitAndKeep(t, habits({ unpacks: true }));
  await player.waitUntilKept();
  site.stop();
  await player.open();
  assert.ok(await player.hint());
});
