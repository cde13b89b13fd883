// Names and numbers as they stand in a sentence, so that every page says them alike.

import { TEAMS } from "./looks.js";

/** @import { Direction } from "./wire.js" */

/**
 * Such as "1 round" or "2 rounds".
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
export function counted(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}

/**
 * A name that cannot turn the words around it right to left.
 * @param {string} name
 */
export function isolated(name) {
  return `\u2068${name}\u2069`;
}

/** @param {number} place */
export function ordinal(place) {
  const isTeen = Math.floor(place / 10) % 10 === 1;
  return `${place}${(!isTeen && ["th", "st", "nd", "rd"][place % 10]) || "th"}`;
}

/**
 * Such as "2:05".
 * @param {number} seconds
 */
export function asClock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {{number?: number, lastRound?: number, practice?: boolean}} round Classic rules have no number. */
export function nameOfRound({ number, lastRound, practice }) {
  if (practice) return "Practice";
  return number ? `Round ${number}${lastRound ? ` of ${lastRound}` : ""}` : "";
}

/** @param {{title: string, map?: string}} game */
export function withMap({ title, map }) {
  return map ? `${title}, ${map}` : title;
}

/** @param {{button: Direction, title: string, map?: string}} choice */
export function drawnByLot(choice) {
  return `A tie! Drawn by lot: ${withMap(choice)}`;
}

/**
 * The team that won, and what follows its name; or null if they are level.
 * @param {number[]} teamScores
 */
export function teamWin(teamScores) {
  const [best, other] = [Math.max(...teamScores), Math.min(...teamScores)];
  return best === other ? null : { team: TEAMS[teamScores.indexOf(best)], words: ` wins ${best}–${other}!` };
}
