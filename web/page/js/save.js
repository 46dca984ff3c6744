// The stored format, and the checks that a save passes before it is believed.
/** @import { Engine, Progress, Save } from "./types.js" */
import { faultyField, isRules } from "./catalogue.js";
import { newProgress } from "./progress.js";

/** Older versions are this one with no steps, no challenge and only the three usual levels. */
const VERSION = 3;

/** @returns {Save} */
export const newSave = () => ({ progress: newProgress(), game: null });

/** @param {Save} save */
export function encodeSave({ progress, game }) {
  return JSON.stringify({ version: VERSION, progress: { ...progress, stats: Object.fromEntries(progress.stats) }, game });
}

/**
 * Of a damaged save, the half that is sound is kept.
 * @param {string} text
 * @param {Engine} engine
 * @returns {{save: Save, fault?: "newer" | "damaged"}}
 */
export function decodeSave(text, engine) {
  let stored;
  try {
    stored = JSON.parse(text);
  } catch {
    return { save: newSave(), fault: "damaged" };
  }
  if (stored?.version > VERSION) return { save: newSave(), fault: "newer" };
  if (!(stored?.version >= 1)) return { save: newSave(), fault: "damaged" };
  const progress = readProgress(stored.progress);
  const game = isGame(stored.game, engine) ? stored.game : null;
  const whole = progress && game === stored.game;
  return { save: { progress: progress ?? newProgress(), game }, fault: whole ? undefined : "damaged" };
}

/**
 * @param {any} stored
 * @returns {Progress | null}
 */
function readProgress(stored) {
  if (!isProgress(stored)) return null;
  return { ...stored, stats: new Map(Object.entries(stored.stats)), stepsWon: stored.stepsWon ?? [] };
}

/** @param {any} value */
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;

/** @param {any} value */
const isDate = (value) => typeof value === "string" && /^\d{4}-\d\d-\d\d$/.test(value) && !isNaN(Date.parse(value));

/**
 * @param {any} value
 * @param {(item: any) => boolean} isItem
 */
const isList = (value, isItem) => Array.isArray(value) && value.every(isItem);

/** @param {any} stats */
const isStats = (stats) => stats && [stats.played, stats.won, stats.bestMs ?? 0, stats.fewestMoves ?? 0].every(isCount);

/** @param {any} progress */
function isProgress(progress) {
  return (
    typeof progress?.level === "string" &&
    Number.isInteger(progress.streak) &&
    isList(progress.seen, isCount) &&
    isList(progress.unplayed ?? [], isCount) &&
    typeof (progress.link ?? "") === "string" &&
    isList(progress.dailiesWon, isDate) &&
    isList(progress.stepsWon ?? [], (step) => typeof step === "string") &&
    progress.stats instanceof Object &&
    Object.values(progress.stats).every(isStats)
  );
}

/**
 * @param {any} game
 * @param {Engine} engine
 */
function isGame(game, engine) {
  try {
    engine.look(game);
  } catch {
    return false;
  }
  return (
    !faultyField(game) &&
    isRules(game.rules) &&
    Array.isArray(game.moves) &&
    isCount(game.elapsedMs) &&
    ["no", "played", "won"].includes(game.counted) &&
    (game.daily === undefined || isDate(game.daily))
  );
}
