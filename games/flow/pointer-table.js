// The pointer page's board: it shows a match, and turns what the hand does into orders.

import { INK } from "../shared/looks.js";
import { wantsCalm } from "../shared/motion.js";
import { Grid, along } from "./grid.js";
import { drawLessons } from "./lessons.js";
import { whyNot } from "./orders.js";
import { Picture } from "./picture.js";
import { Hand } from "./pointer-hand.js";
import { addLine, inUnits, stroke } from "./sprites.js";
import { DARK, WHITE } from "./themes.js";
import { MAP_BASE, POINTER, WATER, ownerOf } from "./wire.js";

/** @import { Frame } from "../tv/scene.js" */
/** @import { Sound } from "../tv/sound.js" */
/** @import { Order } from "./orders.js" */
/** @import { Spot } from "./pointer-hand.js" */
/** @import { Match } from "./pointer-match.js" */

const MOST_DENSITY = 3;
// Beside pads, a pointer's orders wait their turn. An arrow is dotted until it comes, or should have.
const QUEUE_STEP_MS = 200;
const LONGEST_JUMP_MS = 4000;

export class Table {
  /**
   * @param {HTMLCanvasElement} canvas it fills its parent
   * @param {Sound} sound
   * @param {{send: (order: object) => void, say: (why: string) => void}} page
   */
  constructor(canvas, sound, page) {
    /** @type {Order | "arrows"} */
    this.tool = "arrows";
    this.theme = DARK;
    this.isLive = false;
    /** Not beside a TV, which the board should match. */
    this.mayTurn = true;
    this._canvas = canvas;
    this._sound = sound;
    this._page = page;
    /** @type {Match | null} */
    this._match = null;
    /** @type {{picture: Picture, key: string} | null} */
    this._shown = null;
    /** @type {{cell: number, way: number, until: number}[]} */
    this._awaited = [];
    this._hand = new Hand(canvas, () => this._shown && this._shown.picture.kit.grid, {
      onClick: (spot) => this._click(spot),
      onDrag: (cell, way) => this._drag(cell, way),
      onClear: (cell) => this._clear(cell),
    });
    const eachFrame = (/** @type {number} */ now) => {
      requestAnimationFrame(eachFrame);
      if (this._match) this._draw(this._match, now);
    };
    requestAnimationFrame(eachFrame);
  }

  /** @param {Match | null} match */
  lay(match) {
    [this._match, this._shown, this._awaited] = [match, null, []];
    this._canvas.hidden = !match;
  }

  /** Call when the match has changed. */
  refresh() {
    if (!this._match || !this._shown) return;
    const { board, players } = this._match;
    const nations = Object.entries(players).map(([id, { look }]) => ({ id: Number(id), look }));
    this._shown.picture.show(board, nations, performance.now());
  }

  /** @param {"fall" | "win"} name */
  play(name) {
    if (this._shown) this._shown.picture.effects.play(name);
  }

  /**
   * @param {Order} order
   * @param {Spot | null} [spot] by default the one under the mouse
   */
  order(order, spot = this._hand.hovered) {
    const match = this._playing();
    if (!match || !spot) return;
    const why = whyNot(order, match.board, spot.cell, Number(match.you));
    this._page.say(why);
    // Even so it is sent: by the time that it leaves the queue, the cell may be ready.
    this._send(match, order, spot.cell);
  }

  _playing() {
    const match = this._match;
    return this.isLive && match && match.you && match.winner === undefined ? match : null;
  }

  /** @type {(match: Match, t: string, cell: number, more?: object) => void} */
  _send({ shape }, t, cell, more) {
    this._page.send(Object.assign({ t, cell: [cell % shape.width, Math.floor(cell / shape.width)] }, more));
  }

  /** @param {Spot} spot */
  _click(spot) {
    if (this.tool !== "arrows") return this.order(this.tool, spot);
    const [match, { cell, way }] = [this._playing(), spot];
    if (!match) return;
    if (way < 0) return this._page.say("Drag from a cell to paint arrows, or click near its edge.");
    const isOn = match.yourArrows(cell) & (1 << way) || this._awaited.some((it) => it.cell === cell && it.way === way);
    this._setArrow(match, cell, way, !isOn);
  }

  /** @type {(cell: number, way: number) => void} */
  _drag(cell, way) {
    const match = this._playing();
    if (!match || this.tool !== "arrows" || !this._isDry(match, cell, way)) return;
    this._clear(cell);
    this._setArrow(match, cell, way, true);
  }

