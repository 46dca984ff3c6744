// The two places where the page speaks. Screen readers announce both.
/** @import { Session } from "./session.js" */
/** @import { Game, View } from "./types.js" */
import { labelOf } from "./catalogue.js";
import { byId, element } from "./dom.js";
import { capital, otherPiles } from "./words.js";

/**
 * Sets the line under the table.
 * @param {string} text
 * @param {object} [options]
 * @param {boolean} [options.spokenOnly] for what sighted players have just seen happen
 * @param {{label: string, action: () => void}} [options.offer]
 * @param {string} [options.review] shows the button for the review, with this label
 */
export function say(text, { spokenOnly = false, offer, review = "" } = {}) {
  byId("message").replaceChildren(element("span", { className: spokenOnly ? "spoken" : "" }, text));
  Object.assign(byId("review"), { hidden: !review, textContent: review });
  const button = byId("offer");
  button.hidden = !offer;
  button.textContent = offer?.label ?? "";
  button.onclick = offer?.action ?? null;
}

/**
 * Sets the line to what the table alone has to say, which is mostly nothing.
 * @param {Session} session
 */
export function sayHowItStands({ game, view, abandoned }) {
  if (abandoned) say(`You left deal ${labelOf(abandoned)} unfinished.`, { review: "Review last game" });
  else if (view.stuck) say(whyStuck(game, view), { review: "Review" });
  else if (view.won) say("You won!", { spokenOnly: true });
  else if (game.challenge || hasPyramid(view)) say("");
  else say(`The pyramid is clear. ${whatMustGo(game, view)} must go too.`);
}

/**
 * What stands between a cleared pyramid and the win.
 * @param {Game} game
 * @param {View} view
 */
function whatMustGo({ rules }, { places }) {
  const onlyTheCell = rules.goal === "pyramid" || places.every(({ pile }) => pile === "gone" || pile === "cell");
  return onlyTheCell ? "The card in the cell" : capital(otherPiles(rules));
}

/** @param {View} view */
export const hasPyramid = ({ places }) => places.some(({ pile }) => pile === "pyramid");

/**
 * @param {Game} game
 * @param {View} view
 */
function whyStuck({ challenge, moves }, view) {
  if (view.turn) return "No move is left: turning the stock brings no pair.";
  if (moves.length === challenge?.max_moves) return "Your moves have run out. Hint finds the way back.";
  if (challenge && !hasPyramid(view)) return "The deal is over, and the challenge is not met. Hint finds the way back.";
  return "No move is left. Hint finds the way back.";
}

/**
 * Shows a banner that stays until it is dismissed.
 * @param {string} text
 */
export function warn(text) {
  const dismiss = element("button", { onclick: () => banner.remove() }, "OK");
  const banner = element("div", { className: "warning banner" }, element("p", {}, text), dismiss);
  byId("warnings").append(banner);
}
