// The Stats dialog: results by level, and a calendar of the dailies.
/** @import { Session } from "./session.js" */
import { hasDailies, ladderOf, lastStepOf, levelsOf, localDate } from "./catalogue.js";
import { byId, dialog, element, onClick } from "./dom.js";
import { newStats } from "./progress.js";
import { duration, levelTitle, longDate, plural } from "./words.js";

/** @param {Session} session */
export function offerStats(session) {
  let month = new Date();
  /** @param {number} months */
  function turnCalendar(months) {
    month = new Date(month.getFullYear(), month.getMonth() + months);
    drawCalendar(month, session.progress.dailiesWon);
  }
  addEventListener("newday", () => turnCalendar(0));
  onClick("earlier", () => turnCalendar(-1));
  onClick("later", () => turnCalendar(1));
  onClick("stats", () => {
    byId("standing").textContent = `Your level is ${session.level}. ${standingOf(session)}`.trim();
    drawLevels(session);
    byId("calendar").hidden = !hasDailies(session.catalogue) && session.progress.dailiesWon.length === 0;
    byId("dailies-won").textContent = String(session.progress.dailiesWon.length);
    month = new Date();
    turnCalendar(0);
    dialog("stats-dialog").showModal();
  });
}

/** @param {Session} session */
function standingOf({ catalogue, level, stepDue, progress: { streak } }) {
  if (stepDue) return `You are at step ${stepDue.step} of ${lastStepOf(catalogue, level)}.`;
  if (!ladderOf(catalogue).includes(level)) return "";
  if (streak === 0) return "You have no streak at this level yet.";
  return `Your streak is ${streak > 0 ? plural(streak, "win") : plural(-streak, "unfinished deal")} in a row.`;
}

/** @param {Session} session */
function drawLevels({ catalogue, progress: { stats } }) {
  // A level that has gone keeps its row, if it was ever played.
  const everPlayed = [...stats].filter(([, { played }]) => played > 0).map(([name]) => name);
  const levels = new Set([...levelsOf(catalogue).map(({ name }) => name), ...everPlayed]);
  const rows = [...levels].map((level) => {
    const { played, won, bestMs, fewestMoves } = stats.get(level) ?? newStats();
    const figures = [played, won, bestMs === null ? "–" : duration(bestMs), fewestMoves ?? "–"];
    const cells = figures.map((figure) => element("td", {}, String(figure)));
    return element("tr", {}, element("th", { scope: "row" }, levelTitle(level)), ...cells);
  });
  byId("level-stats").replaceChildren(...rows);
}

/**
 * @param {Date} first the first day of the month
 * @param {string[]} datesWon
 */
function drawCalendar(first, datesWon) {
  const [year, month] = [first.getFullYear(), first.getMonth()];
  const days = Array.from({ length: new Date(year, month + 1, 0).getDate() }, (_, i) => {
    const date = localDate(new Date(year, month, i + 1));
    const won = datesWon.includes(date);
    const number = element("span", { ariaHidden: "true" }, String(i + 1));
    // A screen reader hears only the days that were won.
    const day = element("li", won ? { className: "won" } : { ariaHidden: "true" }, number);
    if (won) day.append(element("span", { className: "spoken" }, `${longDate(date)}: won`));
    day.classList.toggle("today", date === localDate());
    return day;
  });
  days[0].style.gridColumn = String(first.getDay() || 7); // weeks start on Monday
  byId("month").textContent = first.toLocaleDateString("en-GB", { month: "long", year: "numeric" });
  byId("days").replaceChildren(...days);
}
