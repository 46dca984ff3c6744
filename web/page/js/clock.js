/** @import { Session } from "./session.js" */
import { localDate } from "./catalogue.js";
import { byId, isTableCovered } from "./dom.js";
import { duration } from "./words.js";

const TICK_MS = 250;
/** A longer gap between ticks means that the device slept. */
const LONGEST_TICK_MS = 5000;

/**
 * Counts time from the first move to the win, but only while the player can see the table.
 * @param {Session} session
 */
export function runClock(session) {
  const show = () => (byId("time").textContent = duration(session.game.elapsedMs));
  let last = Math.round(performance.now());
  setInterval(() => {
    const now = Math.round(performance.now());
    const playing = (session.game.moves.length > 0 || session.game.elapsedMs > 0) && !session.view.won;
    const watching = !document.hidden && !isTableCovered();
    if (playing && watching && now - last < LONGEST_TICK_MS) session.game.elapsedMs += now - last;
    last = now;
    show();
  }, TICK_MS);
  show();
  session.addEventListener("change", show);
  for (const leaving of ["blur", "pagehide"]) addEventListener(leaving, () => session.save());
  document.addEventListener("visibilitychange", () => document.hidden && session.save());
}

/** Announces "newday" when the date changes. It keeps looking, because a timer set for midnight would not count sleep. */
export function watchCalendar() {
  let today = localDate();
  setInterval(() => {
    if (localDate() === today) return;
    today = localDate();
    dispatchEvent(new Event("newday"));
  }, TICK_MS);
}
