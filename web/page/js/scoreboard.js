// Everything around the cards: the figures above the table and the panel for a win.
/** @import { Session } from "./session.js" */
import { hasDailies, hasStock, labelOf, lastStepOf, linkTo, localDate } from "./catalogue.js";
import { challengeInWords } from "./challenge.js";
import { byId } from "./dom.js";
import { stepDue } from "./progress.js";
import { capital, dailyName, duration, levelTitle, longDate, plural } from "./words.js";

/** @param {Session} session */
export function drawScoreboard(session) {
  const { game, view, progress, catalogue } = session;
  const daily = game.daily && (game.daily === localDate() ? `today’s daily, ${longDate(game.daily)}` : dailyName(game.daily));
  const { passes } = game.rules;
  byId("deal").textContent = labelOf(game);
  byId("deal").classList.toggle("long", labelOf(game).length > 9);
  byId("deal").setAttribute("href", linkTo(game));
  byId("level").textContent = levelTitle(game.level);
  byId("level").setAttribute("aria-label", `Level: ${game.level}`);
  // The catalogue names a deal by its id if it has no other name.
  byId("name").textContent = [daily && capital(daily), game.name !== labelOf(game) && game.name].filter(Boolean).join(" · ");
  byId("moves").textContent = String(game.moves.length);
  byId("most-moves").textContent = game.challenge?.max_moves ? ` of ${game.challenge.max_moves}` : "";
  byId("pass-figure").hidden = !hasStock(game.rules);
  byId("passes").textContent = `${view.pass} of ${passes === "unlimited" ? "∞" : passes}`;
  drawTask(taskOf(session));
  byId("undo").setAttribute("aria-disabled", String(game.moves.length === 0));
  byId("hint").setAttribute("aria-disabled", String(view.won));
  document.body.classList.toggle("no-dailies", !hasDailies(catalogue));
  document.body.classList.toggle("no-steps", !catalogue.levels.some(({ ordered }) => ordered));
  byId("daily").classList.toggle("done", progress.dailiesWon.includes(localDate()));

  byId("won").hidden = !view.won;
  byId("won-title").textContent = daily ? `You won ${daily}!` : winInWords(session);
  byId("won-figures").textContent = `${plural(game.moves.length, "move")} in ${duration(game.elapsedMs)}`;
  byId("next").textContent = `Next deal: ${session.level}${session.stepDue ? `, step ${session.stepDue.step}` : ""}`;
}

/** @typedef {{words: string, done: number, all: number}} Task how far the player is in a challenge or an ordered level */

/**
 * @param {Session} session
 * @returns {Task | null}
 */
function taskOf({ game: { challenge, step, level }, view, catalogue }) {
  if (challenge) {
    const done = view.worth ?? 0;
    return { words: `${challengeInWords(challenge)}: ${done} so far`, done, all: challenge.target };
  }
  if (!step) return null;
  const all = Math.max(step, lastStepOf(catalogue, level));
  return { words: `Step ${step} of ${all}`, done: view.won ? step : step - 1, all };
}

/** @param {Task | null} task */
function drawTask(task) {
  byId("task").hidden = !task;
  byId("task").textContent = task?.words ?? "";
  byId("task").style.setProperty("--done", String(task ? task.done / task.all : 0));
}

/** @param {Session} session */
function winInWords({ game: { challenge, step, level }, progress, catalogue }) {
  if (challenge) return "You met the challenge!";
  if (!step) return "You won!";
  return stepDue(progress, catalogue, level) ? `You won step ${step}!` : "You won every step!";
}
