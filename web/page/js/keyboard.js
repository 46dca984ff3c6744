// Keyboard play. Cards are buttons, so Tab, Enter and Space need nothing from here.
/** @import { Moves } from "./moves.js" */
import { byId, isTableCovered } from "./dom.js";

/** The id of the button that each key presses. @type {Record<string, string>} */
const SHORTCUTS = { d: "stock", c: "cell", u: "undo", h: "hint", n: "new", "?": "help" };

/** @param {Moves} moves */
export function listenToKeys(moves) {
  addEventListener("keydown", (event) => {
    if (isTableCovered() || isTyping(event) || event.altKey) return;
    const key = keyOf(event);
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" || event.shiftKey) return;
      if (!event.repeat) byId("undo").click();
    } else if (key === "escape") {
      keepingFocus(() => moves.dismiss());
    } else if (key === "arrowleft") step(-1);
    else if (key === "arrowright") step(1);
    else if (key === "arrowup") playableIn("pyramid")[0]?.focus();
    else if (key === "arrowdown") (playableIn("column")[0] ?? piles().at(-1))?.focus();
    else if (!(key in SHORTCUTS) || byId(SHORTCUTS[key]).hidden) return;
    else if (!event.repeat) byId(SHORTCUTS[key]).click();
    event.preventDefault();
  });
}

/**
 * A maintainer may add fields to the page, and what is typed there plays no card.
 * @param {KeyboardEvent} event
 */
function isTyping(event) {
  const [target] = event.composedPath(); // also inside a custom element
  return target instanceof HTMLElement && (target.isContentEditable || target.matches("input, textarea, select"));
}

/**
 * On a layout with no Latin letters, a key stands for the Latin letter in its place.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code }) {
  const foreign = /^[\p{L}\p{M}]$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return (foreign ? code.replace("Key", "") : key).toLowerCase();
}

/**
 * Redraws the table without stranding the focus on something that went away.
 * @param {() => void} redraw
 */
export function keepingFocus(redraw) {
  const focused = document.activeElement;
  const pile = focused?.getAttribute("data-pile");
  redraw();
  if (!byId("won").hidden) return byId("next").focus();
  if (!focused || (focused.isConnected && !focused.closest("#waste, [hidden], [inert], .card:not(.playable)"))) return;
  // The piles' cards slide, so where they are on the screen says nothing of which pile they are in.
  // An empty waste holds the focus itself, until it has a card to hand it to.
  if ((pile === "waste" || pile === "stock" || pile === "cell") && !byId(pile).hidden) return (playableIn(pile)[0] ?? byId(pile)).focus();
  const from = focused.getBoundingClientRect();
  const distance = (/** @type {Element} */ card) => {
    const { x, y } = card.getBoundingClientRect();
    return Math.hypot(x - from.x, y - from.y);
  };
  const [nearest] = spread().sort((a, b) => distance(a) - distance(b));
  (nearest ?? stops()[0])?.focus();
}

/**
 * Moves the focus around the free cards, the stock and the cell, or around the partners to choose from.
 * @param {1 | -1} direction
 */
function step(direction) {
  const partners = cards(".partner");
  const ring = partners.length > 0 ? partners : stops();
  const at = ring.findIndex((stop) => stop === document.activeElement);
  ring.at(at < 0 ? Math.min(direction, 0) : (at + direction) % ring.length)?.focus();
}

const stops = () => [...spread(), ...piles(), ...slot("cell"), ...playableIn("cell")];
const spread = () => [...playableIn("pyramid"), ...playableIn("column")];
const piles = () => [...slot("stock"), ...playableIn("stock"), ...playableIn("waste")];
/** @param {string} id */
const slot = (id) => [byId(id)].filter(({ hidden, inert }) => !hidden && !inert);
/** @param {string} pile */
const playableIn = (pile) => cards(`.playable[data-pile=${pile}]`);

/**
 * The cards that match, from left to right.
 * @param {string} selector
 */
function cards(selector) {
  const found = /** @type {HTMLElement[]} */ ([...byId("cards").querySelectorAll(selector)]);
  return found.sort((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x);
}
