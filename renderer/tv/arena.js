// The canvas: as large as the screen allows, and drawn by the game's scene.

import { byId } from "../shared/dom.js";
import { wantsCalm } from "../shared/motion.js";

/** @import { GuardedScene } from "./guarded-scene.js" */

const WORTH_THE_COLUMN = 1.15; // an arena that would grow this much is given the left column's room
const MOST_PIXELS_HIGH = 2160;

const canvas = /** @type {HTMLCanvasElement} */ (byId("arena"));
const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));

let fitted = { to: "", scale: 1, rem: 1 };
/** @type {GuardedScene | null} the scene whose last frame was drawn to its end */
let painter = null;

/**
 * @param {GuardedScene} scene
 * @param {number} now
 * @param {number} players
 * @param {boolean} still
 */
export function drawArena(scene, now, players, still) {
  const size = scene.size();
  if (canvas.hidden !== !size) canvas.hidden = !size;
  if (!size) return;
  fit(size);
  // Setting a canvas's width also undoes any clip or transform that a drawing has left behind.
  if (scene !== painter) canvas.setAttribute("width", String(canvas.width));
  // In a crowd, large names would hide the game.
  const textRem = players <= 12 ? 1.25 : players <= 36 ? 1.05 : players <= 72 ? 0.9 : 0.78;
  const textSize = Math.max(10, Math.round(fitted.rem * textRem));
  const { width, height } = canvas;
  const frame = { now, scale: fitted.scale, width, height, textSize, still, calm: wantsCalm() };
  ctx.save();
  painter = scene.draw(ctx, frame) ? scene : null;
  ctx.restore();
}

/** @param {{width: number, height: number}} size */
function fit({ width, height }) {
  const faults = byId("faults"); // they take room from the arena
  const to = [width, height, innerWidth, innerHeight, devicePixelRatio, faults.className, faults.textContent].join();
  if (to === fitted.to) return;
  /** @param {boolean} wide */
  const layOut = (wide) => {
    byId("tv").classList.toggle("wide", wide);
    const space = byId("stage").getBoundingClientRect();
    return { space, zoom: Math.min(space.width / width, space.height / height) };
  };
  const { space, zoom } = layOut(layOut(true).zoom > WORTH_THE_COLUMN * layOut(false).zoom);
  const density = Math.min(devicePixelRatio, MOST_PIXELS_HIGH / innerHeight);
  const scale = zoom * density;

  canvas.width = Math.max(1, Math.round(width * scale));
  canvas.height = Math.max(1, Math.round(height * scale));
  canvas.style.width = `${canvas.width / density}px`;
  canvas.style.height = `${canvas.height / density}px`;
  canvas.style.left = `${(space.width - canvas.width / density) / 2}px`;
  canvas.style.top = `${(space.height - canvas.height / density) / 2}px`;
  fitted = { to, scale, rem: remInPixels() * density };
}

export function remInPixels() {
  return parseFloat(getComputedStyle(document.documentElement).fontSize);
}
