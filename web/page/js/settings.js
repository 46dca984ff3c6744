// The Settings dialog.
/** @import { Session } from "./session.js" */
/** @import { Engine, Level } from "./types.js" */
import { dealsOf, hasStock, ladderOf, lastStepOf, levelsOf, linkTo } from "./catalogue.js";
import { challengeInWords } from "./challenge.js";
import { startLevel } from "./dealer.js";
import { byId, dialog, element, onClick } from "./dom.js";
import { stepDue } from "./progress.js";
import { levelTitle, plural } from "./words.js";

/**
 * @param {Session} session
 * @param {Engine} engine
 */
export function offerSettings(session, engine) {
  const settings = dialog("settings-dialog");
  const link = /** @type {HTMLInputElement} */ (byId("link"));
  link.addEventListener("focus", () => link.select());
  const noPeek = /** @type {HTMLInputElement} */ (byId("no-peek"));
  noPeek.addEventListener("change", () => session.setNoPeek(noPeek.checked));

  /** @param {Pick<Level, "rules" | "challenge">} level */
  const canAdvise = ({ rules, challenge }) => hasStock(rules) && engine.look({ cards: session.game.cards, rules, challenge }).hasExpert;

  onClick("level", () => byId("settings").click());
  onClick("settings", () => {
    const levels = levelsOf(session.catalogue);
    const rules = levels.map((level) => engine.describe(level.rules));
    const rulesDiffer = new Set(rules).size > 1;
    const choices = levels.map((level, i) => {
      const choice = element("button", {}, element("b", { dir: "auto" }, levelTitle(level.name)), " ", summaryOf(level, session));
      if (rulesDiffer && !level.challenge) choice.append(" ", element("small", {}, rules[i]));
      choice.setAttribute("aria-pressed", String(level.name === session.level));
      choice.onclick = () => {
        settings.close();
        if (level.name !== session.level || level.name !== session.game.level) void startLevel(session, level.name);
      };
      return choice;
    });
    byId("levels").replaceChildren(...choices);
    const ladder = ladderOf(session.catalogue);
    byId("about-ladder").hidden = ladder.length < 2;
    byId("ladder").textContent = ladder.length < levels.length ? `, from ${ladder[0]} to ${ladder.at(-1)}` : "";
    link.value = new URL(linkTo(session.game), location.href).href;
    noPeek.checked = Boolean(session.progress.noPeek);
    // A setting that is on stays in view, so that it can be turned off.
    byId("about-peeking").hidden = !noPeek.checked && ![session.game, ...levels].some(canAdvise);
    byId("import-fault").textContent = "";
    settings.showModal();
  });
}

/**
 * @param {Level} level
 * @param {Session} session
 */
function summaryOf({ name, challenge, ordered }, { catalogue, progress }) {
  if (challenge) return challengeInWords(challenge);
  if (!ordered) return plural(dealsOf(catalogue, name).length, "deal");
  const due = stepDue(progress, catalogue, name);
  return due ? `Step ${due.step} of ${lastStepOf(catalogue, name)}` : "Every step won";
}
