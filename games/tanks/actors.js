// Drawing what moves: power-ups, tanks, bullets and names.

import { lookOf } from "../shared/looks.js";
import { drawLabel } from "../tv/labels.js";
import { easeOut } from "../tv/particles.js";
import { centreOf } from "./changes.js";
import { bulletAfter, tankAfter } from "./motion.js";
import { TRACK_FRAMES } from "./sprites.js";
import { BULLET_SIZE, STEPS, TANK_SIZE } from "./state.js";

/** @import { Player } from "../shared/wire.js" */
/** @import { Frame } from "../tv/scene.js" */
/** @import { Life } from "./changes.js" */
/** @import { Sprites } from "./sprites.js" */
/** @import { Point, State, Tank } from "./state.js" */
/** @import { Terrain } from "./terrain.js" */

const FLASH_MS = 90;
const RECOIL_MS = 160;
const RING_MS = 2200;
const RING_CLOSES_MS = 700;
const TRACK_FRAME_MS = 34;
const HIDDEN_ALPHA = 0.4; // under the trees, that leaves just enough for its driver to follow

/**
 * @typedef {object} Brush
 * @property {CanvasRenderingContext2D} ctx
 * @property {Frame} frame
 * @property {Sprites} sprites
 * @property {(playerId: string) => Player} player
 */

/**
 * @param {Brush} brush
 * @param {State} state
 * @param {number} seconds how far to carry motion forward
 * @param {Terrain} terrain
 * @param {Map<string, Life>} lives
 * @returns {() => void} draws the names and hit points, which belong on top of everything
 */
export function drawActors(brush, state, seconds, terrain, lives) {
  const { ctx, frame, sprites, player } = brush;
  for (const pickup of state.pickups || []) {
    const { x, y } = centreOf(pickup, TANK_SIZE);
    stamp(brush, sprites.pickup(pickup.kind), x, frame.calm ? y : y + 0.12 * Math.sin(frame.now / 320 + x));
  }

  const centres = state.tanks.map((tank) => {
    const corner = tankAfter(tank, seconds, terrain.map);
    const centre = centreOf(corner, TANK_SIZE);
    const life = /** @type {Life} */ (lives.get(tank.id));
    drawTank(brush, tank, centre, life);
    terrain.drawTreesOver(ctx, corner);
    if (frame.now - life.bornAt < RING_MS) drawRing(brush, player(tank.playerId), centre, frame.now - life.bornAt);
    return centre;
  });

  for (const bullet of state.bullets) {
    const { x, y } = centreOf(bulletAfter(bullet, seconds), BULLET_SIZE);
    stamp(brush, sprites.bullet(player(bullet.ownerPlayerId), bullet.direction), x, y);
  }

  return () =>
    state.tanks.forEach((tank, at) => {
      if (tank.hidden && tank.playerId !== frame.viewer) return;
      const { x, y } = centres[at];
      // At the top edge there is no room for a name above the tank.
      const labelHeight = 1.4 * frame.textSize;
      const above = Math.round(y * frame.scale) - 1.1 * frame.scale;
      const bottom = above > 0.5 * labelHeight ? above : (y + 1.6) * frame.scale + labelHeight;
      stamp(brush, sprites.gauge(tank.hp, tank.power), x, y + 1.42);
      drawLabel(ctx, frame, player(tank.playerId), Math.round(x * frame.scale), bottom);
    });
}

/**
 * @param {Brush} brush
 * @param {Tank} tank
 * @param {Point} centre
 * @param {Life} life
 */
function drawTank(brush, tank, { x, y }, life) {
  const { ctx, frame, sprites, player } = brush;
  const [dx, dy] = STEPS[tank.direction];
  const sinceShot = Math.max(0, frame.now - life.firedAt);
  const recoil = frame.calm ? 0 : 0.16 * Math.max(0, 1 - sinceShot / RECOIL_MS);
  const isRolling = tank.isMoving && !frame.still && !frame.calm;
  const trackFrame = isRolling ? Math.floor(frame.now / TRACK_FRAME_MS) % TRACK_FRAMES : 0;

  if (tank.hidden) ctx.globalAlpha = HIDDEN_ALPHA;
  stamp(brush, sprites.tracks(tank.direction, trackFrame), x, y);
  stamp(brush, sprites.hull(player(tank.playerId), tank.direction), x - dx * recoil, y - dy * recoil);
  if (tank.shield && !tank.hidden) stamp(brush, sprites.shield(), x, y);
  if (tank.hidden) ctx.globalAlpha = 1;
  if (sinceShot < FLASH_MS) stamp(brush, sprites.flash(), x + dx * 1.6, y + dy * 1.6);
}

/**
 * A ring that closes in on a new tank and stays with it a moment, so that its driver finds it.
 * @param {Brush} brush
 * @param {Player} player
 * @param {Point} centre
 * @param {number} age
 */
function drawRing({ ctx, frame }, player, { x, y }, age) {
  const closed = frame.calm ? 1 : easeOut(Math.max(0, Math.min(1, age / RING_CLOSES_MS)));
  const radius = 2.1 + 3 * (1 - closed);
  ctx.globalAlpha = Math.min(1, (RING_MS - age) / 500);
  ctx.strokeStyle = lookOf(player).colour;
  ctx.lineWidth = Math.max(2, 0.22 * frame.scale);
  ctx.beginPath();
  ctx.arc(x * frame.scale, y * frame.scale, radius * frame.scale, 0, 2 * Math.PI);
  ctx.stroke();
  ctx.globalAlpha = 1;
}

/**
 * Copies a picture to whole pixels, which is both the sharpest way and the quickest.
 * @param {Brush} brush
 * @param {HTMLCanvasElement} picture
 * @param {number} x its centre, in tiles
 * @param {number} y
 */
function stamp({ ctx, frame }, picture, x, y) {
  const half = picture.width / 2;
  ctx.drawImage(picture, Math.round(x * frame.scale) - half, Math.round(y * frame.scale) - half);
}
