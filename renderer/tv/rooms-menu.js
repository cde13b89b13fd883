// Making a private room, or going to one by its code.

import { addressOf, roomCode } from "../shared/address.js";
import { ask } from "../shared/api.js";
import { watchCodeForm } from "../shared/code-form.js";
import { byId, fieldById, setText } from "../shared/dom.js";
import { browserMemory, hostKeyOf } from "../shared/memory.js";

const menu = byId("rooms");
let stranded = false;

export function isMenuOpen() {
  return !menu.hidden;
}

export function toggleMenu() {
  if (stranded) return;
  menu.hidden = !menu.hidden;
  setText(byId("room-problem"), "");
  byId("make-room").focus();
}

/**
 * This page's room cannot be shown, so the menu stays open.
 * @param {string} message
 */
export function showRefusal(message) {
  stranded = true;
  menu.hidden = false;
  byId("close-rooms").hidden = byId("host-link").hidden = true;
  setText(byId("room-problem"), message);
  fieldById("code").value = roomCode;
  byId("code").focus();
}

export function setUpMenu() {
  watchCodeForm("");
  byId("main-room").hidden = !roomCode;
  // The host's page finds the key where it was put. It is in no address and on no screen.
  byId("host-link").hidden = !browserMemory.get(hostKeyOf(roomCode));
  byId("host-link").setAttribute("href", addressOf("host"));
  byId("make-room").addEventListener("click", makeRoom);
  byId("close-rooms").addEventListener("click", toggleMenu);
  window.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && isMenuOpen()) toggleMenu();
  });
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
