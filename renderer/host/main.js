// The host's page: finds the key, and sets up the page's parts.

import { roomCode } from "../shared/address.js";
import { byId, fieldById, setText, started } from "../shared/dom.js";
import { browserMemory, hostKeyOf, tabMemory } from "../shared/memory.js";
import { setUpEvent } from "./event.js";
import { onClick } from "./fields.js";
import { setUpGame } from "./game.js";
import { setUpGuest } from "./guest.js";
import { setUpLinks } from "./links.js";
import { setUpPeople, sortPeople } from "./people.js";
import { setUpRooms, tidyRooms } from "./rooms.js";
import { complain, connect } from "./server.js";

const KEY = hostKeyOf(roomCode);
const ADVICE = roomCode
  ? "Open this page in the browser that made the room: on its TV page, choose Rooms, then the host controls."
  : "On the computer that runs the game, run “pentapad host” (or see where it started) and open the link.";

/** @param {string} found a key, or "" for the one remembered */
function unlock(found) {
  // A key from a link lasts only as long as the tab, as this computer may be the one that guests use.
  if (found) tabMemory.set(KEY, found);
  const key = found || tabMemory.get(KEY) || browserMemory.get(KEY) || "";
  byId("key-form").hidden = Boolean(key);
  if (key) connect(key);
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

/**
 * A narrow screen shows one part at a time.
 * @param {Element} chosen
 */
function openTab(chosen) {
  for (const tab of byId("tabs").children) {
    tab.setAttribute("aria-pressed", String(tab === chosen));
    byId(tab.getAttribute("aria-controls") || "").classList.toggle("open", tab === chosen);
  }
  sortPeople();
  tidyRooms();
  scrollTo(0, 0);
}

byId("key-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const pasted = fieldById("key").value.trim();
  fieldById("key").value = "";
  unlock(keyIn(pasted) || pasted);
});
window.addEventListener("hashchange", takeKeyFromAddress);
for (const tab of byId("tabs").children) tab.addEventListener("click", () => openTab(tab));
onClick("problem", () => complain(""));

for (const setUp of [setUpEvent, setUpGame, setUpPeople, setUpGuest, setUpLinks, setUpRooms]) setUp();
setText(byId("room-name"), roomCode ? `Host of room ${roomCode}` : "Host");
setText(byId("key-advice"), ADVICE);
takeKeyFromAddress();
started();
