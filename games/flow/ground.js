// The sea, the land and who holds it.

import { shade } from "../shared/looks.js";
import { addLine, inUnits, stroke } from "./sprites.js";
import { mix } from "./themes.js";
import { BUILT_BASE, HIDDEN, HILL, WATER, isBase, ownerOf } from "./wire.js";

/** @import { Grid } from "./grid.js" */
/** @import { Kit } from "./picture.js" */
/** @import { Board } from "./wire.js" */

// Each nation's land has a pattern, so that nobody need tell two colours apart. These are lines in a box of 10.
const PATTERNS = [
  "",
  "M-5 5 5-5M0 10 10 0M5 15 15 5", // rising stripes
  "M5 5h.1M4 5a1 1 0 1 0 0-.1", // spots
  "M-1 5H11", // level stripes
  "M-1 5H11M5-1V11", // squares
  "M5-1V11", // upright stripes
  "M-5 3 0 7 5 3 10 7 15 3", // zigzags
  "M-5 5 5 15M0 0 10 10M5-5 15 5", // falling stripes
  "M-1-1 11 11M11-1-1 11", // diamonds
];
const PATTERN_SIZE = 1 / 3;
const FOG_DENSITY = 0.58;
const BORDER = 0.075;
const CLIFF = 0.11;

/**
 * What changes only when a moat is dug.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Kit} kit
 * @param {Board} board
 */
export function paintIsland(ctx, { grid, theme, sprites }, board) {
  const land = shapeOf(grid, grid.cells.filter((cell) => board.land[cell] !== WATER));
  ctx.fillStyle = theme.sea;
  ctx.fillRect(0, 0, ctx.canvas.width, ctx.canvas.height);
  inUnits(ctx, sprites.scale, () => {
    ctx.translate(0, CLIFF);
    stroke(ctx, land, theme.shallows, 0.2);
    ctx.fillStyle = theme.cliff;
    ctx.fill(land);
    ctx.translate(0, -CLIFF);
    ctx.fillStyle = theme.plain;
    ctx.fill(land);
    stroke(ctx, land, theme.seam, 0.035);
    for (const cell of grid.cells.filter((cell) => board.land[cell] === WATER)) {
      const { x, y } = grid.middles[cell];
      const ripple = "q.06-.08.12 0t.12 0t.12 0";
      stroke(ctx, new Path2D(`M${x - 0.23} ${y - 0.03}${ripple}M${x - 0.13} ${y + 0.17}${ripple}`), theme.wave, 0.045);
    }
  });
}

/**
 * What changes when a cell changes hands, or comes into sight.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Kit} kit
 * @param {Board} board
 */
export function paintHoldings(ctx, kit, board) {
  const { grid, theme, sprites, looks } = kit;
  for (const cell of grid.cells) {
    const [owner, at] = [ownerOf(board, cell), grid.middles[cell]];
    if (owner) paintHeld(ctx, kit, board, cell);
    if (board.land[cell] === HILL) sprites.hill(ctx, at, mix(theme.rock, looks[owner].colour, owner ? 0.45 : 0));
  }
  for (const cell of grid.cells.filter((cell) => isBase(board.land[cell]))) {
    sprites.base(ctx, grid.middles[cell], looks[ownerOf(board, cell)], board.land[cell] === BUILT_BASE);
  }
  inUnits(ctx, sprites.scale, () => {
    ctx.fillStyle = theme.fog;
    ctx.fill(shapeOf(grid, grid.cells.filter((cell) => board.land[cell] === HIDDEN)));
    ctx.globalAlpha = FOG_DENSITY;
    ctx.fill(shapeOf(grid, grid.cells.filter((cell) => board.owners[cell] === HIDDEN && board.land[cell] !== WATER)));
    ctx.globalAlpha = 0.35;
    stroke(ctx, shapeOf(grid, grid.cells.filter((cell) => board.land[cell] === HIDDEN)), theme.plain, 0.03);
  });
}

/**
 * A cell in its owner's colour and pattern, with a border on the sides where their land ends.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Kit} kit
 * @param {Board} board
 * @param {number} cell
 */
function paintHeld(ctx, { grid, theme, sprites, looks }, board, cell) {
  const owner = ownerOf(board, cell);
  const { colour } = looks[owner];
  const isFrontier = grid.neighbours[cell].map((next) => ownerOf(board, next) !== owner);
  sprites.stamp(ctx, grid.middles[cell], `held${owner}${colour}${isFrontier}`, 0.6, (own) => {
    const tile = new Path2D();
    grid.outline(tile, { x: 0, y: 0 });
    const tinted = mix(theme.plain, colour, theme.tint);
    own.clip(tile);
    own.fillStyle = tinted;
    own.fill(tile);
    weave(own, new Path2D(PATTERNS[owner]), shade(tinted, theme.patternShade));
    stroke(own, tile, theme.seam, 0.02);
    const border = new Path2D();
    grid.sides.forEach(([from, to], way) => isFrontier[way] && addLine(border, from, to));
    stroke(own, border, shade(colour, theme.borderShade), 2 * BORDER);
  });
}

/**
 * Repeats a pattern over a cell.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Path2D} motif
 * @param {string} colour
 */
function weave(ctx, motif, colour) {
  for (let row = -2; row < 2; row++) {
    for (let column = -2; column < 2; column++) {
      ctx.save();
      ctx.translate(column * PATTERN_SIZE, row * PATTERN_SIZE);
      ctx.scale(PATTERN_SIZE / 10, PATTERN_SIZE / 10);
      stroke(ctx, motif, colour, 2.6);
      ctx.restore();
    }
  }
}

/**
 * @param {Grid} grid
 * @param {number[]} cells
 */
function shapeOf(grid, cells) {
  const path = new Path2D();
  for (const cell of cells) grid.outline(path, grid.middles[cell]);
  return path;
}
