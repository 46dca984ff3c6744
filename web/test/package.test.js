// The JavaScript package, as its user has it: installed from its tarball in an empty folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { launch } from "./support/browser.js";
import { Host } from "./support/host.js";
import { generate, pyramidgen, scratch } from "./support/site.js";

const web = path.join(import.meta.dirname, "..");
const folder = scratch();
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
const write = (name, text) => writeFileSync(path.join(folder, name), text);

const tarball = run(path.join(web, "../scripts/package.sh"), scratch(), "--pack", "--version", "v1.2.3").trim();
write("package.json", '{"type": "module"}');
run("npm", "install", "--offline", "--no-audit", "--no-fund", tarball);
write("use.js", 'export * from "pyramidgen";');
const { load } = await import(path.join(folder, "use.js"));

test("the manual's examples print what they say, and the program ends", () => {
  assert.equal(path.basename(tarball), "pyramidgen-1.2.3.tgz");
  const manual = readFileSync(path.join(folder, "node_modules/pyramidgen/README.md"), "utf8");
  const examples = [...manual.matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]);
  assert.ok(examples.length >= 2);
  for (const example of examples) {
    write("example.js", example);
    const promised = [...example.matchAll(/^console\.log.* \/\/ (.*)$/gm)].map((match) => match[1]);
    assert.deepEqual(run(process.execPath, "example.js").trim().split("\n"), promised);
  }
});

test("it deals and solves as the command does, and its hints win", async () => {
  const engine = await load();
  write("deals.jsonl", pyramidgen("shuffle", "--seed", "7", "--count", "12"));
  for (const flags of ["standard", "par", "classic", "tut", "giza", "giza --cell", "tut --cell", "par --draw 2 --passes 9"]) {
    const records = pyramidgen("solve", path.join(folder, "deals.jsonl"), "--rules", ...flags.split(" ")).trim().split("\n");
    for (const { deal, cards, rules, verdict, line = "" } of records.map((record) => JSON.parse(record))) {
      const game = { cards: engine.deal(deal, { seed: 7 }), rules, moves: [] };
      const solved = engine.solve(game);
      assert.deepEqual([game.cards, solved.verdict, solved.line.join(" ")], [cards, verdict, line]);
      while (verdict === "winnable" && deal <= 3 && !engine.look(game).won) {
        const { move } = engine.hint(game);
        assert.ok(engine.moves(game).includes(move) && game.moves.push(move) < 300, `${flags}, deal ${deal}: ${game.moves}`);
      }
    }
  }
});

test("it takes a position in a site's integers, and the export's moves by place", async () => {
  const engine = await load();
  const flags = ["--card-ids", "by-suit:shdc", "--stock-order", "top-last", "--pyramid-order", "base-first"];
  const order = { cardIds: "by-suit:shdc", firstCardId: 0, stockOrder: "top-last", pyramidOrder: "base-first" };
  for (const ruleFlags of ["--rules par --count 40", "--cell --count 3", "--rules giza --cell --overlap --count 3"]) {
    const { rules, deals } = JSON.parse(pyramidgen("export", path.join(generate(ruleFlags), "catalogue.json"), "--format", "json", ...flags));
    assert.equal(deals.some(({ line_by_place }) => /hold:\d.*cell/.test(line_by_place)), ruleFlags.includes("--cell"));
    for (const { cards, line_by_place: moves } of deals) {
      const [pyramid, rest] = [cards.slice(0, 28), Uint8Array.from(cards.slice(28))];
      const columns = Array.from({ length: 8 }, (_, column) => rest.toReversed().filter((_card, i) => i % 8 === column));
      const position = rules.layout === "giza" ? { pyramid, columns } : { pyramid, waste: [], stock: rest, pass: 1 };
      assert.ok(engine.look({ ...order, rules, cards, moves }).won);
      assert.ok(engine.look({ ...order, rules, position, moves }).won);
    }
  }
});

test("it reads a cell and columns as the command shows them", async () => {
  const engine = await load();
  for (const [preset, moves] of [["standard", "draw hold:9s"], ["giza", "2c+Js hold:Th"]]) {
    const shown = JSON.parse(pyramidgen("show", "--deal", "1", "--rules", preset, "--cell", "--moves", moves, "--format", "json"));
    const { rules, pyramid, waste, stock, pass, columns, cell, legal_moves } = shown;
    const legal = engine.moves({ rules, position: { pyramid: pyramid.flat(), waste, stock, pass, columns, cell } });
    assert.deepEqual(legal.sort(), legal_moves.sort());
  }
});

