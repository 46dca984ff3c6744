/** @import { Catalogue, Deal, Engine, Game, Level, Progress, Save, View } from "./types.js" */
/** @import { Store } from "./store.js" */
import { dailyFor, findLinked, levelNamed, localDate } from "./catalogue.js";
import {
  hasPlayed, levelInPlay, newProgress, nextDeal, recordBests, recordDealt, recordFirstMove, recordUnfinished, recordWin, setLevel, statsOf, stepDue,
} from "./progress.js";

/** @typedef {{deal: Deal, linked?: boolean, daily?: string}} Choice a deal that the player asked for: a link's, or the daily of a date */
/** @typedef {{game: Game, standing: Pick<Progress, "level" | "streak" | "seen" | "unplayed" | "picked" | "link">}} Abandoned */

/** The game on the table and the player's progress. Each change is saved, then announced as "change". */
export class Session extends EventTarget {
  #engine;
  #store;
  /** The game just left and the standing that went with it, until anything else happens. @type {Abandoned | null} */
  #abandoned = null;
  /** @type {Progress} */
  progress = newProgress();
  /** @type {Game} */
  game;
  /** @type {View} */
  view;

  /**
   * @param {Engine} engine
   * @param {Store} store
   * @param {Catalogue} catalogue
   */
  constructor(engine, store, catalogue) {
    super();
    this.#engine = engine;
    this.#store = store;
    this.catalogue = catalogue;
    this.game = this.#open(store.read());
    this.#renewUntouched();
    this.view = engine.look(this.game);
    this.save();
  }

  get level() {
    return levelInPlay(this.progress, this.catalogue);
  }

  /** The step that the player must win to go on, if their level is ordered and not yet finished. */
  get stepDue() {
    return stepDue(this.progress, this.catalogue, this.level);
  }

  /** The unfinished game that the deal on the table has just replaced, if it can be reviewed. */
  get abandoned() {
    return this.#abandoned?.game;
  }

  /** The deal of a link that the player has not yet taken. */
  get waitingDeal() {
    return this.progress.link ? findLinked(this.catalogue, this.progress.link) : undefined;
  }

  /** @param {string | undefined} label the deal of a link, which stays on offer until it is dealt */
  keepLink(label) {
    this.progress.link = label;
    this.save();
  }

  /** @param {string} move one that the view lists */
  play(move) {
    const { game, progress } = this;
    const view = this.#engine.look({ ...game, moves: [...game.moves, move] });
    game.moves.push(move);
    if (game.counted === "no") {
      game.counted = "played";
      recordFirstMove(progress, game);
    }
    if (view.won && game.counted === "played") {
      game.counted = "won";
      recordWin(progress, this.catalogue, game);
    }
    if (view.won) recordBests(progress, game);
    this.#changed(view);
  }

  /** @param {number} count */
  undo(count) {
    this.game.moves.length = Math.max(0, this.game.moves.length - count);
    this.#changed();
  }

  /** Starts the deal again, with the clock at zero. */
  restart() {
    Object.assign(this.game, newAttempt());
    this.#changed();
  }

