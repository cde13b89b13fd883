// The workshop: starters to copy, and every controller's buttons, live.

import { addressOf, roomCode } from "../shared/address.js";
import { byId, setText, started } from "../shared/dom.js";
import { lightLamps, newLamps } from "./lamps.js";

const RETRY_MS = 2000;

/**
 * @typedef {object} Pad
 * @property {number} id
 * @property {string} [name]
 * @property {string} buttons such as "U---F"
 * @property {number} [roundTripMs]
 * @property {string} [complaint]
 * @property {boolean} [gone] it has left, and stays a while so that its complaint can be read
 */

const tabs = Array.from(byId("starters").querySelectorAll("button"));
/** @type {Map<number, HTMLTableRowElement>} */
const rows = new Map();

/** @param {HTMLButtonElement} tab */
async function showStarter(tab) {
  for (const other of tabs) other.setAttribute("aria-pressed", String(other === tab));
  const address = addressOf(`build/${tab.value}`);
  const code = await fetch(address).then(
    async (answer) => (answer.ok ? answer.text() : (await answer.json()).error),
    () => "The server is away. Choose a starter again once it is back.",
  );
  if (tab.getAttribute("aria-pressed") !== "true") return;
  byId("source").textContent = code;
  byId("save").setAttribute("href", address);
  byId("copy").textContent = "Copy";
}

function copyStarter() {
  // navigator.clipboard is missing on a page that came over plain HTTP.
  /** @type {Selection} */ (getSelection()).selectAllChildren(byId("source"));
  byId("copy").textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl-C";
}

function newRow() {
  const row = /** @type {HTMLTableSectionElement} */ (byId("pads")).insertRow();
  for (const style of ["who", "buttons", "trip", "reason"]) row.insertCell().className = style;
  row.cells[0].dir = "auto";
  row.cells[1].appendChild(newLamps());
  return row;
}

/** @param {Pad[]} pads */
function showPads(pads) {
  for (const [id, row] of rows) {
    if (pads.some((pad) => pad.id === id)) continue;
    row.remove();
    rows.delete(id);
  }
  for (const pad of pads) {
    const row = rows.get(pad.id) || newRow();
    rows.set(pad.id, row);
    setText(row.cells[0], pad.name || "Not registered");
    lightLamps(row.cells[1].children[0], pad.buttons);
    setText(row.cells[2], pad.gone ? "left" : pad.roundTripMs ? `${pad.roundTripMs} ms` : "");
    setText(row.cells[3], pad.complaint || "");
  }
  setText(byId("news"), pads.length ? "" : "No controller is connected. Run a starter, and it appears here.");
}

/** @param {string[]} hints */
function showHints(hints) {
  const list = byId("hints");
  while (list.children.length > hints.length) list.children[0].remove();
  hints.forEach((hint, place) => setText(list.children[place] || list.appendChild(document.createElement("li")), hint));
  byId("turned-away").hidden = !hints.length;
}

function watch() {
  const socket = new WebSocket(addressOf("build/live").replace(/^http/, "ws"));
  socket.onmessage = ({ data }) => {
    const { pads, hints, error } = JSON.parse(data);
    showPads(pads || []);
    showHints(hints || []);
    if (error) {
      setText(byId("news"), error);
      socket.onclose = null;
    }
  };
  socket.onclose = () => {
    showPads([]);
    setText(byId("news"), "The server is away. Waiting for it to come back.");
    checkInvitation();
    setTimeout(watch, RETRY_MS);
  };
  socket.onopen = () => showInvited(true);
}

/** A browser cannot see why a WebSocket was refused, so this asks. */
async function checkInvitation() {
  const answer = await fetch(addressOf("api/about")).then((about) => about.json()).catch(() => ({}));
  if (answer.code === "not_invited") showInvited(false);
}

/** @param {boolean} isInvited */
function showInvited(isInvited) {
  if (isInvited && byId("workshop").hidden) showStarter(tabs[0]);
  byId("not-invited").hidden = isInvited;
  byId("workshop").hidden = !isInvited;
}

for (const tab of tabs) tab.onclick = () => showStarter(tab);
byId("copy").onclick = copyStarter;
for (const link of document.querySelectorAll("[data-file]")) {
  link.setAttribute("href", addressOf(`build/${link.getAttribute("data-file")}`));
}
byId("room").textContent = roomCode && `Room ${roomCode}`;
showStarter(tabs[0]);
watch();
started();
