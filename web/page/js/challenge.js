// How a challenge is put to the player.
/** @import { Challenge } from "./types.js" */
import { numberInWords, plural, rankName } from "./words.js";

/**
 * What to do, such as "Remove four Aces in 30 moves".
 * @param {Challenge} challenge
 */
export function challengeInWords(challenge) {
  return aimInWords(challenge) + (challenge.max_moves ? ` in ${plural(challenge.max_moves, "move")}` : "");
}

/** @param {Challenge} challenge */
function aimInWords({ aim, target }) {
  if (aim === "score") return `Score ${target}`;
  if (aim === "cards") return `Clear ${plural(target, "pyramid card")}`;
  return `Remove ${numberInWords(target)} ${rankName(aim.slice(-1))}${target === 1 ? "" : "s"}`;
}
