// Ships, their shots, and the bubbles that hold those who are out.

import { INK, lookOf, shade } from "../shared/looks.js";
import { fillCircle, fillMarking, newCanvas } from "../tv/canvas.js";
import { RELOAD_MS, ahead, angleOf } from "./wire.js";

/** @import { Player } from "../shared/wire.js" */
/** @import { Frame } from "../tv/scene.js" */
/** @import { Fighter, Point } from "./wire.js" */

export const SHIELD_RADIUS = 31;
export const BUBBLE_RADIUS = 13;
const PICTURE_RADIUS = 36;
const AIM_LENGTH = 150;

const HULL = new Path2D("M29 0 2 10.5-16 12.5-11 0-16-12.5 2-10.5Z");
const SHADED_SIDE = new Path2D("M29 0 2 10.5-16 12.5-11 0Z");
const NOSE = new Path2D("M29 0 17 4.7V-4.7Z");
const FLAME = new Path2D("M-10-6Q-22-5-34 0-22 5-10 6Z");

/** @type {WeakMap<Player, {scale: number, pictures: Map<string, HTMLCanvasElement>}>} */
const painted = new WeakMap();

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Frame} frame
 * @param {Player} player
 * @param {Point} at
 * @param {{facing: number, hp: number, moving?: number}} ship
 */
export function drawShip(ctx, frame, player, at, { facing, hp, moving }) {
  const { scale } = frame;
  if (moving !== undefined && !frame.still) {
    ctx.save();
    ctx.translate(at.x * scale, at.y * scale);
    ctx.rotate(angleOf(moving));
    ctx.scale(scale, scale);
    ctx.fillStyle = "#ff9330";
    ctx.fill(FLAME);
    ctx.scale(0.75, 0.55);
    ctx.fillStyle = "#fff3c4";
    ctx.fill(FLAME);
    ctx.restore();
  }
  const picture = pictureOf(player, scale, `${facing} ${hp}`, (pen) => paintShip(pen, player, facing, hp));
  stamp(ctx, frame, picture, at);
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Frame} frame
 * @param {Player} player
 * @param {Point} at
 */
export function drawBubble(ctx, frame, player, at) {
  stamp(ctx, frame, pictureOf(player, frame.scale, "out", (pen) => paintBubble(pen, player)), at);
}

/**
 * The line that a shot would take. It grows back during the reload, and is solid while FIRE holds the aim.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Frame} frame
 * @param {string} colour
 * @param {Point} at
 * @param {Fighter} fighter
 */
export function drawAim(ctx, { scale }, colour, at, { facing, reloadMs = 0, locked }) {
  const from = ahead(at, facing, SHIELD_RADIUS + 6);
  const to = ahead(from, facing, AIM_LENGTH * (1 - reloadMs / RELOAD_MS));
  ctx.globalAlpha = reloadMs ? 0.3 : 0.8;
  ctx.setLineDash(locked ? [] : [6 * scale, 10 * scale]);
  strokeLine(ctx, scale, from, to, colour, 2.5);
  ctx.setLineDash([]);
  ctx.globalAlpha = 1;
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Frame} frame
 * @param {string} colour
 * @param {Point} at
 * @param {number} facing
 * @param {number} tail its length
 */
export function drawBullet(ctx, { scale }, colour, at, facing, tail) {
  ctx.globalAlpha = 0.25;
  strokeLine(ctx, scale, at, ahead(at, facing, -tail), colour, 5);
  ctx.globalAlpha = 0.6;
  strokeLine(ctx, scale, at, ahead(at, facing, -tail / 2), colour, 7);
  ctx.globalAlpha = 1;
  fillCircle(ctx, colour, at.x * scale, at.y * scale, Math.max(3, 6.5 * scale));
  fillCircle(ctx, "#fff", at.x * scale, at.y * scale, Math.max(2, 4 * scale));
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {number} scale
 * @param {Point} from
 * @param {Point} to
 * @param {string} colour
 * @param {number} width
 */
export function strokeLine(ctx, scale, from, to, colour, width) {
  ctx.strokeStyle = colour;
  ctx.lineWidth = Math.max(1, width * scale);
  ctx.beginPath();
  ctx.moveTo(from.x * scale, from.y * scale);
  ctx.lineTo(to.x * scale, to.y * scale);
  ctx.stroke();
}

/**
 * Paths are slow on a TV, so each picture is painted once for each size and then copied.
 * @param {Player} player
 * @param {number} scale
 * @param {string} key
 * @param {(pen: CanvasRenderingContext2D) => void} paint in the game's units, round the origin
 */
function pictureOf(player, scale, key, paint) {
  let album = painted.get(player);
  if (!album || album.scale !== scale) painted.set(player, (album = { scale, pictures: new Map() }));
  let picture = album.pictures.get(key);
  if (!picture) {
    const pen = newCanvas(2 * PICTURE_RADIUS * scale, 2 * PICTURE_RADIUS * scale);
    pen.translate(pen.canvas.width / 2, pen.canvas.height / 2);
    pen.scale(scale, scale);
    paint(pen);
    album.pictures.set(key, (picture = pen.canvas));
  }
  return picture;
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Frame} frame
 * @param {HTMLCanvasElement} picture
 * @param {Point} at
 */
function stamp(ctx, { scale }, picture, at) {
  ctx.drawImage(picture, Math.round(at.x * scale - picture.width / 2), Math.round(at.y * scale - picture.height / 2));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Player} player
 * @param {number} facing
 * @param {number} hp With two, the ship has a shield; the first hit breaks it.
 */
function paintShip(pen, player, facing, hp) {
  const { colour, marking } = lookOf(player);
  if (hp > 1) {
    const glow = pen.createRadialGradient(0, 0, SHIELD_RADIUS * 0.55, 0, 0, SHIELD_RADIUS);
    glow.addColorStop(0, `${colour}08`);
    glow.addColorStop(1, `${colour}50`);
    fillCircle(pen, glow, 0, 0, SHIELD_RADIUS);
    pen.strokeStyle = shade(colour, 0.3);
    pen.lineWidth = 1.5;
    pen.stroke();
  }
  pen.save();
  pen.rotate(angleOf(facing));
  pen.lineJoin = "round";
  pen.lineWidth = 4;
  pen.strokeStyle = INK;
  pen.stroke(HULL);
  pen.fillStyle = colour;
  pen.fill(HULL);
  pen.fillStyle = shade(colour, -0.25);
  pen.fill(SHADED_SIDE);
  pen.fillStyle = "#fff";
  pen.fill(NOSE);
  pen.restore();
  fillCircle(pen, shade(colour, 0.45), 0, 0, 9.5);
  fillMarking(pen, marking, 0, 0, 7.5);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Player} player
 */
function paintBubble(pen, player) {
  const { colour, marking } = lookOf(player);
  fillCircle(pen, INK, 0, 0, BUBBLE_RADIUS);
  pen.strokeStyle = shade(colour, -0.2);
  pen.lineWidth = 2;
  pen.stroke();
  fillMarking(pen, marking, 0, 0, 7.5, colour);
}
