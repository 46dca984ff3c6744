// Guards the save against a browser that clears its storage: by asking it not to, and by a file.
/** @import { Session } from "./session.js" */
/** @import { Engine, Save } from "./types.js" */
import { labelOf, localDate } from "./catalogue.js";
import { answerTo, byId, dialog, element, onClick } from "./dom.js";
import { say, warn } from "./messages.js";
import { decodeSave, encodeSave } from "./save.js";
import { plural } from "./words.js";

const REFUSALS = {
  damaged: "is not a whole save of this game",
  newer: "is from a newer version of this game",
};

/**
 * @param {Session} session
 * @param {Engine} engine
 */
export function offerBackup(session, engine) {
  // Firefox puts this question to the player, so it waits until there is something to lose.
  session.addEventListener("change", function persist() {
    if (session.game.counted === "no") return;
    session.removeEventListener("change", persist);
    navigator.storage?.persist?.().catch(() => {});
  });

  let exported = "";
  onClick("export", () => {
    URL.revokeObjectURL(exported);
    exported = URL.createObjectURL(new Blob([encodeSave(session)], { type: "application/json" }));
    element("a", { href: exported, download: `pyramid-${localDate()}.json` }).click();
  });

  const picker = /** @type {HTMLInputElement} */ (byId("import-file"));
  onClick("import", () => picker.click());
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    const { save, fault } = decodeSave(await file.text().catch(() => ""), engine);
    picker.value = ""; // so that the same file can be picked again
    if (!fault) return importSave(session, save);
    byId("import-fault").textContent = `${file.name} ${REFUSALS[fault]}, so nothing was changed.`;
    byId("import-fault").scrollIntoView({ block: "center" });
  });
}

/**
 * @param {Session} session
 * @param {Save} save
 */
async function importSave(session, save) {
  // Another tab may play on while the question is open.
  function describeBoth() {
    byId("import-theirs").textContent = `The file has ${summary(save)}.`;
    byId("import-ours").textContent = `It replaces this browser’s ${summary(session)}.`;
  }
  dialog("settings-dialog").close();
  session.catchUp();
  describeBoth();
  session.addEventListener("change", describeBoth);
  const answer = await answerTo(dialog("import-dialog"));
  session.removeEventListener("change", describeBoth);
  if (answer !== "replace") return;
  session.catchUp();
  if (!session.restore(save)) warn("This browser could not store the file’s game and stats. They last only until you close this page, so keep the file.");
  else if (!session.view.stuck) say("Your game and stats are now those of the file.");
}

/** @param {Save} save */
function summary({ progress: { stats, level }, game }) {
  const total = (/** @type {"played" | "won"} */ field) => [...stats.values()].reduce((sum, each) => sum + each[field], 0);
  const underWay = game?.counted === "played" ? `, and ${plural(game.moves.length, "move")} on deal ${labelOf(game)}` : "";
  return `${plural(total("won"), "win")} in ${plural(total("played"), "deal")}, at the ${level} level${underWay}`;
}
