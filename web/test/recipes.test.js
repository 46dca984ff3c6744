// Runs the manual's recipes as they stand. The site that moves in is then played on an engine that shares nothing with ours.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { unpackArchive, withPrograms } from "./support/site.js";

/** The last day of 2026, which the pages' dates take for today. */
const SOURCE_DATE_EPOCH = "1798718400";

/** Each page is followed in a release archive of its own. */
const folders = { "catalogue.md": unpackArchive(), "odds.md": unpackArchive(), "moving-in.md": unpackArchive() };
const read = (name) => readFileSync(path.join(folders["moving-in.md"], name), "utf8");
const readLines = (name) => read(name).trim().split("\n");

const blocks = (page, kind) => [...page.matchAll(new RegExp(`^\`\`\`${kind}\n(.*?)^\`\`\``, "gms"))].map((match) => match[1]);

/** A script names its file in its first line, and a template is named in the sentence before it. */
function saveFiles(page, folder) {
  for (const script of blocks(page, "js")) writeFileSync(path.join(folder, script.match(/^\/\/ (\S+):/)[1]), script);
  for (const [, name, template] of page.matchAll(/`(\S+\.html)`[^`]*^```html\n(.*?)^```/gms)) writeFileSync(path.join(folder, name), template);
}

/** Plays a line as the page's site would: cards are integers, and the stock is turned with pop(). */
function wins(cards, line) {
  const table = cards.slice(0, 28);
  let [stock, waste, passes] = [cards.slice(28), [], 1];
  const isThere = (place) => Number.isInteger(table[place]);
  const isFree = (place) => {
    const row = Math.floor((Math.sqrt(8 * place + 1) - 1) / 2);
    return isThere(place) && !isThere(place + row + 1) && !isThere(place + row + 2);
  };
  for (const move of line.split(" ")) {
    if (move === "draw") {
      assert.ok(stock.length > 0, "a draw from an empty stock");
      waste.push(stock.pop());
    } else if (move === "redeal") {
      assert.ok(stock.length === 0 && ++passes <= 3, "a redeal that is not due");
      [stock, waste] = [waste.reverse(), []];
    } else {
      const places = move.split("+");
      assert.ok(places.every((place) => (place === "waste" ? waste.length > 0 : isFree(Number(place)))), `${move} is covered`);
      const taken = places.map((place) => (place === "waste" ? waste.pop() : table.splice(Number(place), 1, null)[0]));
      assert.equal(taken.reduce((sum, card) => sum + (card % 13) + 1, 0), 13, `${move} is not 13`);
    }
  }
  return table.every((card) => card === null);
}

for (const [name, folder] of Object.entries(folders)) {
  test(`each command of ${name} prints what the page shows`, () => {
    const page = readFileSync(path.join(import.meta.dirname, "../../docs", name), "utf8");
    saveFiles(page, folder);
    const exchanges = blocks(page, "shell-session").flatMap((block) => `\n${block}`.split("\n$ ").slice(1));
    const script = exchanges.map((exchange) => exchange.split("\n")[0]).join("\nprintf '\\0'\n");
    const env = { ...withPrograms(folder), SOURCE_DATE_EPOCH };
    const printed = execFileSync("bash", ["-e", "-o", "pipefail", "-c", script], { cwd: folder, env, encoding: "utf8", stdio: "pipe" }).split("\0");
    assert.equal(printed.length, exchanges.length);
    exchanges.forEach((exchange, i) => {
      const [command, ...shown] = exchange.trimEnd().split("\n");
      const parts = shown.join("\n").split("...").map((part) => part.replace(/[^\w\s]/g, "\\$&"));
      assert.match(printed[i].trimEnd(), new RegExp(`^${parts.join(".*")}$`, "s"), `${command} printed:\n${printed[i]}`);
    });
  });
}

test("the site gets its own decks, levels and past dailies back, and every line wins on its engine", () => {
  const { deals, daily } = JSON.parse(read("deals.json"));
  const [live, more] = ["live.json", "more.json"].map((name) => readLines(name).map((line) => JSON.parse(line)));
  const levels = { Beginner: "easy", Medium: "medium", Expert: "hard" };
  assert.equal(deals.length, JSON.parse(read("published.json")).deals.length + 20);
  for (const deal of deals) {
    assert.deepEqual(deal.cards, [...live, ...more][deal.id].deck);
    if (deal.id < live.length) assert.equal(deal.level, levels[live[deal.id].level]);
    assert.ok(wins(deal.cards, deal.line_by_place), `deal ${deal.id}`);
    assert.ok(!wins(deal.cards, deal.line_by_place.replace(/ \S+$/, "")), `deal ${deal.id} is won before its last move`);
  }
  const retired = deals.find((deal) => deal.retired);
  for (const [date, id] of readLines("daily.csv").slice(1).map((line) => line.split(","))) {
    assert.equal(daily[date] === Number(id), Number(id) !== retired.id || date < retired.retired, date);
  }
});
