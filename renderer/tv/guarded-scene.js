// A game's scene as the TV uses it: it takes messages before its drawing has loaded, never throws, and talks sense.

import { withMessage } from "./backlog.js";
import { bugAt, placeOf } from "./bugs.js";
import { loadDrawing } from "./drawings.js";
import { beginLabels, viewersLabel } from "./labels.js";

/** @import { Message } from "./backlog.js" */
/** @import { Bug } from "./bugs.js" */
/** @import { Banner, Frame, Place, Row, Scene, Stage } from "./scene.js" */

const NEEDED = ["setTerrain", "setView", "size", "draw", "rows"];

/** @type {Map<string, Message["kind"]>} */
const KINDS = new Map([["TERRAIN", "terrain"], ["MAP", "terrain"], ["VIEW", "view"], ["STATE", "view"]]);

export class GuardedScene {
  /**
   * @param {string} address the drawing's
   * @param {Stage} stage
   * @param {(bug: Bug) => void} onBug hears of the first only, since the rest mostly follow from it
   */
  constructor(address, stage, onBug) {
    this._hasBug = false;
    this._address = address;
    this._onBug = onBug;
    /** @type {Scene | null} */
    this._scene = null;
    /** @type {Message[]} */
    this._backlog = [];
    this._hasTerrain = false;
    this._hasView = false;
    /** @type {Place | null} */
    this._labelledAt = null;
    loadDrawing({ address, onLoaded: (drawing) => this._begin(drawing, stage), onBug: (bug) => this._report(bug) });
  }

  get isLoading() {
    return !this._scene && !this._hasBug;
  }

  /** Whether there is anything to draw. */
  get isReady() {
    return this._hasView;
  }

  /**
   * @param {string} name
   * @param {any} data
   * @param {number} now
   */
  tell(name, data, now) {
    const message = { kind: KINDS.get(name) || "event", name, data, now };
    if (this._scene) this._deliver(this._scene, message);
    else if (this.isLoading) this._backlog = withMessage(this._backlog, message);
  }

  size() {
    return this._ask((scene) => checkedSize(scene.size()));
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Frame} frame
   * @returns {boolean} whether it got to the end
   */
  draw(ctx, frame) {
    beginLabels(ctx);
    const finished = this._ask((scene) => {
      scene.draw(ctx, frame);
      return true;
    });
    const label = viewersLabel();
    if (label) this._labelledAt = { x: label.x / frame.scale, y: label.y / frame.scale };
    return finished === true;
  }

  /** @param {string} viewer as in the frames */
  whereIs(viewer) {
    return this._ask((scene) => (scene.whereIs ? checkedPlace(scene.whereIs(viewer)) : this._labelledAt));
  }

  rows() {
    return this._ask((scene) => checkedRows(scene.rows()));
  }

  banner() {
    return this._ask((scene) => checkedBanner(scene.banner && scene.banner()));
  }

  /**
   * @param {any} drawing
   * @param {Stage} stage
   */
  _begin(drawing, stage) {
    const scene = (this._scene = this._guard(() => sceneOf(drawing, stage)));
    for (const message of this._backlog.splice(0)) if (scene) this._deliver(scene, message);
  }

  /**
   * @param {Scene} scene
   * @param {Message} message
   */
  _deliver(scene, { kind, name, data, now }) {
    if (kind === "terrain") {
      this._guard(() => scene.setTerrain(data));
      this._hasTerrain = true;
    } else if (kind === "event") {
      this._guard(() => scene.onEvent && scene.onEvent(name, data, now));
    } else if (this._hasTerrain) {
      this._guard(() => scene.setView(data, now));
      this._hasView = true;
    }
  }

  /**
   * @template Answer
   * @param {(scene: Scene) => Answer} question
   */
  _ask(question) {
    const scene = this._scene;
    return scene && this._hasView ? this._guard(() => question(scene)) : null;
  }

  /**
   * A scene that has thrown is still called: most bugs spoil one frame or one event, and the game can go on.
   * @template Answer
   * @param {() => Answer} call
   */
  _guard(call) {
    try {
      return call();
    } catch (error) {
      if (!this._hasBug) this._report(bugAt(placeOf(error, this._address), error));
      return null;
    }
  }

  /** @param {Bug} bug */
  _report(bug) {
    if (!this._hasBug) this._onBug(bug);
    this._hasBug = true;
  }
}

class BadAnswer extends Error {
  toString() {
    return this.message;
  }
}

/**
 * @param {any} drawing
 * @param {Stage} stage
 * @returns {Scene}
 */
function sceneOf(drawing, stage) {
  if (typeof drawing.createScene !== "function") throw new BadAnswer("It must have: export function createScene(stage)");
  const scene = drawing.createScene(stage);
  const missing = NEEDED.filter((method) => !scene || typeof scene[method] !== "function");
  if (missing.length) throw new BadAnswer(`createScene() must return an object that has ${missing.join("(), ")}().`);
  return scene;
}

/**
 * @param {any} size
 * @returns {{width: number, height: number}}
 */
function checkedSize(size) {
  const { width, height } = size || {};
  if ([width, height].every((length) => Number.isFinite(length) && length > 0)) return { width, height };
  throw new BadAnswer(`size() must return {width, height}, two numbers above 0. It gave ${width} by ${height}.`);
}

/**
 * @param {any} place
 * @returns {Place | null}
 */
function checkedPlace(place) {
  if (!place) return null;
  const { x, y, size } = place;
  if ([x, y].every(Number.isFinite) && (size === undefined || (Number.isFinite(size) && size > 0))) return { x, y, size };
  throw new BadAnswer(`whereIs() must return null, or {x, y} with perhaps a size above 0. It gave ${x}, ${y} and ${size}.`);
}

/**
 * @param {any} rows
 * @returns {Row[]}
 */
function checkedRows(rows) {
  if (!Array.isArray(rows)) throw new BadAnswer("rows() must return an array of {playerId, score}.");
  const seen = new Set();
  return Array.from(rows, (row) => {
    const { playerId, score, note, out } = row || {};
    if (typeof playerId !== "string" || !Number.isFinite(score)) {
      throw new BadAnswer(`Each of rows() needs a playerId, and a number as its score. One has ${playerId} and ${score}.`);
    }
    if (seen.has(playerId)) throw new BadAnswer("rows() has the same playerId twice.");
    seen.add(playerId);
    return { playerId, score, note: String(note || ""), out: Boolean(out) };
  });
}

/**
 * @param {any} banner
 * @returns {Banner | null}
 */
function checkedBanner(banner) {
  if (!banner) return null;
  if (banner.title === undefined) throw new BadAnswer('banner() must return null, or an object such as {title: "Go!"}.');
  const { title, detail, colour, low } = banner;
  return { title: String(title), detail: String(detail || ""), colour: String(colour || ""), low: Boolean(low) };
}
