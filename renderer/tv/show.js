// What is on: takes the server's events and keeps the screen true to them. It never sees the socket.

import { showBanner } from "../shared/banner.js";
import { byId } from "../shared/dom.js";
import { drawArena } from "./arena.js";
import { markBallot } from "./ballot.js";
import { showEvent, showGame, showInvitation, showNotice, showPrompt, showTimer } from "./captions.js";
import { Faults } from "./faults.js";
import { addToFeed, forgetOthers, showFeed } from "./feed.js";
import { Finale } from "./finale.js";
import { GuardedScene } from "./guarded-scene.js";
import { offersTo, showOffers } from "./offers.js";
import { Podium } from "./podium.js";
import { RecordCard } from "./records.js";
import { Roster } from "./roster.js";
import { scoreLines } from "./score-lines.js";
import { showScores } from "./scoreboard.js";
import { tune } from "./sound.js";

/** @import { Game, Offers, Player, Room, Round } from "../shared/wire.js" */
/** @import { Banner } from "./scene.js" */
/** @import { Sound } from "./sound.js" */

const JOINED = tune([523, 784], 70);
const ROUND_STARTS = tune([392, 392, 523, 784], 110);
const FANFARE = tune([523, 659, 784, 1047, 784, 1047], 130);
const NEW_RECORD = tune([784, 988, 1175, 1568, 1175, 1568], 90);
const TICK = tune([988], 40);
const TICKS_FROM_SECONDS = 5;
const CHANGEOVER_MS = 2000; // how long the last game's picture or podium may stay, while the next has none

const CONNECTING = { title: "Connecting…" };
const LOST = { title: "Server lost", detail: "Trying again. The game comes back by itself.", colour: "#ff9d94" };
const PAUSED = { title: "Paused", detail: "The host has paused the game" };
const PRESS_FIRE = { title: "Press FIRE", detail: "or Space, or scan the code", low: true };
const PROMPTS = { press: "Press any button to start", return: "Waiting for players to come back", match: "" };
const PHASE_TUNES = { waiting: null, playing: ROUND_STARTS, podium: FANFARE, finished: FANFARE };

export class Show {
  /**
   * @param {Sound} sound
   * @param {(fault: object) => void} onDrawingFault
   */
  constructor(sound, onDrawingFault) {
    this._sound = sound;
    this._roster = new Roster();
    /** @type {Game | null} */
    this._game = null;
    /** @type {Room | null} */
    this._room = null;
    /** @type {Round | null} */
    this._round = null;
    /** @type {GuardedScene | null} */
    this._scene = null;
    this._faults = new Faults(onDrawingFault);
    this._podium = new Podium();
    this._finale = new Finale();
    this._records = new RecordCard();
    /** @type {Offers} */
    this._offers = {};
    this._changeoverEndsAt = 0;
    this._lost = false;
    this._timer = { leftMs: NaN, at: 0, seconds: NaN };
  }

  /**
   * @param {string} name
   * @param {any} data
   * @param {number} now
   */
  onEvent(name, data, now) {
    if (name === "GAME") this._startGame(data, now);
    else if (name === "ROOM") this._setRoom(data, now);
    else if (name === "ROUND") this._setRound(data, now);
    else if (name === "ROSTER") this._setRoster(data.players);
    else if (name === "OFFERS") this._setOffers(data.offers);
    else if (name === "RECORDS") this._records.set(data, now);
    else if (name === "TURNED_AWAY") showNotice(data.message);
    else if (name === "GAME_FAULT") this._faults.add("rules", data, now);
    else if (this._scene) this._scene.tell(name, data, now);
    if (name === "PLAYER_JOINED") this._sound.play(JOINED);
    if (name === "RECORDS" && data.beaten) this._sound.play(NEW_RECORD);
  }

  onLost() {
    this._lost = true;
    this._faults.serverLost();
    this._setOffers({});
  }

  /** This page may not show the room, so what it last knew is no longer so. */
  onRefused() {
    this.onLost();
    this._setRoster([]);
  }

  countPeople() {
    return this._roster.players.filter((player) => !player.bot).length;
  }

  /**
   * Call at the display's rate.
   * @param {number} now
   */
  drawFrame(now) {
    if (this._isChangingOver(now)) return;
    if (!this._onPodium) this._podium.hide();
    if (this._isFinished) return;
    const still = this._frozen || this._onPodium || this._prompt !== "";
    if (this._scene) drawArena(this._scene, now, this._roster.players.length, still);
  }

