/** @import { Session } from "./session.js" */
/** @import { Place } from "./types.js" */
import { byId } from "./dom.js";
import { hasPyramid, say, sayHowItStands } from "./messages.js";
import { expectTapOn } from "./presses.js";
import { buttonOf, cardOf, isCellFull, isSpread, mark, shake } from "./table.js";
import { capital, cardName, cardNames } from "./words.js";

/** @typedef {{move: string, ends: Element[]}} Option a legal move, with its King, its pair, or its card and the cell */

/** Turns taps and drops into the moves that the engine lists, and says what came of them. */
export class Moves extends EventTarget {
  #session;
  /** The card or the cell that waits for the player to pick the move's other end. @type {Element | null} */
  #chosen = null;
  /** The move that a hint has lit. @type {string | null} */
  #hinted = null;

  /** @param {Session} session */
  constructor(session) {
    super();
    this.#session = session;
    session.addEventListener("change", () => this.light(null));
  }

  /**
   * Lights a move, which a tap on either of its ends then plays. A choice left open is dropped.
   * @param {string | null} move
   */
  light(move) {
    this.#choose(null);
    this.#hinted = move;
    mark("hinted", move ? (this.#options().find((option) => option.move === move)?.ends ?? [byId("stock")]) : []);
  }

  /**
   * Where a card may be dropped: on its partners, and on an empty cell.
   * @param {string} card
   */
  targetsOf(card) {
    return this.#otherEnds(buttonOf(card));
  }

  /** @param {string} card */
  tap(card) {
    const button = buttonOf(card);
    if (this.#answers(button)) return;
    const { places, removals, holds } = this.#session.view;
    const place = places.find((each) => each.card === card);
    const own = removals.filter(({ cards }) => cards.includes(card));
    if (own.length === 1) this.#playAtOneTap(own[0].move, button);
    else if (own.length > 1) {
      const partners = own.flatMap(({ cards }) => cards.filter((other) => other !== card));
      this.#ask(button, `Which one? ${capital(cardNames(partners, "or"))}.`);
      buttonOf(partners[0]).focus();
    } else if (place?.pile === "stock") this.turn();
    else if (holds.some((hold) => hold.card === card)) this.#ask(button, `The ${cardName(card)} has no free partner. Tap the cell to put it there.`);
    else {
      shake(card);
      this.#refuse(`The ${cardName(card)} ${place?.free ? "has no free partner" : "is still covered"}.`);
    }
  }

  tapCell() {
    if (this.#answers(byId("cell"))) return;
    const cards = this.#session.view.holds.map(({ card }) => buttonOf(card));
    if (cards.length === 0) return this.#refuse(isCellFull(this.#session.view) ? "The cell is full." : "No card is free.");
    this.#ask(byId("cell"), "Which card goes in the cell?");
    (cards.find((card) => card === document.activeElement) ?? cards[0]).focus();
  }

  /**
   * @param {string} card
   * @param {Element} [target] none if it was let go anywhere else, which is enough for a King
   */
  drop(card, target) {
    const option = this.#optionsOf(buttonOf(card)).find(({ ends }) => (target ? ends.includes(target) : ends.length === 1));
    const orCell = this.targetsOf(card).includes(byId("cell")) ? ", or on the cell" : "";
    if (option) this.#play(option.move);
    else this.#refuse(`Drop the ${cardName(card)} on a free card that makes 13 with it${orCell}.`);
  }

  turn() {
    const { turn } = this.#session.view;
    if (turn) this.#play(turn);
    else this.#refuse("The stock is used up.");
  }

  /** Drops the question of which partner, or which card for the cell. */
  cancel() {
    if (!this.#chosen) return;
    this.#choose(null);
    say("");
  }

  /** Drops whatever the page has lit or said about this table. */
  dismiss() {
    this.light(null);
    sayHowItStands(this.#session);
    this.dispatchEvent(new Event("dismiss"));
  }

  /** @returns {Option[]} */
  #options() {
    const { removals, holds } = this.#session.view;
    return [
      ...removals.map(({ move, cards }) => ({ move, ends: cards.map(buttonOf) })),
      ...holds.map(({ move, card }) => ({ move, ends: [buttonOf(card), byId("cell")] })),
    ];
  }

  /** @param {Element} end */
  #optionsOf(end) {
    return this.#options().filter(({ ends }) => ends.includes(end));
  }

  /** @param {Element} end */
  #otherEnds(end) {
    return this.#optionsOf(end).flatMap(({ ends }) => ends.filter((other) => other !== end));
  }

  /**
   * Takes a tap as the answer to an open question or to a hint, and says whether it was one.
   * @param {Element} tapped
   */
  #answers(tapped) {
    const chosen = this.#chosen;
    this.cancel();
    if (chosen === tapped) return true;
    const options = this.#optionsOf(tapped);
    const picked = chosen && options.find(({ ends }) => ends.includes(chosen));
    const lit = options.find(({ move }) => move === this.#hinted);
    if (picked) this.#play(picked.move);
    else if (lit) this.#playAtOneTap(lit.move, tapped);
    return Boolean(picked || lit);
  }

  /**
   * @param {string} move
   * @param {Element} tapped
   */
  #playAtOneTap(move, tapped) {
    const other = this.#options().find((option) => option.move === move)?.ends.find((end) => end !== tapped);
    const held = this.#session.view.holds.find((hold) => hold.move === move)?.card;
    const card = held ?? cardOf(other ?? null);
    if (other && card) expectTapOn(other, () => this.#refuse(`One tap was enough: the ${cardName(card)} ${held ? "is in the cell" : "left too"}.`));
    this.#play(move);
  }

  /**
   * @param {Element} chosen
   * @param {string} question
   */
  #ask(chosen, question) {
    this.light(null);
    this.#choose(chosen);
    say(question);
  }

  /** @param {Element | null} end */
  #choose(end) {
    this.#chosen = end;
    mark("chosen", end ? [end] : []);
    mark("partner", end ? this.#otherEnds(end) : []);
  }

  /** @param {string} reason */
  #refuse(reason) {
    const { stuck, won } = this.#session.view;
    if (!stuck && !won) say(reason); // the end of the game says more
  }

  /** @param {string} move */
  #play(move) {
    const session = this.#session;
    const { view: before, level } = session;
    session.play(move);
    if (session.level !== level) say(`You won two in a row, and move up to ${session.level}.`);
    // The page has said something that matters more.
    if (session.view.won || session.view.stuck || !hasPyramid(session.view)) return;

    const removed = before.removals.find((removal) => removal.move === move)?.cards;
    const freed = session.view.places.filter(({ free, pile }, i) => {
      return free && (!before.places[i].free || before.places[i].pile !== pile);
    });
    const news = [removed ? `Removed ${cardNames(removed, "and")}.` : "", move === "redeal" ? "Turned the waste back." : "", ...freed.map(newsOf)];
    say(news.filter(Boolean).join(" "), { spokenOnly: true });
  }
}

/** @param {Place} place one whose card has just come free, or moved */
const newsOf = ({ card, pile }) => `${cardName(card)} ${isSpread(pile) ? "is free" : `${pile === "cell" ? "in" : "on"} the ${pile}`}.`;
