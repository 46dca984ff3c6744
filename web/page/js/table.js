// Draws the cards. Each is one button for the whole deal; css/table.css moves it between piles.
/** @import { Place, Rules, View } from "./types.js" */
import { hasStock } from "./catalogue.js";
import { byId, element, icon } from "./dom.js";
import { cardName, numberInWords, plural } from "./words.js";

/** @param {number[]} lengths */
const rowsOf = (lengths) => lengths.flatMap((length, row) => Array.from({ length }, (_, column) => ({ row, column })));
const PYRAMID = rowsOf([1, 2, 3, 4, 5, 6, 7]);
/** The row and column of each place, in the pyramid and then in Giza's columns. */
const SPOTS = [...PYRAMID, ...rowsOf([8, 8, 8])];

/** @type {Record<string, string>} */
const COURT = { J: "jack", Q: "queen", K: "king" };

/** @type {Map<string, HTMLButtonElement>} */
const buttons = new Map();
let dealt = "";

/** @param {string} card */
export const buttonOf = (card) => /** @type {HTMLButtonElement} */ (buttons.get(card));

/**
 * Whether each card of a pile shows, covered or not.
 * @param {Place["pile"]} pile
 */
export const isSpread = (pile) => pile === "pyramid" || pile === "column";

/** @param {View} view */
export const isCellFull = ({ places }) => places.some(({ pile }) => pile === "cell");

/**
 * The card that an element is part of.
 * @param {EventTarget | null} target
 */
export function cardOf(target) {
  return (target instanceof Element && target.closest(".card")?.getAttribute("data-card")) || null;
}

/**
 * Gives a class to these elements of the table alone.
 * @param {"hinted" | "chosen" | "partner"} name
 * @param {Element[]} elements
 */
export function mark(name, elements) {
  for (const marked of byId("table").querySelectorAll(`.${name}`)) marked.classList.remove(name);
  for (const each of elements) each.classList.add(name);
}

/**
 * Shows that a card cannot be played.
 * @param {string} card
 */
export function shake(card) {
  const button = buttonOf(card);
  button.classList.add("refused");
  button.onanimationend = () => button.classList.remove("refused");
}

/**
 * @param {View} view
 * @param {Rules} rules
 */
export function drawTable(view, rules) {
  const { stock_top, draw = 1, cell = false } = rules;
  const deck = view.places.map(({ card }) => card);
  if (dealt !== deck.join()) layOut(deck);
  byId("table").classList.toggle("stock-top", stock_top);
  byId("table").classList.toggle("fans", draw > 1);
  byId("table").classList.toggle("giza", !hasStock(rules));
  byId("table").style.setProperty("--drawn", String(draw));
  byId("stock").hidden = byId("waste").hidden = !hasStock(rules);
  byId("cell").hidden = !cell;
  byId("cell").inert = isCellFull(view);

  const stock = view.places.filter(({ pile }) => pile === "stock");
  const waste = view.places.filter(({ pile }) => pile === "waste");
  const fan = waste.slice(-draw);
  const buried = new Set([...stock.slice(2), ...waste.slice(0, -draw - 1)]);
  const removable = new Set(view.removals.flatMap(({ cards }) => cards));
  view.places.forEach((place, index) => {
    const button = buttonOf(place.card);
    // Under the overlap rule a covered card can be part of a move.
    const playable = !view.won && (place.free || removable.has(place.card));
    if (place.pile !== "gone") button.dataset.pile = place.pile;
    else button.dataset.pile ??= index < PYRAMID.length ? "pyramid" : hasStock(rules) ? "waste" : "column";
    button.classList.toggle("gone", place.pile === "gone");
    button.classList.toggle("playable", playable);
    button.classList.toggle("face-down", place.pile === "stock" && !place.free);
    if (place.pile === "waste") button.style.setProperty("--fanned", String(Math.max(0, fan.indexOf(place))));
    button.inert = !isSpread(place.pile) && !playable && !fan.includes(place);
    button.tabIndex = playable ? 0 : -1;
    button.setAttribute("aria-disabled", String(!playable));
    button.setAttribute("aria-label", `${cardName(place.card)}, ${whereIs(place, index)}`);
    button.classList.toggle("buried", buried.has(place));
  });
  drawPiles(view.turn, draw, stock.length, waste.length);
}

/**
 * @param {Place} place
 * @param {number} index
 */
function whereIs({ pile, free }, index) {
  if (pile === "waste" && !free) return "waste, covered";
  if (!isSpread(pile)) return pile;
  const [row, column] = [SPOTS[index].row + 1, SPOTS[index].column + 1];
  return `${pile === "pyramid" ? `row ${row}, place ${column}` : `column ${column}, card ${row}`}, ${free ? "free" : "covered"}`;
}

/**
 * @param {View["turn"]} turn
 * @param {number} draw the cards that one draw turns
 * @param {number} inStock
 * @param {number} inWaste
 */
function drawPiles(turn, draw, inStock, inWaste) {
  const labels = {
    draw: `Stock, ${plural(inStock, "card")}: turn ${numberInWords(Math.min(draw, inStock))}`,
    redeal: "Stock, empty: turn the waste back",
    none: "Stock: nothing to turn",
  };
  const stock = byId("stock");
  stock.dataset.turn = turn ?? "none";
  stock.setAttribute("aria-label", labels[turn ?? "none"]);
  stock.setAttribute("aria-disabled", String(!turn));
  byId("stock-count").textContent = String(inStock);
  byId("waste-count").textContent = String(inWaste);
}

/** @param {string[]} deck */
function layOut(deck) {
  dealt = deck.join();
  buttons.clear();
  deck.forEach((card, index) => {
    const button = cardButton(card);
    for (const [name, value] of Object.entries({ index, ...SPOTS[index] })) {
      button.style.setProperty(`--${name}`, String(value));
    }
    button.classList.toggle("far-column", SPOTS[index].column >= 4);
    buttons.set(card, button);
  });
  byId("cards").replaceChildren(...buttons.values());
}

/** @param {string} card */
function cardButton(card) {
  const [rank, suit] = card;
  const face = element(
    "span",
    { className: "face", ariaHidden: "true" },
    element("span", { className: "rank" }, rank === "T" ? "10" : rank),
    icon(suit, "suit"),
    icon(COURT[rank] ?? suit, "emblem"),
  );
  const button = element("button", { className: `card suit-${suit}` }, face);
  button.dataset.card = card;
  return button;
}
