// The bridge to the Go rules and solver. No rule of the game is written in JavaScript.
/** @import * as api from "./index.js" */
import { newRuntime } from "./runtime.js";

const GZIP_FIRST_BYTE = 0x1f;

/** @type {typeof api.compile} */
export async function compile(source = new URL("./pyramid.wasm.gz", import.meta.url)) {
  const bytes = new Uint8Array(await read(source));
  // Some hosts label a .gz file so that the browser has already unpacked it.
  if (bytes[0] !== GZIP_FIRST_BYTE) return WebAssembly.compile(bytes);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/**
 * @param {URL | string} source
 * @returns {Promise<ArrayBuffer>}
 */
async function read(source) {
  // Node.js cannot fetch a file, and an import of node:fs would trouble a bundler.
  const files = Object(globalThis).process?.getBuiltinModule?.("node:fs/promises");
  if (files && String(source).startsWith("file:")) return files.readFile(new URL(source));
  const response = await fetch(source);
  if (!response.ok) throw new Error(`${source} answered ${response.status}`);
  return response.arrayBuffer();
}

/** @type {typeof api.load} */
export async function load(compiled) {
  /** @type {Record<string, any>} All that the Go runtime needs. It adds `ask`. */
  const scope = { Array, Date, Object, Uint8Array, TextDecoder, TextEncoder, console, crypto, performance };
  const go = newRuntime(scope);
  void go.run(await WebAssembly.instantiate(compiled ?? (await compile()), go.importObject));

  /**
   * @param {string} question
   * @param {unknown} subject
   * @param {unknown} [options]
   */
  function ask(question, subject, options) {
    // By way of JSON, so that Go meets only values that it knows.
    const { answer, error } = scope.ask(...JSON.parse(JSON.stringify([question, subject, options], plainArrays)));
    if (error) throw new Error(error);
    return answer;
  }

  return {
    deal: (number, options) => ask("deal", number, options),
    deck: (cards, order) => ask("deck", cards, order),
    describe: (rules) => ask("describe", rules),
    moves: (game) => ask("moves", essentials(game)),
    look: (game) => ask("look", essentials(game)),
    solve: (game, options) => ask("solve", essentials(game), options),
    hint: (game, options) => ask("hint", essentials(game), options),
    advise: (game, options) => ask("advise", essentials(game), options),
    review: (game, options) => ask("review", essentials(game), options),
  };
}

/**
 * JSON would write a typed array as an object.
 * @param {string} _key
 * @param {unknown} value
 */
const plainArrays = (_key, value) => (ArrayBuffer.isView(value) ? Object.values(value) : value);

/**
 * Leaves out whatever else a page keeps in its game.
 * @param {api.Game} game
 */
function essentials(game) {
  if (typeof game !== "object" || game === null) return game;
  const { cards, position, rules, challenge, moves, cardIds, firstCardId, stockOrder, pyramidOrder } = game;
  return { cards, position, rules, challenge, moves, cardIds, firstCardId, stockOrder, pyramidOrder };
}
