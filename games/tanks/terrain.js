// The map. It is painted once, off the page, and then only where it changes.

import { newCanvas } from "../tv/canvas.js";
import { BRICK, FOREST, TANK_SIZE, WATER, tileAt } from "./state.js";
import { PAINTERS } from "./tiles.js";

/** @import { Frame } from "../tv/scene.js" */
/** @import { Point, TileMap } from "./state.js" */

const MOST_RIPPLES = 220;
const RIPPLE_MS = 2800;

export class Terrain {
  /** @param {TileMap} map */
  constructor(map) {
    this.map = map;
    this._picture = newCanvas(1, 1);
    this._scale = 0;
    /** @type {Set<number>} */
    this._rubble = new Set();
    /** @type {Set<number>} */
    this._stale = new Set();
    this._ripples = ripplesOn(map);
  }

  /**
   * The server may send the map again at any time. Painting all of it again would cost several frames.
   * @param {TileMap} map of the same size
   */
  match(map) {
    map.tiles.forEach((row, y) => row.forEach((tile, x) => tile === this.map.tiles[y][x] || this.change(x, y, tile)));
    this._ripples = ripplesOn(map);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} tile
   */
  change(x, y, tile) {
    const { width, height, tiles } = this.map;
    if (tiles[y][x] === BRICK) this._rubble.add(y * width + x);
    tiles[y][x] = tile;
    // Shadows and edges depend on the neighbours.
    for (let row = Math.max(0, y - 1); row <= Math.min(height - 1, y + 1); row++) {
      for (let column = Math.max(0, x - 1); column <= Math.min(width - 1, x + 1); column++) {
        this._stale.add(row * width + column);
      }
    }
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Frame} frame
   */
  draw(ctx, frame) {
    const { width, height } = this.map;
    if (frame.scale !== this._scale) {
      this._scale = frame.scale;
      this._picture = newCanvas(frame.width, frame.height);
      for (let index = 0; index < width * height; index++) this._stale.add(index);
    }
    this._stale.forEach((index) => this._paint(index % width, Math.floor(index / width)));
    this._stale.clear();
    ctx.drawImage(this._picture.canvas, 0, 0);

    const { now, scale, calm } = frame;
    ctx.fillStyle = "#6fbdf5";
    for (const { x, y, phase } of this._ripples) {
      const age = ((calm ? 0 : now) / RIPPLE_MS + phase) % 1;
      const length = 0.5 * Math.sin(age * Math.PI);
      const [left, top] = [x + 0.35 + 0.3 * age - length / 2, y + 0.35 + 0.4 * phase];
      ctx.fillRect(left * scale, top * scale, length * scale, 0.08 * scale);
    }
  }

  /**
   * Draws again the trees that a tank is under.
   * @param {CanvasRenderingContext2D} ctx
   * @param {Point} corner
   */
  drawTreesOver(ctx, corner) {
    for (let y = Math.floor(corner.y); y < corner.y + TANK_SIZE; y++) {
      for (let x = Math.floor(corner.x); x < corner.x + TANK_SIZE; x++) {
        if (tileAt(this.map, x, y) !== FOREST) continue;
        const [left, top, width, height] = this._pixelsOf(x, y);
        ctx.globalAlpha = 0.7;
        ctx.drawImage(this._picture.canvas, left, top, width, height, left, top, width, height);
        ctx.globalAlpha = 1;
      }
    }
  }

  /**
   * Cells meet on whole pixels, or seams would show between them.
   * @param {number} x
   * @param {number} y
   */
  _pixelsOf(x, y) {
    const [left, top, right, bottom] = [x, y, x + 1, y + 1].map((edge) => Math.round(edge * this._scale));
    return [left, top, right - left, bottom - top];
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  _paint(x, y) {
    const ctx = this._picture;
    const [left, top, width, height] = this._pixelsOf(x, y);
    /** @type {(part: number, pixels: number) => number} */
    const snap = (part, pixels) => Math.round(part * pixels) / pixels;
    ctx.setTransform(width, 0, 0, height, left, top);
    PAINTERS[this.map.tiles[y][x]]({
      ctx,
      box(boxX, boxY, boxWidth, boxHeight, colour) {
        const [fromX, fromY] = [snap(boxX, width), snap(boxY, height)];
        ctx.fillStyle = colour;
        ctx.fillRect(fromX, fromY, snap(boxX + boxWidth, width) - fromX, snap(boxY + boxHeight, height) - fromY);
      },
      near: (dx, dy) => tileAt(this.map, x + dx, y + dy),
      chance: (salt) => chanceAt(x, y, salt),
      checked: (((x + 1) >> 1) + ((y + 1) >> 1)) % 2 === 0,
      rubble: this._rubble.has(y * this.map.width + x),
    });
  }
}

/** @param {TileMap} map */
function ripplesOn(map) {
  /** @type {(Point & {phase: number})[]} */
  const water = [];
  map.tiles.forEach((row, y) => {
    row.forEach((tile, x) => tile === WATER && water.push({ x, y, phase: chanceAt(x, y, 0) }));
  });
  const share = Math.min(0.6, MOST_RIPPLES / water.length);
  return water.filter(({ x, y }) => chanceAt(x, y, 1) < share);
}

/**
 * Looks random, but a cell that is painted again comes out the same.
 * @param {number} x
 * @param {number} y
 * @param {number} salt
 */
function chanceAt(x, y, salt) {
  return Math.abs(Math.sin(x * 127.1 + y * 311.7 + salt * 74.7) * 43758.5) % 1;
}
