// The game on the pad: a screen of its own, which shows this player's view with the game's own drawing.

import { showBanner } from "../shared/banner.js";
import { badge, byId, fill, make, nameOf, setText } from "../shared/dom.js";
import { Socket } from "../shared/socket.js";
import { asClock } from "../shared/words.js";
import { GuardedScene } from "../tv/guarded-scene.js";
import { Roster } from "../tv/roster.js";
import { Sound } from "../tv/sound.js";
import { drawPicture } from "./picture.js";
import { offerView } from "./view-button.js";

/** @import { Round } from "../shared/wire.js" */
/** @import { Banner } from "../tv/scene.js" */
/** @import { Viewer } from "./view-button.js" */

const TEXT_EVERY_MS = 200;
const LEADERS = 3;
const FOR_THE_TV = ["GAMEPADS_SERVED", "TURNED_AWAY", "RECORDS", "OFFERS"];
/** @type {Banner} */
const CONNECTING = { title: "Connecting…" };
/** @type {Banner} */
const LOADING = { title: "Loading…" };

const sound = new Sound();

class View {
  /** @param {Viewer} viewer */
  constructor({ playerId, resumeToken }) {
    this._viewer = playerId;
    this._roster = new Roster();
    /** @type {GuardedScene | null} */
    this._scene = null;
    /** @type {Round | null} */
    this._round = null;
    /** @type {Banner | null} why there is no picture, or only an old one */
    this._trouble = CONNECTING;
    this._isPaused = false;
    this._leftMs = NaN;
    this._countedTo = 0;
    this._shownRows = "";
    const listener = {
      onEvent: (/** @type {string} */ name, /** @type {any} */ data) => this._hear(name, data, performance.now()),
      onLost: () => (this._trouble = CONNECTING),
      onRefused: (/** @type {string} */ _code, /** @type {string} */ detail) => this._fail(detail),
    };
    this._socket = new Socket("/renderer", listener, { resumeToken });
    this._textTimer = setInterval(() => this._showText(), TEXT_EVERY_MS);
    this._frame = requestAnimationFrame((now) => this._draw(now));
  }

  stop() {
    this._socket.close();
    clearInterval(this._textTimer);
    cancelAnimationFrame(this._frame);
    // Nothing stays that only this player may see.
    byId("arena").hidden = true;
    this._scene = null;
    this._trouble = CONNECTING;
    this._leftMs = NaN;
    this._showText();
  }

  /**
   * @param {string} name
   * @param {any} data
   * @param {number} now
   */
  _hear(name, data, now) {
    this._countTime(now);
    if (name === "GAME") {
      const stage = { player: this._roster.get.bind(this._roster), feed() {}, sound };
      this._trouble = null;
      this._scene = new GuardedScene(data.drawing, stage, (bug) => this._failAt(bug));
      if (data.rules !== "party") this._hear("ROUND", null, now);
    } else if (name === "ROUND") {
      this._round = data;
      this._leftMs = data && data.phase === "playing" ? data.endsInMs : NaN;
    } else if (name === "ROOM") {
      this._isPaused = data.paused;
    } else if (name === "ROSTER") {
      this._roster.update(data.players, false);
    } else if (name === "GAME_FAULT") {
      if (this._scene && !this._scene.isReady) this._failAt(data);
    } else if (this._scene && !FOR_THE_TV.includes(name)) {
      this._scene.tell(name, data, now);
    }
  }

  /** @param {{file: string, line?: number, message: string}} bug */
  _failAt({ file, line, message }) {
    this._fail(`${file}${line ? `, line ${line}` : ""}. ${message}`, "This game has a bug");
  }

  /** @param {string} detail */
  _fail(detail, title = "No picture") {
    this._trouble = { title, detail, low: true };
  }

  /** @param {number} now */
  _countTime(now) {
    if (!this._isPaused && this._socket.connected) this._leftMs -= now - this._countedTo;
    this._countedTo = now;
  }

  get _isOver() {
    return this._round !== null && !["waiting", "playing"].includes(this._round.phase);
  }

  /** @param {number} now */
  _draw(now) {
    this._frame = requestAnimationFrame((next) => this._draw(next));
    const isHeld = this._isOver || (this._round !== null && ["press", "return"].includes(this._round.waitingFor || ""));
    const still = isHeld || this._isPaused || !this._socket.connected;
    if (this._scene) drawPicture(this._scene, { now, viewer: this._viewer, still, wantsWhole: isOn("whole") });
  }

  _showText() {
    const scene = this._scene;
    showBanner(this._trouble || (scene && scene.isReady ? (this._isOver ? null : scene.banner()) : LOADING));
    this._countTime(performance.now());
    const seconds = Math.max(0, Math.ceil(this._leftMs / 1000));
    setText(byId("timer"), isNaN(seconds) ? "" : asClock(seconds));
    this._showLeaders();
  }

  _showLeaders() {
    const rows = ((this._scene && this._scene.rows()) || []).slice(0, LEADERS);
    const leaders = rows.map(({ playerId, score }) => ({ player: this._roster.get(playerId), score }));
    if (this._shownRows === (this._shownRows = JSON.stringify(leaders))) return;
    const lines = leaders.map(({ player, score }) => make("li", "", badge(player), nameOf(player), make("b", "", `${score}`)));
    fill(byId("leaders"), lines);
  }
}

/** @param {string} id of a button that is on or off */
function isOn(id) {
  return byId(id).getAttribute("aria-pressed") === "true";
}

for (const id of ["whole", "sound"]) {
  byId(id).addEventListener("click", () => byId(id).setAttribute("aria-pressed", String(!isOn(id))));
}
// It starts off, since a hall may be full of phones.
byId("sound").addEventListener("click", () => {
  sound.muted = !isOn("sound");
  sound.start();
});

offerView((viewer) => {
  const view = new View(viewer);
  return () => view.stop();
});
