// Players' cursors: a frame in the nation's colour, with the player's own marking and name.

import { INK, lookOf } from "../shared/looks.js";
import { drawLabel } from "../tv/labels.js";
import { along, distance } from "./grid.js";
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

/** Where the badges of those on one cell go, clockwise from its top right. */
const BADGE_PLACES = [-40, 20, 80, 140, 200, 260].map((degrees) => ({
  x: Math.cos((degrees * Math.PI) / 180),
  y: Math.sin((degrees * Math.PI) / 180),
}));

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Frame} frame
 * @param {Kit} kit
 * @param {Board} board
 * @param {Cursor[]} all
 * @param {Stage["player"]} player
 */
export function drawCursors(ctx, frame, kit, board, all, player) {
  const isViewer = (/** @type {Cursor} */ [playerId]) => playerId === frame.viewer;
  const isBot = (/** @type {Cursor} */ [playerId]) => Boolean(player(playerId).bot);
  // The first have the best claim to a name, a ring's labels and a place on top.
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

  for (const cursor of cursors.slice().reverse()) {
    drawFrame(ctx, kit, cursor, (isCrowd || isBot(cursor)) && !isViewer(cursor));
  }
  /** @type {Map<number, number>} */
  const sharing = new Map();
  for (const [playerId, cell] of cursors) {
    const others = sharing.get(cell) || 0;
    sharing.set(cell, others + 1);
    if (others >= BADGE_PLACES.length) continue;
    const at = along(kit.grid.middles[cell], BADGE_PLACES[others], 0.66);
    kit.sprites.badge(ctx, at, lookOf(player(playerId)), isCrowd || player(playerId).bot ? 0.17 : 0.22);
  }

  const turn = Math.floor(frame.now / NAMES_TURN_MS) % Math.ceil(cursors.length / NAMES_IN_A_CROWD);
  cursors.forEach((cursor, at) => {
    const hasRing = ringed.includes(cursor);
    if (isCrowd && !hasRing && !isViewer(cursor) && Math.floor(at / NAMES_IN_A_CROWD) !== turn) return;
    const { x, y } = kit.grid.middles[cursor[1]];
    const bottom = (y - 0.62) * frame.scale - (hasRing && isTold(cursor) ? 1.7 * frame.textSize : 0);
    drawLabel(ctx, frame, player(cursor[0]), x * frame.scale, bottom);
  });
  const newcomers = pads.filter((cursor) => (cursor[3] & (NEWCOMER | RING_OPEN)) === NEWCOMER && isTold(cursor));
  drawLessons(ctx, frame, kit, board, newcomers);
  ringed.forEach((cursor, at) => drawRing(ctx, frame, kit, board, cursor, isTold(cursor) && at < MOST_LABELLED_RINGS));
}

/**
 * The corners of a cell, which join up while it paints.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Kit} kit
 * @param {Cursor} cursor
 * @param {boolean} isSlight
 */
function drawFrame(ctx, { grid, sprites, looks }, [, cell, nation, flags], isSlight) {
  const [{ colour }, isPainting] = [looks[nation], Boolean(flags & PAINTING)];
  sprites.stamp(ctx, grid.middles[cell], `cursor${colour}${isPainting}${isSlight}`, 0.85, (own) => {
    /** @type {(size: number, pen: string, width: number) => void} */
    const outline = (size, pen, width) => {
      const [path, side] = [new Path2D(), size * distance(grid.corners[0], grid.corners[1])];
      grid.outline(path, { x: 0, y: 0 }, size);
      own.setLineDash(isPainting ? [] : [side * 0.2, side * 0.6, side * 0.2, 0]);
      stroke(own, path, pen, width);
    };
    outline(1.1, INK, isSlight ? 0.13 : 0.16);
    if (!isSlight) outline(1.24, INK, 0.16);
    outline(1.1, colour, isSlight ? 0.06 : 0.08);
    if (!isSlight) outline(1.24, WHITE, 0.08);
  });
}
