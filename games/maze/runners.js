// The runners: their bodies, heat gauges, names and footprints.

import { INK, lookOf, shade } from "../shared/looks.js";
import { fillBox, fillCircle, fillMarking, newCanvas } from "../tv/canvas.js";
import { drawLabel, labelWidth } from "../tv/labels.js";
import { placeName, spotsFor } from "./crowd.js";
import { FULL_CAPACITY } from "./wire.js";

/** @import { Player } from "../shared/wire.js" */
/** @import { Frame, Stage } from "../tv/scene.js" */
/** @import { Name, Spot } from "./crowd.js" */
/** @import { Maze, Runner } from "./wire.js" */

const TURNS = { right: 0, down: Math.PI / 2, left: Math.PI, up: -Math.PI / 2 };
const GLIDE_MS = 32; // short, so that the first frame after a step already shows much of it
const NAME_ALPHA = 0.85; // a name must not hide the turning behind it
const HOT = "#ff4d4d";

/** @type {WeakMap<Player, {size: number, image: HTMLCanvasElement}>} */
const bodies = new WeakMap();

export class Runners {
  /**
   * @param {Stage} stage
   * @param {Maze} maze
   */
  constructor(stage, maze) {
    this._stage = stage;
    this._maze = maze;
    /** @type {Map<string, Spot>} */
    this._spots = new Map();
    /** @type {Map<number, string>} the colour of whoever was last on each tile */
    this._footprints = new Map();
    this._drawnAt = 0;
  }

  /** @param {Runner[]} runners */
  track(runners) {
    for (const { playerId, x, y } of runners) {
      this._footprints.set(y * this._maze.width + x, lookOf(this._stage.player(playerId)).colour);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Frame} frame
   */
  drawFootprints(ctx, { scale }) {
    const { width } = this._maze;
    const size = Math.max(2, Math.round(scale * 0.14));
    /** @param {number} tile */
    const corner = (tile) => Math.round((tile + 0.5) * scale - size / 2);
    ctx.globalAlpha = 0.45;
    this._footprints.forEach((colour, at) => {
      ctx.fillStyle = colour;
      ctx.fillRect(corner(at % width), corner(Math.floor(at / width)), size, size);
    });
    ctx.globalAlpha = 1;
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Frame} frame
   * @param {Runner[]} runners
   */
  draw(ctx, frame, runners) {
    const zoom = Math.max(1, (0.7 * frame.textSize) / frame.scale);
    const spots = spotsFor(runners, this._maze, zoom);
    const behind = Math.exp(Math.max(-17, this._drawnAt - frame.now) / GLIDE_MS);
    spots.forEach((spot, playerId) => {
      const before = this._spots.get(playerId) || spot;
      spot.x += (before.x - spot.x) * behind;
      spot.y += (before.y - spot.y) * behind;
    });
    this._spots = spots;
    this._drawnAt = frame.now;

    const shown = runners.map((runner) => ({
      runner,
      player: this._stage.player(runner.playerId),
      spot: /** @type {Spot} */ (spots.get(runner.playerId)),
    }));
    for (const { runner, spot } of shown) drawHeat(ctx, frame, runner, spot);
    for (const { runner, player, spot } of shown) drawRunner(ctx, frame.scale * zoom, frame.scale, runner, player, spot);
    ctx.globalAlpha = NAME_ALPHA;
    this._drawNames(ctx, frame, shown);
    ctx.globalAlpha = 1;
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Frame} frame
   * @param {{player: Player, spot: Spot}[]} shown
   */
  _drawNames(ctx, frame, shown) {
    const letter = frame.textSize / frame.scale;
    const flag = { x: this._maze.goal.x + 0.5, y: this._maze.goal.y + 0.3, radius: 0.6 };
    const spots = [...shown.map(({ spot }) => spot), flag];
    /** @type {Name[]} */
    const placed = [];
    const viewer = shown.filter(({ player }) => player.playerId === frame.viewer);
    const people = shown.filter(({ player }) => !player.bot);
    for (const { player, spot } of new Set([...viewer, ...people, ...shown])) {
      const width = labelWidth(frame, player) / frame.scale;
      const name = placeName(spot, { width, height: letter * 1.25 }, placed, spots, this._maze);
      if (!name) continue;
      placed.push(name);
      drawLabel(ctx, frame, player, name.x * frame.scale, name.y * frame.scale);
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {number} bodySize in pixels, at its largest
 * @param {number} scale
 * @param {Runner} runner
 * @param {Player} player
 * @param {Spot} spot
 */
function drawRunner(ctx, bodySize, scale, runner, player, spot) {
  const turn = TURNS[runner.facing];
  ctx.save();
  ctx.translate(spot.x * scale, spot.y * scale);
  ctx.scale(spot.radius * scale, spot.radius * scale);
  ctx.rotate(turn);
  ctx.fillStyle = INK;
  ctx.fillRect(0.5, -0.38, 0.86, 0.76);
  ctx.fillStyle = runner.lockedMs !== undefined ? HOT : runner.capacity ? "#e8edfa" : "#59607a";
  ctx.fillRect(0.5, -0.24, 0.74, 0.48);
  ctx.rotate(-turn);
  ctx.drawImage(bodyOf(player, Math.ceil(bodySize * 1.5)), -1, -1, 2, 2);
  ctx.restore();
}

/**
 * @param {Player} player
 * @param {number} size in pixels
 */
function bodyOf(player, size) {
  let body = bodies.get(player);
  if (!body || body.size !== size) {
    const { colour, marking } = lookOf(player);
    const ctx = newCanvas(size, size);
    ctx.setTransform(size / 2, 0, 0, size / 2, size / 2, size / 2);
    fillCircle(ctx, INK, 0, 0, 1);
    fillCircle(ctx, shade(colour, -0.3), 0, 0, 0.88);
    fillCircle(ctx, colour, -0.03, -0.07, 0.8);
    fillMarking(ctx, marking, 0, -0.02, 0.56);
    body = { size, image: ctx.canvas };
    bodies.set(player, body);
  }
  return body.image;
}

/**
 * A gauge that fills as the weapon heats. The part lost to overheating stays grey.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Frame} frame
 * @param {Runner} runner
 * @param {Spot} spot
 */
function drawHeat(ctx, { scale }, { heat, capacity, lockedMs }, spot) {
  if (!heat) return;
  const radius = spot.radius * scale;
  const [width, height, edge] = [radius * 2.4, radius * 0.4, radius * 0.12];
  const [left, top] = [spot.x * scale - width / 2, spot.y * scale + radius * 1.15];
  const part = heat / Math.max(1, capacity);
  fillBox(ctx, INK, left - edge, top - edge, width + 2 * edge, height + 2 * edge, edge * 2);
  ctx.fillStyle = "#59607a";
  ctx.fillRect(left + (width * capacity) / FULL_CAPACITY, top, width * (1 - capacity / FULL_CAPACITY), height);
  ctx.fillStyle = lockedMs !== undefined || part > 0.75 ? HOT : part > 0.4 ? "#ffb02e" : "#4ff0c0";
  ctx.fillRect(left, top, (width * heat) / FULL_CAPACITY, height);
}
