// The dark that hides the maze, apart from what the runners light up between them.

import { newCanvas } from "../tv/canvas.js";
import { FLOOR } from "./wire.js";

/** @import { Frame } from "../tv/scene.js" */
/** @import { Maze, Tile } from "./wire.js" */

// In tiles. The light fades from FADE short of each range to FADE beyond it.
const ALONG_SIGHT = 5;
const THROUGH_WALLS = 3;
const FADE = 1.75;
const REACH = Math.floor(ALONG_SIGHT + FADE);

const DARK = [12, 13, 30];
const MIST = [9, 9, 17]; // added to the dark where the fog is thickest
const SWIRL_SPAN = 21; // so that the mist looks the same on a maze of any size
const SETTLE_MS = 70;
const REVEAL_MS = 260;

/**
 * How well someone at `eye` lights a tile, from 0 to 1.
 * @param {Maze} maze
 * @param {Tile} eye
 * @param {number} x
 * @param {number} y
 */
export function lightAt(maze, eye, x, y) {
  const range = inSight(maze, eye, x, y) ? ALONG_SIGHT : THROUGH_WALLS;
  const part = Math.max(0, Math.min(1, (range + FADE - Math.hypot(x - eye.x, y - eye.y)) / (2 * FADE)));
  return part * part * (3 - 2 * part);
}

/**
 * @param {Maze} maze
 * @param {Tile} eye
 * @param {number} x
 * @param {number} y
 */
function inSight(maze, eye, x, y) {
  const steps = Math.max(Math.abs(x - eye.x), Math.abs(y - eye.y));
  for (let step = 1; step < steps; step++) {
    // Aim just short of the tile's centre, so that a corridor's own walls do not hide each other.
    const part = (step / steps) * 0.99;
    if (maze.wallHp[Math.round(eye.y + (y - eye.y) * part)][Math.round(eye.x + (x - eye.x) * part)] !== FLOOR) {
      return false;
    }
  }
  return true;
}

/** One pixel for each tile, which the browser blurs as it stretches the picture over the arena. */
export class Fog {
  /** @param {Maze} maze */
  constructor(maze) {
    this._maze = maze;
    this._wanted = new Float32Array(maze.width * maze.height);
    this._shown = new Float32Array(maze.width * maze.height);
    /** @type {Map<number, [number, number][]>} for each place where someone has stood, the tiles lit and how well */
    this._lamps = new Map();
    this._litFrom = "";
    this._settled = false;
    this._drawnAt = 0;
    this._layer = newCanvas(maze.width, maze.height);
    this._pixels = this._layer.createImageData(maze.width, maze.height);
    const grain = SWIRL_SPAN / Math.max(maze.width, maze.height);
    for (let at = 0; at < this._shown.length; at++) {
      const [x, y] = [(at % maze.width) * grain, (at / maze.width) * grain + maze.round * 7];
      const swirl = 0.5 + 0.5 * Math.sin(y * 0.75 + 1.8 * Math.sin(x * 0.45)) * Math.cos(x * 0.3 + y * 0.2);
      DARK.forEach((dark, channel) => (this._pixels.data[at * 4 + channel] = dark + MIST[channel] * swirl));
    }
  }

  wallOpened() {
    this._lamps.clear();
    this._litFrom = "";
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Frame} frame
   * @param {Tile[] | null} eyes null lifts the fog
   */
  draw(ctx, frame, eyes) {
    this._aim(eyes);
    if (!this._settled) this._settle(1 - Math.exp((this._drawnAt - frame.now) / (eyes ? SETTLE_MS : REVEAL_MS)));
    this._drawnAt = frame.now;
    ctx.imageSmoothingEnabled = true;
    ctx.drawImage(this._layer.canvas, 0, 0, frame.width, frame.height);
  }

  /** @param {Tile[] | null} eyes */
  _aim(eyes) {
    const litFrom = eyes ? `at ${eyes.map(({ x, y }) => [x, y])}` : "everywhere";
    if (litFrom === this._litFrom) return;
    this._litFrom = litFrom;
    this._settled = false;
    this._wanted.fill(eyes ? 0 : 1);
    for (const eye of eyes || []) {
      for (const [at, light] of this._lamp(eye)) this._wanted[at] = Math.max(this._wanted[at], light);
    }
  }

  /** @param {Tile} eye */
  _lamp(eye) {
    const { width, height } = this._maze;
    let lamp = this._lamps.get(eye.y * width + eye.x);
    if (!lamp) {
      lamp = [];
      for (let y = Math.max(0, eye.y - REACH); y < Math.min(height, eye.y + REACH + 1); y++) {
        for (let x = Math.max(0, eye.x - REACH); x < Math.min(width, eye.x + REACH + 1); x++) {
          const light = lightAt(this._maze, eye, x, y);
          if (light > 0) lamp.push([y * width + x, light]);
        }
      }
      this._lamps.set(eye.y * width + eye.x, lamp);
    }
    return lamp;
  }

  /** @param {number} part how much of the way to go, from what is shown to what is wanted */
  _settle(part) {
    this._settled = true;
    for (let at = 0; at < this._shown.length; at++) {
      const gap = this._wanted[at] - this._shown[at];
      if (Math.abs(gap) > 0.002) this._settled = false;
      this._shown[at] += gap * part;
      this._pixels.data[at * 4 + 3] = 255 * (1 - this._shown[at]);
    }
    this._layer.putImageData(this._pixels, 0, 0);
  }
}
