import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, visit, WITH_MOTION } from "./support/player.js";

for (const flags of ["--count 5", "--count 5 --stock-top", "--count 9 --rules tut", "--count 9 --rules tut --stock-top --cell", "--count 9 --rules giza --cell"]) {
  test(`every rank shows and every control fits, from a small phone to a desktop (${flags})`, async (t) => {
    const { page } = await visit(t, { flags });
    await page.keyboard.press("d");
    for (const [width, height] of [[320, 568], [360, 640], [640, 360], [768, 1024], [1280, 720], [1920, 1080]]) {
      await page.setViewportSize({ width, height });
      const faults = await page.evaluate(() => {
        const shown = document.querySelectorAll(".card:not([inert]) .rank, .slot:is(#stock, #cell):not([hidden]), nav button, .actions button");
        const hidden = [...shown].filter((part) => {
          const box = part.getBoundingClientRect();
          const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
          const inView = box.left >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
          return !inView || onTop.closest("button") !== part.closest("button");
        });
        return hidden.map((part) => part.closest("button").ariaLabel ?? part.id);
      });
      assert.deepEqual(faults, [], `at ${width} by ${height}`);
    }
  });
}

test("a lost game's words and buttons fit a phone, upright and on its side", async (t) => {
  const { player, page } = await visit(t, { link: "?deal=13", ...PHONE });
  await player.rush("4s+9c draw draw 6h+7s draw draw 3c+Td 2c+Jc".split(" "));
  await player.hint();
  for (const [width, height] of [[320, 568], [640, 360]]) {
    await page.setViewportSize({ width, height });
    for (const id of ["message", "review", "offer", "daily"]) {
      const box = await page.locator(`#${id}`).boundingBox();
      assert.ok(box.width > 60 && box.x >= 0 && box.x + box.width <= width && box.y + box.height <= height, `${id} at ${width}`);
    }
  }
});

test("no words or buttons move the cards, and the words fit", async (t) => {
  const { player, page } = await visit(t, { link: "?deal=13", ...PHONE });
  for (const [width, height] of [[360, 640], [640, 360], [1280, 720]]) {
    await page.setViewportSize({ width, height });
    const before = await page.locator("#stock").boundingBox();
    await player.rush("4s+9c draw draw 6h+7s draw draw 3c+Td 2c+Jc".split(" "));
    await player.hint();
    assert.deepEqual(await page.locator("#stock").boundingBox(), before, `at ${width}`);
    assert.ok(await page.locator("#message").evaluate((line) => line.scrollHeight <= line.clientHeight + 1), `at ${width}`);
    for (let i = 0; i < 8; i++) await page.keyboard.press("u");
  }
});

test("Stats shows the level and the streak, and keeps its figures apart on a small phone", async (t) => {
  const { player, page } = await visit(t, { ...PHONE, viewport: { width: 320, height: 568 } });
  await player.win();
  await player.press("Stats");
  assert.equal(await player.text("standing"), "Your level is easy. Your streak is 1 win in a row.");
  const gaps = await page.locator("#level-stats tr").first().evaluate(({ cells }) => {
    const boxes = [...cells].map((cell) => {
      const range = new Range();
      range.selectNodeContents(cell);
      return range.getBoundingClientRect();
    });
    return boxes.slice(1).map((box, i) => box.left - boxes[i].right);
  });
  assert.ok(Math.min(...gaps) >= 16, `gaps of ${gaps} px`);
});

test("the Home Screen gets a PNG icon", async (t) => {
  const { page } = await visit(t);
  const icon = await page.evaluate(async () => {
    const file = await (await fetch(document.querySelector("link[rel=apple-touch-icon]").href)).blob();
    const { width, height } = await createImageBitmap(file);
    return [(await file.text()).slice(1, 4), width, height];
  });
  assert.deepEqual(icon, ["PNG", 180, 180]);
});

test("a card is wide enough for a finger at 360 px", async (t) => {
  const { player } = await visit(t, PHONE);
  assert.ok((await player.card("Ac").boundingBox()).width >= 44);
});

