// Where the cells are, on either grid. The unit is the distance between two neighbours' middles.

/** @typedef {{x: number, y: number}} Point */

const HEX_ROW = Math.sqrt(3) / 2;
const SEA_MARGIN = 0.3;

/** @type {Record<string, number>} clockwise from east */
const HEX_DEGREES = { e: 0, se: 60, sw: 120, w: 180, nw: 240, ne: 300 };
/** @type {Record<string, number>} */
const SQUARE_DEGREES = { e: 0, s: 90, w: 180, n: 270 };

export class Grid {
  /**
   * @param {{grid: string, width: number, height: number, directions?: string[]}} shape
   * @param {boolean} [isTurned] a quarter turn clockwise, to fill an upright screen
   */
  constructor({ grid, width, height, directions }, isTurned = false) {
    const isHex = grid === "hex";
    const degrees = isHex ? HEX_DEGREES : SQUARE_DEGREES;
    this.columns = width;
    this.directions = directions || Object.keys(degrees);
    this.cells = Array.from({ length: width * height }, (_, cell) => cell);

    const halfSide = Math.PI / this.directions.length; // as an angle from the middle
    const toCorner = 0.5 / Math.cos(halfSide);
    const [rowStep, top] = isHex ? [HEX_ROW, SEA_MARGIN + toCorner] : [1, SEA_MARGIN + 0.5];
    const [across, down] = [width + 2 * SEA_MARGIN, (height - 1) * rowStep + 2 * top];
    this.size = isTurned ? { width: down, height: across } : { width: across, height: down };
    /** @type {(column: number, row: number) => Point} */
    const middleOf = (column, row) => {
      const [x, y] = [SEA_MARGIN + column + (isHex && row % 2 ? 1 : 0.5), top + row * rowStep];
      return isTurned ? { x: down - y, y: x } : { x, y };
    };
    this.middles = this.cells.map((cell) => middleOf(cell % width, Math.floor(cell / width)));

    const angles = this.directions.map((name) => (degrees[name] * Math.PI) / 180);
    /** @type {(angle: number, length: number) => Point} */
    const polar = (angle, length) => {
      const turned = angle + (isTurned ? Math.PI / 2 : 0);
      return { x: length * Math.cos(turned), y: length * Math.sin(turned) };
    };
    /** By direction: the step to that neighbour. */
    this.steps = angles.map((angle) => polar(angle, 1));
    /** By direction: the two ends of that side, from the middle. */
    this.sides = angles.map((angle) => [polar(angle - halfSide, toCorner), polar(angle + halfSide, toCorner)]);
    /** Clockwise, from the middle. */
    this.corners = angles.map((_, at) => polar((2 * at - 3) * halfSide, toCorner));
    /** By cell and direction; -1 is off the board. */
    this.neighbours = this.cells.map((cell) =>
      angles.map((angle) => {
        const from = Math.floor(cell / width);
        const row = from + Math.round(Math.sin(angle) / rowStep);
        const column = Math.round((cell % width) + Math.cos(angle) + (isHex ? ((from % 2) - (row % 2)) / 2 : 0));
        return row < 0 || row >= height || column < 0 || column >= width ? -1 : row * width + column;
      }),
    );
  }

  /**
   * @param {number} mask
   * @returns {number[]} directions
   */
  waysIn(mask) {
    return this.directions.map((_, way) => way).filter((way) => mask & (1 << way));
  }

  /**
   * @param {Point} point
   * @returns {number} -1 off the board
   */
  cellAt(point) {
    const cell = leastOf(this.cells, (each) => distance(point, this.middles[each]));
    return distance(point, this.middles[cell]) <= Math.hypot(this.corners[0].x, this.corners[0].y) ? cell : -1;
  }

  /**
   * The direction of the neighbour that is nearest to a point.
   * @param {number} cell
   * @param {Point} point
   */
  wayTowards(cell, point) {
    const neighbours = this.neighbours[cell];
    const onBoard = neighbours.filter((next) => next >= 0);
    return neighbours.indexOf(leastOf(onBoard, (next) => distance(point, this.middles[next])));
  }

  /**
   * Adds a cell's outline to a path.
   * @param {CanvasPath} path
   * @param {Point} middle
   * @param {number} [size] 1 meets its neighbours
   */
  outline(path, { x, y }, size = 1) {
    const [first, ...rest] = this.corners;
    path.moveTo(x + first.x * size, y + first.y * size);
    for (const corner of rest) path.lineTo(x + corner.x * size, y + corner.y * size);
    path.lineTo(x + first.x * size, y + first.y * size); // closePath takes longer the longer the path is
  }
}

/** @type {(one: Point, other: Point) => number} */
export const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** @type {(from: Point, step: Point, times: number) => Point} */
export const along = (from, step, times) => ({ x: from.x + step.x * times, y: from.y + step.y * times });

/**
 * @template Item
 * @param {Item[]} items not empty
 * @param {(item: Item) => number} measure
 */
export function leastOf(items, measure) {
  const measures = items.map(measure);
  return items[measures.indexOf(Math.min(...measures))];
}
