// Starts the game and joins its parts.
/** @import { Catalogue, Engine } from "./types.js" */
import { compile, load } from "../engine/index.js";
import { Adviser } from "./adviser.js";
import { offerBackup } from "./backup.js";
import { runClock, watchCalendar } from "./clock.js";
import { startDaily, startDeal } from "./dealer.js";
import { byId, onClick } from "./dom.js";
import { BUILD } from "./folder.js";
import { firstWords, Help } from "./help.js";
import { offerHints } from "./hints.js";
import { keepingFocus, listenToKeys } from "./keyboard.js";
import { offerLinks } from "./links.js";
import { say, sayHowItStands, warn } from "./messages.js";
import { Moves } from "./moves.js";
import { catalogueToStartWith, fetchCatalogue, fetchOdds, keepGame } from "./offline.js";
import { listenToPointer } from "./pointer.js";
import { dropEchoes } from "./presses.js";
import { offerReview } from "./review.js";
import { drawScoreboard } from "./scoreboard.js";
import { Search } from "./search.js";
import { Session } from "./session.js";
import { offerSettings } from "./settings.js";
import { offerStats } from "./stats.js";
import { Store } from "./store.js";
import { drawTable } from "./table.js";

const OFFLINE_STATES = {
  ready: "Ready to play with no connection.",
  incomplete: "Not yet ready for offline play: some files could not be fetched or kept. The game will try again.",
  unsupported: "This browser cannot keep the game for offline play here.",
};

try {
  await start();
} catch (error) {
  // rescue.js tries once more, and then tells the player.
  dispatchEvent(new ErrorEvent("error", { message: /** @type {Error} */ (error).message, filename: import.meta.url }));
}

async function start() {
  for (const link of document.querySelectorAll("link")) {
    if (link.rel === "stylesheet" && link.href.startsWith(BUILD.href) && !hasRules(link)) throw new Error("one of its files did not arrive.");
  }
  const compiled = await compile();
  const engine = await load(compiled);
  const published = fetchCatalogue(engine);
  const session = new Session(engine, new Store(engine, warn), await catalogueToStartWith(published, engine));

  session.addEventListener("change", () => keepingFocus(() => draw(session)));
  draw(session);
  if (session.game.counted === "no") say(firstWords(session.game));
  runClock(session);

  const moves = new Moves(session);
  dropEchoes();
  listenToPointer(moves);
  listenToKeys(moves);
  const adviser = new Adviser(new Search(compiled));
  offerHints(session, moves, adviser);
  offerReview(session, moves, adviser);
  offerStats(session);
  offerSettings(session, engine);
  offerBackup(session, engine);
  const help = new Help(session, engine);
  onClick("new", () => startDeal(session));
  onClick("next", () => startDeal(session));
  onClick("daily", () => startDaily(session));

  document.body.classList.remove("loading");
  void offerLinks(session, stayCurrent(session, engine, help, published));
}

/** @param {HTMLLinkElement} link */
function hasRules({ sheet }) {
  try {
    return Boolean(sheet?.cssRules.length);
  } catch {
    return false; // a browser may refuse to show a sheet that failed
  }
}

/** @param {Session} session */
function draw(session) {
  drawTable(session.view, session.game.rules);
  drawScoreboard(session);
  sayHowItStands(session);
}

/**
 * A tab may stay open for days, while other tabs play and the catalogue grows.
 * Resolves once the catalogue that is on its way has been taken up.
 * @param {Session} session
 * @param {Engine} engine
 * @param {Help} help
 * @param {Promise<Catalogue>} published
 */
function stayCurrent(session, engine, help, published) {
  async function keep() {
    byId("offline").textContent = "Checking for offline play…";
    byId("offline").textContent = OFFLINE_STATES[await keepGame(engine)];
  }
  /** @param {Promise<Catalogue>} coming */
  async function takeUp(coming) {
    void fetchOdds(coming).then((odds) => help.takeUp(odds));
    void keep();
    await session.takeUp(coming);
    drawScoreboard(session);
  }
  function refresh() {
    if (document.hidden) return;
    session.catchUp();
    void takeUp(fetchCatalogue(engine));
  }
  watchCalendar();
  onClick("settings", keep);
  addEventListener("newday", () => drawScoreboard(session));
  addEventListener("storage", () => session.catchUp());
  addEventListener("online", refresh);
  document.addEventListener("visibilitychange", refresh);
  return takeUp(published);
}
