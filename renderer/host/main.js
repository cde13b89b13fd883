// The host's page: finds the key, and keeps the controls true to the server.

import { addressOf, roomCode } from "../shared/address.js";
import { ask } from "../shared/api.js";
import { byId, fieldById, setText, started } from "../shared/dom.js";
import { browserMemory, hostKeyOf, tabMemory } from "../shared/memory.js";
import { setUpControls } from "./controls.js";

const REFRESH_MS = 1500;
const KEY = hostKeyOf(roomCode);
const ADVICE = roomCode
  ? "Open this page in the browser that made the room: on its TV page, choose Rooms, then the host controls."
  : "On the computer that runs the game, run “pentapad host” (or see where it started) and open the link.";

let key = "";
let refreshTimer = 0;
let newest = 0;
let complaint = ""; // about the host's last change; it outlasts the refreshes

const showSettings = setUpControls(talk);

/** @param {object} [change] without one, this only refreshes */
async function talk(change) {
  clearTimeout(refreshTimer);
  const turn = ++newest;
  const { status, answer, error = "" } = await ask(addressOf("api/host"), change, key);
  if (change) complaint = error;
  if (turn !== newest) return; // a later request knows better
  if (answer) showSettings(answer);
  setText(byId("problem"), error || complaint);

  // Asking again with a wrong key or code would only look like guessing.
  const shutOut = status === 403 || status === 404;
  byId("key-form").hidden = status !== 403;
  if (answer || shutOut) byId("controls").hidden = shutOut;
  if (!shutOut) refreshTimer = setTimeout(() => talk(), REFRESH_MS);
}

/** @param {string} found a key, or "" for the one remembered */
function unlock(found) {
  // A key from a link lasts only as long as the tab, as this computer may be the one that guests use.
  if (found) tabMemory.set(KEY, found);
  key = found || tabMemory.get(KEY) || browserMemory.get(KEY) || "";
  byId("key-form").hidden = Boolean(key);
  if (key) talk();
}

/** @param {string} link */
function keyIn(link) {
  return new URLSearchParams(link.split("#")[1]).get("key") || "";
}

function takeKeyFromAddress() {
  const found = keyIn(location.href);
  history.replaceState(null, "", location.href.split("#")[0]); // off the screen
  unlock(found);
}

byId("key-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const pasted = fieldById("key").value.trim();
  fieldById("key").value = "";
  unlock(keyIn(pasted) || pasted);
});
window.addEventListener("hashchange", takeKeyFromAddress);

setText(byId("room-name"), roomCode ? `Host of room ${roomCode}` : "Host");
setText(byId("key-advice"), ADVICE);
takeKeyFromAddress();
started();
