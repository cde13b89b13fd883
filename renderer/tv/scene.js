// What a game's drawing offers the TV, and a phone that shows the game, and what it is given.
//
// A game's folder has an index.js that exports `createScene(stage)`. The TV makes a new scene whenever a game starts.
// A scene draws the arena and never sees the socket. The TV does the rest: layout, scoreboard, feed, hint, timer,
// podium, QR code and keys. It names the first bug in a scene, with its file and line, and carries on.
//
// To draw with: ../shared/looks.js, canvas.js, labels.js, particles.js and sound.js.
// Nothing may flash more than three times a second. Every `now` is in milliseconds, from performance.now().

/** @import { Player } from "../shared/wire.js" */
/** @import { Sound } from "./sound.js" */

/**
 * @typedef {object} Scene
 * @property {(terrain: any) => void} setTerrain Each TERRAIN. It comes before the first view, and again at any time.
 * @property {(view: any, now: number) => void} setView Each VIEW, drawn or not, so apply its `mapDiff` here.
 *   The first has all the changes that came while the drawing loaded.
 * @property {(name: string, data: any, now: number) => void} [onEvent] The game's own events, and PLAYER_JOINED and
 *   PLAYER_LEFT. Each comes before the view that shows it.
 * @property {() => {width: number, height: number}} size The arena, in the game's own units. It may change.
 * @property {(ctx: CanvasRenderingContext2D, frame: Frame) => void} draw Paints every pixel of the arena. `ctx` is in
 *   pixels, and is put back as it was afterwards.
 * @property {() => Row[]} rows The scoreboard, best first. Asked a few times a second.
 * @property {() => Banner | null} [banner] Large words over the arena, such as a countdown. Asked with the rows. The
 *   TV's own (paused, server lost, the podium) come first.
 * @property {(playerId: string) => Place | null} [whereIs] For a phone to follow its player by, where the arena is too
 *   large to read; null shows all of it. Without this method, a phone follows the name that `drawLabel` draws.
 *
 * `size`, `draw`, `rows`, `banner` and `whereIs` are called only once there has been a terrain and a view.
 */

/**
 * @typedef {object} Place In the game's own units.
 * @property {number} x The middle of the player's piece.
 * @property {number} y
 * @property {number} [size] How wide the piece is. A phone makes that about 22 pixels. By default it is 1, or in
 *   an arena over 200 across, a fortieth of the longer side.
 */

/**
 * @typedef {object} Stage
 * @property {(playerId: string) => Player} player Name, look and team, also of someone who has just left. It is the
 *   same object until one of those changes, so it can key a WeakMap of pictures.
 * @property {(...parts: (string | Player)[]) => void} feed Adds a line to the feed: `feed(ann, "put out", bob)`.
 * @property {Sound} sound
 */

/**
 * @typedef {object} Frame
 * @property {number} now
 * @property {number} scale Pixels to one of the game's units; seldom a whole number.
 * @property {number} width The arena in pixels.
 * @property {number} height
 * @property {number} textSize A height for names, in pixels, that suits the screen and the number of players.
 * @property {boolean} still The game stands still (a pause, a wait for players, the podium, a lost server): carry no
 *   motion forward.
 * @property {boolean} calm The viewer has asked for reduced motion: move only what the game moves. `Particles` sees to
 *   this by itself.
 * @property {string} [viewer] On a phone, the id of its player.
 * @property {{left: number, top: number, width: number, height: number}} [inSight] On a phone, the part that its screen
 *   shows, in pixels. It may reach beyond the arena.
 */

/**
 * @typedef {object} Row
 * @property {string} playerId
 * @property {number} score
 * @property {string} [note] A few characters beside the score, such as "3 s" or "out".
 * @property {boolean} [out] Dims the row.
 */

/**
 * @typedef {object} Banner
 * @property {string} title
 * @property {string} [detail]
 * @property {string} [colour]
 * @property {boolean} [low] Leaves the middle of the arena in view.
 */

export {};
