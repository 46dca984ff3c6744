/** A rank from `A23456789TJQK`, then a suit from `cdhs`, such as `"Td"`. */
export type Card = string;

/** `"draw"`, `"redeal"`, a King (`"Kc"`), a pair (`"6d+7h"`) or a card to the cell (`"hold:7c"`). */
export type Move = string;

/** `"unknown"` means that the search reached its limit. It is never a loss. */
export type Verdict = "winnable" | "unwinnable" | "unknown";

export type Preset = "standard" | "microsoft" | "par" | "classic" | "tut" | "giza";

/** As in a catalogue. A rule that is left out is the standard one. */
export interface Rules {
  /** Times through the stock: from 1 to 9, or no limit. The standard is 3. */
  passes?: number | "unlimited";
  /** The top of the stock is free too. */
  stock_top?: boolean;
  /** A free pyramid card may pair with a card that it alone covers. */
  overlap?: boolean;
  /** Clear the pyramid (standard), or all 52 cards. */
  goal?: "pyramid" | "all";
  /** The cards that a draw turns: 1 (standard), 2 or 3. */
  draw?: number;
  /** A cell can hold any one free card, and must be empty for a win. */
  cell?: boolean;
  /** The last 24 cards are the stock (standard), or lie face up in Giza's eight columns. */
  layout?: "stock" | "giza";
}

/** The points scored, the cards that have left the pyramid, or the cards of one rank that have left the table. */
export type Aim = "score" | "cards" | `rank:${string}`;

/** To reach `target` of an aim, in at most `max_moves` if that is given. With no `aim` there is no challenge. */
export interface Challenge {
  aim?: Aim;
  target?: number;
  max_moves?: number;
}

/** A level is plain, or ordered, or a challenge. Dailies come from the plain ones. */
export interface Level extends Challenge {
  /** Any text of up to 60 characters, so keep levels in a Map, and not in an object. */
  name: string;
  rules: Rules;
  /** Its deals are played in the order of their `step`. */
  ordered?: boolean;
  /** The deals that were tried. Only a named level has it, and not in the compact file. */
  source?: object;
  /** The expert won each deal of this named level without seeing the stock. */
  fair?: boolean;
}

/** A deal of a catalogue. */
export interface Entry {
  deal: number;
  /** What the site called it before it moved in. */
  id?: string | number;
  name?: string;
  cards: string;
  /** The name of its level, whose rules it is played by. */
  level: string;
  /** Its place in an ordered level, from 1. */
  step?: number;
  /** If set, it is not to be dealt. From this date it is no daily either. */
  retired?: string;
  /** A challenge has none, and nor has the compact file. */
  win_rate?: number;
  /** It wins, or meets the challenge. The compact file has none. */
  line?: string;
}

/** What a game needs of `catalogue.json` or `catalogue.compact.json`. */
export interface Catalogue {
  format: number;
  /** The rules of the thirds. */
  rules: Rules;
  /** As for a level, but of the thirds. */
  fair?: boolean;
  /** Formats 1 and 2 have none, and mean easy, medium and hard under `rules`. */
  levels?: Level[];
  deals: Entry[];
  /** Deal numbers by date, as YYYY-MM-DD. */
  daily: Record<string, number>;
}

interface FaceUp {
  /** 28 places, row by row from the apex; `null` or `"--"` is a gap. */
  pyramid: ArrayLike<Card | number | null>;
  /** The card in the cell, if the rules have one and it is full. */
  cell?: Card | number | null;
}

/** A table of Giza as it lies. */
export interface GizaPosition extends FaceUp {
  /** All eight from the left, empty ones too, each with its free card last. */
  columns: readonly ArrayLike<Card | number>[];
}

/** A table with a stock as it lies. For `advise`, `"??"` is a card of the stock or the waste that has not been seen. */
export interface Position extends FaceUp {
  /** The top card last. */
  waste: ArrayLike<Card | number>;
  /** The top card first. */
  stock: ArrayLike<Card | number>;
  /** From 1. */
  pass: number;
}

/** A deck or a position, in our order unless it says otherwise, and the moves made since. Other fields are ignored. */
export type Game = Order & {
  rules: Rules | Preset;
  /** To meet it is then what a win means, to every function. Any level of a catalogue will do. An aim needs a stock and no cell. */
  challenge?: Challenge;
  /** An array, or one string with spaces. A move may give places, as an export does: `"21+waste"`, `"hold:21"`, `"cell+4"`. */
  moves?: string | readonly Move[];
} & (
  | {
      /** The pyramid row by row from the apex, then the stock from its top, or Giza's columns row by row. */
      cards: string | readonly Card[] | ArrayLike<number>;
      position?: undefined;
    }
  | { position: Position | GizaPosition; cards?: undefined }
);

/** How a site lists a deck. */
export interface Order {
  /** What numbers stand for, from 0 or from 1: `"by-suit:shdc"`, `"by-rank:cdhs"` or 52 cards. */
  cardIds?: string | readonly Card[];
  /** The number of the first card. A whole deck shows it, but a position with numbers needs it. */
  firstCardId?: 0 | 1;
  stockOrder?: "top-first" | "top-last";
  pyramidOrder?: "apex-first" | "base-first";
}

