// The shapes that the modules share. Cards and moves are in the catalogue's notation.

import type * as api from "../engine/index.js";

export type { Advice, Engine, Hint, Place, Removal, Review, View } from "../engine/index.js";

/** The move that lost a game which the expert cannot judge. */
export type Slip = Pick<api.Review, "index" | "move" | "winning">;

/** A catalogue names these four rules always, and the others unless they are standard. */
export type Rules = api.Rules & Required<Pick<api.Rules, "passes" | "stock_top" | "overlap" | "goal">>;

export type Challenge = api.Challenge & Required<Pick<api.Challenge, "aim" | "target">>;

export interface Level {
  name: string;
  rules: Rules;
  challenge?: Challenge;
  ordered?: boolean;
  /** Each deal was won without a look at the stock. The compact catalogue does not say. */
  fair?: boolean;
}

export interface Deal extends api.Entry {
  /** It is read as text, because it may have more digits than a number holds. */
  id?: string;
}

export interface Catalogue {
  levels: Level[];
  deals: Deal[];
  /** Deal numbers by date, as YYYY-MM-DD. */
  daily: Record<string, number>;
}

/** What the site's odds page says. */
export interface Odds {
  /** Its paragraph of figures, or empty. */
  numbers: string;
  /** The rules that those are true of, as Engine.describe gives them. */
  rules: string;
}

/** All that the engine needs to know. */
export interface Play {
  cards: string;
  rules: Rules;
  challenge?: Challenge;
  moves: string[];
}

/** It holds its own cards, rules and challenge, so no change to the catalogue can spoil it. */
export interface Game extends Deal, Play {
  elapsedMs: number;
  /** How far the stats have counted it. Undo never takes this back. */
  counted: "no" | "played" | "won";
  /** The date whose daily deal this is. */
  daily?: string;
  /** Changes whenever the clock starts from zero, so that tabs can tell whose time is older. */
  attempt?: string;
  /** It came from a link, so leaving it costs no level. */
  linked?: boolean;
  /** The player asked for a deal that they had played, so it does not move the level. */
  repeat?: boolean;
}

export interface LevelStats {
  played: number;
  won: number;
  bestMs: number | null;
  fewestMoves: number | null;
}

export interface Progress {
  /** The name of the player's level. In a new save it is empty, until a catalogue gives the first. */
  level: string;
  /** Wins in a row if above zero, unfinished deals in a row if below. */
  streak: number;
  /** The numbers dealt since their level was last used up. */
  seen: number[];
  /** Those of them on which the player made no move. */
  unplayed?: number[];
  /** The level was picked by hand, and stays until a deal of it has been dealt. */
  picked?: boolean;
  /** The id or number in a link whose deal is still on offer. */
  link?: string;
  /** By the level's name, and stored as an object. They outlive a level that goes. */
  stats: Map<string, LevelStats>;
  dailiesWon: string[];
  /** The deals won in ordered levels, each as its number and its level. The player's place in each follows from them. */
  stepsWon: string[];
  /** Hints use only what the player has seen. */
  noPeek?: boolean;
}

export interface Save {
  progress: Progress;
  game: Game | null;
}
