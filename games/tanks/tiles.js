// How each kind of tile looks. A painter fills the square from 0, 0 to 1, 1.

import { fillCircle } from "../tv/canvas.js";
import { BRICK, FOREST, GROUND, ICE, STEEL, WATER } from "./state.js";

/**
 * @typedef {object} Cell
 * @property {(x: number, y: number, width: number, height: number, colour: string) => void} box on whole pixels
 * @property {CanvasRenderingContext2D} ctx
 * @property {(dx: number, dy: number) => number} near the tile that far away
 * @property {(salt: number) => number} chance from 0 to 1, and always the same for this cell
 * @property {boolean} checked every other square of the floor's pattern
 * @property {boolean} rubble a brick stood here
 */

export const BRICK_COLOURS = ["#c9623f", "#d6714a", "#bb5738"];

/** @param {number} tile */
const isTall = (tile) => tile === BRICK || tile === STEEL;

/** @param {Cell} cell */
function paintShadows({ box, near }) {
  const shadow = "rgba(5, 7, 18, 0.42)";
  const [above, beside] = [isTall(near(0, -1)), isTall(near(-1, 0))];
  if (above) box(0, 0, 1, 0.34, shadow);
  if (beside) box(0, above ? 0.34 : 0, 0.22, above ? 0.66 : 1, shadow);
  if (!above && !beside && isTall(near(-1, -1))) box(0, 0, 0.22, 0.34, shadow);
}

/** @param {Cell} cell */
function paintGround(cell) {
  const { box, chance } = cell;
  box(0, 0, 1, 1, cell.checked ? "#222a44" : "#1f263e");
  if (chance(1) < 0.1) box(0.1 + 0.7 * chance(2), 0.1 + 0.7 * chance(3), 0.12, 0.12, "#2d3757");
  for (let chip = 0; cell.rubble && chip < 4; chip++) {
    box(0.75 * chance(10 + chip), 0.8 * chance(20 + chip), 0.22, 0.14, chip % 2 ? "#573a3e" : "#44333f");
  }
  paintShadows(cell);
}

/** @param {Cell} cell */
function paintBrick({ box, near, chance }) {
  box(0, 0, 1, 1, "#5f2b25");
  // The lower course is offset by half a brick, and its halves meet those of the next cell.
  const bricks = [[0, 0, 0.92, Math.floor(chance(1) * 3)], [0, 0.5, 0.42, 0], [0.5, 0.5, 0.5, 0]];
  for (const [x, y, width, colour] of bricks) {
    box(x, y, width, 0.42, BRICK_COLOURS[colour]);
    box(x, y, width, 0.09, "#e8906a");
  }
  if (!isTall(near(0, 1))) box(0, 0.78, 1, 0.22, "rgba(50, 14, 14, 0.5)");
}

/** @param {Cell} cell */
function paintSteel({ box, near }) {
  box(0, 0, 1, 1, "#66749a");
  box(0.2, 0.2, 0.6, 0.6, "#55628a");
  box(0.2, 0.2, 0.52, 0.52, "#7a89b0");
  if (near(-1, 0) !== STEEL) box(0, 0, 0.08, 1, "#94a2c6");
  if (near(1, 0) !== STEEL) box(0.92, 0, 0.08, 1, "#434e70");
  if (near(0, -1) !== STEEL) box(0, 0, 1, 0.1, "#b6c2e0");
  if (near(0, 1) !== STEEL) box(0, 0.8, 1, 0.2, "#384262");
}

/** @param {Cell} cell */
function paintWater({ box, near }) {
  box(0, 0, 1, 1, "#1765b3");
  if (near(0, -1) !== WATER) box(0, 0, 1, 0.3, "#0e4280");
  if (near(-1, 0) !== WATER) box(0, 0, 0.14, 1, "#0e4280");
  if (near(1, 0) !== WATER) box(0.9, 0, 0.1, 1, "#4ea3e6");
  if (near(0, 1) !== WATER) box(0, 0.9, 1, 0.1, "#4ea3e6");
}

/** @param {Cell} cell */
function paintForest({ box, ctx, chance }) {
  box(0, 0, 1, 1, "#123a30");
  for (let crown = 0; crown < 2; crown++) {
    const radius = 0.3 + 0.08 * chance(crown);
    const x = (crown ? 1 - radius : radius) + (crown ? -0.08 : 0.08) * chance(5 + crown);
    const y = (crown === Math.round(chance(9))) ? radius : 1 - radius;
    fillCircle(ctx, "#17583f", x, y, radius);
    fillCircle(ctx, chance(7 + crown) < 0.5 ? "#227d4e" : "#2a8d53", x - 0.03, y - 0.04, radius - 0.06);
    fillCircle(ctx, "#45ab66", x - 0.09, y - 0.11, radius * 0.36);
  }
}

/** @param {Cell} cell */
function paintIce(cell) {
  const { box, ctx, near, chance } = cell;
  box(0, 0, 1, 1, cell.checked ? "#5d8fb0" : "#5889ab");
  if (chance(1) < 0.45) {
    const [x, y] = [0.1 + 0.3 * chance(2), 0.6 + 0.3 * chance(3)];
    ctx.strokeStyle = "#a9d6ec";
    ctx.lineWidth = 0.06;
    ctx.beginPath();
    ctx.moveTo(x, y);
    ctx.lineTo(x + 0.45, y - 0.45);
    ctx.moveTo(x + 0.27, y - 0.05);
    ctx.lineTo(x + 0.47, y - 0.25);
    ctx.stroke();
  }
  if (near(0, -1) !== ICE) box(0, 0, 1, 0.08, "#b9e0f2");
  if (near(-1, 0) !== ICE) box(0, 0, 0.08, 1, "#9cc9e2");
  if (near(1, 0) !== ICE) box(0.92, 0, 0.08, 1, "#9cc9e2");
  if (near(0, 1) !== ICE) box(0, 0.92, 1, 0.08, "#9cc9e2");
  paintShadows(cell);
}

/** @type {Record<number, (cell: Cell) => void>} */
export const PAINTERS = {
  [GROUND]: paintGround,
  [BRICK]: paintBrick,
  [STEEL]: paintSteel,
  [WATER]: paintWater,
  [FOREST]: paintForest,
  [ICE]: paintIce,
};
