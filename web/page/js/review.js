// The review of a lost or abandoned game: the move that lost it, and whether the player could have known.
/** @import { Adviser } from "./adviser.js" */
/** @import { Moves } from "./moves.js" */
/** @import { Session } from "./session.js" */
/** @import { Hint, Review, Slip } from "./types.js" */
import { labelOf } from "./catalogue.js";
import { byId, dialog, onClick } from "./dom.js";
import { say } from "./messages.js";
import { askAboutGame } from "./questions.js";
import { moveInWords } from "./words.js";

/**
 * @param {Session} session
 * @param {Moves} moves
 * @param {Adviser} adviser
 */
export function offerReview(session, moves, adviser) {
  let requests = 0;

  onClick("review", async () => {
    const { abandoned } = session;
    const game = abandoned ?? session.game;
    const request = ++requests;
    /** @type {Slip | null} */
    let review = null;
    byId("review-title").textContent = `Review of deal ${labelOf(game)}`;
    show("Looking back over the game…");
    adviser.review(game).then(
      (found) => {
        if (request !== requests) return;
        if ("verdict" in found) return show(...withNoSlip(found), abandoned ? "Go back to that game" : "");
        review = found;
        const cause = "cause" in found ? causeOf(found) : "Until then, it could still be won.";
        show(`Move ${found.index + 1} lost the game: ${moveInWords(found.move)}.`, cause, "Go back to that move");
      },
      () => request === requests && show("The solver could not run. Try again, or reload the page."),
    );
    if ((await askAboutGame(session, dialog("review-dialog"))) === "back") goBack(review);
  });

  /** @param {Slip | null} review */
  function goBack(review) {
    session.resume();
    if (!review) return;
    session.undo(session.game.moves.length - review.index);
    moves.light(review.winning);
    say(`You can still win from here, by ${moveInWords(review.winning)}.`);
  }
}

/**
 * @param {string} finding
 * @param {string} [verdict]
 * @param {string} [wayBack] the label of the button that goes back, if there is one
 */
function show(finding, verdict = "", wayBack = "") {
  byId("review-finding").textContent = finding;
  byId("review-verdict").textContent = verdict;
  Object.assign(byId("review-back"), { textContent: wayBack, hidden: !wayBack });
}

/**
 * @param {Hint} hint
 * @returns {[string, string]}
 */
function withNoSlip({ verdict, reason }) {
  if (verdict === "winnable") return ["This game can still be won.", "None of your moves has spoilt it."];
  if (reason) return ["This deal never could be won.", `${reason}.`];
  return [verdict === "unwinnable" ? "The solver cannot tell which move lost this game." : "The solver cannot tell if this game can still be won.", ""];
}

/** @param {Review} review */
function causeOf({ cause, unseen, better, chance, betterChance, winning }) {
  if (cause === "luck") return "That was bad luck. It was a good move for the cards that you had seen, but the others lay badly.";
  if (cause === "unclear") return "It is too close to tell if that was a mistake or bad luck.";
  const mistake = `That was a mistake. The better move was ${moveInWords(better)}.`;
  if (unseen === 0) return `${mistake} By then you had seen every card.`;
  const [theirs, own] = [betterChance, chance].map((share) => Math.round(10 * share));
  const odds = theirs > own && own > 0 ? `about ${theirs} times in 10, and yours about ${own}` : "more often than yours";
  const thisTime = winning === better ? "" : " As the cards lay this time, it would have lost too.";
  return `${mistake} For the cards that you had seen, it leaves a way to win ${odds}.${thisTime}`;
}
