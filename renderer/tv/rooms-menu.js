// Making a private room, or going to one by its code.

import { addressOf, roomCode } from "../shared/address.js";
import { ask } from "../shared/api.js";
import { watchCodeForm } from "../shared/code-form.js";
import { byId, fieldById, setText } from "../shared/dom.js";
import { browserMemory, hostKeyOf } from "../shared/memory.js";
import { closeDialog, openDialog } from "./dialog.js";

export function openMenu() {
  setText(byId("room-problem"), "");
  fieldById("code").value = "";
  openDialog(byId("rooms"), byId("code"));
}

/**
 * This page's room cannot be shown, so the menu stays open.
 * @param {string} message
 */
export function showRefusal(message) {
  byId("close-rooms").hidden = byId("host-link").hidden = true;
  setText(byId("room-problem"), message);
  fieldById("code").value = roomCode;
  openDialog(byId("rooms"), byId("code"), false);
  fieldById("code").select();
}

/** @param {() => number} countPeople how many are playing in the room that this TV shows */
export function setUpMenu(countPeople) {
  watchCodeForm("");
  byId("main-room").hidden = !roomCode;
  // The host's page finds the key where it was put. It is in no address and on no screen.
  byId("host-link").hidden = !browserMemory.get(hostKeyOf(roomCode));
  byId("host-link").setAttribute("href", addressOf("host"));
  byId("make-room").addEventListener("click", () => (countPeople() ? askFirst(countPeople()) : makeRoom()));
  byId("leave").addEventListener("click", () => {
    openMenu();
    makeRoom();
  });
  byId("close-rooms").addEventListener("click", closeDialog);
  byId("stay").addEventListener("click", closeDialog);
}

/** @param {number} people */
function askFirst(people) {
  const who = people === 1 ? "The player who is here" : `The ${people} players who are here`;
  setText(byId("left-behind"), `${who} would stay behind, and this TV would no longer show their game.`);
  openDialog(byId("leaving"), byId("stay"));
}

async function makeRoom() {
  const problem = byId("room-problem");
  if (!browserMemory.set("can-remember", true)) {
    return setText(problem, "This browser cannot keep the host's key. Allow site data here, then try again.");
  }
  const button = fieldById("make-room");
  button.disabled = true;
  const { answer, error } = await ask(addressOf("api/rooms", ""), {});
  button.disabled = false;
  if (error) return setText(problem, error);
  browserMemory.set(hostKeyOf(answer.code), answer.hostKey);
  location.assign(addressOf("", answer.code));
}
