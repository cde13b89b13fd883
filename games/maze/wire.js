// The shapes of the maze's TERRAIN and VIEW. docs/reference/maze.md says what each field means.

/** @import { Direction } from "../shared/wire.js" */

/** @typedef {{x: number, y: number}} Tile */
/** @typedef {{round: number, width: number, height: number, start: Tile, goal: Tile, wallHp: number[][]}} Maze */
/** @typedef {{playerId: string, at: number, from: Tile, to: Tile}} Shot */

/**
 * @typedef {object} Runner
 * @property {string} playerId
 * @property {number} x
 * @property {number} y
 * @property {Direction} facing
 * @property {number} wins
 * @property {number} heat
 * @property {number} capacity
 * @property {number} [lockedMs]
 */

/**
 * @typedef {object} View
 * @property {number} round
 * @property {Runner[]} runners
 * @property {Shot[]} [shots]
 * @property {string} [winnerId]
 * @property {number} [nextInMs]
 * @property {number} [winsNeeded]
 * @property {(Tile & {hp: number})[]} [mapDiff]
 */

export const FLOOR = 0;
export const BORDER = -1;
export const WALL_HP = 5;
export const FULL_CAPACITY = 2000;
