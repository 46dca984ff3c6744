// The Hint and Undo buttons.
/** @import { Adviser } from "./adviser.js" */
/** @import { Moves } from "./moves.js" */
/** @import { Session } from "./session.js" */
/** @import { Advice, Hint } from "./types.js" */
import { hasStock } from "./catalogue.js";
import { byId, onClick } from "./dom.js";
import { say } from "./messages.js";
import { cardName, cardNames, chanceInWords, moveInWords, plural } from "./words.js";

/** Most searches end before a word about them could be read. */
const THINKING_AFTER_MS = 200;

/**
 * @param {Session} session
 * @param {Moves} moves
 * @param {Adviser} adviser
 */
export function offerHints(session, moves, adviser) {
  /** Grows with each move and request, so that a late answer is not shown on another table. */
  let moment = 0;
  session.addEventListener("change", () => moment++);
  moves.addEventListener("dismiss", () => moment++);

  onClick("undo", () => undo(1));
  onClick("hint", () => {
    const { game, view, progress } = session;
    if (view.won) return;
    // With no move left there is nothing to advise, and the player has asked for the way back.
    const mayPeek = !progress.noPeek || view.stuck || !hasStock(game.rules);
    if (mayPeek || view.hasExpert) return showHint(mayPeek);
    say("In this game a hint has to peek at the stock.", { offer: { label: "Peek once", action: () => showHint(true) } });
    byId("offer").focus();
  });

  /** @param {boolean} mayPeek */
  async function showHint(mayPeek) {
    const { game } = session;
    moves.light(null);
    const asked = ++moment;
    const thinking = setTimeout(() => asked === moment && say("Looking for a win…"), THINKING_AFTER_MS);
    const answer = await (mayPeek ? adviser.hint(game) : adviser.advise(game)).catch(() => null);
    clearTimeout(thinking);
    if (asked !== moment) return;
    if (!answer) say("The solver could not run. Try Hint again, or reload the page.");
    else if ("winning" in answer) say(`${light(answer.winning)} The review showed that ${moveInWords(answer.move)} loses.`);
    else if ("chance" in answer) showAdvice(answer);
    else if (answer.move) say(light(answer.move));
    else showWayBack(answer);
  }

  /** @param {number} count */
  function undo(count) {
    if (session.game.moves.length === 0) return;
    session.undo(count);
    if (!session.view.stuck) say(`Took back ${plural(count, "move")}.`, { spokenOnly: true });
  }

  /**
   * Lights a move, and gives it in words.
   * @param {string} move
   */
  function light(move) {
    moves.light(move);
    const held = session.view.holds.find((hold) => hold.move === move)?.card;
    if (held) return `Put the ${cardName(held)} in the cell.`;
    const cards = session.view.removals.find((removal) => removal.move === move)?.cards;
    if (!cards) return move === "draw" ? "Turn the stock." : "Turn the waste back.";
    return `${cards.length === 1 ? "Remove" : "Pair"} ${cardNames(cards, "with")}.`;
  }

  /** @param {Advice} advice */
  function showAdvice(advice) {
    const todo = advice.move ? `${light(advice.move)} ` : "";
    const review = advice.chance === 0 && session.game.moves.length > 0 ? "Review" : "";
    say(todo + outlookOf(advice), { review });
  }

  /** @param {Hint} hint */
  function showWayBack({ verdict, undo: count, reason }) {
    const lost = verdict === "unwinnable";
    const finding = lost ? "There is no win from here." : "The solver cannot tell if there is a win from here.";
    if (count === 0) return say(reason ? `This deal never could be won. ${reason}.` : finding);
    say(`${finding} Go back ${plural(count, "move")}.`, {
      offer: { label: `Undo ${plural(count, "move")}`, action: () => undo(count) },
      review: lost ? "Review" : "",
    });
    byId("offer").focus();
  }
}

/** @param {Advice} advice */
function outlookOf({ chance, ci95, unseen }) {
  if (unseen === 0) return chance > 0 ? "You have seen every card, and this can be won." : "You have seen every card, and there is no win from here.";
  const words = chanceInWords(chance, ci95);
  return words ? `By the cards seen, it is ${words} that this can be won.` : "By the cards seen, it is too hard to tell if this can be won.";
}
