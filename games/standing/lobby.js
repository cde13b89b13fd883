// Before the match: each player where they will start. A press lights their ring, so that they can find it.

import { INK, lookOf } from "../shared/looks.js";
import { FONT, fillCircle } from "../tv/canvas.js";
import { drawLabel } from "../tv/labels.js";
import { drawShip } from "./ships.js";
import { angleOf } from "./wire.js";
import { lobbyLinesOf } from "./words.js";

/** @import { Frame } from "../tv/scene.js" */
/** @import { Terrain, View } from "./wire.js" */
/** @import { Seated } from "./words.js" */

const RING_RADIUS = 46;

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Frame} frame
 * @param {Terrain} terrain
 * @param {View} view
 * @param {Seated} seated
 */
export function drawLobby(ctx, frame, terrain, view, seated) {
  const { scale } = frame;
  if (view.countdown) write(ctx, frame, String(view.countdown), 0.68, 0.5, "rgba(190, 205, 255, 0.35)");
  terrain.starts.forEach((at, place) => {
    const fighter = view.players[place];
    const player = fighter && seated(fighter.slot);
    const colour = player ? lookOf(player).colour : "#7f8bb0";
    const fill = player && fighter.pressing ? `${colour}90` : `${INK}c0`;
    fillCircle(ctx, fill, at.x * scale, at.y * scale, RING_RADIUS * scale);
    ctx.strokeStyle = colour;
    ctx.lineWidth = 2 * scale;
    ctx.setLineDash(player ? [] : [4 * scale, 8 * scale]);
    ctx.stroke();
    ctx.setLineDash([]);
    if (!player) return;
    const facing = Math.round(Math.atan2(terrain.height / 2 - at.y, terrain.width / 2 - at.x) / angleOf(1));
    drawShip(ctx, frame, player, at, { facing, hp: fighter.hp });
    drawLabel(ctx, frame, player, at.x * scale, (at.y - RING_RADIUS - 2) * scale);
  });
  const [title, tip] = lobbyLinesOf(terrain, view);
  write(ctx, frame, title, 0.32, 0.075, "#ffd83d");
  write(ctx, frame, tip, 0.98, 0.035, "#f1f4fa");
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Frame} frame
 * @param {string} text
 * @param {number} baseline as a part of the arena's height
 * @param {number} size likewise
 * @param {string} colour
 */
function write(ctx, { width, height }, text, baseline, size, colour) {
  ctx.font = `800 ${height * size}px ${FONT}`;
  ctx.textAlign = "center";
  ctx.fillStyle = colour;
  ctx.fillText(text, width / 2, height * baseline);
}
