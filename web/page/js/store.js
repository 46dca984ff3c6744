/** @import { Engine, Save } from "./types.js" */
import { FOLDER } from "./folder.js";
import { decodeSave, encodeSave, newSave } from "./save.js";

// Storage belongs to the whole host, which may publish several games.
const KEY = `pyramid ${FOLDER.pathname}`;

const WARNINGS = {
  blocked: "This browser’s storage is blocked or full. You can play, but your game and stats will not be saved.",
  damaged: "Your saved data was damaged. A copy is set aside, and what could not be read starts afresh.",
  newer: "Your saved data is from a newer version of this game, so it is left alone. You can play, but nothing is saved until a reload brings that version.",
};

/** The save in localStorage. It never writes over anything that it could not read. */
export class Store {
  #engine;
  #warn;
  #writable = false;
  /** @type {Set<string>} */
  #warned = new Set();
  /** The stored text as this tab last saw it. @type {string | null} */
  #known = null;

  /**
   * @param {Engine} engine
   * @param {(warning: string) => void} warn
   */
  constructor(engine, warn) {
    this.#engine = engine;
    this.#warn = warn;
  }

  /** @returns {Save} */
  read() {
    let save = newSave();
    this.#writable = false;
    try {
      const text = (this.#known = localStorage.getItem(KEY));
      let fault;
      if (text !== null) {
        ({ save, fault } = decodeSave(text, this.#engine));
        if (fault === "damaged") setAside(text);
      }
      if (fault) this.#warnOnce(fault);
      this.#writable = fault !== "newer";
    } catch {
      this.#warnOnce("blocked");
    }
    return save;
  }

  /**
   * Says whether the save is now stored.
   * @param {Save} save
   */
  write(save) {
    if (!this.#writable || this.changedElsewhere()) return false;
    try {
      const text = encodeSave(save);
      localStorage.setItem(KEY, text);
      this.#known = text;
      return true;
    } catch {
      this.#warnOnce("blocked");
      return false;
    }
  }

  /** Whether another tab has saved since this one last read or wrote. */
  changedElsewhere() {
    try {
      const text = localStorage.getItem(KEY);
      return text !== null && text !== this.#known;
    } catch {
      return false;
    }
  }

  /** @param {keyof typeof WARNINGS} fault */
  #warnOnce(fault) {
    if (!this.#warned.has(fault)) this.#warn(WARNINGS[fault]);
    this.#warned.add(fault);
  }
}

/** @param {string} text */
function setAside(text) {
  let copy = 1;
  while (![null, text].includes(localStorage.getItem(`${KEY} damaged ${copy}`))) copy++;
  localStorage.setItem(`${KEY} damaged ${copy}`, text);
}
