// The ways to get another deal: the next one, the daily, a link, or a level picked by hand.
/** @import { Choice, Session } from "./session.js" */
/** @import { Deal, Game } from "./types.js" */
import { dailyFor, labelOf, levelsOf, localDate } from "./catalogue.js";
import { byId, dialog } from "./dom.js";
import { firstWords } from "./help.js";
import { say, sayHowItStands } from "./messages.js";
import { askAboutGame } from "./questions.js";
import { capital, dailyName, longDate, plural } from "./words.js";

/**
 * @param {Session} session
 * @param {Choice} [choice] the next deal of the player's level if left out
 */
export async function startDeal(session, choice) {
  if (!choice && isAtStepDue(session)) return offerStepAgain(session);
  const level = session.level;
  const after = session.levelAfterLeaving(choice);
  const next = choice ? choiceInWords(choice) : nextInWords(session, after);
  const cost = after === level ? `Your level stays ${level}.` : `As the second unfinished deal in a row, it takes your level down to ${after}.`;
  if (!(await mayLeave(session, `${next} is waiting.`, cost))) return;
  const wordsBefore = firstWords(session.game);
  session.deal(choice);
  const review = reviewLabel(session);
  if (session.level !== level) say(`After two unfinished deals, your level is now ${session.level}.`, { review });
  else if (session.game.daily) say(aboutDaily(session.game.daily), { review });
  else if (session.abandoned) sayHowItStands(session);
  else if (session.progress.stats.size === 0 || firstWords(session.game) !== wordsBefore) say(firstWords(session.game));
  else say(`Deal ${labelOf(session.game)}, ${session.game.level}.`, { spokenOnly: true });
}

/** @param {Session} session */
const isAtStepDue = (session) => Boolean(session.stepDue && isOnTable(session, session.stepDue));

/**
 * A step cannot be skipped, so the only new deal is the same one.
 * @param {Session} session
 */
function offerStepAgain(session) {
  const { game, catalogue } = session;
  const task = `Win step ${game.step} to go on`;
  if (game.moves.length > 0) say(`${task}. ${aboutRestart(game)}`, { offer: { label: "Start it again", action: () => session.restart() } });
  else say(levelsOf(catalogue).length > 1 ? `${task}, or pick another level in Settings.` : `${task}.`);
}

/** @param {Game} game */
const aboutRestart = ({ moves }) => `“Start it again” wipes ${moves.length > 0 ? `your ${plural(moves.length, "move")} and ` : ""}your time.`;

/**
 * @param {Session} session
 * @param {string} level
 */
const nextInWords = ({ stepDue }, level) => (stepDue ? `Step ${stepDue.step} of ${level}` : `A new ${level} deal`);

/** @param {Choice} choice */
const choiceInWords = ({ deal, daily }) => `${daily ? `${capital(dailyName(daily))},` : "The link’s"} deal ${labelOf(deal)} (${deal.level})`;

/** @param {string} date */
const aboutDaily = (date) => `This is ${dailyName(date)}, the same for everyone.`;

/** @param {Session} session */
const reviewLabel = ({ abandoned }) => (abandoned ? "Review last game" : "");

/** @param {Session} session */
export async function startDaily(session) {
  const today = localDate();
  const deal = dailyFor(session.catalogue, today);
  if (!deal) return say(`There is no daily deal for ${longDate(today)}.`);
  if (!isOnTable(session, deal)) return startDeal(session, { deal, daily: today });
  session.playAsDaily(today);
  if (!session.view.stuck) say(aboutDaily(today));
}

/**
 * The pick holds even for a player who keeps the game on the table.
 * @param {Session} session
 * @param {string} level
 */
export async function startLevel(session, level) {
  session.pickLevel(level);
  if (isAtStepDue(session)) {
    say(`Your level is now ${level}.`);
  } else if (await mayLeave(session, `${nextInWords(session, level)} is waiting.`, `Your level is now ${level} either way.`)) {
    session.dealAtPickedLevel();
    say(`Your level is now ${level}.`, { review: reviewLabel(session) });
  } else if (!session.view.stuck) {
    say(`Your next deal will be ${level}.`);
  }
}

/**
 * @param {Session} session
 * @param {Deal} deal
 */
export function isOnTable({ game, view }, deal) {
  return game.deal === deal.deal && game.cards === deal.cards && !view.won;
}

/**
 * Asks before a game is given up. One with no move left can still be won after Undo.
 * @param {Session} session
 * @param {string} waiting names the deal that would follow
 * @param {string} cost says what becomes of the player's level
 */
async function mayLeave(session, waiting, cost) {
  const { game, view } = session;
  if (game.counted === "no" || view.won) return true;
  const question = dialog("leave-dialog");
  if (question.open) return false;
  byId("leave-title").textContent = `Leave ${game.daily ? dailyName(game.daily) : `deal ${labelOf(game)}`} unfinished?`;
  byId("leave-waiting").textContent = waiting;
  const count = game.counted === "won" ? "Your win of this deal stands." : "If you leave this one, it counts as played but not won.";
  byId("leave-cost").textContent = `${count} ${cost}`;
  byId("leave-again").textContent = aboutRestart(game);
  const answer = await askAboutGame(session, question);
  if (answer === "again") session.restart();
  return answer === "leave";
}
