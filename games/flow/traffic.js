// What moves: troops on the march, fights and parachutes.

import { INK, shade } from "../shared/looks.js";
import { fillCircle } from "../tv/canvas.js";
import { easeOut } from "../tv/particles.js";
import { along } from "./grid.js";
import { addLine, inUnits, stroke } from "./sprites.js";
import { isBase, ownerOf, pairs } from "./wire.js";

/** @import { Frame } from "../tv/scene.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Kit } from "./picture.js" */
/** @import { Board } from "./wire.js" */

// A base sends one troop every 600 ms. Shown for only its own tick, a stream or a fight would flicker.
const LINGER_MS = 650;
const STEP_MS = 520;
const FALL_MS = 900;
const MOST_DROPS = 16;

export class Traffic {
  constructor() {
    /** @type {Map<string, {cell: number, way: number, nation: number, until: number}>} */
    this._streams = new Map();
    /** @type {Map<number, {nation: number, until: number}>} */
    this._fights = new Map();
    /** @type {{from: number, to: number, nation: number, at: number}[]} */
    this._drops = [];
    this._turn = -1;
  }

  /**
   * @param {Grid} grid
   * @param {Board} board
   * @param {number} now
   */
  note(grid, board, now) {
    if (board.turn === this._turn) return;
    this._turn = board.turn;
    linger(this._streams, now);
    linger(this._fights, now);
    for (const [cell, mask] of pairs(board.streams)) {
      const nation = ownerOf(board, cell);
      for (const way of grid.waysIn(mask)) this._streams.set(`${cell} ${way}`, { cell, way, nation, until: Infinity });
    }
    for (const [cell, nation] of pairs(board.fights)) this._fights.set(cell, { nation, until: Infinity });
    for (const [from, to] of pairs(board.drops)) this._drops.push({ from, to, nation: ownerOf(board, from), at: now });
    this._drops = this._drops.filter((drop) => now - drop.at < FALL_MS).slice(-MOST_DROPS);
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Frame} frame
   * @param {Kit} kit
   * @param {Board} board
   */
  draw(ctx, frame, kit, board) {
    const { grid, sprites, looks } = kit;
    const { now } = frame;
    const isMoving = !frame.still && !frame.calm;
    const stride = isMoving ? (now / STEP_MS) % 1 : 0.36;
    /** @type {Map<number, {x: number, y: number}>} by cell, the step that its attackers take */
    const charges = new Map();
    for (const { cell, way, nation, until } of this._streams.values()) {
      if (now > until || ownerOf(board, cell) !== nation) continue;
      const { colour } = looks[nation];
      const [step, target] = [grid.steps[way], grid.neighbours[cell][way]];
      if (ownerOf(board, target) !== nation) charges.set(target, step);
      if (isBase(board.land[stride < 0.5 ? cell : target]) && Math.abs(stride - 0.5) > 0.15) continue; // indoors
      sprites.stamp(ctx, along(grid.middles[cell], step, stride), `march${colour}`, 0.13, (own) => {
        fillCircle(own, INK, 0, 0, 0.125);
        fillCircle(own, shade(colour, 0.8), 0, 0, 0.09);
      });
    }
    for (const [cell, { nation, until }] of this._fights) {
      if (now > until || ownerOf(board, cell) === nation) continue;
      // It stands on the side that is attacked, so that the defenders stay in view.
      const shove = isMoving ? 0.05 * Math.sin(now / 70 + cell) : 0;
      sprites.fight(ctx, along(grid.middles[cell], charges.get(cell) || { x: 0, y: 0 }, shove - 0.5), looks[nation]);
    }
    for (const { from, to, nation, at } of this._drops) {
      const age = Math.max(0, now - at) / FALL_MS;
      if (age >= 1) continue;
      ctx.globalAlpha = Math.min(1, 3 * (1 - age));
      if (nation) drawFlight(ctx, kit, from, to, looks[nation].colour);
      const height = frame.calm ? 0 : 1 - easeOut(age);
      sprites.parachute(ctx, along(grid.middles[to], { x: 0.3, y: -1.2 }, height), looks[nation]);
      ctx.globalAlpha = 1;
    }
  }
}

/**
 * Starts the last moments of what was going on, and forgets what has ended.
 * @template Key
 * @param {Map<Key, {until: number}>} shown
 * @param {number} now
 */
function linger(shown, now) {
  shown.forEach((item, key) => {
    item.until = Math.min(item.until, now + LINGER_MS);
    if (item.until < now) shown.delete(key);
  });
}

/** @type {(ctx: CanvasRenderingContext2D, kit: Kit, from: number, to: number, colour: string) => void} */
function drawFlight(ctx, { grid, sprites }, from, to, colour) {
  const flight = new Path2D();
  addLine(flight, grid.middles[from], grid.middles[to]);
  inUnits(ctx, sprites.scale, () => {
    ctx.setLineDash([0.15, 0.25]);
    stroke(ctx, flight, colour, 0.07);
  });
}
