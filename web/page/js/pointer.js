// Taps and drags, by mouse, finger or pen.
/** @import { Moves } from "./moves.js" */
import { byId, onClick } from "./dom.js";
import { spendPress } from "./presses.js";
import { cardOf, mark } from "./table.js";

/** A press that never strays this share of a card's width is a tap. */
const SLACK = 0.4;
/** A dropped card that covers this share of another lies squarely on it. */
const SQUARELY = 0.6;
/** One that covers less than this does not touch it. */
const REACH = 0.15;

/**
 * @typedef {object} Held what a pointer has taken hold of
 * @property {string | null} card null for the stock, whose cards lie face down
 * @property {HTMLElement} moving
 * @property {number} pointer
 * @property {number} x
 * @property {number} y
 * @property {DOMRect} home
 * @property {boolean} dragged
 */

/** @param {Moves} moves */
export function listenToPointer(moves) {
  const table = byId("table");
  /** @type {Held | null} */
  let held = null;

  // For keys, screen readers and covered cards. Any other tap is taken as the pointer lifts,
  // because a browser sends no click for a finger that slips.
  onClick("stock", () => moves.turn());
  table.addEventListener("click", ({ target }) => {
    const card = cardOf(target);
    if (card) moves.tap(card);
    else if (target === byId("cell")) moves.tapCell();
    else moves.cancel();
  });

  table.addEventListener("pointerdown", (event) => {
    const pressed = event.target instanceof Element && event.target.closest(".playable, #stock[data-turn=draw]");
    if (!event.isPrimary || event.button !== 0 || !pressed) return;
    putBack();
    const card = cardOf(pressed);
    const moving = /** @type {HTMLElement} */ (card ? pressed : (table.querySelector(".face-down:not(.gone)") ?? pressed));
    held = { card, moving, pointer: event.pointerId, x: event.x, y: event.y, home: pressed.getBoundingClientRect(), dragged: false };
    pressed.setPointerCapture(event.pointerId);
  });

  table.addEventListener("pointermove", (event) => {
    if (held?.pointer !== event.pointerId) return;
    const [dx, dy] = [event.x - held.x, event.y - held.y];
    if (!held.dragged && Math.hypot(dx, dy) >= SLACK * held.home.width) {
      held.dragged = true;
      moves.cancel();
      if (held.card) mark("partner", moves.targetsOf(held.card));
    }
    held.moving.classList.add("dragged");
    held.moving.style.transform = `translate(${dx}px, ${dy}px)`;
  });

  addEventListener("pointerup", (event) => {
    if (held?.pointer !== event.pointerId) return;
    const { card, moving, home, dragged } = held;
    const target = dragged ? targetOf(moving, event) : null;
    const onWaste = target ? target.matches("[data-pile=waste]") : shareCovered(moving, byId("waste").getBoundingClientRect()) > REACH;
    const atHome = shareCovered(moving, home) > REACH;
    const meant = spendPress();
    putBack();
    if (!card) {
      if (dragged ? onWaste : meant) moves.turn();
    } else if (!dragged) {
      if (meant) moves.tap(card);
    } else if (target && moves.targetsOf(card).includes(target)) moves.drop(card, target);
    else if (moving.dataset.pile === "stock" && onWaste && !atHome) moves.turn();
    else if (!atHome) moves.drop(card);
  });

  addEventListener("pointercancel", putBack);
  // Esc calls the drag off. Any other key may change the table under it.
  addEventListener("keydown", () => {
    if (held) spendPress();
    putBack();
  }, true);

  function putBack() {
    if (!held) return;
    held.moving.classList.remove("dragged");
    held.moving.style.transform = "";
    if (held.dragged) mark("partner", []);
    held = null;
  }
}

/**
 * The card that a dropped one was aimed at, be it a partner or not, or the empty cell.
 * @param {Element} dropped
 * @param {{x: number, y: number}} pointer
 */
function targetOf(dropped, { x, y }) {
  const others = [...byId("table").querySelectorAll(":is(.card, #cell):not([inert], [hidden])")].filter((card) => card !== dropped);
  const cover = (/** @type {Element | undefined} */ card) => (card ? shareCovered(dropped, card.getBoundingClientRect()) : 0);
  const [most] = others.toSorted((a, b) => cover(b) - cover(a));
  if (cover(most) > SQUARELY) return most;
  const pointedAt = document.elementsFromPoint(x, y).find((each) => others.includes(each));
  return pointedAt ?? (cover(most) > REACH ? most : null);
}

/**
 * @param {Element} card
 * @param {DOMRect} box
 */
function shareCovered(card, box) {
  const { left, right, top, bottom } = card.getBoundingClientRect();
  const width = Math.min(right, box.right) - Math.max(left, box.left);
  const height = Math.min(bottom, box.bottom) - Math.max(top, box.top);
  return (Math.max(0, width) * Math.max(0, height)) / (box.width * box.height);
}