  /** @param {number} cell */
  _clear(cell) {
    const match = this._playing();
    if (!match) return;
    this._send(match, "clear", cell);
    this._awaited = this._awaited.filter((arrow) => arrow.cell !== cell);
    match.expectArrows(cell, 0);
    this.refresh();
  }

  /** @type {(match: Match, cell: number, way: number) => boolean} */
  _isDry({ board, grid }, cell, way) {
    return board.land[cell] !== WATER && board.land[grid.neighbours[cell][way]] !== WATER;
  }

  /** @type {(match: Match, cell: number, way: number, on: boolean) => void} */
  _setArrow(match, cell, way, on) {
    if (!this._shown || !this._isDry(match, cell, way)) return;
    const { kit, effects } = this._shown.picture;
    const next = kit.grid.neighbours[cell][way];
    this._send(match, "dir", cell, { dir: kit.grid.directions[way], on });
    this._awaited = this._awaited.filter((arrow) => arrow.cell !== cell || arrow.way !== way);
    const until = performance.now() + LONGEST_JUMP_MS + QUEUE_STEP_MS * this._awaited.length;
    if (on) this._awaited.push({ cell, way, until });
    if (on) match.expectArrows(next, match.yourArrows(next) & ~(1 << kit.grid.neighbours[next].indexOf(cell)));
    match.expectArrows(cell, on ? match.yourArrows(cell) | (1 << way) : match.yourArrows(cell) & ~(1 << way));
    effects.play("paint");
    this._page.say("");
    this.refresh();
  }

  /** @type {(match: Match, now: number) => void} */
  _draw(match, now) {
    const canvas = this._canvas;
    const space = /** @type {HTMLElement} */ (canvas.parentElement);
    const isTurned = this.mayTurn && space.clientHeight > space.clientWidth;
    const key = [isTurned, this.theme.sea].join();
    if (!this._shown || this._shown.key !== key) {
      const style = { theme: this.theme, isCounted: true };
      this._shown = { key, picture: new Picture(new Grid(match.shape, isTurned), this._sound, style) };
      this.refresh();
    }
    const { picture } = this._shown;
    const { size } = picture.kit.grid;
    const density = Math.min(devicePixelRatio, MOST_DENSITY);
    const scale = density * Math.max(1, Math.min(space.clientWidth / size.width, space.clientHeight / size.height));
    const [width, height] = [Math.round(size.width * scale), Math.round(size.height * scale)];
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      canvas.style.width = `${width / density}px`;
    }
    const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    const still = !this.isLive || match.winner !== undefined;
    const frame = { now, scale, width, height, textSize: Math.round(15 * density), still, calm: wantsCalm() };
    picture.draw(ctx, frame);
    if (this._playing()) this._drawHand(ctx, frame, picture, match);
  }

  /** @type {(ctx: CanvasRenderingContext2D, frame: Frame, picture: Picture, match: Match) => void} */
  _drawHand(ctx, frame, { kit }, match) {
    const [{ grid }, { board }, you] = [kit, match, Number(match.you)];
    this._awaited = this._awaited.filter((it) => frame.now < it.until && !(match.yourArrows(it.cell) & (1 << it.way)));
    const [trail, hover] = [new Path2D(), new Path2D()];
    for (const { cell, way } of this._awaited) {
      addLine(trail, grid.middles[cell], grid.middles[grid.neighbours[cell][way]]);
    }
    const spot = this._hand.hovered;
    if (spot) grid.outline(hover, grid.middles[spot.cell]);
    inUnits(ctx, frame.scale, () => {
      stroke(ctx, hover, INK, 0.11);
      stroke(ctx, hover, WHITE, 0.05);
      ctx.setLineDash([0.01, 0.24]);
      stroke(ctx, trail, INK, 0.16);
      stroke(ctx, trail, kit.looks[you].colour, 0.1);
    });
    if (spot && spot.way >= 0 && this.tool === "arrows") {
      ctx.globalAlpha = 0.7;
      kit.sprites.chevron(ctx, along(grid.middles[spot.cell], grid.steps[spot.way], 0.5), grid.steps[spot.way]);
      ctx.globalAlpha = 1;
    }
    const home = grid.cells.find((cell) => board.land[cell] === MAP_BASE && ownerOf(board, cell) === you);
    const hasStarted = grid.cells.some((cell) => ownerOf(board, cell) === you && match.yourArrows(cell));
    if (home !== undefined && !hasStarted && !this._awaited.length) {
      drawLessons(ctx, frame, kit, board, [["", home, you, POINTER]]);
    }
  }
}
