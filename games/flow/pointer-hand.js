// What a mouse or a finger does on the board: hovering, clicking, dragging, and asking to clear.

import { distance } from "./grid.js";

/** @import { Grid, Point } from "./grid.js" */

/** @typedef {{cell: number, way: number}} Spot `way` is the edge that it is near, or -1 in the middle. */

/**
 * @typedef {object} Listener
 * @property {(spot: Spot) => void} onClick
 * @property {(cell: number, way: number) => void} onDrag once for each cell that a drag leaves
 * @property {(cell: number) => void} onClear
 */

const MIDDLE = 0.18; // a click nearer than this to a cell's middle means no edge
// A drag enters a cell only when it is well inside, so that clipping a corner paints no detour.
const WELL_INSIDE = 0.44;
const LONG_PRESS_MS = 600;

export class Hand {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => Grid | null} grid
   * @param {Listener} listener
   */
  constructor(canvas, grid, listener) {
    /** @type {Spot | null} */
    this.hovered = null;
    /** @type {{id: number, start: Spot, cell: number, isClick: boolean, timer: number} | null} */
    this._press = null;
    this._listener = listener;
    /** @type {(type: "pointerdown" | "pointermove" | "pointerup", act: typeof this._down) => void} */
    const on = (type, act) =>
      canvas.addEventListener(type, (event) => {
        const [now, box] = [grid(), canvas.getBoundingClientRect()];
        if (!now) return;
        const units = now.size.width / box.width;
        const point = { x: (event.clientX - box.left) * units, y: (event.clientY - box.top) * units };
        this.hovered = spotAt(now, point);
        if (type === "pointerdown") canvas.setPointerCapture(event.pointerId);
        act.call(this, event, now, point);
      });
    on("pointerdown", this._down);
    on("pointermove", this._move);
    on("pointerup", this._up);
    canvas.addEventListener("pointercancel", () => this._end());
    canvas.addEventListener("pointerleave", () => (this.hovered = null));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** @type {(event: PointerEvent, grid: Grid, point: Point) => void} */
  _down(event) {
    this._end();
    const start = this.hovered;
    if (!start || !event.isPrimary) return; // a second finger zooms
    if (event.button === 2 || event.ctrlKey) return this._listener.onClear(start.cell);
    if (event.button !== 0) return;
    const press = { id: event.pointerId, start, cell: start.cell, isClick: true, timer: 0 };
    this._press = press;
    if (event.pointerType === "mouse") return;
    press.timer = setTimeout(() => {
      press.isClick = false;
      this._listener.onClear(start.cell);
    }, LONG_PRESS_MS);
  }

  /** @type {(event: PointerEvent, grid: Grid, point: Point) => void} */
  _move(event, grid, point) {
    const [press, spot] = [this._press, this.hovered];
    if (!press || press.id !== event.pointerId || !spot) return;
    const isInside = distance(point, grid.middles[spot.cell]) < WELL_INSIDE;
    if (isInside || distance(point, grid.middles[press.cell]) > 1) this._dragTo(grid, spot.cell);
  }

  /** @type {(event: PointerEvent, grid: Grid, point: Point) => void} */
  _up(event) {
    const press = this._press;
    this._end();
    if (press && press.id === event.pointerId && press.isClick) this._listener.onClick(press.start);
  }

  /**
   * A quick drag skips cells, so this walks through them.
   * @param {Grid} grid
   * @param {number} goal
   */
  _dragTo(grid, goal) {
    const press = this._press;
    while (press && press.cell !== goal) {
      const way = grid.wayTowards(press.cell, grid.middles[goal]);
      clearTimeout(press.timer);
      press.isClick = false;
      this._listener.onDrag(press.cell, way);
      press.cell = grid.neighbours[press.cell][way];
    }
  }

  _end() {
    if (this._press) clearTimeout(this._press.timer);
    this._press = null;
  }
}

/** @type {(grid: Grid, point: Point) => Spot | null} */
function spotAt(grid, point) {
  const cell = grid.cellAt(point);
  if (cell < 0) return null;
  const way = grid.wayTowards(cell, point);
  const isNearEdge = distance(point, grid.middles[grid.neighbours[cell][way]]) < 1 - MIDDLE;
  return { cell, way: isNearEdge ? way : -1 };
}