  /**
   * Call a few times a second: text is dearer to change than the canvas.
   * @param {number} now
   */
  updateText(now) {
    if (this._round && this._isFinished) {
      byId("finale-lost").hidden = !this._lost;
      this._finale.turnPage(this._round, now);
    } else if (this._round && this._onPodium) {
      this._podium.turnPage(this._round, now);
    }
    this._records.show(now);
    if (this._scene && !this._isChangingOver(now) && !this._isFinished) {
      showScores(scoreLines(this._scene.rows(), this._round, this._roster), now);
    }
    showFeed(now);
    showBanner(this._banner(now));
    showPrompt(this._onPodium ? this._podiumPrompt : this._frozen ? "" : this._prompt);
    this._faults.show(now, this._onPodium);
    this._runTimer(now);
  }

  get _frozen() {
    return this._lost || (this._room !== null && this._room.paused);
  }

  get _onPodium() {
    return this._round !== null && this._round.phase === "podium";
  }

  get _isFinished() {
    return this._round !== null && this._round.phase === "finished";
  }

  get _isHeld() {
    return this._round !== null && this._round.held === true;
  }

  /** Why the podium is staying up. It is said beside it, since a host who stops here wants it read. */
  get _podiumPrompt() {
    return this._lost ? "" : this._frozen ? PAUSED.title : this._isHeld ? "Waiting for the host" : "";
  }

  /** What the game is standing still for, if anything. */
  get _prompt() {
    return this._round && this._round.waitingFor ? PROMPTS[this._round.waitingFor] : "";
  }

  /** @param {number} now */
  _isChangingOver(now) {
    return this._scene !== null && !this._scene.isReady && now < this._changeoverEndsAt;
  }

  /**
   * @param {Game} game
   * @param {number} now
   */
  _startGame(game, now) {
    const stage = { player: this._roster.get.bind(this._roster), feed: addToFeed, sound: this._sound };
    if (this._game && this._game.name !== game.name) forgetOthers([]); // the feed's news was of another game
    this._game = game;
    this._lost = false;
    // A game whose rules fail starts again every second, and must not keep the last one's picture up for ever.
    if (!this._scene || this._scene.isReady) this._changeoverEndsAt = now + CHANGEOVER_MS;
    this._faults.gameStarted(game);
    this._scene = new GuardedScene(game.drawing, stage, (bug) => {
      this._faults.add("drawing", Object.assign({ game: game.name, title: game.title }, bug), performance.now());
    });
    if (game.rules !== "party") this._setRound(null, 0);
    showGame(game, this._round);
  }

  /** @param {Player[]} players */
  _setRoster(players) {
    this._roster.update(players, this._room !== null && this._room.showSkins);
    forgetOthers(players);
    this._setOffers(this._offers);
  }

  /** @param {Offers} offers */
  _setOffers(offers) {
    this._offers = offers;
    const toEach = offersTo(offers, this._roster.players);
    showOffers(toEach);
    if (this._onPodium) markBallot(toEach);
  }

  /**
   * @param {Room} room
   * @param {number} now
   */
  _setRoom(room, now) {
    this._runTimer(now); // up to the moment that a pause starts or ends
    this._room = room;
    showEvent(room);
    showInvitation(room);
  }

  /**
   * @param {Round | null} round
   * @param {number} now
   */
  _setRound(round, now) {
    const before = this._round;
    const isNewPhase = round !== null && (before === null || round.phase !== before.phase);
    const phaseTune = isNewPhase && before && PHASE_TUNES[round.phase];
    if (phaseTune) this._sound.play(phaseTune);
    this._round = round;
    this._timer.leftMs = round && round.endsInMs !== undefined && !round.held ? round.endsInMs : NaN;
    this._timer.at = now;
    if (this._game) showGame(this._game, round);
    if (round && this._onPodium) {
      if (!before || isNewPhase || round.number !== before.number) this._podium.begin(now);
      this._podium.show(round, now); // it is taken down with the next game's first frame
      this._setOffers(this._offers);
    }
    if (round && this._isFinished) {
      if (isNewPhase) this._finale.begin(now);
      this._finale.show(round, now);
    } else {
      this._finale.hide();
    }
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

  /**
   * @param {number} now
   * @returns {Banner | null}
   */
  _banner(now) {
    const [game, scene, round] = [this._game, this._scene, this._round];
    if (this._lost) return LOST;
    if (!game || !scene) return CONNECTING;
    if (this._onPodium || this._isFinished) return null;
    if (this._frozen) return PAUSED;
    if (this._isChangingOver(now)) return null;
    if (scene.isLoading) return { title: game.title, detail: "Loading…" };
    if (!scene.isReady) return null;
    const isShow = round ? round.phase === "waiting" && !round.waitingFor : this._roster.players.length === 0;
    return isShow ? PRESS_FIRE : scene.banner();
  }
}
