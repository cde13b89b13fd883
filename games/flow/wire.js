// The shapes of Flow's TERRAIN and VIEW, and the numbers from its rules that a screen needs.
// A cell is y * width + x. A mask has bit i for direction i of the terrain's `directions`.

/**
 * @typedef {{grid: string, width: number, height: number, directions: string[], land: string, fog: boolean}} Terrain
 */

/**
 * @typedef {object} Board
 * @property {string} land a character for each cell
 * @property {string} owners "0" is neutral
 * @property {number[]} troops
 * @property {Record<string, number[]>} arrows by nation: cell, mask, cell, mask...
 * @property {number[]} streams cell, mask... of the arrows that carried troops in the last tick
 * @property {number[]} fights cell, attacker...
 * @property {number[]} drops from, to...
 * @property {number[]} sites cell, progress from 0 to 1...
 * @property {number[]} shields
 * @property {number} turn
 */

/** @typedef {{id: number, look: number, worth: number, alive: boolean, bot: boolean}} Nation */
/** @typedef {[playerId: string, cell: number, nation: number, flags: number]} Cursor */

/**
 * @typedef {object} View
 * @property {Board} board
 * @property {Nation[]} nations
 * @property {Cursor[]} cursors
 * @property {[playerId: string, score: number, nation: number][]} scores
 * @property {number} [you]
 * @property {boolean} [blind] the TV of a room with fog
 * @property {boolean} [over]
 * @property {number | null} [winner]
 * @property {number} [nextInMs]
 */

export const PLAIN = ".";
export const HILL = "h";
export const MAP_BASE = "B";
export const BUILT_BASE = "b";
export const WATER = "~";
/** An owner that fog hides; on the pointer page, also land that has never been seen. */
export const HIDDEN = "?";

// A cursor's flags.
export const PAINTING = 1;
export const RING_OPEN = 2;
export const NEWCOMER = 4;
export const POINTER = 8;

export const FULL = 30;
export const BASE_RESERVE = 15;

/** @param {string} land */
export function isBase(land) {
  return land === MAP_BASE || land === BUILT_BASE;
}

/**
 * @param {Board} board
 * @param {number} cell
 * @returns {number} 0 if it is neutral or hidden
 */
export function ownerOf(board, cell) {
  return Number(board.owners[cell]) || 0;
}

/**
 * @param {number[]} flat
 * @returns {[number, number][]}
 */
export function pairs(flat) {
  return Array.from({ length: flat.length / 2 }, (_, at) => [flat[2 * at], flat[2 * at + 1]]);
}
