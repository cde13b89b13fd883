// Where the player at the keyboard chooses a name.

import { byId, fieldById, setText } from "../shared/dom.js";
import { closeDialog, openDialog } from "./dialog.js";

/** @import { LocalPlayer } from "./local-players.js" */

let isAsked = false; // whether they have been asked if they are the absent guest of that name

export function openNameForm() {
  fieldById("name").value = "";
  say("");
  openDialog(byId("naming"), byId("name"));
}

/** @param {LocalPlayer} player */
export function setUpNameForm(player) {
  byId("close-naming").addEventListener("click", closeDialog);
  byId("name").addEventListener("input", () => say(""));
  byId("name-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const refusal = await player.chooseName(fieldById("name").value.trim(), !isAsked);
    if (!refusal) closeDialog();
    else say(refusal.message, refusal.code === "is_this_you");
  });
}

/** @param {string} message */
function say(message, isQuestion = false) {
  isAsked = isQuestion;
  setText(byId("name-problem"), isQuestion ? `${message} If not, type another name.` : message);
  setText(byId("take-name"), isQuestion ? "Yes" : "Play");
}
