// Who is in the room, and who was a moment ago: a bullet can outlive its owner.

/** @import { Player } from "../shared/wire.js" */

const MOST_LEAVERS = 128;

/** @type {Player} */
const STRANGER = { playerId: "", name: "someone", look: 5 };

export class Roster {
  constructor() {
    /** @type {Player[]} */
    this.players = [];
    /** @type {Map<string, Player>} */
    this._known = new Map();
  }

  /**
   * @param {Player[]} players
   * @param {boolean} showSkins A skin is a stranger's URL. Dropped here, it can be fetched nowhere.
   */
  update(players, showSkins) {
    this.players = players.map((player) => {
      if (!showSkins) delete player.skin;
      const before = this._known.get(player.playerId);
      // Pictures of a player are cached by this object, so it is replaced only when something in it has changed.
      const kept = before && JSON.stringify(before) === JSON.stringify(player) ? before : player;
      this._known.delete(player.playerId); // to the back, which leaves the longest gone at the front
      this._known.set(player.playerId, kept);
      return kept;
    });
    for (const playerId of this._known.keys()) {
      if (this._known.size <= players.length + MOST_LEAVERS) break;
      this._known.delete(playerId);
    }
  }

  /** @param {string} playerId */
  get(playerId) {
    return this._known.get(playerId) || STRANGER;
  }
}
