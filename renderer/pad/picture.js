// The pad's canvas. It holds the whole arena, as on the TV, and slides behind a window, so that any drawing works.

import { byId } from "../shared/dom.js";
import { wantsCalm } from "../shared/motion.js";
import { cornerFor, followed, zoomsFor } from "./camera.js";

/** @import { GuardedScene } from "../tv/guarded-scene.js" */
/** @import { Point } from "./camera.js" */

const MOST_DENSITY = 2; // a third pixel to the point would double the work, and nobody would see it
const MOST_PIXELS = 6e6; // an iPhone refuses a canvas of over 16 million, and a drawing may keep copies
const LEAST_TEXT = 11;
const MOST_TEXT = 18;
const SCREEN_IN_LETTERS = 32;

const pane = byId("window");
const canvas = /** @type {HTMLCanvasElement} */ (byId("arena"));
const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));

/** @type {GuardedScene | null} the scene whose last frame was drawn to its end */
let painter = null;
/** @type {Point | null} */
let middle = null;
let drawnAt = 0;

/**
 * @param {GuardedScene} scene
 * @param {{now: number, viewer: string, still: boolean, wantsWhole: boolean}} moment
 */
export function drawPicture(scene, { now, viewer, still, wantsWhole }) {
  const arena = scene.size();
  const screen = { width: pane.clientWidth, height: pane.clientHeight };
  if (canvas.hidden !== !arena) canvas.hidden = !arena;
  if (!arena || !screen.width || !screen.height) return;

  const [place, calm] = [scene.whereIs(viewer), wantsCalm()];
  const { whole, close } = zoomsFor(arena, screen, place);
  const zoom = wantsWhole ? whole : close;
  const seen = { width: screen.width / zoom, height: screen.height / zoom };
  middle = place && followed(middle, place, seen, now - drawnAt, calm);
  drawnAt = now;
  const corner = cornerFor(middle || { x: 0, y: 0 }, arena, seen);
  if (byId("whole").hidden !== (whole === close)) byId("whole").hidden = whole === close;

  const density = Math.min(devicePixelRatio, MOST_DENSITY, Math.sqrt(MOST_PIXELS / arena.width / arena.height) / zoom);
  const scale = zoom * density;
  const [width, height] = [arena.width, arena.height].map((length) => Math.max(1, Math.round(length * scale)));
  // Setting a canvas's size also undoes any clip or transform that a drawing has left behind.
  if (scene !== painter || width !== canvas.width || height !== canvas.height) Object.assign(canvas, { width, height });
  const [left, top] = [Math.round(corner.x * scale), Math.round(corner.y * scale)];
  canvas.style.width = `${width / density}px`;
  canvas.style.transform = `translate(${-left / density}px, ${-top / density}px)`;

  const letter = Math.min(screen.width, screen.height) / SCREEN_IN_LETTERS;
  const textSize = Math.round(Math.max(LEAST_TEXT, Math.min(MOST_TEXT, letter)) * density);
  const inSight = { left, top, width: Math.ceil(screen.width * density), height: Math.ceil(screen.height * density) };
  ctx.save();
  ctx.beginPath();
  ctx.rect(left - 1, top - 1, inSight.width + 2, inSight.height + 2);
  ctx.clip(); // what is out of sight then costs next to nothing
  ctx.beginPath();
  painter = scene.draw(ctx, { now, scale, width, height, textSize, still, calm, viewer, inSight }) ? scene : null;
  ctx.restore();
}
