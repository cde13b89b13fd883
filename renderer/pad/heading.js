// Where the player is: the event, the room, the game and its goal.

import { byId, setText } from "../shared/dom.js";
import { showLogo } from "../shared/logo.js";
import { nameOfRound } from "../shared/words.js";

/** @import { About } from "../shared/wire.js" */

const NEW_GAME_MS = 6000;

let newGameTimer = 0;

/**
 * @param {About} about
 * @param {boolean} isNewGame
 */
export function showHeading({ title, hint, map, room, event, logo, round, lastRound, practice }, isNewGame) {
  setText(byId("title"), title);
  setText(byId("hint"), hint);
  setText(byId("round"), [nameOfRound({ number: round, lastRound, practice }), map].filter(Boolean).join(" · "));
  setText(byId("event"), event || "");
  setText(byId("room"), room ? `Room ${room}` : "Main room");
  showLogo(byId("logo"), logo);
  if (!isNewGame) return;
  byId("new-game").hidden = false;
  clearTimeout(newGameTimer);
  newGameTimer = setTimeout(() => (byId("new-game").hidden = true), NEW_GAME_MS);
}