  /** @param {Choice} [choice] the next deal of the player's level if left out */
  deal(choice) {
    this.#replaceGame(() => {
      this.#leave(this.progress, choice);
      return choice ? this.#chosenGame(choice) : this.#nextGame(this.game.deal);
    });
  }

  /** Goes back to the abandoned game, if there is one, as though it had never been left. */
  resume() {
    if (!this.#abandoned) return;
    this.game = this.#abandoned.game;
    Object.assign(this.progress, this.#abandoned.standing);
    this.#changed();
  }

  /** @param {boolean} noPeek */
  setNoPeek(noPeek) {
    this.progress.noPeek = noPeek;
    this.save();
  }

  /**
   * The level that the player would have after `deal`.
   * @param {Choice} [choice]
   */
  levelAfterLeaving(choice) {
    const trial = { ...this.progress };
    this.#leave(trial, choice);
    return levelInPlay(trial, this.catalogue);
  }

  /**
   * Makes the deal on the table today's daily, which it may have become since it was dealt.
   * @param {string} date
   */
  playAsDaily(date) {
    this.game.daily = date;
    this.#changed();
  }

  /** @param {string} level */
  pickLevel(level) {
    if (level !== this.progress.level) setLevel(this.progress, level);
    this.progress.picked = true;
    this.save();
  }

  /** The deal that is left does not count against a level just picked by hand. */
  dealAtPickedLevel() {
    this.#replaceGame(() => this.#nextGame(this.game.deal));
  }

  /**
   * Deals from a newer catalogue once it has come. A game that has begun goes on.
   * @param {Promise<Catalogue>} coming
   */
  async takeUp(coming) {
    const catalogue = await coming.catch(() => null);
    if (!catalogue) return;
    this.catalogue = catalogue;
    this.catchUp();
    if (this.#renewUntouched()) this.#changed();
  }

  /**
   * Puts a save in the place of the game and the progress, but for the dailies and steps won, which are joined.
   * Says whether the browser has stored it.
   * @param {Save} save
   */
  restore({ progress, game }) {
    const dailiesWon = [...new Set([...progress.dailiesWon, ...this.progress.dailiesWon])].sort();
    const stepsWon = [...new Set([...progress.stepsWon, ...this.progress.stepsWon])];
    this.game = this.#open({ progress: { ...progress, dailiesWon, stepsWon, link: this.progress.link }, game });
    this.#renewUntouched();
    this.#changed();
    return this.save();
  }

  /** Takes up what another tab has saved, so that neither undoes the other's wins or its time. */
  catchUp() {
    if (!this.#store.changedElsewhere()) return;
    const own = this.game;
    const game = (this.game = this.#open(this.#store.read()));
    this.view = this.#engine.look(game);
    const sameAttempt = game.cards === own.cards && game.attempt === own.attempt;
    if (sameAttempt && !this.view.won) game.elapsedMs = Math.max(game.elapsedMs, own.elapsedMs);
    if (!sameAttempt || game.moves.join() !== own.moves.join()) this.#announce();
  }

  /** Says whether it could. */
  save() {
    return this.#store.write(this);
  }

  /**
   * @param {Save} save
   * @returns {Game}
   */
  #open({ progress, game }) {
    this.progress = progress;
    progress.level ||= this.level;
    if (!game) return this.#nextGame();
    // Stats that started afresh have not counted the game that outlived them.
    if (game.counted === "played") statsOf(progress, game.level).played ||= 1;
    return game;
  }

  /** A deal with no move yet follows the catalogue: its rules, its level and its retirements. Says if it changed. */
  #renewUntouched() {
    const { game, catalogue } = this;
    if (game.counted !== "no") return false;
    const listed = catalogue.deals.find(({ deal, cards }) => deal === game.deal && cards === game.cards);
    const daily = listed && game.daily && dailyFor(catalogue, game.daily) === listed ? game.daily : undefined;
    if (!listed || (listed.retired && !daily && !game.linked)) {
      this.game = this.#nextGame(game.deal);
      return true;
    }
    const renewed = { ...game, ...this.#copyOf(listed), daily };
    if (JSON.stringify(renewed) === JSON.stringify(game)) return false;
    this.game = { ...renewed, ...newAttempt() };
    return true;
  }

  /**
   * A link is often somebody else's idea, so following one costs no level.
   * @param {Progress} progress
   * @param {Choice} [choice]
   */
  #leave(progress, choice) {
    if (this.game.counted === "played" && !choice?.linked) recordUnfinished(progress, this.catalogue, this.game);
  }

  /** @param {() => Game} next */
  #replaceGame(next) {
    const { game, view } = this;
    const { level, streak, seen, unplayed, picked, link } = structuredClone(this.progress);
    const standing = { level, streak, seen, unplayed, picked, link };
    this.game = next();
    this.#changed();
    if (game.moves.length > 0 && !view.won) this.#abandoned = { game, standing };
  }

  /** @param {number} [current] */
  #nextGame(current) {
    return this.#newGame(nextDeal(this.progress, this.catalogue, current));
  }

  /**
   * @param {Choice} choice
   * @returns {Game}
   */
  #chosenGame({ deal, linked, daily }) {
    const repeat = hasPlayed(this.progress, this.catalogue, deal) || undefined;
    const game = this.#newGame(deal);
    return { ...game, linked, repeat, daily: daily ?? game.daily };
  }

  /**
   * @param {Deal} deal
   * @returns {Game}
   */
  #newGame(deal) {
    const today = localDate();
    recordDealt(this.progress, deal);
    if (deal === this.waitingDeal) this.progress.link = undefined;
    const daily = this.catalogue.daily[today] === deal.deal ? today : undefined;
    return { ...this.#copyOf(deal), ...newAttempt(), counted: "no", daily };
  }

  /** @param {Deal} deal */
  #copyOf({ deal, id, name, cards, level, step }) {
    const { rules, challenge } = /** @type {Level} */ (levelNamed(this.catalogue, level));
    return { deal, id, name, cards, level, step, rules, challenge };
  }

  #changed(view = this.#engine.look(this.game)) {
    this.view = view;
    this.save();
    this.#announce();
  }

  #announce() {
    this.#abandoned = null;
    this.dispatchEvent(new Event("change"));
  }
}

/** @returns {Pick<Game, "moves" | "elapsedMs" | "attempt">} */
const newAttempt = () => ({ moves: [], elapsedMs: 0, attempt: Math.random().toString(36).slice(2) });
