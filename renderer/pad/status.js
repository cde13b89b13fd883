// What the pad shows of its player, and how it shakes.

import { badge, byId, fill, icon, nameOf, setText } from "../shared/dom.js";
import { lookOf } from "../shared/looks.js";

/** @import { You } from "../shared/wire.js" */

const HEART = "M0 9C-14-1-7-12.5 0-4.5 7-12.5 14-1 0 9Z";
const NEWS_MS = 2500;
const HURT_MS = 350; // longer than a third of a second, so hits cannot make it flash faster than that
const BUZZ_MS = { hit: [90], died: [250, 80, 250], spawned: [30, 60, 30] };

const pad = byId("pad");
let note = "";
let news = "";
let hasHitPoints = false; // where there are none, a hit or a death means something else, and the note says what
let offline = false;
let backAt = 0;
let newsTimer = 0;
let countdownTimer = 0;

/** @param {boolean} isOffline */
export function showOffline(isOffline) {
  offline = isOffline;
  pad.classList.toggle("offline", offline);
  showWords();
}

/**
 * @param {string} name
 * @param {any} data
 */
export function showEvent(name, data) {
  if (name === "YOU") {
    showYou(data);
  } else if (name === "YOU_HIT") {
    hurt(`Hit by ${isolated(data.shotBy)}`, BUZZ_MS.hit);
  } else if (name === "YOU_DIED") {
    hurt(`${isolated(data.killedBy)} got you`, BUZZ_MS.died);
  } else if (name === "YOU_SPAWNED") {
    tell("Go!", BUZZ_MS.spawned);
  }
}

/** @param {You} you */
function showYou(you) {
  const look = lookOf(you);
  pad.style.setProperty("--colour", look.colour);
  fill(byId("me"), [badge(you), nameOf(you)]);
  setText(byId("my-look"), `You are the ${look.words}`);
  setText(byId("score"), String(you.score));

  const hearts = Array.from({ length: you.maxHp }, () => icon(HEART));
  hearts.slice(you.hp).forEach((heart) => heart.classList.add("lost"));
  fill(byId("hp"), hearts);
  byId("hp").hidden = you.maxHp === 0;
  byId("hp").setAttribute("aria-label", `${you.hp} of ${you.maxHp} hit points`);

  hasHitPoints = you.maxHp > 0;
  note = you.note || "";
  backAt = you.respawnInMs ? Date.now() + you.respawnInMs : 0;
  showWords();
  countDown();
}

function countDown() {
  const leftMs = backAt - Date.now();
  setText(byId("countdown"), leftMs > 0 ? `Back in ${Math.ceil(leftMs / 1000)}` : "");
  clearTimeout(countdownTimer);
  if (leftMs > 0) countdownTimer = setTimeout(countDown, leftMs % 1000 || 1000);
}

function showWords() {
  setText(byId("news"), offline ? "Reconnecting…" : news || note);
}

/**
 * @param {string} text
 * @param {number[]} buzzMs
 */
function tell(text, buzzMs) {
  if (navigator.vibrate) navigator.vibrate(buzzMs);
  news = text;
  showWords();
  clearTimeout(newsTimer);
  newsTimer = setTimeout(() => {
    news = "";
    showWords();
  }, NEWS_MS);
}

/**
 * @param {string} text
 * @param {number[]} buzzMs
 */
function hurt(text, buzzMs) {
  tell(hasHitPoints ? text : "", buzzMs);
  if (pad.classList.contains("hurt")) return;
  pad.classList.add("hurt");
  setTimeout(() => pad.classList.remove("hurt"), HURT_MS);
}

/**
 * A name that cannot turn the words around it right to left.
 * @param {string} name
 */
function isolated(name) {
  return `\u2068${name}\u2069`;
}
