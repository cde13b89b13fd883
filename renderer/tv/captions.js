// The words around the arena: the game's name, the timer, how to join, banners and notices.

import { addressOf } from "../shared/address.js";
import { byId, fill, make, setText } from "../shared/dom.js";

/** @import { Game, Room, Round } from "../shared/wire.js" */
/** @import { Banner } from "./scene.js" */

const NOTICE_MS = 5000;
const ENDING_SECONDS = 10;
const LONG_TITLE = 14;

let noticeTimer = 0;

/**
 * @param {Game} game
 * @param {Round | null} round
 */
export function showGame(game, round) {
  setText(byId("title"), game.title);
  setText(byId("hint"), game.hint);
  setText(byId("subtitle"), [round && `Round ${round.number}`, game.map].filter(Boolean).join(" · "));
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
  fill(byId("join-address"), [make("span", "", server), make("span", "", path || "")]);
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
