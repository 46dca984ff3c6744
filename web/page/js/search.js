/** @import { Engine, Play } from "./types.js" */

/** @typedef {"look" | "hint" | "advise" | "review"} Question */

/** The solver in its worker, which answers in the order asked. */
export class Search {
  #compiled;
  /** @type {Worker | null} */
  #worker;
  /** @type {{resolve: (answer: any) => void, reject: (error: Error) => void}[]} */
  #waiting = [];

  /** @param {WebAssembly.Module} compiled */
  constructor(compiled) {
    this.#compiled = compiled;
    this.#worker = this.#start();
  }

  /**
   * @template {Question} Q
   * @param {Q} question
   * @param {Play} play
   * @returns {Promise<ReturnType<Engine[Q]>>}
   */
  ask(question, play) {
    return new Promise((resolve, reject) => {
      this.#worker ??= this.#start();
      this.#worker.postMessage({ question, play });
      this.#waiting.push({ resolve, reject });
    });
  }

  #start() {
    const worker = new Worker(new URL("search-worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }) => {
      if (data.error) this.#fail(data.error);
      else this.#waiting.shift()?.resolve(data.answer);
    });
    worker.addEventListener("error", () => this.#fail("the solver did not start"));
    worker.postMessage({ compiled: this.#compiled });
    return worker;
  }

  /**
   * Drops the worker, whose Go program may have ended; the next question starts another.
   * @param {string} reason
   */
  #fail(reason) {
    this.#worker?.terminate();
    this.#worker = null;
    for (const { reject } of this.#waiting.splice(0)) reject(new Error(reason));
  }
}
