// Who put whom out. Those who are out trail in bubbles behind their eliminator, until that ship falls and frees them.

import { BUBBLE_RADIUS } from "./ships.js";

/** @import { Fighter, Point, Terrain } from "./wire.js" */

/** @typedef {{slot: number, at: Point, holder?: number, tiedTo?: Point, index: number}} Link */

const FIRST_GAP = 62;
const GAP = 44;
const REEL_MS = 70; // slack in a chain shrinks to about a third in this time
const LOOSEST_BEND = 1.9; // a chain may not fold up into a heap: next-but-one links stay this many gaps apart, or so

export class Chains {
  constructor() {
    /** @type {Map<number, Link>} by slot, in the order in which they went out */
    this._links = new Map();
    this._movedAt = 0;
  }

  /** @param {Fighter[]} fighters */
  update(fighters) {
    const out = new Map(fighters.filter((fighter) => !fighter.hp).map((fighter) => [fighter.slot, fighter]));
    for (const slot of this._links.keys()) if (!out.has(slot)) this._links.delete(slot);
    for (const { slot, x, y, outBy } of out.values()) {
      const link = this._links.get(slot) || { slot, at: { x, y }, index: 0 };
      link.holder = outBy;
      this._links.set(slot, link);
    }
  }

  /**
   * Pulls each bubble after the one ahead of it.
   * @param {Map<number, Point>} ships where the living are drawn, by slot
   * @param {Terrain} arena
   * @param {number} now
   * @returns {Link[]}
   */
  follow(ships, arena, now) {
    const pull = 1 - Math.exp((this._movedAt - now) / REEL_MS);
    this._movedAt = now;
    /** @type {Map<number, Point[]>} each holder, then its bubbles so far */
    const chains = new Map();
    for (const link of this._links.values()) {
      const holder = link.holder === undefined ? -1 : link.holder;
      // A bullet outlives its owner, so the holder may be a bubble too, or gone.
      const head = ships.get(holder) || (this._links.get(holder) || { at: undefined }).at;
      link.tiedTo = head;
      if (!head) continue;
      const chain = chains.get(holder) || [head];
      link.index = chain.length - 1;
      link.tiedTo = chain[link.index];
      keepAt(link.at, link.tiedTo, link.index ? GAP : FIRST_GAP, pull);
      const beforeThat = chain[link.index - 1];
      if (beforeThat && distance(link.at, beforeThat) < GAP * LOOSEST_BEND) {
        keepAt(link.at, beforeThat, GAP * LOOSEST_BEND, pull);
      }
      link.at.x = Math.max(BUBBLE_RADIUS, Math.min(arena.width - BUBBLE_RADIUS, link.at.x));
      link.at.y = Math.max(BUBBLE_RADIUS, Math.min(arena.height - BUBBLE_RADIUS, link.at.y));
      chains.set(holder, chain.concat(link.at));
    }
    return Array.from(this._links.values());
  }
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/**
 * Moves `point` part of the way to being `gap` from `anchor`.
 * @param {Point} point
 * @param {Point} anchor
 * @param {number} gap
 * @param {number} part
 */
function keepAt(point, anchor, gap, part) {
  const angle = Math.atan2(point.y - anchor.y, point.x - anchor.x);
  const slack = (distance(point, anchor) - gap) * part;
  point.x -= Math.cos(angle) * slack;
  point.y -= Math.sin(angle) * slack;
}
