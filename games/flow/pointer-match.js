// A match as the protocol tells it, turned into the board that the drawing takes.

import { Grid } from "./grid.js";
import { BASE_RESERVE, BUILT_BASE, FULL, HIDDEN, HILL, MAP_BASE, PLAIN, WATER } from "./wire.js";

/** @import { Board } from "./wire.js" */

/**
 * @typedef {{x: number, y: number, o: number, n: number, t: string, d: string[], p?: string[], b?: number,
 *   built?: boolean, shield?: boolean}} Told A cell, as the protocol tells it.
 */
/** @typedef {Record<string, {look: number, bot: boolean}>} Players */
/**
 * @typedef {{w: number, h: number, grid: string, you: number | null, players: Players, cells: Told[],
 *   token: string | null}} Init
 */

/** @type {Record<string, string>} */
const LAND = { plain: PLAIN, hill: HILL, base: MAP_BASE, water: WATER };

export class Match {
  /** @param {Init} init */
  constructor({ w, h, grid, you, token, players, cells }) {
    this.shape = { grid, width: w, height: h };
    this.you = you;
    this.hasSeat = Boolean(token);
    this.players = players;
    /** @type {number | null | undefined} undefined until the match is over */
    this.winner = undefined;
    this.grid = new Grid(this.shape);
    /** @type {(Told | null)[]} null out of sight */
    this._told = this.grid.cells.map(() => null);
    /** @type {string[]} as it was last seen */
    this._land = this.grid.cells.map((cell) => (this._juts(cell) ? WATER : HIDDEN));
    /** Your own arrows. The server does not speak of those that are out of sight, so they are remembered. */
    this._yours = this.grid.cells.map(() => 0);
    this._turn = 0;
    this.board = this._asBoard();
    this.update(cells, []);
  }

  /**
   * @param {Told[]} cells
   * @param {[number, number][]} hidden
   */
  update(cells, hidden) {
    for (const told of cells) {
      const cell = told.y * this.shape.width + told.x;
      this._told[cell] = told;
      this._land[cell] = told.built ? BUILT_BASE : LAND[told.t];
      this._yours[cell] = this._maskOf(told.o === this.you ? told.d : told.p || []);
    }
    for (const [x, y] of hidden) this._told[y * this.shape.width + x] = null;
    this.board = this._asBoard();
  }

  /** @param {number} cell */
  yourArrows(cell) {
    return this._yours[cell];
  }

  /**
   * Notes what an order does to your arrows, where fog will keep the server from saying.
   * @param {number} cell
   * @param {number} mask
   */
  expectArrows(cell, mask) {
    if (this._told[cell]) return;
    this._yours[cell] = mask;
    this.update([], []);
  }

  /**
   * Whether it is the last cell of a shifted row, which is always water.
   * @param {number} cell
   */
  _juts(cell) {
    return this.shape.grid === "hex" && (cell + 1) % (2 * this.shape.width) === 0;
  }

  /** @param {string[]} names */
  _maskOf(names) {
    return names.reduce((mask, name) => mask | (1 << this.grid.directions.indexOf(name)), 0);
  }

  /** @returns {Board} */
  _asBoard() {
    /** @type {Board} */
    const board = {
      land: this._land.join(""),
      owners: this._told.map((told) => (told ? told.o : HIDDEN)).join(""),
      troops: this._told.map((told) => (told ? told.n : 0)),
      arrows: {},
      streams: [],
      fights: [],
      drops: [],
      sites: [],
      shields: [],
      turn: ++this._turn,
    };
    /** @type {(nation: number, cell: number, mask: number) => void} */
    const addArrows = (nation, cell, mask) => {
      if (mask) (board.arrows[nation] = board.arrows[nation] || []).push(cell, mask);
    };
    this._told.forEach((told, cell) => {
      if (this.you) addArrows(this.you, cell, this._yours[cell]);
      if (!told) return;
      if (told.o !== this.you) addArrows(told.o, cell, this._maskOf(told.d));
      if (told.b !== undefined) board.sites.push(cell, told.b);
      if (told.shield) board.shields.push(cell);
      if (this.winner === undefined) this._addTraffic(board, cell, told);
    });
    return board;
  }

  /**
   * The protocol does not say where troops move, but an open arrow with troops to spare will carry some.
   * @param {Board} board
   * @param {number} cell
   * @param {Told} told
   */
  _addTraffic(board, cell, { o: owner, n: troops, t: land, d: arrows, b: site }) {
    // One of the map's bases sends each troop in the tick that breeds it, so it is never seen above its reserve.
    const reserve = land !== "base" ? 1 : BASE_RESERVE - Number(this._land[cell] === MAP_BASE);
    if (troops <= reserve || site !== undefined) return;
    for (const way of this.grid.waysIn(this._maskOf(arrows))) {
      const next = this.grid.neighbours[cell][way];
      const target = this._told[next];
      if (!target || (target.o === owner ? target.n >= FULL : target.shield)) continue;
      board.streams.push(cell, 1 << way);
      if (target.o !== owner && target.n > 0) board.fights.push(next, owner);
    }
  }
}
