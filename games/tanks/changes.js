// The server sends no event for a shot, a ricochet or a new tank. They show in how one state differs from the last.

import { BULLET_SIZE, TANK_SIZE } from "./state.js";

/** @import { Effects } from "./effects.js" */
/** @import { Bullet, Point, State } from "./state.js" */

// A tank against a wall can fire many times a second, and nothing may flash more than three times.
const LEAST_FLASH_GAP_MS = 340;
const SMOKE_EVERY_MS = 450;

/** @typedef {{bornAt: number, firedAt: number, smokedAt: number}} Life What the drawing remembers of a tank. */

/**
 * @param {Point} corner
 * @param {number} size
 */
export function centreOf({ x, y }, size) {
  return { x: x + size / 2, y: y + size / 2 };
}

export class Changes {
  /** @param {Effects} effects */
  constructor(effects) {
    this._effects = effects;
    /** @type {Map<string, Life>} */
    this.lives = new Map();
    /** @type {Map<string, Bullet>} */
    this._bullets = new Map();
  }

  /**
   * @param {State} state
   * @param {number} now
   */
  note(state, now) {
    this._noteTanks(state, now);
    this._noteBullets(state, now);
  }

  /**
   * @param {State} state
   * @param {number} now
   */
  _noteTanks(state, now) {
    const before = this.lives;
    this.lives = new Map();
    for (const tank of state.tanks) {
      const life = before.get(tank.id) || { bornAt: now, firedAt: -Infinity, smokedAt: now };
      if (!before.has(tank.id)) this._effects.spawn();
      if (tank.hp === 1 && !tank.hidden && now - life.smokedAt > SMOKE_EVERY_MS) {
        life.smokedAt = now;
        this._effects.puff(centreOf(tank, TANK_SIZE), now);
      }
      this.lives.set(tank.id, life);
    }
  }

  /**
   * @param {State} state
   * @param {number} now
   */
  _noteBullets(state, now) {
    const before = this._bullets;
    this._bullets = new Map();
    for (const bullet of state.bullets) {
      const earlier = before.get(bullet.id);
      const life = this.lives.get(bullet.ownerTankId);
      if (!earlier && life && now - life.firedAt >= LEAST_FLASH_GAP_MS) {
        life.firedAt = now;
        this._effects.shot();
      }
      if (earlier && earlier.direction !== bullet.direction) this._effects.ricochet(centreOf(bullet, BULLET_SIZE), now);
      before.delete(bullet.id);
      this._bullets.set(bullet.id, bullet);
    }
    before.forEach((spent) => this._effects.puff(centreOf(spent, BULLET_SIZE), now));
  }
}
