// The board, as the TV, a phone and the pointer page all draw it. A frame copies one picture and adds what moves.

import { newCanvas } from "../tv/canvas.js";
import { changesBetween } from "./changes.js";
import { Effects } from "./effects.js";
import { paintHoldings, paintIsland } from "./ground.js";
import { paintPieces } from "./pieces.js";
import { Sprites } from "./sprites.js";
import { DARK, looksOf } from "./themes.js";
import { Traffic } from "./traffic.js";
import { WATER } from "./wire.js";

/** @import { Look } from "../shared/looks.js" */
/** @import { Frame } from "../tv/scene.js" */
/** @import { Sound } from "../tv/sound.js" */
/** @import { Change } from "./changes.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Theme } from "./themes.js" */
/** @import { Board } from "./wire.js" */

/**
 * @typedef {object} Kit What every part draws with.
 * @property {Grid} grid
 * @property {Theme} theme
 * @property {Look[]} looks by nation
 * @property {Sprites} sprites
 * @property {boolean} isCounted discs show their number in place of the marking
 */

/**
 * From the bottom up. A layer is painted again, over a copy of the one below, only when what it shows has changed.
 * @type {{shows: (board: Board) => string, paint: typeof paintIsland}[]}
 */
const LAYERS = [
  { shows: ({ land }) => Array.from(land, (each) => Number(each === WATER)).join(""), paint: paintIsland },
  { shows: ({ land, owners }) => land + owners, paint: paintHoldings },
  { shows: (board) => JSON.stringify([board.troops, board.arrows, board.sites, board.shields]), paint: paintPieces },
];

export class Picture {
  /**
   * @param {Grid} grid
   * @param {Sound} sound
   * @param {{theme?: Theme, isCounted?: boolean}} [style]
   */
  constructor(grid, sound, { theme = DARK, isCounted = false } = {}) {
    /** @type {Kit} */
    this.kit = { grid, theme, isCounted, looks: looksOf([]), sprites: new Sprites(0) };
    this.effects = new Effects(sound);
    this._traffic = new Traffic();
    /** @type {Board | null} */
    this._board = null;
    /** @type {Board | null} */
    this._painted = null;
    /** @type {{ctx: CanvasRenderingContext2D, shown: string}[]} */
    this._layers = [];
  }

  /**
   * @param {Board} board
   * @param {{id: number, look: number}[]} nations
   * @param {number} now
   * @returns {Change[]} since the last board, with their effects already started
   */
  show(board, nations, now) {
    const { kit, _board: before } = this;
    kit.looks = looksOf(nations);
    this._board = board;
    this._traffic.note(kit.grid, board, now);
    if (!before) return [];
    if (board.turn !== before.turn) this.effects.battle(kit.grid, board, now);
    const changes = changesBetween(before, board);
    for (const change of changes) this.effects.show(change, kit.grid.middles[change.cell], kit.looks, now);
    return changes;
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Frame} frame
   * @param {() => void} [drawBetween] over what stands still, and under what moves
   */
  draw(ctx, frame, drawBetween) {
    const { kit, _board: board } = this;
    if (!board) return;
    if (kit.sprites.scale !== frame.scale) {
      kit.sprites = new Sprites(frame.scale);
      this._layers = LAYERS.map(() => ({ ctx: newCanvas(frame.width, frame.height), shown: "" }));
      this._painted = null;
    }
    if (board !== this._painted) this._paint(board);
    ctx.drawImage(this._layers[LAYERS.length - 1].ctx.canvas, 0, 0);
    if (drawBetween) drawBetween();
    this._traffic.draw(ctx, frame, kit, board);
    this.effects.particles.draw(ctx, frame);
  }

  /** @param {Board} board */
  _paint(board) {
    let shown = this.kit.looks.map((look) => look.words).join();
    this._layers.forEach((layer, at) => {
      shown += LAYERS[at].shows(board);
      if (layer.shown === shown) return;
      layer.shown = shown;
      if (at) layer.ctx.drawImage(this._layers[at - 1].ctx.canvas, 0, 0);
      LAYERS[at].paint(layer.ctx, this.kit, board);
    });
    this._painted = board;
  }
}
