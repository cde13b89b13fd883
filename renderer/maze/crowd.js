// Where to draw each runner and each name, so that those who share a tile can all be seen. Everything is in tiles.

/** @import { Maze, Runner } from "./wire.js" */

/** @typedef {{x: number, y: number, radius: number}} Spot */
/** @typedef {{x: number, y: number, width: number}} Name its centre and its bottom edge */

const ALONE = 0.46;
const SHARING = 0.36;
const MOST_IN_A_RING = 6;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const NAME_LINES = [0, -1, -2, -3, 2.2, 3.2, 4.2, 5.2, -4, 6.2]; // tried in turn: above the runner, then below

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
  const spots = new Map();
  for (const crowd of crowds.values()) {
    const { radius, reach, offsets } = huddle(crowd.length);
    // A crowd too big for the arena shrinks, and one at the edge moves in.
    const size = Math.min(zoom, Math.min(maze.width, maze.height) / (2 * reach));
    /** @type {(tile: number, tiles: number) => number} */
    const centre = (tile, tiles) => Math.max(reach * size, Math.min(tiles - reach * size, tile + 0.5));
    crowd.forEach(({ playerId, x, y }, place) => {
      const [dx, dy] = offsets[place];
      spots.set(playerId, {
        x: centre(x, maze.width) + dx * size,
        y: centre(y, maze.height) + dy * size,
        radius: radius * size,
      });
    });
  }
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
 * The nearest line on which a name covers no other name and no runner, or null if there is none.
 * @param {Name} name where it would best go
 * @param {number} lineHeight
 * @param {Name[]} placed
 * @param {Spot[]} spots
 * @param {number} arenaHeight
 * @returns {Name | null}
 */
export function freeLine({ x, y: best, width }, lineHeight, placed, spots, arenaHeight) {
  for (const line of NAME_LINES) {
    const y = best + line * lineHeight;
    /** @type {(other: Name) => boolean} */
    const coversName = (other) =>
      Math.abs(other.y - y) < lineHeight * 0.95 && Math.abs(other.x - x) < (other.width + width) / 2;
    /** @type {(spot: Spot) => boolean} */
    const coversRunner = (spot) =>
      Math.abs(spot.y - (y - lineHeight / 2)) < lineHeight / 2 + spot.radius * 0.7 &&
      Math.abs(spot.x - x) < width / 2 + spot.radius * 0.7;
    const inside = y >= lineHeight && y <= arenaHeight;
    if (inside && !placed.some(coversName) && !spots.some(coversRunner)) return { x, y, width };
  }
  return null;
}
