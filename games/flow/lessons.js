// Teaching the stroke beside the cursor of someone who has not made one yet.

import { INK } from "../shared/looks.js";
import { along, distance, leastOf } from "./grid.js";
import { shiftIntoSight, signOf } from "./signs.js";
import { addLine, inUnits, stroke } from "./sprites.js";
import { GOLD } from "./themes.js";
import { PAINTING, POINTER, WATER, isBase, ownerOf } from "./wire.js";

/** @import { Frame } from "../tv/scene.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Kit } from "./picture.js" */
/** @import { Board, Cursor } from "./wire.js" */

const LOOP_MS = 1800;
const SHOWN_STEPS = 3;

/**
 * @param {Grid} grid
 * @param {Board} board
 * @param {Cursor} cursor
 * @returns {{words: string, base: number} | null} with the nation's nearest base, which is where a stroke should start
 */
export function lessonFor(grid, board, [, cell, nation, flags]) {
  const bases = grid.cells.filter((each) => isBase(board.land[each]) && ownerOf(board, each) === nation);
  if (!bases.length) return null;
  const base = leastOf(bases, (each) => distance(grid.middles[each], grid.middles[cell]));
  if (flags & POINTER) return { words: "Drag out of your base", base };
  if (base !== cell) return { words: flags & PAINTING ? "Let go, and go to your base" : "Go back to your base", base };
  return { words: flags & PAINTING ? "Keep holding, and move" : "Hold FIRE and move", base };
}

/**
 * One lesson for each nation, so that a crowd of newcomers leaves the board in view. Those on a base come first.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Frame} frame
 * @param {Kit} kit
 * @param {Board} board
 * @param {Cursor[]} newcomers
 */
export function drawLessons(ctx, frame, kit, board, newcomers) {
  for (const nation of new Set(newcomers.map((cursor) => cursor[2]))) {
    const own = newcomers.filter((cursor) => cursor[2] === nation);
    const cursor = own.find(([, cell]) => isBase(board.land[cell])) || own[0];
    const [cell, lesson] = [cursor[1], lessonFor(kit.grid, board, cursor)];
    if (!lesson) continue;
    if (lesson.base === cell) drawStroke(ctx, frame, kit, board, cell);
    else drawWayBack(ctx, kit, cell, lesson.base);
    const sign = signOf(lesson.words, frame.textSize, GOLD);
    const { x, y } = kit.grid.middles[cell];
    const [left, top] = [x * frame.scale - sign.width / 2, (y + 0.72) * frame.scale];
    const shift = shiftIntoSight(frame, { left, top, width: sign.width, height: sign.height });
    const lift = shift.y < -sign.height / 2 ? 1.5 * frame.scale + 2 * sign.height : -shift.y; // over the name
    ctx.drawImage(sign, Math.round(left + shift.x), Math.round(top - lift));
  }
}

/**
 * Chevrons that run out of the base, towards the middle of the board.
 * @type {(ctx: CanvasRenderingContext2D, frame: Frame, kit: Kit, board: Board, base: number) => void}
 */
function drawStroke(ctx, frame, { grid, sprites }, board, base) {
  const way = grid.directions.indexOf(base % grid.columns < grid.columns / 2 ? "e" : "w");
  const reached = frame.calm ? SHOWN_STEPS : ((frame.now / LOOP_MS) % 1) * (SHOWN_STEPS + 2);
  for (let step = 0, cell = grid.neighbours[base][way]; step < SHOWN_STEPS; step++, cell = grid.neighbours[cell][way]) {
    if (cell < 0 || board.land[cell] === WATER) break;
    ctx.globalAlpha = Math.max(0.3, Math.min(1, reached - step));
    sprites.chevron(ctx, along(grid.middles[cell], grid.steps[way], 0.1 - 0.2 * step), grid.steps[way]);
  }
  ctx.globalAlpha = 1;
}

/** @type {(ctx: CanvasRenderingContext2D, kit: Kit, cell: number, base: number) => void} */
function drawWayBack(ctx, { grid, sprites }, cell, base) {
  const [from, to] = [grid.middles[cell], grid.middles[base]];
  const [length, whole] = [distance(from, to), { x: to.x - from.x, y: to.y - from.y }];
  const line = new Path2D();
  addLine(line, along(from, whole, 0.5 / length), along(to, whole, -0.5 / length));
  inUnits(ctx, sprites.scale, () => {
    ctx.setLineDash([0.01, 0.3]);
    stroke(ctx, line, INK, 0.2);
    stroke(ctx, line, GOLD, 0.13);
  });
}
