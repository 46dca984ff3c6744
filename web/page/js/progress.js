// The player's level, the order of deals, and the stats.
/** @import { Catalogue, Deal, Game, LevelStats, Progress } from "./types.js" */
import { dealsOf, ladderOf, levelsOf } from "./catalogue.js";

/** Wins, or unfinished deals, in a row that change the level. */
const RUN = 2;

/** @returns {Progress} */
export const newProgress = () => ({ level: "", streak: 0, seen: [], stats: new Map(), dailiesWon: [], stepsWon: [] });

/** @returns {LevelStats} */
export const newStats = () => ({ played: 0, won: 0, bestMs: null, fewestMoves: null });

/**
 * A level's stats, to count in.
 * @param {Progress} progress
 * @param {string} level
 */
export function statsOf({ stats }, level) {
  const found = stats.get(level) ?? newStats();
  stats.set(level, found);
  return found;
}

/**
 * Levels are compared by their place in the catalogue. One that it does not list comes before them all.
 * @param {Catalogue} catalogue
 * @param {string} level
 */
const height = ({ levels }, level) => levels.findIndex(({ name }) => name === level);

/**
 * The player's level. If that has no deals it is the nearest on the ladder, or with no ladder the first that has some.
 * @param {Progress} progress
 * @param {Catalogue} catalogue
 */
export function levelInPlay({ level }, catalogue) {
  if (dealsOf(catalogue, level).length > 0) return level;
  const distance = (/** @type {string} */ other) => Math.abs(height(catalogue, other) - height(catalogue, level));
  return ladderOf(catalogue).sort((a, b) => distance(a) - distance(b))[0] ?? levelsOf(catalogue)[0].name;
}

/**
 * The first step of a level that the player has not won. There is none once all are, or if it is not ordered.
 * @param {Progress} progress
 * @param {Catalogue} catalogue
 * @param {string} level
 */
export function stepDue({ stepsWon }, catalogue, level) {
  const won = new Set(stepsWon);
  return dealsOf(catalogue, level).find((deal) => deal.step && !won.has(stepKey(deal)));
}

/**
 * A campaign that replaces another may well have some of its deals, so the number alone is not enough.
 * @param {Deal | Game} step
 */
const stepKey = ({ deal, level }) => `${deal} ${level}`;

/**
 * The step that is due, or else the first deal of the level that the player has not seen. A used-up level starts again.
 * @param {Progress} progress
 * @param {Catalogue} catalogue
 * @param {number} [current] the deal on the table, which follows itself only as a step
 * @returns {Deal}
 */
export function nextDeal(progress, catalogue, current) {
  const level = levelInPlay(progress, catalogue);
  const deals = dealsOf(catalogue, level);
  if (level !== progress.level) setLevel(progress, level);
  progress.picked = undefined;
  const seen = new Set(progress.seen);
  const next = stepDue(progress, catalogue, level) ?? deals.find(({ deal }) => !seen.has(deal));
  if (next) return next;
  for (const { deal } of deals) seen.delete(deal);
  progress.seen = [...seen];
  return deals.find(({ deal }) => deal !== current) ?? deals[0];
}

/**
 * @param {Progress} progress
 * @param {string} level
 */
export function setLevel(progress, level) {
  progress.level = level;
  progress.streak = 0;
}

/**
 * Whether the player has made a move on a deal before. Only looking at it does not count.
 * @param {Progress} progress
 * @param {Catalogue} catalogue
 * @param {Deal} deal
 */
export function hasPlayed({ seen, unplayed, dailiesWon }, catalogue, { deal }) {
  return (seen.includes(deal) && !unplayed?.includes(deal)) || dailiesWon.some((date) => catalogue.daily[date] === deal);
}

/**
 * @param {Progress} progress
 * @param {Deal} deal
 */
export function recordDealt(progress, { deal }) {
  if (progress.seen.includes(deal)) return;
  progress.seen.push(deal);
  progress.unplayed = [...new Set(progress.unplayed).add(deal)];
}

/**
 * @param {Progress} progress
 * @param {Game} game
 */
export function recordFirstMove(progress, game) {
  statsOf(progress, game.level).played++;
  progress.unplayed = progress.unplayed?.filter((deal) => deal !== game.deal);
}

/**
 * @param {Progress} progress
 * @param {Catalogue} catalogue
 * @param {Game} game
 */
export function recordWin(progress, catalogue, game) {
  statsOf(progress, game.level).won++;
  if (game.step && !progress.stepsWon.includes(stepKey(game))) progress.stepsWon.push(stepKey(game));
  if (!game.repeat) extendStreak(progress, catalogue, game.level, 1);
}

/**
 * Every win may set a record, even one made again after Undo.
 * @param {Progress} progress
 * @param {Game} game
 */
export function recordBests(progress, game) {
  const stats = statsOf(progress, game.level);
  stats.bestMs = Math.min(stats.bestMs ?? Infinity, game.elapsedMs);
  stats.fewestMoves = Math.min(stats.fewestMoves ?? Infinity, game.moves.length);
  if (game.daily && !progress.dailiesWon.includes(game.daily)) progress.dailiesWon.push(game.daily);
}

/**
 * @param {Progress} progress
 * @param {Catalogue} catalogue
 * @param {Game} game
 */
export function recordUnfinished(progress, catalogue, game) {
  if (!game.repeat && !game.linked) extendStreak(progress, catalogue, game.level, -1);
}

/**
 * @param {Progress} progress
 * @param {Catalogue} catalogue
 * @param {string} played the level of the deal that ended
 * @param {1 | -1} direction up for a win
 */
function extendStreak(progress, catalogue, played, direction) {
  if (progress.picked) return; // the page has promised a deal of this level
  const ladder = ladderOf(catalogue);
  const own = ladder.indexOf(levelInPlay(progress, catalogue));
  if (own < 0 || !ladder.includes(played)) return;
  // Winning an easier deal, or leaving a harder one, says nothing about the player's level.
  if ((ladder.indexOf(played) - own) * direction < 0) return;
  progress.streak = Math.sign(progress.streak) === direction ? progress.streak + direction : direction;
  const next = ladder[own + direction];
  // At the top and at the bottom, the streak goes on.
  if (next && Math.abs(progress.streak) >= RUN) setLevel(progress, next);
}
