// The tanks' MAP and STATE, as docs/reference/protocol.md describes them.

/** @import { Direction } from "../shared/wire.js" */

export const [GROUND, BRICK, STEEL, WATER, FOREST, ICE] = [0, 1, 2, 3, 4, 5];

export const TANK_SIZE = 2;
export const BULLET_SIZE = 0.5;

/** @type {Record<Direction, [number, number]>} */
export const STEPS = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };

/** @typedef {{width: number, height: number, tiles: number[][]}} TileMap */
/** @typedef {{x: number, y: number}} Point */

/**
 * @typedef {object} Tank
 * @property {string} id
 * @property {string} playerId
 * @property {number} x
 * @property {number} y
 * @property {Direction} direction
 * @property {boolean} isMoving
 * @property {number} hp
 * @property {number} [speed]
 * @property {Direction} [slide]
 * @property {boolean} [shield]
 * @property {string} [power]
 * @property {boolean} [hidden]
 */

/** @typedef {Point & {id: string, ownerPlayerId: string, ownerTankId: string, direction: Direction}} Bullet */

/**
 * @typedef {object} State
 * @property {number} tick
 * @property {number} [stepAge]
 * @property {Tank[]} tanks
 * @property {Bullet[]} bullets
 * @property {{playerId: string, kills: number, state: string, respawnInMs?: number}[]} scoreboard
 * @property {(Point & {tile: number})[]} mapDiff
 * @property {(Point & {id: string, kind: string})[]} [pickups]
 */

/**
 * Beyond the edge counts as steel.
 * @param {TileMap} map
 * @param {number} x
 * @param {number} y
 */
export function tileAt(map, x, y) {
  return x < 0 || y < 0 || x >= map.width || y >= map.height ? STEEL : map.tiles[y][x];
}
