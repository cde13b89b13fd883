// Which part of an arena a small screen shows. Screens are in CSS pixels, and all else is in the game's own units.

/** @import { Place } from "../tv/scene.js" */

/** @typedef {{width: number, height: number}} Size */
/** @typedef {{x: number, y: number}} Point */

const EASY_PIECE_PIXELS = 22;
const WHOLE_DOWN_TO = 0.7; // of that size: to see the whole arena is worth a smaller piece
// If a drawing does not say how large a piece is, it is one tile. An arena too long for tiles is measured in pixels.
const MOST_TILES_ACROSS = 200;
const PIECES_ACROSS = 40;
const GLIDE_MS = 140;
const CALM_ROAMING = 0.3; // of the screen, each way from its middle

/**
 * Pixels to a unit: for the whole arena, and for following the player, which is the same if the whole can be read.
 * @param {Size} arena
 * @param {Size} screen
 * @param {Place | null} place
 */
export function zoomsFor(arena, screen, place) {
  const whole = Math.min(screen.width / arena.width, screen.height / arena.height);
  if (!place) return { whole, close: whole };
  const longest = Math.max(arena.width, arena.height);
  const easy = EASY_PIECE_PIXELS / (place.size || (longest <= MOST_TILES_ACROSS ? 1 : longest / PIECES_ACROSS));
  return { whole, close: whole < WHOLE_DOWN_TO * easy ? easy : whole };
}

/**
 * Where the middle of the screen goes next. It glides after the player; or, to be calm, it stays put until they near
 * the edge, and then cuts to them.
 * @param {Point | null} middle where it is now
 * @param {Point} player
 * @param {Size} seen how much of the arena fits on the screen
 * @param {number} ms since the last frame
 * @param {boolean} calm
 * @returns {Point}
 */
export function followed(middle, player, seen, ms, calm) {
  if (!middle) return player;
  const [dx, dy] = [player.x - middle.x, player.y - middle.y];
  const strayed = Math.max(Math.abs(dx) / seen.width, Math.abs(dy) / seen.height);
  if (strayed > (calm ? CALM_ROAMING : 0.5)) return player;
  const part = calm ? 0 : 1 - Math.exp(-ms / GLIDE_MS);
  return { x: middle.x + dx * part, y: middle.y + dy * part };
}

/**
 * The arena's place at the screen's top left. The screen stays inside an arena that is larger, and centres a smaller.
 * @param {Point} middle
 * @param {Size} arena
 * @param {Size} seen
 * @returns {Point}
 */
export function cornerFor(middle, arena, seen) {
  /** @type {(at: number, all: number, part: number) => number} */
  const edge = (at, all, part) => (part >= all ? (all - part) / 2 : Math.max(0, Math.min(all - part, at - part / 2)));
  return { x: edge(middle.x, arena.width, seen.width), y: edge(middle.y, arena.height, seen.height) };
}
