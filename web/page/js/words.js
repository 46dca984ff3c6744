// How cards, numbers and dates are said to the player.
/** @import { Rules } from "./types.js" */
import { hasStock } from "./catalogue.js";

/** @type {Record<string, string>} */
const RANKS = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
/** @type {Record<string, string>} */
const SUITS = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };

/** @param {string} rank */
export const rankName = (rank) => RANKS[rank] ?? rank;

/** @param {string} card */
export const cardName = (card) => `${rankName(card[0])} of ${SUITS[card[1]]}`;

/**
 * @param {string[]} cards
 * @param {string} joiner
 */
export const cardNames = (cards, joiner) => cards.map((card) => `the ${cardName(card)}`).join(` ${joiner} `);

/**
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} count from 1 to 9 */
export const numberInWords = (count) => ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"][count - 1];

/** @param {string} word */
export const capital = (word) => word[0].toUpperCase() + word.slice(1);

/**
 * A level's name as a label. One that has capitals of its own is left as it is.
 * @param {string} name
 */
export const levelTitle = (name) => (name === name.toLowerCase() ? capital(name) : name);

/** @param {number} ms */
export function duration(ms) {
  const total = Math.floor(ms / 1000);
  const [hours, minutes, seconds] = [Math.floor(total / 3600), Math.floor(total / 60) % 60, total % 60];
  const two = (/** @type {number} */ n) => String(n).padStart(2, "0");
  return hours ? `${hours}:${two(minutes)}:${two(seconds)}` : `${minutes}:${two(seconds)}`;
}

/** @param {string} date as YYYY-MM-DD */
export const longDate = (date) => new Date(date).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });

/**
 * It gives the date, because words that said "today" would turn false at midnight.
 * @param {string} date
 */
export const dailyName = (date) => `the daily for ${longDate(date)}`;

/**
 * The piles besides the pyramid.
 * @param {Rules} rules
 */
export const otherPiles = (rules) => (hasStock(rules) ? "the stock and the waste" : "the columns");

/** @param {string} move */
export function moveInWords(move) {
  if (move === "draw") return "turning the stock";
  if (move === "redeal") return "turning the waste back";
  if (move.startsWith("hold:")) return `putting the ${cardName(move.slice(-2))} in the cell`;
  return `${move.includes("+") ? "pairing" : "removing"} ${cardNames(move.split("+"), "with")}`;
}

/**
 * The chance is an estimate, so the words must be true of its whole interval. If none are, they are empty.
 * @param {number} chance
 * @param {[number, number]} interval
 */
export function chanceInWords(chance, [low, high]) {
  if (low > 0.92) return "almost certain";
  if (high < 0.08) return "very unlikely";
  const tenths = Math.round(10 * chance);
  const figure = high - low <= 0.2 && tenths > 0 && tenths < 10 ? ` (${tenths} in 10)` : "";
  if (low > 0.5 && tenths > 5) return `likely${figure}`;
  if (high < 0.5 && tenths < 5) return `unlikely${figure}`;
  return low > 0.3 && high < 0.7 ? `about as likely as not${figure}` : "";
}
