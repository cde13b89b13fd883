// Players' cursors: a frame in the nation's colour, with the player's own marking and name.

import { INK, lookOf } from "../shared/looks.js";
import { drawLabel } from "../tv/labels.js";
import { along } from "./grid.js";
import { drawLessons } from "./lessons.js";
import { drawRing } from "./ring.js";
import { stroke } from "./sprites.js";
import { WHITE } from "./themes.js";
import { NEWCOMER, PAINTING, POINTER, RING_OPEN } from "./wire.js";

/** @import { Frame, Stage } from "../tv/scene.js" */
/** @import { Kit } from "./picture.js" */
/** @import { Board, Cursor } from "./wire.js" */

// Above this, names would hide the board. They take turns, and a tap of FIRE brings up your own.
const CROWD = 36;
const NAMES_IN_A_CROWD = 12;
const NAMES_TURN_MS = 2500;
const MOST_LABELLED_RINGS = 4;

// In cells. A person's has a white rim; a bot's has none; in a crowd it shrinks to hug the badge.
const FRAMES = { bold: { size: 1.06, rim: 0.12 }, slight: { size: 1.06, rim: 0 }, small: { size: 0.62, rim: 0 } };

/** Where the badges of those on one cell go, clockwise from its top right. */
const BADGE_PLACES = [-40, 20, 80, 140, 200, 260].map((degrees) => ({
  x: Math.cos((degrees * Math.PI) / 180),
  y: Math.sin((degrees * Math.PI) / 180),
}));

/**
 * These go under the fights, which is where cursors gather.
 * @type {(ctx: CanvasRenderingContext2D, frame: Frame, kit: Kit, all: Cursor[], player: Stage["player"]) => void}
 */
export function drawFrames(ctx, frame, kit, all, player) {
  for (const cursor of all) {
    drawFrame(ctx, kit, cursor, all.length > CROWD ? "small" : player(cursor[0]).bot ? "slight" : "bold");
  }
  const own = all.find(([playerId]) => playerId === frame.viewer);
  if (own) drawFrame(ctx, kit, own, "bold");
}

/**
 * Badges, names, lessons and rings, which go over everything.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Frame} frame
 * @param {Kit} kit
 * @param {Board} board
 * @param {Cursor[]} all
 * @param {Stage["player"]} player
 */
export function drawTags(ctx, frame, kit, board, all, player) {
  const isViewer = (/** @type {Cursor} */ [playerId]) => playerId === frame.viewer;
  const isBot = (/** @type {Cursor} */ [playerId]) => Boolean(player(playerId).bot);
  // The first have the best claim to a badge, a name and a ring's labels.
  const cursors = [
    ...all.filter(isViewer),
    ...all.filter((cursor) => !isViewer(cursor) && !isBot(cursor)),
    ...all.filter(isBot),
  ];
  const isCrowd = cursors.length > CROWD;
  const pads = cursors.filter((cursor) => !isBot(cursor) && !(cursor[3] & POINTER));
  const ringed = pads.filter((cursor) => cursor[3] & RING_OPEN);
  // A phone teaches and labels for its own player alone.
  const isTold = (/** @type {Cursor} */ cursor) => !frame.viewer || isViewer(cursor);

  /** @type {Map<number, number>} */
  const sharing = new Map();
  for (const [playerId, cell] of cursors) {
    const others = sharing.get(cell) || 0;
    sharing.set(cell, others + 1);
    if (others >= BADGE_PLACES.length) continue;
    const { x, y } = along(kit.grid.middles[cell], BADGE_PLACES[others], isCrowd ? 0.42 * Math.sign(others) : 0.62);
    const radius = isCrowd || player(playerId).bot ? 0.17 : 0.22;
    kit.sprites.badge(ctx, { x: Math.min(x, kit.grid.size.width - radius), y }, lookOf(player(playerId)), radius);
  }

  const turn = Math.floor(frame.now / NAMES_TURN_MS) % Math.ceil(cursors.length / NAMES_IN_A_CROWD);
  cursors.forEach((cursor, at) => {
    const hasRing = ringed.includes(cursor);
    if (isCrowd && !hasRing && !isViewer(cursor) && Math.floor(at / NAMES_IN_A_CROWD) !== turn) return;
    const { x, y } = kit.grid.middles[cursor[1]];
    const top = (y - (isCrowd && !hasRing ? 0.3 : 0.62)) * frame.scale;
    const overSign = hasRing && isTold(cursor) ? 1.7 * frame.textSize : 0;
    drawLabel(ctx, frame, player(cursor[0]), x * frame.scale, top - overSign);
  });
  const newcomers = pads.filter((cursor) => (cursor[3] & (NEWCOMER | RING_OPEN)) === NEWCOMER && isTold(cursor));
  drawLessons(ctx, frame, kit, board, newcomers);
  ringed.forEach((cursor, at) => drawRing(ctx, frame, kit, board, cursor, isTold(cursor) && at < MOST_LABELLED_RINGS));
}

/**
 * It fills with the nation's colour while it paints.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Kit} kit
 * @param {Cursor} cursor
 * @param {keyof FRAMES} weight
 */
function drawFrame(ctx, { grid, sprites, looks }, [, cell, nation, flags], weight) {
  const [{ colour }, isPainting] = [looks[nation], Boolean(flags & PAINTING)];
  sprites.stamp(ctx, grid.middles[cell], `cursor${colour}${isPainting}${weight}`, 0.8, (own) => {
    const [inner, outer] = [new Path2D(), new Path2D()];
    const { size, rim } = FRAMES[weight];
    grid.outline(inner, { x: 0, y: 0 }, size);
    grid.outline(outer, { x: 0, y: 0 }, size + rim);
    own.globalAlpha = isPainting ? 0.5 : 0;
    own.fillStyle = colour;
    own.fill(inner);
    own.globalAlpha = 1;
    for (const path of [inner, outer]) stroke(own, path, INK, 0.13);
    stroke(own, outer, WHITE, 0.06);
    stroke(own, inner, colour, 0.07);
  });
}
