// The main paths, in WebKit.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { heldBy } from "./support/player.js";
import { scratch, Site } from "./support/site.js";
import { ENTER, WebKit } from "./support/webkit.js";

const card = (name) => `[data-card="${name}"]`;

test("WebKit plays by taps, drags, keys and hints, exports and imports, and opens offline", async (t) => {
  const [site, webkit] = [await Site.publish(t), await WebKit.launch(t)];
  const made = (moves) => webkit.waitFor("#moves", new RegExp(`^${moves}$`));
  await webkit.open(`${site.url}?deal=13`);
  await webkit.waitFor("#deal", /^13$/);
  await webkit.drag(card("4s"), card("9c"));
  await made(1);
  await webkit.keys("d");
  await webkit.drag("#stock", "#waste");
  await made(3);
  await webkit.click(card("6h"));
  await made(4);
  await webkit.click("#stock");
  await made(5);
  await webkit.keys("d");
  await webkit.run((wanted) => document.querySelector(wanted).focus(), card("Td"));
  await webkit.keys(ENTER);
  await made(7);

  // The driver cannot reach a download, so the file is read from the link that would start it.
  await webkit.run(() => {
    const { createObjectURL } = URL;
    URL.createObjectURL = (file) => createObjectURL((window.exported = file));
    HTMLAnchorElement.prototype.click = () => {};
  });
  await webkit.click("#settings");
  await webkit.click("#export");
  const file = path.join(scratch(), "save.json");
  writeFileSync(file, await webkit.run(() => window.exported.text()));
  await webkit.click("#settings-dialog .heading button");

  for (let moves = 8; !(await webkit.text("#won:not([hidden])")); moves++) {
    assert.ok(moves < 200, "the hints go round in circles");
    await webkit.keys("h");
    await webkit.waitFor(".hinted");
    await webkit.run(() => document.querySelector(".hinted").click());
    await made(moves);
  }

  await webkit.waitFor("#offline", /^Ready/);
  site.stop();
  await webkit.open(site.url);
  await webkit.waitFor("#won:not([hidden])");
  await webkit.click("#settings");
  await webkit.chooseFile("#import-file", file);
  await webkit.waitFor("#import-dialog[open]", /7 moves on deal 13.*browser’s 1 win in 1 deal/s);
  await webkit.click("#import-dialog .primary");
  await made(7);
  await webkit.open(site.url);
  await made(7);
  await webkit.keys("h");
  await webkit.waitFor(".hinted");
});

test("WebKit wins a deal of Giza with the cell by drags", async (t) => {
  const [site, webkit] = [await Site.publish(t, "--rules giza --cell --count 3"), await WebKit.launch(t)];
  const { deal } = site.catalogue.deals.find(({ line }) => line.includes("hold:"));
  await webkit.open(`${site.url}?deal=${deal}`);
  for (const [made, move] of site.lineOf(deal).entries()) {
    const [first, partner = first] = (heldBy(move) ?? move).split("+");
    await webkit.drag(card(first), heldBy(move) ? "#cell" : card(partner));
    await webkit.waitFor("#moves", new RegExp(`^${made + 1}$`));
  }
  await webkit.waitFor("#won:not([hidden])");
});
