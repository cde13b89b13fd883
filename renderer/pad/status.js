// What the pad shows of its player, and how it shakes.

import { badge, byId, fill, icon, nameOf, setText } from "../shared/dom.js";
import { lookOf } from "../shared/looks.js";
import { isolated } from "../shared/words.js";
import { showHeading } from "./heading.js";
import { notePress, showResult } from "./result.js";
import { showOffer, showOptions, showSwitches } from "./switches.js";

/** @import { Phase, You } from "../shared/wire.js" */

const HEART = "M0 9C-14-1-7-12.5 0-4.5 7-12.5 14-1 0 9Z";
const NEWS_MS = 2500;
const HURT_MS = 350; // longer than a third of a second, so hits cannot make it flash faster than that
const BUZZ_MS = { hit: [90], died: [250, 80, 250], go: [30, 60, 30] };

/** @type {Partial<Record<Phase, string>>} for a game that has no note of its own */
const PLAIN_NOTES = { out: "You are out", waiting: "Wait for the game to start" };
/** @type {Partial<Record<Phase, string>>} In any other phase, time stands still. */
const COUNTING = { out: "Back in", waiting: "Starts in", podium: "Next round in" };

const pad = byId("pad");
/** @type {You | null} */
let you = null;
/** @type {{text: string, phase: Phase} | null} It is shown for a moment, and only in its own phase. */
let news = null;
let isPractice = false;
let offline = false;
let backAt = 0;
let newsTimer = 0;
let countdownTimer = 0;

/** @param {boolean} isOffline */
export function showOffline(isOffline) {
  offline = isOffline;
  pad.classList.toggle("offline", offline);
  if (offline) backAt = 0;
  showWords();
}

/** The next player on this phone starts afresh. */
export function forgetPlayer() {
  you = news = null;
  showOptions(false);
}

/**
 * @param {string} name
 * @param {any} data
 */
export function showEvent(name, data) {
  if (name === "YOU") {
    showYou(data);
  } else if (name === "OFFER") {
    showOffer(data);
    notePress(data.taken ? [data.button] : []);
  } else if (name === "YOU_HIT") {
    hurt(`Hit by ${isolated(data.shotBy)}`, "playing", BUZZ_MS.hit);
  } else if (name === "YOU_DIED") {
    hurt(`${isolated(data.killedBy)} got you`, "out", BUZZ_MS.died);
  }
}

/** @param {You} next */
function showYou(next) {
  const before = you;
  you = next;
  if (next.about) {
    isPractice = Boolean(next.about.practice);
    showHeading(next.about, before !== null && before.game !== next.game);
  }
  showPlayer(next);
  showSwitches(next.switches);
  showResult(next, isPractice);
  backAt = Date.now() + (next.respawnInMs || next.nextInMs || 0);
  if (next.phase === "playing" && !(before && before.phase === "playing" && before.game === next.game)) {
    tell("Go!", "playing");
    if (before) buzz(BUZZ_MS.go);
  }
  showWords();
}

/** @param {You} player */
function showPlayer(player) {
  const look = lookOf(player);
  pad.style.setProperty("--colour", look.colour);
  fill(byId("me"), [badge(player), nameOf(player)]);
  setText(byId("my-look"), `You are the ${look.words}`);
  setText(byId("score"), String(player.score));

  const hearts = Array.from({ length: player.maxHp }, () => icon(HEART));
  hearts.slice(player.hp).forEach((heart) => heart.classList.add("lost"));
  fill(byId("hp"), hearts);
  byId("hp").hidden = player.maxHp === 0;
  byId("hp").setAttribute("aria-label", `${player.hp} of ${player.maxHp} hit points`);
}

function showWords() {
  const words = offline ? "Reconnecting…" : you ? wordsFor(you) : "";
  setText(byId("news"), words);
  byId("playing").hidden = !you || you.phase !== "playing" || words !== "";
  countDown();
}

/** @param {You} player */
function wordsFor({ phase, note }) {
  const fresh = news && news.phase === phase ? news.text : "";
  return (phase === "playing" ? fresh || note : note || fresh) || PLAIN_NOTES[phase] || "";
}

function countDown() {
  const words = you && COUNTING[you.phase];
  const leftMs = words ? backAt - Date.now() : 0;
  setText(byId("countdown"), leftMs > 0 ? `${words} ${Math.ceil(leftMs / 1000)}` : "");
  clearTimeout(countdownTimer);
  if (leftMs > 0) countdownTimer = setTimeout(countDown, leftMs % 1000 || 1000);
}

/**
 * @param {string} text
 * @param {Phase} phase
 */
function tell(text, phase) {
  news = { text, phase };
  showWords();
  clearTimeout(newsTimer);
  newsTimer = setTimeout(() => {
    news = null;
    showWords();
  }, NEWS_MS);
}

/** @param {number[]} pattern */
function buzz(pattern) {
  if (navigator.vibrate) navigator.vibrate(pattern);
}

/**
 * @param {string} text
 * @param {Phase} phase
 * @param {number[]} pattern
 */
function hurt(text, phase, pattern) {
  buzz(pattern);
  // Where there are no hit points, a hit or a death means something else, and the note says what.
  tell(you && you.maxHp > 0 ? text : "", phase);
  if (pad.classList.contains("hurt")) return;
  pad.classList.add("hurt");
  setTimeout(() => pad.classList.remove("hurt"), HURT_MS);
}
