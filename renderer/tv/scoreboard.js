// The scoreboard. Its text never shrinks to fit a crowd: the leaders stay, and everyone else takes turns below them.

import { badge, byId, make, nameOf, setText } from "../shared/dom.js";
import { TEAMS } from "../shared/looks.js";
import { remInPixels } from "./arena.js";

/** @import { Player } from "../shared/wire.js" */
/** @import { Line } from "./score-lines.js" */

const LEAST_TEXT_REM = 1.4; // about 18 mm on a 55-inch screen
const MOST_TEXT_REM = 1.65;
const ROW_EM = 1.6;
const LEADERS = 3;
const BELOW_LEADERS_EM = 0.3;
const PAGE_MS = 3000;

/** @type {Map<string, HTMLElement>} */
let shown = new Map();
let held = { key: "", playerIds: [""] };

/**
 * The rows to show just now. A page's players are fixed while it is up, or it would shuffle too fast to read.
 * @param {Line[]} rows
 * @param {number} room how many fit
 * @param {number} now
 */
function pageOf(rows, room, now) {
  if (rows.length <= room) return rows;
  const leaders = Math.min(LEADERS, room - 1);
  const perPage = room - leaders;
  const page = Math.floor(now / PAGE_MS) % Math.ceil((rows.length - leaders) / perPage);
  const key = [page, room, rows.length].join();
  if (key !== held.key) {
    const first = Math.min(leaders + page * perPage, rows.length - perPage);
    held = { key, playerIds: rows.slice(first, first + perPage).map((row) => row.player.playerId) };
  }
  return rows.filter((row, at) => at < leaders || held.playerIds.includes(row.player.playerId));
}

/**
 * @param {Line[]} rows
 * @param {number} now
 */
export function showScores(rows, now) {
  const list = byId("scores");
  const space = byId("score-space").clientHeight / remInPixels();
  const textRem = Math.max(LEAST_TEXT_REM, Math.min(MOST_TEXT_REM, space / ROW_EM / Math.max(1, rows.length)));
  const page = pageOf(rows, Math.max(1, Math.floor(space / ROW_EM / textRem + 0.001)), now);
  const paged = page.length < rows.length;
  list.classList.toggle("paged", paged);
  list.style.fontSize = `${textRem}rem`;

  const before = shown;
  shown = new Map();
  page.forEach((row, slot) => {
    const { playerId, name, look, team, skin } = row.player;
    const key = JSON.stringify([playerId || slot, name, look, team, skin]); // strangers have no id
    const item = before.get(key) || list.appendChild(newItem(row.player));
    const place = isNaN(row.score) ? 0 : rows.filter((other) => other.score > row.score).length + 1;
    const [placeCell, noteCell, scoreCell] = item.querySelectorAll(".place, .note, .score");
    setText(placeCell, place ? String(place) : "");
    setText(noteCell, row.note);
    setText(scoreCell, place ? String(row.score) : "");
    item.classList.toggle("out", row.out);
    item.classList.toggle("leader", place === 1 && row.score > 0);
    item.style.transform = `translateY(${slot * ROW_EM + (paged && slot >= LEADERS ? BELOW_LEADERS_EM : 0)}em)`;
    shown.set(key, item);
  });
  before.forEach((item, key) => shown.has(key) || item.remove());

  setText(byId("board-note"), paged ? noteOn(rows) : "");
  showTeams(rows.filter((row) => !isNaN(row.score)));
}

/** @param {Line[]} rows */
function noteOn(rows) {
  const out = rows.filter((row) => row.out).length;
  return `${rows.length} players${out ? ` · ${out} waiting` : ""}`;
}

/** @param {Player} player */
function newItem(player) {
  const item = make("li", "", make("span", "place"), badge(player));
  if (player.skin) {
    const skin = make("img", "skin");
    skin.referrerPolicy = "no-referrer"; // this page's address may hold the room's code
    skin.onerror = () => skin.remove();
    skin.src = player.skin;
    item.append(skin);
  }
  item.append(nameOf(player));
  if (player.bot) item.append(make("span", "tag", "bot"));
  item.append(make("span", "note"), make("span", "score"));
  return item;
}

/** @param {Line[]} rows */
function showTeams(rows) {
  const teams = byId("teams");
  teams.hidden = !rows.some((row) => row.player.team !== undefined);
  if (teams.hidden) return;
  teams.querySelectorAll("b").forEach((cell, team) => {
    const total = rows.reduce((sum, row) => sum + (row.player.team === team ? row.score : 0), 0);
    cell.style.backgroundColor = TEAMS[team].colour;
    setText(cell, `${TEAMS[team].name} ${total}`);
  });
}
