// The floor and the walls, painted once and then touched up where a shot lands.

import { INK, shade } from "../shared/looks.js";
import { newCanvas } from "../tv/canvas.js";
import { BORDER, FLOOR, WALL_HP } from "./wire.js";

/** @import { Frame } from "../tv/scene.js" */
/** @import { Maze, Tile } from "./wire.js" */

export const STONE = "#6888d4";
export const WORN_STONE = "#d0a074";
const OUTER_STONE = "#4d598c";
const FLOORS = ["#29304f", "#2d3557"];

const CRACKED_HP = 3.5;
const FACE = 0.26; // how much of a wall's tile is its front, which shows where there is floor below

// Lines across a tile from 0 to 10, each with the health at which it appears.
/** @type {[number, string][]} */
const CRACKS = [
  [4.5, "M4.2 3.8 5.2 4.6 4.8 5.4"],
  [CRACKED_HP, "M3 0 4.2 2 3.6 3 5.2 4.6 4.4 6.4 5.8 8 5.2 10"],
  [2.5, "M5.2 4.6 7 3.8 8 4.8 10 4"],
  [1.5, "M4.4 6.4 2.8 5.6 1.6 6.8 0 6.2M7 3.8 7.4 1.8 8.8 0"],
  [0.5, "M3.6 3 1.8 2.6 0 1.2M5.8 8 7.8 7.4 10 8.8"],
];

export class Walls {
  /** @param {Maze} maze */
  constructor(maze) {
    this._maze = maze;
    this._scale = 0;
    this._layer = newCanvas(1, 1);
    /** @type {Set<number>} */
    this._damaged = new Set();
  }

  /** @param {Tile} tile */
  changed({ x, y }) {
    this._damaged.add(y * this._maze.width + x);
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Frame} frame
   */
  draw(ctx, frame) {
    const { width, height } = this._maze;
    if (frame.scale !== this._scale) {
      this._scale = frame.scale;
      this._layer = newCanvas(frame.width, frame.height);
      this._paintBlock(0, 0, width, height);
    }
    // A tile's edges and shadows depend on its neighbours.
    for (const at of this._damaged) this._paintBlock((at % width) - 1, Math.floor(at / width) - 1, 3, 3);
    this._damaged.clear();
    ctx.drawImage(this._layer.canvas, 0, 0);
  }

  /**
   * @param {number} left
   * @param {number} top
   * @param {number} width
   * @param {number} height
   */
  _paintBlock(left, top, width, height) {
    const ctx = this._layer;
    /** @param {number} tiles */
    const pixel = (tiles) => Math.round(tiles * this._scale);
    for (let y = top; y < top + height; y++) {
      for (let x = left; x < left + width; x++) {
        // The tile becomes the square from 0 to 1, on whole pixels so that no seams show.
        ctx.setTransform(pixel(x + 1) - pixel(x), 0, 0, pixel(y + 1) - pixel(y), pixel(x), pixel(y));
        (this._maze.wallHp[y][x] === FLOOR ? paintFloor : paintWall)(ctx, this._maze, x, y);
      }
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Maze} maze
 * @param {number} x
 * @param {number} y
 */
function paintFloor(ctx, { wallHp, start }, x, y) {
  ctx.fillStyle = FLOORS[(x + y) % 2];
  ctx.fillRect(0, 0, 1, 1);
  ctx.fillStyle = "rgba(8, 10, 22, 0.4)";
  if (wallHp[y - 1][x] !== FLOOR) ctx.fillRect(0, 0, 1, 0.18);
  if (wallHp[y][x - 1] !== FLOOR) ctx.fillRect(0, 0, 0.1, 1);
  if (x === start.x && y === start.y) {
    ctx.strokeStyle = "#59c9a5";
    ctx.lineWidth = 0.09;
    ctx.beginPath();
    ctx.arc(0.5, 0.5, 0.33, 0, 2 * Math.PI);
    ctx.stroke();
  }
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Maze} maze
 * @param {number} x
 * @param {number} y
 */
function paintWall(ctx, { wallHp }, x, y) {
  const hp = wallHp[y][x];
  const stone = hp === BORDER ? OUTER_STONE : hp <= CRACKED_HP ? WORN_STONE : STONE;
  /** @type {(dx: number, dy: number) => boolean} */
  const open = (dx, dy) => (wallHp[y + dy] || [])[x + dx] === FLOOR;
  /** @type {(lighter: number, left: number, top: number, width: number, height: number) => void} */
  const patch = (lighter, left, top, width, height) => {
    ctx.fillStyle = shade(stone, lighter);
    ctx.fillRect(left, top, width, height);
  };

  const grain = (x * 7 + y * 13 + x * y) % 5;
  patch(grain * -0.018, 0, 0, 1, 1);
  patch(-0.13, 0.15 + grain * 0.1, 0.2 + (grain % 3) * 0.13, 0.24, 0.07);
  patch(0.12, 0.6 - grain * 0.1, 0.55 - (grain % 2) * 0.38, 0.16, 0.07);
  if (open(1, 0)) patch(-0.25, 0.92, 0, 0.08, 1);
  if (open(-1, 0)) patch(0.22, 0, 0, 0.08, 1);
  if (open(0, -1)) patch(0.32, 0, 0, 1, 0.09);
  if (open(0, 1)) {
    patch(-0.42, 0, 1 - FACE, 1, FACE);
    for (const joint of [0.22, 0.72]) patch(-0.58, joint, 1 - FACE, 0.06, FACE);
  }
  if (hp === BORDER || hp === WALL_HP) return;

  ctx.scale(0.1, 0.1);
  ctx.strokeStyle = INK;
  ctx.lineWidth = hp <= CRACKED_HP ? 0.85 : 0.7;
  for (const [appearsAt, crack] of CRACKS) if (hp <= appearsAt) ctx.stroke(new Path2D(crack));
}
