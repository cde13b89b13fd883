// The words around the arena: the event's and the game's names, the timer, how to join, and notices.

import { addressOf } from "../shared/address.js";
import { byId, fill, make, setText } from "../shared/dom.js";
import { showLogo } from "../shared/logo.js";
import { asClock, nameOfRound } from "../shared/words.js";

/** @import { Game, Room, Round } from "../shared/wire.js" */

const NOTICE_MS = 5000;
const ENDING_SECONDS = 10;
const EVENT_TITLE_STEPS = [10, 24, 40]; // past each of these lengths its text is smaller

let noticeTimer = 0;

/**
 * @param {Game} game
 * @param {Round | null} round
 */
export function showGame(game, round) {
  setText(byId("title"), game.title);
  setText(byId("hint"), game.hint);
  setText(byId("subtitle"), [round && nameOfRound(round), game.map].filter(Boolean).join(" · "));
  byId("practice").hidden = !(round && round.practice);
  byId("subtitle").classList.toggle("practice", !byId("practice").hidden);
}

/**
 * The event's title and logo take the place of pentapad's.
 * @param {Room} room
 */
export function showEvent({ title, logo }) {
  document.title = title || "pentapad";
  byId("tv").classList.toggle("titled", Boolean(title || logo));
  for (const brand of [byId("brand"), byId("finale-brand")]) {
    const [ownIcon, picture] = brand.querySelectorAll("img");
    const [words] = brand.querySelectorAll("bdi");
    ownIcon.hidden = Boolean(title || logo);
    showLogo(picture, logo);
    setText(words, title || (logo ? "" : "pentapad"));
    words.className = title ? `length-${EVENT_TITLE_STEPS.filter((step) => title.length > step).length}` : "";
  }
}

/** @param {number | null} seconds */
export function showTimer(seconds) {
  setText(byId("timer"), seconds === null ? "" : asClock(seconds));
  byId("timer").classList.toggle("ending", seconds !== null && seconds <= ENDING_SECONDS);
}

/** @param {Room} room */
export function showInvitation({ code, joinUrl, locked }) {
  // The server draws the code from its own joinUrl. Naming that here only gets a changed one past the cache.
  const qr = new URL(addressOf("qr.svg"));
  qr.searchParams.set("of", joinUrl);
  byId("qr").setAttribute("src", qr.href);

  // Browsers assume http://, and a long address breaks best before its path.
  const [, server, path] = /^(?:http:\/\/)?(.*?)(\/pad.*)?$/.exec(joinUrl) || [];
  // An invitation is too long to type, and without it the address leads nowhere.
  const isByInvitation = /[?&]invite=/.test(joinUrl);
  const address = isByInvitation ? ["By invitation only"] : [server, path || ""];
  fill(byId("join-address"), address.map((part) => make("span", "", part)));
  const results = `${server}/results${code ? `?room=${code}` : ""}`;
  setText(byId("results-address"), isByInvitation ? "change /pad to /results in your link" : results);
  byId("results-address").setAttribute("href", addressOf("results"));
  byId("join-address").setAttribute("href", joinUrl);
  setText(byId("join-title"), locked ? "Closed to new players" : code ? "Scan to join room" : "Scan to play");
  setText(byId("room-code"), code || "");
  byId("join").classList.toggle("locked", locked);
  byId("join").hidden = false;
}

/** @param {string} text what the game is standing still for, or "" */
export function showPrompt(text) {
  setText(byId("prompt"), text);
  byId("prompt").hidden = !text;
  byId("feed").style.visibility = text ? "hidden" : ""; // the prompt lies over it, and would cut a line in half
}

/**
 * A line at the foot of the arena, for a few seconds.
 * @param {string} text
 */
export function showNotice(text) {
  setText(byId("notice"), text);
  byId("notice").hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (byId("notice").hidden = true), NOTICE_MS);
}
