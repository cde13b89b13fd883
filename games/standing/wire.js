// Last Standing's TERRAIN and VIEW. docs/reference/last-standing.md says what each field means.

/** @typedef {{x: number, y: number}} Point */

/**
 * @typedef {object} Terrain
 * @property {number} width
 * @property {number} height
 * @property {boolean} party
 * @property {number} needed
 * @property {{slot: number, playerId: string}[]} seats
 * @property {Point[]} starts
 * @property {string[]} queue
 * @property {Record<string, number>} wins
 */

/**
 * @typedef {object} Fighter
 * @property {number} slot
 * @property {number} x
 * @property {number} y
 * @property {number} facing
 * @property {number} hp
 * @property {number} points
 * @property {number} [moving]
 * @property {number} [reloadMs]
 * @property {boolean} [locked]
 * @property {number} [outBy]
 * @property {boolean} [pressing]
 */

/** @typedef {{id: number, slot: number, x: number, y: number, facing: number}} Bullet */

/**
 * @typedef {object} View
 * @property {"lobby" | "countdown" | "playing" | "ended"} phase
 * @property {Fighter[]} players
 * @property {Bullet[]} bullets
 * @property {number} [countdown]
 * @property {number} [stepAge]
 * @property {number} [winner]
 */

export const PLAYER_SPEED = 0.32; // pixels a millisecond
export const BULLET_SPEED = 0.6;
export const PLAYER_MARGIN = 27;
export const RELOAD_MS = 1500;

/** @param {number} facing from 0 to 7 */
export function angleOf(facing) {
  return (facing * Math.PI) / 4;
}

/**
 * @param {Point} from
 * @param {number} facing
 * @param {number} distance
 * @returns {Point}
 */
export function ahead(from, facing, distance) {
  return { x: from.x + Math.cos(angleOf(facing)) * distance, y: from.y + Math.sin(angleOf(facing)) * distance };
}
