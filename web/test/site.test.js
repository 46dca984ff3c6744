import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { addressOf, archive, BUILD, generate, SCRIPT, scratch, Site } from "./support/site.js";

test("site.sh builds from any folder, and serves until it is stopped", async (t) => {
  const from = generate("--count 10 --compact");
  const flags = ["my site", "--from", from, "--compact", "--serve", "--port", "0"];
  const script = spawn(SCRIPT, flags, { cwd: scratch(), stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => script.kill());
  const url = await addressOf(script);
  assert.match(await (await fetch(url)).text(), /<title>Pyramid Solitaire/);
  assert.equal(await (await fetch(`${url}catalogue.json`)).text(), readFileSync(path.join(from, "catalogue.compact.json"), "utf8"));

  script.kill();
  script.stdout.resume();
  await once(script, "close");
  await assert.rejects(fetch(url));
});

const read = (...parts) => readFileSync(path.join(...parts), "utf8");

/** A run in which one file is changed. */
function spoilt(name, change) {
  const folder = generate("--count 10 --compact");
  writeFileSync(path.join(folder, name), change(read(folder, name), folder));
  return folder;
}

test("site.sh names what is wrong, and leaves the folder alone", () => {
  const [from, home, fresh, publish] = [generate("--count 10"), scratch(), scratch(), archive()];
  writeFileSync(path.join(home, "index.html"), "my home page");
  const noDeals = (text) => JSON.stringify({ ...JSON.parse(text), deals: [], daily: {} });
  for (const [args, cause] of [
    [[], /name the folder/],
    [[fresh, "--sevre"], /unknown flag --sevre/],
    [[fresh, "--port", "http"], /--port takes a number/],
    [[fresh, "--from", scratch()], /has no catalogue\.json/],
    [[fresh, "--from", spoilt("catalogue.json", (_, run) => read(run, "odds.json"))], /is not a sound catalogue/],
    [[fresh, "--from", spoilt("catalogue.json", (text) => text.slice(0, 2000))], /is not a sound catalogue/],
    [[fresh, "--from", spoilt("catalogue.json", noDeals)], /lists no deals|is not a sound catalogue/],
    [[fresh, "--from", spoilt("catalogue.compact.json", (text) => text.slice(0, -9)), "--compact"], /is cut off/],
    [[fresh, "--from", spoilt("catalogue.compact.json", noDeals), "--compact"], /has other deals/],
    [[fresh, "--from", spoilt("odds.html", (text) => text.slice(0, 2000))], /odds\.html is cut off/],
    [[fresh, "--from", spoilt("odds.json", () => read(generate("--count 10 --passes 1"), "odds.json"))], /is for other rules/],
    [[home, "--from", from], /holds something other than this game/],
  ]) {
    const { status, stderr } = publish(...args);
    assert.match(stderr, cause);
    assert.equal(status, 2);
  }
  assert.deepEqual([readdirSync(fresh), readdirSync(home), read(home, "index.html")], [[], ["index.html"], "my home page"]);
});

test("from a release archive, site.sh publishes beside .git and never loses a deal unasked", () => {
  const [site, small, grown, run] = [scratch(), generate("--count 10"), scratch(), archive()];
  spawnSync(path.join(BUILD, "pyramidgen"), ["run", "--count", "30", "--keep", path.join(small, "catalogue.json"), "--out", grown]);
  mkdirSync(path.join(site, ".git"));
  assert.equal(run(site, "--from", small).status, 0);
  assert.equal(read(site, "index.html"), read(BUILD, "site", "index.html"));
  assert.match(read(site, "odds.html"), /<nav id="game">/);
  assert.equal(run(site, "--from", grown).status, 0);

  assert.equal(run(site).status, 0);
  assert.match(run(site, "--from", small).stderr, /would change for players[^]*deals gone/);
  assert.equal(read(site, "catalogue.json"), read(grown, "catalogue.json"));
  assert.equal(run(site, "--from", small, "--replace").status, 0);
  assert.equal(read(site, "catalogue.json"), read(small, "catalogue.json"));
});

test("site.sh changes no level, daily or retirement, shrinks no odds, and spares a maintainer's odds page", () => {
  const [site, from, run] = [scratch(), scratch(), archive()];
  const pyramidgen = (...args) => assert.equal(spawnSync(path.join(BUILD, "pyramidgen"), args).status, 0);
  pyramidgen("run", "--count", "10", "--out", from);
  const unretired = scratch();
  cpSync(from, unretired, { recursive: true });
  pyramidgen("retire", "1", "--catalogue", path.join(from, "catalogue.json"));
  pyramidgen("odds", "--count", "500", "--out", from);
  assert.equal(run(site, "--from", from).status, 0);
  assert.match(run(site, "--from", unretired).stderr, /back from retirement/);

  pyramidgen("run", "--count", "10", "--keep", path.join(from, "catalogue.json"), "--out", unretired);
  assert.equal(run(site, "--from", unretired).status, 0);
  assert.match(read(site, "odds.html"), /Of 500 deals/);

  writeFileSync(path.join(site, "odds.html"), read(site, "odds.html").replace("<main>", "<main>Our banner"));
  assert.match(run(site, "--from", from).stderr, /is not as pyramidgen wrote it/);
  assert.match(read(site, "odds.html"), /Our banner/);
});

test("site.sh keeps the previous build, and no older one", async (t) => {
  const site = await Site.publish(t);
  const current = site.build;
  cpSync(site.nextBuild("Older"), site.folder, { recursive: true });
  cpSync(site.nextBuild("Old"), site.folder, { recursive: true });
  const previous = site.build;
  assert.equal(archive()(site.folder).status, 0);
  assert.deepEqual(readdirSync(site.folder).filter((name) => name.startsWith("build-")), [current, previous].sort());
});

test("a build lists the hash of each file, and holds no stray one", () => {
  const folder = scratch();
  cpSync("page", folder, { recursive: true });
  for (const stray of [".DS_Store", "js/.main.js.swp", "js/main.js~"]) writeFileSync(path.join(folder, stray), "stray");
  assert.equal(spawnSync(path.join(BUILD, "seal"), [folder]).status, 0);
  const [build, ...outside] = readdirSync(folder);
  assert.deepEqual(outside, ["index.html", "sw.js"]);
  const listed = JSON.parse(read(folder, build, "files.js").match(/\{[^]*\}/)[0]);
  const names = readdirSync(path.join(folder, build), { recursive: true }).filter((name) => name.includes(".") && !["files.js", "index-as-built.txt"].includes(name));
  assert.deepEqual(listed, Object.fromEntries(names.map((name) => [name, hash("sha256", readFileSync(path.join(folder, build, name)))])));
  assert.deepEqual(names.filter((name) => /(^|\/)\.|~$|\.d\.ts$/.test(name)), []);
});
