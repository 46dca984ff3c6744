// The Help dialog, which tells the rules of the game on the table.
/** @import { Session } from "./session.js" */
/** @import { Engine, Game, Odds, Rules } from "./types.js" */
import { hasStock, levelNamed } from "./catalogue.js";
import { challengeInWords } from "./challenge.js";
import { byId, dialog, onClick } from "./dom.js";
import { capital, numberInWords, otherPiles } from "./words.js";

/** @param {Rules["passes"]} passes */
function passesInWords(passes) {
  if (passes === 1) return "You have only one pass.";
  const turnBack = "When it is empty, tap it to turn the waste back";
  return passes === "unlimited" ? `${turnBack}, as often as you like.` : `${turnBack}. You have ${numberInWords(passes)} passes.`;
}

/**
 * The game in a line, for a table with no move yet.
 * @param {Game} game
 */
export function firstWords({ rules, challenge }) {
  const rest = rules.goal === "all" && !challenge ? ` ${capital(otherPiles(rules))} must go too.` : "";
  return `Pair free cards that add up to 13: one tap is enough. Kings go alone.${rest}${rules.cell ? " The cell holds one card." : ""}`;
}

export class Help {
  #session;
  #engine;
  /** @type {Odds | null} */
  #odds = null;

  /**
   * @param {Session} session
   * @param {Engine} engine
   */
  constructor(session, engine) {
    this.#session = session;
    this.#engine = engine;
    onClick("help", () => {
      drawRules(session.game);
      this.#drawPromises();
      dialog("help-dialog").showModal();
    });
  }

  /** @param {Odds | null} odds null if the site has no odds page */
  takeUp(odds) {
    this.#odds = odds;
    this.#drawPromises();
  }

  #drawPromises() {
    const { game, catalogue } = this.#session;
    const areOfThisGame = !game.challenge && this.#odds?.rules === this.#engine.describe(game.rules);
    const numbers = (areOfThisGame && this.#odds?.numbers) || "";
    byId("promise").textContent = game.challenge ? "Every challenge here can be met" : "Every deal here can be won";
    byId("about-fair").hidden = !levelNamed(catalogue, game.level)?.fair || !hasStock(game.rules);
    byId("about-odds").hidden = !this.#odds;
    byId("about-numbers").hidden = !numbers;
    byId("by-the-numbers").textContent = numbers;
  }
}

/** @param {Game} game */
function drawRules(game) {
  const { passes, draw = 1 } = game.rules;
  byId("rule-goal").textContent = goalOf(game);
  byId("rule-draw").textContent = draw > 1 ? `${numberInWords(draw)} cards, of which only the top one is free` : "a card";
  byId("rule-passes").textContent = passesInWords(passes);
  for (const [topic, applies] of Object.entries(topicsOf(game))) {
    for (const part of dialog("help-dialog").querySelectorAll(`[data-if="${topic}"]`)) part.toggleAttribute("hidden", !applies);
  }
}

/** @param {Game} game */
function goalOf({ rules, challenge }) {
  if (challenge) return challengeInWords(challenge);
  return rules.goal === "all" ? `Clear all 52 cards, ${otherPiles(rules)} too` : "Clear the pyramid";
}

/**
 * Which parts of the help are true of a game, by their `data-if` in index.html.
 * @param {Game} game
 */
function topicsOf({ rules, challenge, step }) {
  const { stock_top, overlap, goal, draw = 1, cell } = rules;
  return {
    stock: hasStock(rules),
    columns: !hasStock(rules),
    cell,
    "stock-top": stock_top,
    overlap,
    "kings-are-safe": draw === 1 && !challenge,
    "several-drawn": draw > 1 && !challenge,
    step,
    score: challenge?.aim === "score",
    "most-moves": challenge?.max_moves,
    "early-end": challenge && challenge.aim !== "cards" && goal === "pyramid",
  };
}
