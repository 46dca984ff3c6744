// Tells the presses that the player means from their echoes. The table changes at the first press,
// so an echo would fall on something that the player never chose.
//
// One rule holds for fingers, mice and keys: a press is an echo if it comes where the last press
// has changed things, before the player can have chosen what is there now.

/** The time that it takes to see what has changed, and choose it. */
const REACTION_MS = 500;
/** A player who taps both cards of a pair chose the second card before it left, and is slower to reach it. */
const REACH_MS = 1800;
/** After this many pairs in a row with one tap each, the player is taken to know that one is enough. */
const PAIRS_TO_LEARN = 3;
/** How far from a spot a finger may land and still mean it. */
const SPOT_PX = 24;
/** Browsers give a finger the nearest button, even from just outside it. */
const CARD_MARGIN_PX = 6;

/** @typedef {{x: number, y: number} | "focus"} Spot keys and screen readers press wherever the focus is */
/** @typedef {{box: DOMRect, whenTapped: () => void}} Partner the other end of a move that took one tap */
/** @typedef {{spot: Spot, time: number, target: Element, stockDid?: string, partner?: Partner}} Press */

/** The last press that was meant. @type {Press | null} */
let last = null;
/** The pointer's press under way. @type {{target: Element, echo: boolean, partner?: Partner, spent: boolean} | null} */
let current = null;
let pairsAtOneTap = 0;

export function dropEchoes() {
  addEventListener("pointerdown", begin, true);
  addEventListener("pointerup", end, true);
  addEventListener("click", (event) => {
    const byPointer = event.detail > 0;
    if (byPointer ? current && !spendPress() : isEchoedKey(event)) stop(event);
    current = null;
  }, true);
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") last = null; // the player has moved on
    else if (event.repeat && event.key === "Enter") stop(event);
  }, true);
}

/**
 * Says that a move took one tap, so that a tap on its other card, or on the cell, may follow.
 * @param {Element} other
 * @param {() => void} whenTapped
 */
export function expectTapOn(other, whenTapped) {
  if (!last || last.spot === "focus") return;
  for (const animation of other.getAnimations()) animation.finish();
  last.partner = { box: other.getBoundingClientRect(), whenTapped };
}

/** Uses up the pointer's press, so that no click follows from it. Says whether the player meant it. */
export function spendPress() {
  if (!current || current.spent) return false;
  current.spent = true;
  current.partner?.whenTapped();
  return !current.echo;
}

/** @param {Press} press */
function isEcho({ spot, time, target }) {
  if (!last) return false;
  const since = time - last.time;
  if (isOnPartner(spot)) return since < (pairsAtOneTap < PAIRS_TO_LEARN ? REACH_MS : REACTION_MS);
  // A control that stays as it is, such as the stock or Undo, may be pressed as fast as one likes.
  // The stock changes when it runs out, for a press then spends a pass.
  const unchanged = target === last.target && !target.matches(".card, #cell") && stockDoes(target) === last.stockDid;
  return since < REACTION_MS && isSameSpot(spot, last.spot) && !unchanged;
}

/** @param {MouseEvent} click one that came from no pointer */
function isEchoedKey(click) {
  /** @type {Press} */
  const press = { spot: "focus", time: click.timeStamp, target: targetOf(click) };
  if (click.isTrusted && isEcho(press)) return true;
  last = click.isTrusted ? { ...press, stockDid: stockDoes(press.target) } : null; // the page clicks its own buttons for the shortcut keys
  return false;
}

/** @param {PointerEvent} event */
function begin(event) {
  const press = { spot: { x: event.x, y: event.y }, time: event.timeStamp, target: targetOf(event) };
  const onPartner = isOnPartner(press.spot);
  // With nothing to play where the partner lay, a tap there can only be meant for the partner.
  const forPartner = onPartner && !press.target.matches(".playable");
  const echo = isEcho(press);
  current = { target: press.target, echo, partner: echo && onPartner ? last?.partner : undefined, spent: false };
  if (forPartner) pairsAtOneTap = 0;
  else if (last?.partner && !echo) pairsAtOneTap++;
}

/** @param {PointerEvent} event */
function end({ x, y, timeStamp: time }) {
  if (!current) return;
  if (!current.echo) last = { spot: { x, y }, time, target: current.target, stockDid: stockDoes(current.target) };
  else if (current.partner && last) last = { spot: { x, y }, time, target: last.target }; // this tap may be doubled too
}

/** @param {Element} target */
const stockDoes = (target) => target.getAttribute("data-turn") ?? undefined;

/** @param {Event} event */
function targetOf({ target }) {
  const part = target instanceof Element ? target : document.body;
  return part.closest("button, a, label") ?? part;
}

/**
 * @param {Spot} a
 * @param {Spot} b
 */
const isSameSpot = (a, b) => (a === "focus" || b === "focus" ? a === b : Math.hypot(a.x - b.x, a.y - b.y) < SPOT_PX);

/** @param {Spot} spot */
function isOnPartner(spot) {
  const box = last?.partner?.box;
  if (!box || spot === "focus") return false;
  return Math.max(box.left - spot.x, spot.x - box.right, box.top - spot.y, spot.y - box.bottom) < CARD_MARGIN_PX;
}

/** @param {Event} event */
function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
