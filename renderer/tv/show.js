// What is on: takes the server's events and keeps the screen true to them. It never sees the socket.

import { SCENES } from "../games.js";
import { drawArena } from "./arena.js";
import { showBanner, showGame, showInvitation, showNotice, showTimer } from "./captions.js";
import { addToFeed, forgetOthers, showFeed } from "./feed.js";
import { showPodium } from "./podium.js";
import { Roster } from "./roster.js";
import { showScores } from "./scoreboard.js";
import { tune } from "./sound.js";

/** @import { Game, Player, Room, Round } from "../shared/wire.js" */
/** @import { Banner, Scene } from "./scene.js" */
/** @import { Sound } from "./sound.js" */

const JOINED = tune([523, 784], 70);
const ROUND_STARTS = tune([392, 392, 523, 784], 110);
const FANFARE = tune([523, 659, 784, 1047, 784, 1047], 130);
const TICK = tune([988], 40);
const TICKS_FROM_SECONDS = 5;

const CONNECTING = { title: "Connecting…" };
const LOST = { title: "Server lost", detail: "Trying again. The game comes back by itself.", colour: "#ff9d94" };
const PAUSED = { title: "Paused", detail: "The host has paused the game" };
const PRESS_FIRE = { title: "Press FIRE", detail: "or Space, or scan the code", low: true };

export class Show {
  /** @param {Sound} sound */
  constructor(sound) {
    this._sound = sound;
    this._roster = new Roster();
    /** @type {Game | null} */
    this._game = null;
    /** @type {Room | null} */
    this._room = null;
    /** @type {Round | null} */
    this._round = null;
    /** @type {Scene | null} */
    this._scene = null;
    this._hasTerrain = false;
    this._hasView = false;
    this._lost = false;
    this._timer = { leftMs: NaN, at: 0, seconds: NaN };
  }

  /**
   * @param {string} name
   * @param {any} data
   * @param {number} now
   */
  onEvent(name, data, now) {
    const scene = this._scene;
    if (name === "GAME") this._startGame(data);
    else if (name === "ROOM") this._setRoom(data, now);
    else if (name === "ROUND") this._setRound(data, now);
    else if (name === "ROSTER") this._setRoster(data.players);
    else if (name === "TURNED_AWAY") showNotice(data.message);
    else if (!scene) return;
    else if (name === "MAP" || name === "TERRAIN") {
      scene.setTerrain(data);
      this._hasTerrain = true;
    } else if (name === "STATE" || name === "VIEW") {
      if (this._hasTerrain) scene.setView(data, now);
      this._hasView = this._hasTerrain;
    } else {
      if (name === "PLAYER_JOINED") this._sound.play(JOINED);
      if (scene.onEvent) scene.onEvent(name, data, now);
    }
  }

  onLost() {
    this._lost = true;
  }

  /**
   * Call at the display's rate.
   * @param {number} now
   */
  drawFrame(now) {
    if (!this._scene || !this._hasView) return;
    drawArena(this._scene, now, this._roster.players.length, this._frozen || this._onPodium);
  }

  /**
   * Call a few times a second: text is dearer to change than the canvas.
   * @param {number} now
   */
  updateText(now) {
    if (this._scene && this._hasView) showScores(this._scene.rows(), this._roster, now);
    showFeed(now);
    showBanner(this._banner());
    this._runTimer(now);
  }

  get _frozen() {
    return this._lost || (this._room !== null && this._room.paused);
  }

  get _onPodium() {
    return this._round !== null && this._round.phase === "podium";
  }

  /** @param {Game} game */
  _startGame(game) {
    const stage = { player: this._roster.get.bind(this._roster), feed: addToFeed, sound: this._sound };
    if (this._game && this._game.name !== game.name) forgetOthers([]); // the feed's news was of another game
    this._game = game;
    this._scene = SCENES[game.name] ? SCENES[game.name](stage) : null;
    this._hasTerrain = this._hasView = this._lost = false;
    if (game.rules !== "party") this._setRound(null, 0);
    showGame(game, this._round);
  }

  /** @param {Player[]} players */
  _setRoster(players) {
    this._roster.update(players, this._room !== null && this._room.showSkins);
    forgetOthers(players);
  }

  /**
   * @param {Room} room
   * @param {number} now
   */
  _setRoom(room, now) {
    this._runTimer(now); // up to the moment that a pause starts or ends
    this._room = room;
    showInvitation(room);
  }

  /**
   * @param {Round | null} round
   * @param {number} now
   */
  _setRound(round, now) {
    if (round && this._round && round.phase !== this._round.phase && round.phase !== "waiting") {
      this._sound.play(round.phase === "podium" ? FANFARE : ROUND_STARTS);
    }
    this._round = round;
    this._timer.leftMs = round && round.endsInMs !== undefined ? round.endsInMs : NaN;
    this._timer.at = now;
    showPodium(round);
    if (this._game) showGame(this._game, round);
  }

  /** @param {number} now */
  _runTimer(now) {
    const timer = this._timer;
    if (!this._frozen) timer.leftMs = Math.max(0, timer.leftMs - (now - timer.at));
    timer.at = now;
    const seconds = Math.ceil(timer.leftMs / 1000);
    const ending = seconds > 0 && seconds <= TICKS_FROM_SECONDS && !this._onPodium;
    if (ending && seconds < timer.seconds) this._sound.play(TICK);
    timer.seconds = seconds;
    showTimer(isNaN(seconds) ? null : seconds);
  }

  /** @returns {Banner | null} */
  _banner() {
    if (this._lost) return LOST;
    if (!this._game) return CONNECTING;
    if (!this._scene) return { title: this._game.title, detail: "This page cannot draw that game. Reload it." };
    if (this._frozen) return PAUSED;
    if (this._onPodium) return null;
    if (this._round ? this._round.phase === "waiting" : this._roster.players.length === 0) return PRESS_FIRE;
    return this._hasView && this._scene.banner ? this._scene.banner() : null;
  }
}
