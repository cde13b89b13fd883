// The feed of what has just happened. In a crowd it keeps a pace that can be read, and skips to the newest.

import { badge, byId, make, nameOf } from "../shared/dom.js";
import { lookOf, shade } from "../shared/looks.js";

/** @import { Player } from "../shared/wire.js" */

const MOST_LINES = 7;
const MOST_WAITING = 5;
const LEAST_GAP_MS = 380;
const KEPT_MS = 15000;

/** @typedef {(string | Player)[]} Parts */

/** @type {Parts[]} */
let waiting = [];
/** @type {{parts: Parts, item: HTMLElement, at: number}[]} newest first */
let lines = [];

/** @param {...any} given by a drawing: whatever is not a player is shown as text */
export function addToFeed(...given) {
  const parts = given.map((part) => (part && typeof part.name === "string" && "look" in part ? part : String(part)));
  if (waiting.push(parts) > MOST_WAITING) waiting.shift();
}

/** @param {number} now */
export function showFeed(now) {
  const parts = lines.length > 0 && now - lines[0].at < LEAST_GAP_MS ? undefined : waiting.shift();
  if (parts) {
    const item = make("li", "");
    parts.forEach((part) => item.append(...nodesOf(part)));
    byId("feed").prepend(item);
    lines.unshift({ parts, item, at: now });
  }
  keepLines((line, at) => at < MOST_LINES && now - line.at < KEPT_MS);
}

/**
 * When the host removes or renames a player, the name must leave the screen at once.
 * @param {Player[]} players those who are here now
 */
export function forgetOthers(players) {
  const names = new Set(players.map((player) => player.name));
  /** @param {Parts} parts */
  const stands = (parts) => parts.every((part) => typeof part === "string" || names.has(part.name));
  waiting = waiting.filter(stands);
  keepLines((line) => stands(line.parts));
}

/** @param {(line: typeof lines[0], at: number) => boolean} keep */
function keepLines(keep) {
  const kept = lines.filter(keep);
  lines.forEach((line) => kept.includes(line) || line.item.remove());
  lines = kept;
}

/** @param {string | Player} part */
function nodesOf(part) {
  if (typeof part === "string") return [make("span", "", part)];
  const name = nameOf(part);
  name.style.color = shade(lookOf(part).colour, 0.3);
  return [badge(part), name];
}
