// Who is on the scoreboard, and in what order. It counts the same people as the podium will.

/** @import { Player, Round } from "../shared/wire.js" */
/** @import { Roster } from "./roster.js" */
/** @import { Row } from "./scene.js" */

/** @typedef {{player: Player, score: number, note: string, out: boolean}} Line The score is NaN if there is none. */

/**
 * @param {Row[] | null} rows the game's, or null if its drawing cannot give them
 * @param {Round | null} round
 * @param {Roster} roster
 * @returns {Line[]}
 */
export function scoreLines(rows, round, roster) {
  // The server gives the scores of those who are not in the game, and at the end everyone's.
  const scorers = (round && (round.podium || round.benched)) || [];
  if (round && round.podium) rows = [];
  const present = new Map(roster.players.map((player) => [player.playerId, player]));
  /**
   * @param {Player} player
   * @param {number} score
   */
  const lineFor = (player, score, note = "", out = false) => {
    const absence = player.away ? "away" : player.resting ? "resting" : "";
    return { player, score, note: absence || note, out: out || absence !== "" };
  };
  if (!rows) return roster.players.map((player) => lineFor(player, NaN));

  const lines = rows
    .filter((row) => !scorers.some(({ playerId }) => playerId === row.playerId))
    .map(({ playerId, score, note, out }) => lineFor(roster.get(playerId), score, note, out));
  for (const scorer of scorers) {
    // Their score belongs to the team that they made it for.
    const player = Object.assign({}, present.get(scorer.playerId), scorer);
    const behind = lines.findIndex((line) => line.score < scorer.score);
    const hasLeft = !present.has(scorer.playerId);
    lines.splice(behind < 0 ? lines.length : behind, 0, lineFor(player, scorer.score, hasLeft ? "left" : "", hasLeft));
  }
  const listed = new Set(lines.map((line) => line.player.playerId));
  const resting = roster.players.filter((player) => player.resting && !listed.has(player.playerId));
  return lines.concat(resting.map((player) => lineFor(player, NaN)));
}
