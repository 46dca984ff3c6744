// Reading catalogue.json, full or compact, and its daily schedule.
/** @import { Catalogue, Deal, Engine, Level, Rules } from "./types.js" */
/** @import { Catalogue as File } from "../engine/index.js" */

const FORMATS = [1, 2, 3];
/** The engine may know more rules than the table can show. */
const DRAWN_RULES = ["passes", "stock_top", "overlap", "goal", "draw", "cell", "layout"];

/** The levels of formats 1 and 2, which do not list them. */
const THIRDS = ["easy", "medium", "hard"];

/**
 * @param {string} text
 * @param {Engine} engine
 * @returns {Catalogue}
 */
export function parseCatalogue(text, engine) {
  const file = parseJSON(text) ?? {};
  const { format, deals, daily } = file;
  if (!FORMATS.includes(format)) throw new Error(`it has format ${JSON.stringify(format)}, and this page reads formats ${FORMATS.join(", ")}`);
  if (!Array.isArray(deals) || deals.length === 0) throw new Error("it lists no deals");
  const levels = readLevels(file);
  deals.forEach((deal, i) => {
    const field = levels.some(({ name }) => name === deal?.level) ? faultyField(deal) : "level";
    if (field) throw new Error(`entry ${i + 1} has no valid "${field}"`);
  });
  if (deals.every(({ retired }) => retired)) throw new Error("every deal in it is retired");
  for (const level of levels) engine.look({ ...level, cards: deals[0].cards }); // throws on a rule or an aim that it does not know
  return { levels, deals, daily: daily ?? {} };
}

/**
 * @param {File} file
 * @returns {Level[]}
 */
function readLevels(file) {
  /** @type {File["levels"]} */
  const listed = file.levels ?? THIRDS.map((name) => ({ name, rules: file.rules }));
  return listed.map(({ name, rules, aim, target = 0, max_moves, ordered, source, fair }, i) => {
    if (!isName(name) || !isRules(rules)) throw new Error(`level ${i + 1} lacks its name or its rules`);
    const undrawn = Object.keys(rules).find((rule) => !DRAWN_RULES.includes(rule));
    if (undrawn) throw new Error(`this page cannot show a game with the rule "${undrawn}"`);
    // The thirds have no source of their own, because they were chosen together.
    return { name, rules, challenge: aim && { aim, target, max_moves }, ordered, fair: source ? fair : file.fair };
  });
}

/** @param {unknown} value */
const isName = (value) => typeof value === "string" && value !== "";

/**
 * Whether the rules are written out. The engine checks their values.
 * @param {any} rules
 * @returns {rules is Rules}
 */
export const isRules = (rules) => ["passes", "stock_top", "overlap", "goal"].every((rule) => rules?.[rule] !== undefined);

/** @param {Rules} rules */
export const hasStock = ({ layout }) => layout !== "giza";

/** @param {string} text */
function parseJSON(text) {
  try {
    // A site's id may have more digits than a JavaScript number holds.
    return JSON.parse(text.replace(/"id":\s*(-?\d[\d.eE+-]*)/g, '"id":"$1"'));
  } catch (error) {
    throw new Error(`it is not JSON (${/** @type {Error} */ (error).message})`, { cause: error });
  }
}

/**
 * The first field that keeps a value from being a Deal.
 * @param {any} value
 * @returns {string | undefined}
 */
export function faultyField(value) {
  if (!Number.isSafeInteger(value?.deal)) return "deal";
  if (!isName(value.level)) return "level";
  if (!Number.isSafeInteger(value.step ?? 0)) return "step";
  const notText = ["id", "name", "retired"].find((field) => !["string", "undefined"].includes(typeof value[field]));
  if (notText) return notText;
  const isNotation = typeof value.cards === "string" && /^([A2-9TJQK][cdhs] ){52}$/.test(`${value.cards} `);
  return isNotation && new Set(value.cards.split(" ")).size === 52 ? undefined : "cards";
}

/**
 * What players and links call a deal: the site's own id if it has one.
 * @param {Deal} deal
 */
export const labelOf = ({ deal, id }) => id ?? String(deal);

/** @param {Deal} deal */
export const linkTo = (deal) => `?deal=${encodeURIComponent(labelOf(deal))}`;

/**
 * A deal that has an id is never found by our own number, which may be the id of a deal that was dropped.
 * @param {Catalogue} catalogue
 * @param {string} label
 */
export function findLinked({ deals }, label) {
  const number = /^\d+$/.test(label) ? Number(label) : NaN;
  return deals.find(({ id }) => id === label) ?? deals.find(({ deal, id }) => id === undefined && deal === number);
}

/** @param {Catalogue} catalogue */
export const hasDailies = ({ daily }) => Object.keys(daily).length > 0;

/**
 * @param {Catalogue} catalogue
 * @param {string} date
 */
export function dailyFor({ deals, daily }, date) {
  return deals.find(({ deal }) => deal === daily[date]);
}

/**
 * @param {Catalogue} catalogue
 * @param {string} name
 */
export const levelNamed = ({ levels }, name) => levels.find((level) => level.name === name);

/**
 * The levels that have deals.
 * @param {Catalogue} catalogue
 */
export function levelsOf(catalogue) {
  return catalogue.levels.filter(({ name }) => dealsOf(catalogue, name).length > 0);
}

/**
 * The names of the levels that wins and unfinished deals move a player along.
 * @param {Catalogue} catalogue
 */
export function ladderOf(catalogue) {
  return levelsOf(catalogue).filter(({ ordered, challenge }) => !ordered && !challenge).map(({ name }) => name);
}

/**
 * The deals that a level still deals, in its order. A retired one opens only by its link or as a daily.
 * @param {Catalogue} catalogue
 * @param {string} level
 */
export function dealsOf(catalogue, level) {
  return catalogue.deals.filter((deal) => deal.level === level && !deal.retired).sort((a, b) => (a.step ?? 0) - (b.step ?? 0));
}

/**
 * The number of an ordered level's last step that is still dealt, or 0.
 * @param {Catalogue} catalogue
 * @param {string} level
 */
export const lastStepOf = (catalogue, level) => dealsOf(catalogue, level).at(-1)?.step ?? 0;

/** The date on the player's own calendar, as YYYY-MM-DD. */
export function localDate(time = new Date()) {
  return [time.getFullYear(), time.getMonth() + 1, time.getDate()].map((n) => String(n).padStart(2, "0")).join("-");
}
