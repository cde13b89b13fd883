// Teaching the stroke beside the cursor of someone who has not made one yet.

import { along, distance, leastOf } from "./grid.js";
import { shiftIntoSight, signOf } from "./signs.js";
import { GOLD } from "./themes.js";
import { PAINTING, POINTER, WATER, isBase, ownerOf } from "./wire.js";

/** @import { Frame } from "../tv/scene.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Kit } from "./picture.js" */
/** @import { Board, Cursor } from "./wire.js" */

const LOOP_MS = 1800;
const SHOWN_STEPS = 3;
const MOST_AT_ONCE = 8;
const TURN_MS = 3000;

/**
 * @param {Grid} grid
 * @param {Board} board
 * @param {Cursor} cursor
 * @returns {{words: string, base: number} | null} with the nation's nearest base, which is where a stroke should start
 */
function lessonFor(grid, board, [, cell, nation, flags]) {
  const bases = grid.cells.filter((each) => isBase(board.land[each]) && ownerOf(board, each) === nation);
  if (!bases.length) return null;
  const base = leastOf(bases, (each) => distance(grid.middles[each], grid.middles[cell]));
  if (flags & POINTER) return { words: "Drag out of your base", base };
  if (base !== cell) return { words: flags & PAINTING ? "Let go, and go to your base" : "Go back to your base", base };
  return { words: flags & PAINTING ? "Keep holding, and move" : "Hold FIRE and move", base };
}

/**
 * Those who share a cell share a lesson. In a crowd they take turns, which leaves the board in view.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Frame} frame
 * @param {Kit} kit
 * @param {Board} board
 * @param {Cursor[]} newcomers
 */
export function drawLessons(ctx, frame, kit, board, newcomers) {
  const apart = Array.from(new Map(newcomers.map((cursor) => [cursor[1], cursor])).values());
  const first = MOST_AT_ONCE * (Math.floor(frame.now / TURN_MS) % Math.ceil(apart.length / MOST_AT_ONCE));
  for (const cursor of apart.slice(first, first + MOST_AT_ONCE)) {
    const [cell, lesson] = [cursor[1], lessonFor(kit.grid, board, cursor)];
    if (!lesson) continue;
    const route = lesson.base === cell ? routeFrom(kit.grid, board, cell) : [lesson.base];
    if (lesson.base === cell) drawStroke(ctx, frame, kit, cell, route);
    else drawWayBack(ctx, kit, cell, lesson.base);
    const sign = signOf(lesson.words, frame.textSize, GOLD);
    const { x, y } = kit.grid.middles[cell];
    const [left, top] = [x * frame.scale - sign.width / 2, (y + 0.8) * frame.scale];
    const shift = shiftIntoSight(frame, { left, top, width: sign.width, height: sign.height });
    // It goes over the name where it would hide the way, or be off the board.
    const overName = (y - 0.62) * frame.scale - 1.4 * frame.textSize - sign.height;
    const isOver = overName > 0 && (route.some((at) => kit.grid.middles[at].y > y + 0.5) || shift.y < -sign.height / 2);
    ctx.drawImage(sign, Math.round(left + shift.x), Math.round(isOver ? overName : top + shift.y));
  }
}

/**
 * The cells that one held direction leads to from a base: inwards, unless water is in the way.
 * @type {(grid: Grid, board: Board, base: number) => number[]}
 */
function routeFrom(grid, board, base) {
  const across = base % grid.columns < grid.columns / 2 ? 1 : -1;
  const down = base < grid.cells.length / 2 ? grid.columns : -grid.columns;
  const routes = [across, down, -down, -across].map((step) => {
    const route = [];
    for (let at = base; route.length < SHOWN_STEPS; at += step) {
      if (!grid.neighbours[at].includes(at + step) || at + step < 0 || board.land[at + step] === WATER) break;
      route.push(at + step);
    }
    return route;
  });
  return leastOf(routes, (route) => -route.length);
}

/**
 * Chevrons that light up one after another along a route.
 * @type {(ctx: CanvasRenderingContext2D, frame: Frame, kit: Kit, base: number, route: number[]) => void}
 */
function drawStroke(ctx, frame, { grid, sprites }, base, route) {
  const reached = frame.calm ? SHOWN_STEPS : ((frame.now / LOOP_MS) % 1) * (SHOWN_STEPS + 2);
  route.forEach((cell, at) => {
    ctx.globalAlpha = Math.max(0.3, Math.min(1, reached - at));
    sprites.chevron(ctx, grid.middles[cell], grid.steps[grid.neighbours[at ? route[at - 1] : base].indexOf(cell)]);
  });
  ctx.globalAlpha = 1;
}

/** @type {(ctx: CanvasRenderingContext2D, kit: Kit, cell: number, base: number) => void} */
function drawWayBack(ctx, { grid, sprites }, cell, base) {
  const [from, to] = [grid.middles[cell], grid.middles[base]];
  const [length, whole] = [distance(from, to), { x: to.x - from.x, y: to.y - from.y }];
  for (let away = 0.7; away < Math.min(length, 1.5); away += 0.7) {
    sprites.chevron(ctx, along(from, whole, away / length), whole);
  }
}
