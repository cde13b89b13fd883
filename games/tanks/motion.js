// Carrying motion forward from the newest state, so that it is smooth at the display's rate and nothing is buffered.

import { BRICK, STEEL, STEPS, TANK_SIZE, WATER, tileAt } from "./state.js";

/** @import { Bullet, Point, State, Tank, TileMap } from "./state.js" */

const TANK_SPEED = 3;
const BULLET_SPEED = 9;
const MOST_AHEAD_MS = 120; // when states stop coming, things stop too
const DRIFT_MS = 0.25;
const SLACK = 0.001;

/** How far the present is past a state. States are late by varying amounts, so it goes by the promptest of late. */
export class Lead {
  constructor() {
    this._offset = Infinity;
    this._movedAt = 0;
  }

  /**
   * @param {State} state
   * @param {number} now
   */
  note(state, now) {
    const offset = now - state.tick;
    this._offset = offset - this._offset > 2 * MOST_AHEAD_MS ? offset : Math.min(offset, this._offset + DRIFT_MS);
    this._movedAt = state.tick - (state.stepAge || 0) + this._offset;
  }

  /** @param {number} now */
  seconds(now) {
    return Math.max(0, Math.min(MOST_AHEAD_MS, now - this._movedAt)) / 1000;
  }
}

/**
 * Where a tank will be, stopping flush with a wall as the server will.
 * @param {Tank} tank
 * @param {number} seconds
 * @param {TileMap} map
 * @returns {Point}
 */
export function tankAfter(tank, seconds, map) {
  const distance = seconds * (tank.speed === undefined ? Number(tank.isMoving) * TANK_SPEED : tank.speed);
  if (distance === 0) return tank;
  const [dx, dy] = STEPS[tank.slide || tank.direction];
  const ahead = { x: tank.x + dx * distance, y: tank.y + dy * distance };
  if (!isBlocked(ahead, map)) return ahead;
  const flush = dx + dy > 0 ? Math.ceil : Math.floor;
  return { x: dx ? flush(tank.x - dx * SLACK) : tank.x, y: dy ? flush(tank.y - dy * SLACK) : tank.y };
}

/**
 * @param {Bullet} bullet
 * @param {number} seconds
 * @returns {Point}
 */
export function bulletAfter(bullet, seconds) {
  const [dx, dy] = STEPS[bullet.direction];
  return { x: bullet.x + dx * BULLET_SPEED * seconds, y: bullet.y + dy * BULLET_SPEED * seconds };
}

/**
 * @param {Point} corner
 * @param {TileMap} map
 */
function isBlocked(corner, map) {
  for (let y = Math.floor(corner.y + SLACK); y < corner.y + TANK_SIZE - SLACK; y++) {
    for (let x = Math.floor(corner.x + SLACK); x < corner.x + TANK_SIZE - SLACK; x++) {
      const tile = tileAt(map, x, y);
      if (tile === BRICK || tile === STEEL || tile === WATER) return true;
    }
  }
  return false;
}