export interface Place {
  card: Card;
  /** In Giza, the places 28, 36 and 44 are the first column, and the last of them lies on top. */
  pile: "pyramid" | "stock" | "waste" | "column" | "cell" | "gone";
  free: boolean;
}

export interface Removal {
  move: Move;
  cards: Card[];
}

/** A move that puts a card into the cell. */
export interface Hold {
  move: Move;
  card: Card;
}

/** All that a page needs to draw a game. */
export interface View {
  /** All 52 cards in the order dealt. Those that a position lacks fill its gaps, as `"gone"`. */
  places: Place[];
  removals: Removal[];
  /** There are none unless the rules have a cell and it is empty. */
  holds: Hold[];
  /** What a tap on the stock does. */
  turn: "draw" | "redeal" | null;
  /** From 1. */
  pass: number;
  /** How often the waste may still be turned back; `null` is no limit. */
  passesLeft: number | null;
  won: boolean;
  /** No move is left, or with unlimited passes, no removal. A challenge's moves may run out too. */
  stuck: boolean;
  /** How much of the challenge's aim is reached; `null` if there is none. */
  worth: number | null;
  /** `advise` and `review` take this game. They refuse a challenge, and a stock with a cell. */
  hasExpert: boolean;
}

export interface SearchOptions {
  /** The positions to search before giving up: 3,000,000 unless given, and no limit if 0. */
  limit?: number;
}

export interface Solution {
  verdict: Verdict;
  /** The moves that win from here. */
  line: Move[];
  /** It is proved that no winning line has fewer moves. */
  shortest: boolean;
  positions: number;
}

export interface Hint {
  verdict: Verdict;
  /** The first move of the line, if it has one. */
  move: Move | null;
  /** A win in nearly the fewest moves. With a cell, in Giza or for a challenge, it may be far longer. */
  line: Move[];
  /** It is proved that no winning line has fewer moves. */
  shortest: boolean;
  /** If above zero, the moves to take back to reach a position that can be won. */
  undo: number;
  /** Why the game never could be won, in words, or empty. */
  reason: string;
}

/**
 * A chance is the share, from 0 to 1, of the unseen cards' orders that could be won by a player
 * who knew the order. So it is a ceiling, and while cards are unseen it is an estimate.
 */
export interface Advice {
  /** The expert's move; `null` only if the game is over. */
  move: Move | null;
  chance: number;
  /** Its 95 % interval, which is wide if only a few orders could be tried in the time. */
  ci95: [number, number];
  /** Every legal move, with the chance that it leaves. */
  choices: { move: Move; chance: number }[];
  /** The cards that have not been in sight. */
  unseen: number;
  /** The random orders of them that the chances rest on. */
  orders: number;
}

/** The move that lost a game, judged by what the player had seen. */
export interface Review {
  /** How many moves came before it. */
  index: number;
  move: Move;
  chance: number;
  /** The expert's move there, which may be the same, or a third move with a higher chance than both. */
  better: Move;
  betterChance: number;
  /** The cards that had not been in sight. */
  unseen: number;
  /** `better` was clearly better; or no move was much better; or the orders tried cannot tell which. */
  cause: "mistake" | "luck" | "unclear";
  /** The cause is a mistake. */
  mistake: boolean;
  /** A move there that keeps the win as the cards really lie. It is `better` if that does. */
  winning: Move;
}

/** Each function answers at once, and throws an Error that names the fault in a bad argument. */
export interface Engine {
  /** The cards of a numbered deal, one space apart. Deals count from 1, and seeds from 0. */
  deal(number: number, options?: { seed?: number; shuffle?: "splitmix" | "microsoft" }): string;
  /** The cards of a deck that a site lists in its own numbers and order, one space apart. */
  deck(cards: readonly Card[] | ArrayLike<number>, order?: Order): string;
  /** The rules in the words of the command and the odds page, such as "3 passes, clear the pyramid". */
  describe(rules: Rules | Preset): string;
  /** The legal moves: the removals, then a draw or a redeal, then the cards that the cell could take. */
  moves(game: Game): Move[];
  look(game: Game): View;
  solve(game: Game, options?: SearchOptions & { shortest?: boolean }): Solution;
  /** The next move of a win, or how far to undo. It knows the order of the stock. */
  hint(game: Game, options?: SearchOptions & { shortest?: boolean }): Hint;
  /** A hint that uses only the cards that have been in sight. */
  advise(game: Game, options?: SearchOptions): Advice;
  /** `null` if the game is not lost or never could be won, or if a search gave up. */
  review(game: Game, options?: SearchOptions): Review | null;
}

/** Compiles the solver: the package's own `pyramid.wasm.gz`, or a copy at a URL. The result can be posted to a worker. */
export function compile(source?: URL | string): Promise<WebAssembly.Module>;

/** Starts an engine. It compiles the solver unless that is given. */
export function load(compiled?: WebAssembly.Module): Promise<Engine>;
