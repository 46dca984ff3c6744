/** @import { Search } from "./search.js" */
/** @import { Advice, Hint, Play, Review, Slip } from "./types.js" */

/** Asks the solver, and keeps to what it has told the player, so that no answer goes against an earlier one. */
export class Adviser {
  #search;
  /** The last win found, from the deal's first move. @type {Play | null} */
  #plan = null;
  /** The moves that reviews have shown to lose, each with the game before it. @type {{before: Play, review: Review}[]} */
  #slips = [];

  /** @param {Search} search */
  constructor(search) {
    this.#search = search;
  }

  /**
   * Holds to a winning line while the player follows it. A fresh search at every step could change
   * plan each time and never arrive.
   * @param {Play} play
   * @returns {Promise<Hint>}
   */
  async hint({ cards, rules, challenge, moves }) {
    const play = { cards, rules, challenge, moves: [...moves] };
    if (this.#plan && leadsTo(play, this.#plan)) {
      const line = this.#plan.moves.slice(moves.length);
      return { verdict: "winnable", move: line[0], line, shortest: false, undo: 0, reason: "" };
    }
    const hint = await this.#search.ask("hint", play);
    if (hint.verdict === "winnable") this.#plan = { ...play, moves: [...play.moves, ...hint.line] };
    return hint;
  }

  /**
   * A hint that does not peek. Where a review has already told the player which move loses, it is that review.
   * @param {Play} play
   * @returns {Promise<Advice | Review>}
   */
  async advise(play) {
    const known = this.#slips.find(({ before }) => leadsTo(before, play) && leadsTo(play, before));
    return known?.review ?? this.#search.ask("advise", play);
  }

  /**
   * The move that lost a game, or else a hint, which says why there is none.
   * @param {Play} play
   * @returns {Promise<Review | Slip | Hint>}
   */
  async review({ cards, rules, challenge, moves }) {
    const play = { cards, rules, challenge, moves: [...moves] };
    if (!(await this.#search.ask("look", play)).hasExpert) return this.#findSlip(play);
    const review = await this.#search.ask("review", play);
    if (!review) return this.hint(play);
    this.#slips.push({ before: { ...play, moves: play.moves.slice(0, review.index) }, review });
    return review;
  }

  /**
   * A hint's way back may be longer than it need be, so the move is named only if it is proved to lose.
   * @param {Play} play
   * @returns {Promise<Slip | Hint>}
   */
  async #findSlip(play) {
    const hint = await this.hint(play);
    if (hint.undo === 0) return hint;
    const index = play.moves.length - hint.undo;
    const hintAfter = (/** @type {number} */ made) => this.hint({ ...play, moves: play.moves.slice(0, made) });
    const [{ verdict }, { move: winning }] = [await hintAfter(index + 1), await hintAfter(index)];
    return verdict === "unwinnable" && winning ? { index, move: play.moves[index], winning } : hint;
  }
}

/**
 * Whether one play is another, or the first part of it.
 * @param {Play} first
 * @param {Play} whole
 */
function leadsTo(first, whole) {
  const dealOf = (/** @type {Play} */ { cards, rules, challenge }) => JSON.stringify([cards, rules, challenge]);
  return dealOf(first) === dealOf(whole) && first.moves.every((move, i) => move === whole.moves[i]);
}
