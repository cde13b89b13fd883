// The scoreboard and the banner.

import { lookOf } from "../shared/looks.js";

/** @import { Player } from "../shared/wire.js" */
/** @import { Banner, Row } from "../tv/scene.js" */
/** @import { Fighter, Terrain, View } from "./wire.js" */

/** @typedef {(slot: number | undefined) => Player | undefined} Seated */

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
    if (!fighter) return { playerId, score, note: "watching", out: true };
    const eliminator = seated(fighter.outBy);
    return fighter.hp ? { playerId, score } : { playerId, score, note: eliminator ? `by ${eliminator.name}` : "out", out: true };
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
  if (view.phase === "playing" || view.phase === "countdown") return null;
  if (view.phase === "lobby" || !view.players.length) {
    const missing = terrain.needed - view.players.length;
    const idle = Object.keys(terrain.wins).length > view.players.length;
    const title = `Waiting for ${missing} ${view.players.length ? "more " : ""}player${missing > 1 ? "s" : ""}`;
    return idle ? { title, detail: "Press FIRE to play again" } : { title };
  }
  const winner = seated(view.winner);
  const detail = terrain.party ? undefined : "Press FIRE to play again";
  if (!winner) return { title: "Nobody is left standing", detail };
  return { title: `${winner.name} wins`, detail, colour: lookOf(winner).colour };
}
