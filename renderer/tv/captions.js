// The words around the arena: the event's and the game's names, the timer, how to join, banners and notices.

import { addressOf } from "../shared/address.js";
import { byId, fill, make, setText } from "../shared/dom.js";

/** @import { Game } from "../shared/wire.js" */
/** @import { Room, Round } from "./messages.js" */
/** @import { Banner } from "./scene.js" */

const NOTICE_MS = 5000;
const ENDING_SECONDS = 10;
const LONG_TITLE = 14;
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

/** @param {Round} round */
function nameOfRound({ practice, number, lastRound }) {
  return practice ? "Practice" : `Round ${number}${lastRound ? ` of ${lastRound}` : ""}`;
}

/**
 * The event's title and logo take the place of pentapad's.
 * @param {Room} room
 */
export function showEvent({ title, logo }) {
  document.title = title || "pentapad";
  byId("tv").classList.toggle("titled", Boolean(title || logo));
  for (const brand of [byId("brand"), byId("finale-brand")]) {
    const [picture, words] = [brand.querySelectorAll("img")[0], brand.querySelectorAll("bdi")[0]];
    picture.src = logo ? addressOf(logo) : "static/shared/icon.svg";
    picture.className = logo ? "logo" : "";
    picture.hidden = Boolean(title && !logo);
    setText(words, title || (logo ? "" : "pentapad"));
    words.className = title ? `length-${EVENT_TITLE_STEPS.filter((step) => title.length > step).length}` : "";
  }
}

/** @param {number | null} seconds */
export function showTimer(seconds) {
  const text = seconds === null ? "" : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  setText(byId("timer"), text);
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

/** @param {Banner | null} banner */
export function showBanner(banner) {
  byId("banner").hidden = !banner;
  if (!banner) return;
  byId("banner").classList.toggle("long", banner.title.length > LONG_TITLE);
  byId("banner").classList.toggle("low", Boolean(banner.low));
  setText(byId("banner-title"), banner.title);
  setText(byId("banner-detail"), banner.detail || "");
  byId("banner-title").style.color = banner.colour || "";
}

/** @param {string} text what the game is standing still for, or "" */
export function showPrompt(text) {
  setText(byId("prompt"), text);
  byId("prompt").hidden = !text;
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
