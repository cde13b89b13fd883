// What stands on the land: arrows, troops, building sites and shields.

import { INK, shade } from "../shared/looks.js";
import { along, distance } from "./grid.js";
import { fillEdged, inUnits, stroke } from "./sprites.js";
import { GOLD } from "./themes.js";
import { isBase, ownerOf, pairs } from "./wire.js";

/** @import { Kit } from "./picture.js" */
/** @import { Board } from "./wire.js" */

const ARROW = "M.05-.04H.4V-.15L.66 0 .4.15V.04H.05Z";
const ARROWHEAD = "M.42-.17.72 0 .42.17Z"; // from a base, whose walls stay in view
const FAINT = 0.42;

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Kit} kit
 * @param {Board} board
 */
export function paintPieces(ctx, kit, board) {
  const { grid, sprites, looks, isCounted } = kit;
  for (const cell of board.shields) sprites.shield(ctx, grid.middles[cell]);
  for (const isActive of [false, true]) {
    for (const [nation, arrows] of Object.entries(board.arrows)) {
      for (const [cell, mask] of pairs(arrows)) {
        if ((board.owners[cell] === nation) === isActive) paintArrows(ctx, kit, board, cell, mask, Number(nation));
      }
    }
  }
  for (const cell of grid.cells) {
    const troops = board.troops[cell];
    const at = along(grid.middles[cell], { x: 0, y: 1 }, isBase(board.land[cell]) ? 0.1 : 0);
    if (troops > 0) sprites.troops(ctx, at, looks[ownerOf(board, cell)], troops, isCounted);
  }
  for (const [cell, progress] of pairs(board.sites)) paintSite(ctx, kit, cell, progress);
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Kit} kit
 * @param {Board} board
 * @param {number} cell
 * @param {number} mask
 * @param {number} nation
 */
export function paintArrows(ctx, { grid, sprites, looks, theme }, board, cell, mask, nation) {
  const { colour } = looks[nation];
  const [isActive, fromBase] = [ownerOf(board, cell) === nation, isBase(board.land[cell])];
  sprites.stamp(ctx, grid.middles[cell], `arrows${colour}${mask}${isActive}${fromBase}`, 0.78, (own) => {
    const shape = new Path2D(fromBase ? ARROWHEAD : ARROW);
    for (const step of grid.waysIn(mask).map((way) => grid.steps[way])) {
      own.save();
      own.rotate(Math.atan2(step.y, step.x));
      if (isActive) {
        fillEdged(own, shape, shade(colour, 0.25), 0.055);
      } else {
        own.globalAlpha = FAINT - theme.borderShade / 2;
        own.fillStyle = shade(colour, theme.borderShade);
        own.fill(shape);
      }
      own.restore();
    }
  });
}

/**
 * A dotted outline, of which the part that is paid for is solid.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Kit} kit
 * @param {number} cell
 * @param {number} progress
 */
function paintSite(ctx, { grid, sprites }, cell, progress) {
  const size = 0.84;
  const outline = new Path2D();
  grid.outline(outline, grid.middles[cell], size);
  const length = size * grid.corners.length * distance(grid.corners[0], grid.corners[1]);
  inUnits(ctx, sprites.scale, () => {
    stroke(ctx, outline, INK, 0.14);
    ctx.setLineDash([0.01, length / 24 - 0.01]);
    stroke(ctx, outline, GOLD, 0.05);
    ctx.setLineDash([progress * length, length]);
    stroke(ctx, outline, GOLD, 0.09);
  });
}
