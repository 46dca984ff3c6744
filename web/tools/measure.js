// Measures a served game: the size of its download, and the time that a hint takes.
//
//   node tools/measure.js ADDRESS [DEALS [DEALS_WITHOUT_PEEKING]]
//
// The counts are of the catalogue's first deals: by default all, and 100 for the hints that do not peek.
import { gzipSync } from "node:zlib";
import { launch } from "../test/support/browser.js";

const [address, ...limits] = process.argv.slice(2);
const [peeking = Infinity, notPeeking = 100] = limits.map(Number);
if (!URL.canParse(address) || !(peeking >= 0 && notPeeking >= 0)) {
  console.error("usage: node tools/measure.js ADDRESS [DEALS [DEALS_WITHOUT_PEEKING]], with the address printed by scripts/site.sh DIR --serve");
  process.exit(2);
}

const browser = await launch();
try {
  const page = await browser.newPage();
  await page.goto(address);
  await page.locator("#offline", { hasText: "Ready" }).waitFor({ state: "attached" });
  const [build] = (await page.content()).match(/build-\w+\//) ?? [""];
  console.log(`Chromium ${browser.version()}`);
  console.table(await weigh(build));
  const times = await page.evaluate(timeHints, { build, count: peeking, countUnseen: notPeeking });
  console.table(Object.fromEntries(Object.entries(times).map(([kind, ms]) => [kind, summarise(ms)])));
} finally {
  await browser.close();
}

/**
 * The kilobytes of all that a first visit keeps, as stored and from a host that gzips text.
 * @param {string} build the folder of the page's files
 * @returns {Promise<Record<string, {kB: number, "gzipped kB": number}>>}
 */
async function weigh(build) {
  const download = async (/** @type {string} */ name) => Buffer.from(await (await fetch(new URL(name, address))).arrayBuffer());
  const isGzip = (/** @type {Buffer} */ file) => file[0] === 0x1f;
  const hashed = String(await download(`${build}files.js`)).match(/[^"]+(?=": )/g) ?? [];
  const all = [...[...hashed, "files.js"].map((name) => build + name), "index.html", "sw.js", "odds.html", "catalogue.json"];
  const apart = [`${build}engine/pyramid.wasm.gz`, "catalogue.json"];
  const groups = { solver: [apart[0]], catalogue: [apart[1]], page: all.filter((name) => !apart.includes(name)), all };
  const rows = Object.entries(groups).map(async ([group, names]) => {
    const files = await Promise.all(names.map(download));
    const kB = (/** @type {(file: Buffer) => number} */ size) => Math.round(files.reduce((sum, file) => sum + size(file), 0) / 1000);
    return [group, { kB: kB((file) => file.length), "gzipped kB": kB((file) => (isGzip(file) ? file : gzipSync(file)).length) }];
  });
  return Object.fromEntries(await Promise.all(rows));
}

/**
 * Runs in the page. Each time is a fresh search, from the request to the worker until its answer.
 * @param {{build: string, count: number, countUnseen: number}} options
 * @returns {Promise<Record<string, number[]>>} milliseconds, by kind of position
 */
async function timeHints({ build, count, countUnseen }) {
  const modules = ["engine/index.js", "js/search.js", "js/catalogue.js"].map((name) => import(`./${build}${name}`));
  const [{ compile, load }, { Search }, { parseCatalogue }] = await Promise.all(modules);
  const compiled = await compile();
  const [engine, search] = [await load(compiled), new Search(compiled)];
  const { levels, deals } = parseCatalogue(await (await fetch("catalogue.json")).text(), engine);
  const games = deals.map((deal) => ({ ...levels.find(({ name }) => name === deal.level), ...deal }));
  const times = {};

  /**
   * @param {"hint" | "advise" | "review"} question
   * @param {import("../page/js/types.js").Play} play
   * @param {string} kind
   */
  async function time(question, play, kind) {
    const start = performance.now();
    const answer = await search.ask(question, play);
    (times[kind === "random play" ? `${kind}, ${answer.verdict}` : kind] ??= []).push(performance.now() - start);
    return answer;
  }

  let state = 1;
  const randomBelow = (/** @type {number} */ n) => (state = (state * 48271) % 2147483647) % n;
  await time("hint", { ...games[0], moves: [] }, "first, with the worker's start");
  for (const game of games.slice(0, count)) {
    const winning = game.line?.split(" ") ?? []; // a compact catalogue has no lines
    for (let made = 0; made < winning.length; made++) await time("hint", { ...game, moves: winning.slice(0, made) }, "on a stored line");
    for (const moves = []; ; ) {
      const { won, stuck, hasExpert } = engine.look({ ...game, moves });
      if (won) break;
      await time("hint", { ...game, moves }, "random play");
      if (stuck) {
        if (hasExpert) await time("review", { ...game, moves }, "review of a lost random play");
        break;
      }
      const legal = engine.moves({ ...game, moves });
      moves.push(legal[randomBelow(legal.length)]);
    }
  }
  for (const game of games.slice(0, countUnseen)) {
    for (const moves = []; ; ) {
      const { won, stuck, hasExpert } = engine.look({ ...game, moves });
      if (won || stuck || !hasExpert) break;
      moves.push((await time("advise", { ...game, moves }, "following hints that do not peek")).move);
    }
  }
  return times;
}

/** @param {number[]} ms */
function summarise(ms) {
  const sorted = ms.toSorted((a, b) => a - b);
  const at = (/** @type {number} */ share) => Number(sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(1));
  return { hints: ms.length, "median ms": at(0.5), "p99 ms": at(0.99), "slowest ms": at(1) };
}
