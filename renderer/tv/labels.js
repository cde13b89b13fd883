// Players' names on the arena. Text is slow to draw, so each name is drawn once and then copied.

import { INK, lookOf, shade } from "../shared/looks.js";
import { FONT, fillBox, newCanvas } from "./canvas.js";

/** @import { Player } from "../shared/wire.js" */
/** @import { Frame } from "./scene.js" */

const WIDEST_IN_LETTERS = 6.5;
const MOST_SQUEEZE = 1.25;
// As parts of the text's size: the blank round a name's letters, and how far a name may move to make way for others.
const MARGIN = 0.15;
const FURTHEST_MOVE = 3.5;

/** @typedef {{left: number, top: number, width: number, height: number}} Box */

/** @type {WeakMap<Player, {size: number, image: HTMLCanvasElement}>} */
const drawn = new WeakMap();
/** @type {{ctx: CanvasRenderingContext2D | null, taken: Box[], viewers: Box | null}} the names in this frame so far */
let sheet = { ctx: null, taken: [], viewers: null };

/**
 * The page calls this before each frame. The viewer's name gives way to nobody, so its last place is kept free.
 * @param {CanvasRenderingContext2D} ctx
 */
export function beginLabels(ctx) {
  sheet = { ctx, taken: sheet.viewers ? [sheet.viewers] : [], viewers: null };
}

/** The middle of the bottom edge of the viewer's name, in pixels, if it was drawn in this frame. */
export function viewersLabel() {
  const box = sheet.viewers;
  return box && { x: box.left + box.width / 2, y: box.top + box.height };
}

/**
 * Draws a player's name in their colour, kept inside the arena. A bot's is marked, and so is the viewer's own.
 * A name that would cover an earlier one moves up or down, and in a crush is left out.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Frame} frame
 * @param {Player} player from `stage.player`
 * @param {number} x the label's centre, in pixels
 * @param {number} y its bottom edge, in pixels. It is about 1.4 times `frame.textSize` high.
 */
export function drawLabel(ctx, frame, player, x, y) {
  const image = imageOf(frame, player);
  const { width, height } = image;
  const left = Math.max(0, Math.min(frame.width - width, x - width / 2));
  const margin = MARGIN * frame.textSize;
  const top = Math.max(0, y - height);
  /** @type {Box | null} */
  let box = { left: left + margin, top: top + margin, width: width - 2 * margin, height: height - 2 * margin };
  if (ctx === sheet.ctx) {
    if (player.playerId === frame.viewer) sheet.viewers = box;
    else box = movedClear(box, -1, frame) || movedClear(box, 1, frame);
    if (!box) return;
    sheet.taken.push(box);
  }
  ctx.drawImage(image, Math.round(left), Math.round(box.top - margin));
}

/**
 * In pixels, for a drawing that chooses the names' places itself.
 * @param {Frame} frame
 * @param {Player} player
 */
export function labelWidth(frame, player) {
  return imageOf(frame, player).width;
}

/**
 * @param {Frame} frame
 * @param {Player} player
 */
function imageOf({ textSize, viewer }, player) {
  let label = drawn.get(player);
  if (!label || label.size !== textSize) {
    label = { size: textSize, image: paint(player, textSize, player.playerId === viewer) };
    drawn.set(player, label);
  }
  return label.image;
}

/**
 * @param {Box} box
 * @param {number} way -1 is up and 1 is down
 * @param {Frame} frame
 * @returns {Box | null}
 */
function movedClear({ left, top: wanted, width, height }, way, frame) {
  const inLine = sheet.taken.filter((other) => other.left < left + width && left < other.left + other.width);
  for (let top = wanted; Math.abs(top - wanted) <= FURTHEST_MOVE * frame.textSize; ) {
    if (top !== wanted && (top < 0 || top + height > frame.height)) break;
    const covered = inLine.find((other) => other.top < top + height && top < other.top + other.height);
    if (!covered) return { left, top, width, height };
    top = way < 0 ? covered.top - height - 1 : covered.top + covered.height + 1;
  }
  return null;
}

/**
 * @param {Player} player
 * @param {number} size
 * @param {boolean} isViewer
 */
function paint(player, size, isViewer) {
  const font = player.bot ? `600 ${size * 0.85}px ${FONT}` : `800 ${size}px ${FONT}`;
  const widest = size * WIDEST_IN_LETTERS;
  const ctx = newCanvas(1, size * 1.4);
  ctx.font = font;
  const name = shortened(ctx, player.name, widest * MOST_SQUEEZE);
  const text = player.bot && !/\bbot\b/i.test(name) ? `${name} · bot` : name;
  const width = Math.min(widest, ctx.measureText(text).width);

  ctx.canvas.width = Math.ceil(width + size * 0.5);
  ctx.font = font;
  ctx.textAlign = "center";
  ctx.textBaseline = "middle";
  ctx.lineJoin = "round";
  ctx.lineWidth = size * 0.3;
  ctx.strokeStyle = INK;
  const colour = player.bot ? "#b4bdd4" : shade(lookOf(player).colour, 0.35);
  if (isViewer) {
    ctx.globalAlpha = 0.85; // it must not hide whoever is next to them
    fillBox(ctx, colour, 0, size * MARGIN, ctx.canvas.width, size * (1.4 - 2 * MARGIN), size * 0.35);
    ctx.globalAlpha = 1;
  } else {
    ctx.strokeText(text, ctx.canvas.width / 2, size * 0.74, widest);
  }
  ctx.fillStyle = isViewer ? INK : colour;
  ctx.fillText(text, ctx.canvas.width / 2, size * 0.74, widest);
  return ctx.canvas;
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {string} name
 * @param {number} widest
 */
function shortened(ctx, name, widest) {
  const letters = Array.from(name);
  let text = name;
  while (letters.length > 1 && ctx.measureText(text).width > widest) {
    letters.pop();
    text = `\u2068${letters.join("")}…\u2069`; // isolated, so that the dots end an Arabic name on its left
  }
  return text;
}
