// Where to draw each runner and each name, so that those who share a tile can all be seen. Everything is in tiles.

/** @import { Maze, Runner } from "./wire.js" */

/** @typedef {{x: number, y: number, radius: number}} Spot */
/** @typedef {{x: number, y: number, width: number}} Name its centre and its bottom edge */

const ALONE = 0.46;
const SHARING = 0.36;
const MOST_IN_A_RING = 6;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const SHOVES = 5;
// Tried in turn: left (-1) or right (1) of the runner, and lines above (-) or below (+).
const NAME_PLACES = [[0, -1], [1, 0], [-1, 0], [0, 1], [1, -1], [-1, -1], [1, 1], [-1, 1], [0, -2], [0, 2], [0, -3]];

/**
 * @param {Runner[]} runners
 * @param {Maze} maze
 * @param {number} zoom above 1 where tiles are too small to see a runner on
 * @returns {Map<string, Spot>}
 */
export function spotsFor(runners, maze, zoom) {
  /** @type {Map<number, Runner[]>} */
  const crowds = new Map();
  for (const runner of runners) {
    const at = runner.y * maze.width + runner.x;
    crowds.set(at, [...(crowds.get(at) || []), runner]);
  }
  /** @type {Map<string, Spot>} */
  const spots = new Map();
  /** @type {Spot[]} */
  const huddled = [];
  for (const crowd of crowds.values()) {
    const { radius, reach, offsets } = huddle(crowd.length);
    // A crowd too big for the arena shrinks, and one at the edge moves in.
    const size = Math.min(zoom, Math.min(maze.width, maze.height) / (2 * reach));
    /** @type {(tile: number, tiles: number) => number} */
    const centre = (tile, tiles) => Math.max(reach * size, Math.min(tiles - reach * size, tile + 0.5));
    crowd.forEach(({ playerId, x, y }, place) => {
      const [dx, dy] = offsets[place];
      const spot = {
        x: centre(x, maze.width) + dx * size,
        y: centre(y, maze.height) + dy * size,
        radius: radius * size,
      };
      spots.set(playerId, spot);
      if (crowd.length > 1) huddled.push(spot);
    });
  }
  makeRoom(huddled, Array.from(spots.values()));
  return spots;
}

/**
 * A few stand in a ring, and many like the seeds of a sunflower.
 * @param {number} count
 */
function huddle(count) {
  if (count === 1) return { radius: ALONE, reach: ALONE, offsets: [[0, 0]] };
  const ring = count <= MOST_IN_A_RING;
  /** @param {number} place */
  const out = (place) => (ring ? SHARING / Math.sin(Math.PI / count) : SHARING * 1.3 * Math.sqrt(place + 0.5));
  const offsets = Array.from({ length: count }, (_, place) => {
    const angle = Math.PI + place * (ring ? (2 * Math.PI) / count : GOLDEN_ANGLE);
    return [Math.cos(angle) * out(place), Math.sin(angle) * out(place)];
  });
  return { radius: SHARING, reach: out(count - 1) + SHARING, offsets };
}

/**
 * A huddle is wider than its tile, so it gives way to its neighbours. Someone alone on a tile stays put.
 * @param {Spot[]} huddled
 * @param {Spot[]} everyone
 */
function makeRoom(huddled, everyone) {
  for (let pass = 0; pass < SHOVES; pass++) {
    for (const spot of huddled) {
      for (const other of everyone) {
        const dx = spot.x - other.x;
        const dy = spot.y - other.y;
        const needed = (spot.radius + other.radius) * 0.95;
        const squared = dx * dx + dy * dy;
        if (squared === 0 || squared >= needed * needed) continue;
        const shove = 0.6 * (needed / Math.sqrt(squared) - 1);
        spot.x += dx * shove;
        spot.y += dy * shove;
      }
    }
  }
}

/**
 * The nearest place where a name covers no other name and no runner, or null if there is none.
 * @param {Spot} owner
 * @param {{width: number, height: number}} size
 * @param {Name[]} placed
 * @param {Spot[]} spots
 * @param {Maze} maze
 * @returns {Name | null}
 */
export function placeName(owner, { width, height }, placed, spots, maze) {
  for (const [side, line] of NAME_PLACES) {
    const x = Math.max(width / 2, Math.min(maze.width - width / 2, owner.x + side * (owner.radius + width / 2)));
    const y = owner.y + height / 2 + Math.sign(line) * (owner.radius - height / 2) + line * height;
    /** @type {(other: Name) => boolean} */
    const coversName = (other) =>
      Math.abs(other.y - y) < height * 0.95 && Math.abs(other.x - x) < (other.width + width) / 2;
    /** @type {(spot: Spot) => boolean} */
    const coversRunner = (spot) =>
      Math.abs(spot.y - (y - height / 2)) < height / 2 + spot.radius * 0.7 &&
      Math.abs(spot.x - x) < width / 2 + spot.radius * 0.7;
    if (y >= height && y <= maze.height && !placed.some(coversName) && !spots.some(coversRunner)) return { x, y, width };
  }
  return null;
}
