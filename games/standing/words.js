// The scoreboard, the banner and what the lobby says.

import { lookOf } from "../shared/looks.js";

/** @import { Player } from "../shared/wire.js" */
/** @import { Banner, Row } from "../tv/scene.js" */
/** @import { Fighter, Terrain, View } from "./wire.js" */

/** @typedef {(slot: number | undefined) => Player | undefined} Seated */

const PLAY_AGAIN = "Press FIRE to play again";

/**
 * @param {Terrain} terrain
 * @param {View} view
 * @param {Seated} seated
 * @returns {Row[]}
 */
export function rowsOf(terrain, view, seated) {
  /** @type {Map<string, Fighter>} */
  const fighters = new Map();
  for (const fighter of view.players) {
    const player = seated(fighter.slot);
    if (player) fighters.set(player.playerId, fighter);
  }
  const rows = Object.keys(terrain.wins).map((playerId) => {
    const fighter = fighters.get(playerId);
    const score = terrain.party ? (fighter ? fighter.points : 0) : terrain.wins[playerId];
    if (terrain.queue.includes(playerId)) return { playerId, score, note: "next", out: view.phase !== "ended" };
    if (!fighter) return { playerId, score, note: "idle", out: true };
    return fighter.hp ? { playerId, score } : { playerId, score, note: "out", out: true };
  });
  return rows.sort((a, b) => b.score - a.score || Number(a.out || false) - Number(b.out || false));
}

/**
 * @param {Terrain} terrain
 * @param {View} view
 * @param {Seated} seated
 * @returns {Banner | null}
 */
export function bannerOf(terrain, view, seated) {
  if (view.phase !== "ended" || !view.players.length) return null;
  const winner = seated(view.winner);
  const detail = terrain.party ? undefined : PLAY_AGAIN;
  if (!winner) return { title: "Nobody is left", detail };
  return { title: `${winner.name} wins`, detail, colour: lookOf(winner).colour };
}

/**
 * Two lines for the lobby's floor. A banner would hide the player who starts in the middle.
 * @param {Terrain} terrain
 * @param {View} view
 */
export function lobbyLinesOf(terrain, view) {
  const missing = terrain.needed - view.players.length;
  const someoneIsIdle = Object.keys(terrain.wins).length > view.players.length + terrain.queue.length;
  const waiting = `Waiting for ${missing} ${view.players.length ? "more " : ""}player${missing > 1 ? "s" : ""}`;
  return [missing > 0 ? waiting : "", someoneIsIdle ? PLAY_AGAIN : "Holding FIRE locks your aim. Let go to turn."];
}
