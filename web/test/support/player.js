// A player at the page, who knows only what it shows.
import assert from "node:assert/strict";
import { after } from "node:test";
import { launch } from "./browser.js";
import { Site } from "./site.js";

/** Only a hang waits this long. No test depends on how quick the machine is. */
const PATIENCE_MS = Number(process.env.WEB_TEST_PATIENCE_MS ?? 120_000);
/** Before any schedule begins, so that no deal is the daily by chance. */
const QUIET_DAY = "2001-01-01T12:00:00Z";

export const WITH_MOTION = { reducedMotion: "no-preference" };
/** A day that has a daily. */
export const SCHEDULED = { time: "2026-01-10T12:00:00Z", timezoneId: "UTC" };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** For `prepare`: the page's clock stops, and moves only when the test moves it. */
export const stopClock = ({ context }) => context.clock.pauseAt("2001-01-02");

const browsers = {};
after(() => Promise.all(Object.values(browsers).map(async (browser) => (await browser).close())));

/** Polls until something is so. */
export async function until(isSo) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await isSo())) {
    assert.ok(Date.now() < deadline, `gave up waiting for ${isSo}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

/**
 * Publishes a run with `flags`, calls `prepare`, and opens `link` in a new browser profile at `time`.
 * With `broken`, the page may throw. Other options are the profile's.
 */
export async function visit(t, { flags, link, prepare, broken, browser = "chromium", time = QUIET_DAY, ...profile } = {}) {
  const site = await Site.publish(t, flags);
  const context = await (await (browsers[browser] ??= launch(browser))).newContext({ reducedMotion: "reduce", serviceWorkers: "block", ...profile });
  context.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error()));
  t.after(async () => {
    await context.close();
    if (!broken) assert.deepEqual(faults, [], "the page threw");
  });
  await context.clock.setFixedTime(time);
  await prepare?.({ site, context });
  const player = new Player(await context.newPage(), site, profile.hasTouch);
  await player.open(link);
  return { site, player, page: player.page };
}

/** Is `visit` with the service worker, which doubles a visit's cost and so is left out of the other tests. */
export const visitAndKeep = (t, options) => visit(t, { serviceWorkers: "allow", ...options });

/** It is boundingBox in one exchange with the browser, where that takes several. */
export const boxOf = (target) => target.evaluateAll(([element]) => element.getBoundingClientRect().toJSON());

export const isTurn = (move) => move === "draw" || move === "redeal";

/** The card that a move puts into the cell, if it is such a move. */
export const heldBy = (move) => move.match(/^hold:(..)$/)?.[1];

export async function centre(target) {
  const { x, y, width, height } = await boxOf(target);
  return [x + width / 2, y + height / 2];
}

export class Player {
  constructor(page, site, byFinger = false) {
    Object.assign(this, { page, site, byFinger });
  }

  /** A page that fails to start reloads itself once, so its first load may never end. */
  async open(link = "") {
    await this.page.goto(this.site.url + link, { waitUntil: "commit" });
    await this.page.locator("body:not(.loading), #message:has-text('could not start')").first().waitFor();
  }

  isPlaying = () => this.page.locator("body:not(.loading)").isVisible();

  card = (card) => this.page.locator(`[data-card="${card}"]`);
  text = (id) => this.page.evaluate((wanted) => document.getElementById(wanted).textContent, id);
  deal = async () => Number(await this.text("deal"));
  moves = async () => Number(await this.text("moves"));
  hasWon = () => this.page.locator("#won").isVisible();
  button = (name) => this.page.getByRole("button", { name, exact: true });
  waitFor = (id, text) => this.page.locator(`#${id}`, { hasText: text }).waitFor({ state: "attached" });
  waitUntilKept = () => this.waitFor("offline", "Ready to play with no connection");

  /** The cards that match a selector. */
  cards = (selector) => this.page.evaluate((wanted) => [...document.querySelectorAll(`.card${wanted}`)].map(({ dataset }) => dataset.card), selector);
  /** Every card that is left, and where it lies. */
  table = () => this.page.locator(".card:not(.gone)").evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));

  /** Where to take hold of something: near its top, which shows even on a covered card. */
  async grip(target) {
    const { x, y, width, height } = await boxOf(target);
    return [x + width / 2, y + height / 4];
  }

  /** The page takes a quick second tap for an echo of the first. A key in between says that it is not. */
  pause = () => this.page.keyboard.press("Shift");

  async press(name) {
    await this.pause();
    await this.button(name).click();
  }

  async tap(target) {
    await this.pause();
    await this.tapAt(await this.grip(target));
  }

  tapAt = (point) => (this.byFinger ? this.page.touchscreen.tap(...point) : this.page.mouse.click(...point));

  /** Opens the game in a second tab of the same profile. */
  async secondTab() {
    const other = new Player(await this.page.context().newPage(), this.site);
    await other.open();
    return other;
  }

  async drag(from, to) {
    if (this.byFinger) return this.#swipe(from, to);
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 2 });
    await this.page.mouse.up();
  }

  async #swipe([x, y], [toX, toY]) {
    this.device ??= await this.page.context().newCDPSession(this.page);
    const touch = (type, ...touchPoints) => this.device.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x, y });
    await touch("touchMove", { x: (x + toX) / 2, y: (y + toY) / 2 });
    await touch("touchMove", { x: toX, y: toY });
    await touch("touchEnd");
  }

  /** Makes one move with `how`, and waits until the page has counted it. */
  async move(how) {
    const made = await this.moves();
    await how();
    await until(async () => (await this.moves()) === made + 1);
  }

  async playByTaps(line) {
    for (const move of line) {
      await this.move(async () => {
        if (isTurn(move)) return this.tap(this.page.locator("#stock"));
        if (heldBy(move)) await this.tap(this.page.locator("#cell"));
        const [card, partner] = (heldBy(move) ?? move).split("+");
        await this.tap(this.card(card));
        if (!partner) return;
        await until(async () => (await this.cards(":is(.gone, .chosen)")).includes(card));
        if ((await this.cards(".chosen")).length > 0) await this.tap(this.card(partner));
      });
    }
  }

  async playByDrags(line) {
    for (const move of line) {
      await this.move(async () => {
        if (move === "redeal") return this.rush([move]);
        const [card, partner] = (heldBy(move) ?? move).split("+");
        const elsewhere = this.page.locator(move === "draw" ? "#waste" : heldBy(move) ? "#cell" : "#hint");
        const from = move === "draw" ? this.page.locator("#stock") : this.card(card);
        await this.drag(await this.grip(from), await this.grip(partner ? this.card(partner) : elsewhere));
      });
    }
  }

  async playByKeys(line) {
    const choose = async (card) => {
      for (let presses = 0; (await this.cards(":focus"))[0] !== card; presses++) {
        assert.ok(presses < 25, `the arrow keys never reach ${card}`);
        await this.page.keyboard.press("ArrowRight");
      }
      await this.pause();
      await this.page.keyboard.press("Enter");
    };
    for (const move of line) {
      await this.move(async () => {
        if (isTurn(move)) return this.page.keyboard.press("d");
        if (heldBy(move)) await this.page.keyboard.press("c");
        const [card, partner] = (heldBy(move) ?? move).split("+");
        await choose(card);
        if ((await this.cards(".chosen")).length > 0) await choose(partner);
      });
    }
  }

  /** Clicks from inside the page, as a screen reader does. It is quick, for tests of what comes after. */
  rush(line) {
    return this.page.evaluate((moves) => {
      for (const move of moves) {
        if (move.startsWith("hold:")) document.querySelector("#cell").click();
        const [card, partner] = move.replace("hold:", "").split("+").map((name) => document.querySelector(`[data-card="${name}"]`));
        (card ?? document.querySelector("#stock")).click();
        if (!card?.matches(".chosen")) continue;
        document.activeElement.blur(); // a card with the focus would have each move laid out
        partner.click();
      }
    }, line);
  }

  async win() {
    await this.rush(this.site.lineOf(await this.deal()).slice(await this.moves()));
    assert.ok(await this.hasWon());
  }

  /** Answers the question about the deal under way, and waits for the next. */
  async confirmLeaving() {
    await this.press("Leave it");
    await this.waitFor("moves", /^0$/);
  }

  async giveUp() {
    await this.rush(["draw"]);
    await this.press("New deal");
    await this.confirmLeaving();
  }

  /** Asks for a hint. Gives the move that it lights up, or null if it shows none. */
  async hint() {
    await this.page.keyboard.press("h");
    await this.page.locator(".hinted, #message span:text-matches('no win from here|if there is a win|could not run|never could')").first().waitFor();
    if (await this.page.locator("#stock.hinted").count()) return "draw";
    const cards = (await this.cards(".hinted")).join("+");
    return (await this.page.locator("#cell.hinted").count()) ? `hold:${cards}` : cards || null;
  }

  /** It runs inside the page, as `rush` does. */
  async winByHints() {
    await this.page.evaluate(async () => {
      const find = (selector) => document.querySelector(selector);
      const answered = () => find(".hinted") || !find("#message").textContent.startsWith("Looking");
      for (let made = Number(find("#moves").textContent); find("#won").hidden; made++) {
        await new Promise((resolve) => {
          const watcher = new MutationObserver(() => answered() && resolve(watcher.disconnect()));
          watcher.observe(find("#message"), { childList: true });
          find("#hint").click();
        });
        find(".hinted")?.click();
        if (find("#moves").textContent !== String(made + 1)) throw new Error(`a hint gave no move: ${find("#message").textContent}`);
        if (made === 500) throw new Error("the hints go round in circles");
      }
    });
    assert.ok(await this.hasWon());
  }

  async pickLevel(level) {
    await this.press("Settings");
    await this.pause();
    await this.page.locator("#levels").getByText(level, { exact: true }).click();
  }

  /** All that the help says. */
  async help() {
    await this.press("How to play");
    const text = await this.page.getByRole("dialog").innerText();
    await this.press("Close");
    return text;
  }

  /** The row of Stats for a level: played, won, best time and fewest moves. */
  async stats(level) {
    await this.press("Stats");
    const row = await this.page.getByRole("row").filter({ has: this.page.getByRole("rowheader", { name: level, exact: true }) }).getByRole("cell").allTextContents();
    await this.press("Close");
    return row;
  }
}