test("a screen reader hears the cards and each move, but not the cards that lie face down", async (t) => {
  const { player, page } = await visit(t, { link: "?deal=1" });
  const device = await page.context().newCDPSession(page);
  const { nodes } = await device.send("Accessibility.getFullAXTree");
  const names = nodes.filter(({ ignored, role }) => !ignored && role.value === "button").map(({ name }) => name.value);
  assert.equal(names.filter((name) => / of /.test(name)).length, 28);
  for (const name of ["5 of clubs, row 1, place 1, covered", "Ace of diamonds, row 7, place 7, free", "Stock, 24 cards: turn one"]) {
    assert.ok(names.includes(name), name);
  }
  assert.ok(!names.includes(""));

  await player.rush(["2c+Js"]);
  assert.equal(await page.getByRole("status").textContent(), "Removed the 2 of clubs and the Jack of spades.");
  await player.rush(["draw"]);
  assert.equal(await page.getByRole("status").textContent(), "5 of spades on the waste.");
});

test("cards move only for a player who has not asked for reduced motion", async (t) => {
  const { page } = await visit(t);
  const animationsOfADraw = () =>
    page.evaluate(() => {
      document.getAnimations();
      document.querySelector("#stock").click();
      return document.getAnimations().length;
    });
  assert.equal(await animationsOfADraw(), 0);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  assert.ok((await animationsOfADraw()) > 0);
});

test("the page follows the light or dark setting", async (t) => {
  const { page } = await visit(t, { colorScheme: "light" });
  const inkRed = () => page.evaluate(() => Number(getComputedStyle(document.body).color.match(/\d+/)[0]));
  assert.ok((await inkRed()) < 64);
  await page.emulateMedia({ colorScheme: "dark" });
  assert.ok((await inkRed()) > 192);
});

test("the stock stays in sight while it is turned", async (t) => {
  const { page } = await visit(t, WITH_MOTION);
  const faint = await page.evaluate(() => {
    const found = [];
    for (let turns = 0; turns < 30; turns++) {
      for (const animation of document.getAnimations()) animation.finish();
      document.querySelector("#stock").click();
      const backs = [...document.querySelectorAll(".face-down .face")];
      if (backs.length > 0 && backs.every((back) => getComputedStyle(back).opacity !== "1")) found.push(turns);
    }
    return found;
  });
  assert.deepEqual(faint, []);
});

test("the focus stays on the table after a hint's undo", async (t) => {
  const { player, page } = await visit(t, { link: "?deal=13", ...WITH_MOTION });
  await player.rush("4s+9c draw draw 6h+7s draw draw 3c+Td 2c+Jc".split(" "));
  await page.evaluate(() => document.getAnimations().forEach((animation) => animation.finish()));
  assert.equal(await player.hint(), null);
  await page.keyboard.press("Enter");
  await player.waitFor("moves", /^7$/);
  assert.equal(await page.locator("#table :focus").count(), 1);
});

test("the help explains a pass, one tap and the daily, and its Close button stays in view on a phone", async (t) => {
  const { player, page } = await visit(t, PHONE);
  assert.match(await player.text("message"), /one tap is enough/);
  await player.press("How to play");
  for (const words of [/One time through it is a pass/, /One tap on a card is enough/, /Daily is one deal a day/]) {
    assert.match(await page.getByRole("dialog").innerText(), words);
  }
  await page.locator(".keys dd").last().scrollIntoViewIfNeeded();
  assert.ok(await page.getByRole("dialog").evaluate(({ scrollTop }) => scrollTop > 100));
  await player.tap(player.button("Close"));
  await page.getByRole("dialog").waitFor({ state: "hidden" });
});

test("under par the page says that the stock and the waste must go too", async (t) => {
  const { site, player } = await visit(t, { flags: "--rules par --count 40" });
  assert.match(await player.text("message"), /The stock and the waste must go too/);
  const movesToApex = ({ cards, line }) => line.split(" ").findIndex((move) => move.includes(cards.slice(0, 2))) + 1;
  const deal = site.catalogue.deals.find((each) => movesToApex(each) < each.line.split(" ").length);
  await player.open(`?deal=${deal.deal}`);
  await player.rush(site.lineOf(deal.deal).slice(0, movesToApex(deal)));
  assert.equal(await player.text("message"), "The pyramid is clear. The stock and the waste must go too.");
});