test("it advises without peeking, and reviews a lost game", async () => {
  const engine = await load();
  const game = { cards: engine.deal(1), rules: "tut", moves: [] };
  const { move, unseen } = engine.advise(game);
  assert.ok(engine.moves(game).includes(move) && unseen === 24);
  assert.equal(engine.review(game), null);
  game.rules = "standard";
  while (engine.look(game).turn) game.moves.push(engine.look(game).turn);
  assert.equal(engine.review(game).index, game.moves.length - engine.hint(game).undo);
});

test("bad arguments throw, and leave the engine and the globals as they were", async () => {
  const globals = Object.keys(globalThis);
  const [engine, other] = [await load(), await load()];
  const cards = engine.deal(1);
  assert.throws(() => engine.deal(1n), /BigInt/);
  assert.throws(() => engine.deal(NaN), /whole number/);
  assert.throws(() => engine.look(), /rules/);
  assert.throws(() => engine.look({ cards, rules: { wild: true } }), /game\.rules\.wild/);
  assert.throws(() => engine.solve({ cards, rules: "tut", moves: ["Kc"] }), /move 1 \(Kc\) is illegal/);
  const game = { cards: cards.split(" "), rules: { draw: 3 }, moves: "draw" };
  game.itself = game;
  for (const each of [engine, other]) assert.deepEqual(each.moves(game), ["2c+Js", "3h+Ts", "draw"]);
  assert.equal(JSON.stringify(engine.look(game)), JSON.stringify(other.look(game)));
  assert.match(engine.deck(Uint8Array.from(Array(52).keys()), { cardIds: "by-rank:cdhs" }), /^Ac Ad Ah As 2c/);
  assert.deepEqual(Object.keys(globalThis), globals);
});

test("its types take right calls and refuse wrong ones", () => {
  write(
    "typed.ts",
    `import { load, type Catalogue, type Game, type Verdict } from "pyramidgen";
    const engine = await load();
    const game: Game = { cards: engine.deal(1), rules: { draw: 3, passes: "unlimited" } };
    export const verdict: Verdict = engine.solve(game, { shortest: true }).verdict;
    export const looks = ({ deals, levels = [] }: Catalogue) => levels.map((level) => engine.look({ ...deals[0], rules: level.rules, challenge: level }));
    export const held = engine.look({ rules: { layout: "giza", cell: true }, position: { pyramid: [], columns: [["7c"]], cell: null } }).holds[0].card;
    // @ts-expect-error
    engine.look({ ...game, challenge: { aim: "aces", target: 4 } });
    // @ts-expect-error
    engine.solve({ cards: "" });
    // @ts-expect-error
    engine.hint({ ...game, rules: { stockTop: true } });`,
  );
  run(path.join(web, "node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "typed.ts");
});

test("it works in a page and in a worker, under a strict content security policy", async (t) => {
  const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
  const imports = 'import { compile, load } from "./node_modules/pyramidgen/index.js";';
  write(
    "index.html",
    `<meta http-equiv="Content-Security-Policy" content="${policy}"><script type="module" src="page.js"></script><body>`,
  );
  write(
    "page.js",
    `${imports}
    const compiled = await compile();
    const engine = await load(compiled);
    const game = { cards: engine.deal(1), rules: "tut" };
    const worker = new Worker("worker.js", { type: "module" });
    worker.onmessage = ({ data }) => (document.body.textContent = "won: " + engine.look({ ...game, moves: data.line }).won);
    worker.postMessage({ compiled, game });`,
  );
  write("worker.js", `${imports} onmessage = async ({ data }) => postMessage((await load(data.compiled)).hint(data.game));`);
  const host = new Host();
  t.after(() => host.stop());
  const address = await host.start(folder);
  for (const name of ["chromium", "firefox"]) {
    const browser = await launch(name);
    t.after(() => browser.close());
    const page = await browser.newPage();
    await page.goto(address);
    assert.equal(await page.getByText("won:").textContent({ timeout: 120_000 }), "won: true", name);
  }
});
