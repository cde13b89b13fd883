// Talking to the server: sends the host's orders in turn, and keeps asking how things stand.

import { addressOf, roomCode } from "../shared/address.js";
import { ask } from "../shared/api.js";
import { byId, setText } from "../shared/dom.js";

/** @import { Overview } from "./overview.js" */

const REFRESH_MS = 1500;
const WRONG_KEY = "That key is wrong. It may be for another room or server, or cut short.";

/** @type {((overview: Overview) => void)[]} */
const watchers = [];
/** @type {Overview} */
let overview;
/** @type {Promise<unknown>} */
let lastOrder = Promise.resolve();
let ordersWaiting = 0;
let newestTurn = 0;
let refreshTimer = 0;
let key = "";
let find = "";
let trouble = ""; // why the server cannot be asked; it ends with the next answer
let complaint = ""; // about the host's last order; it outlasts the refreshes

/** How things last stood. The controls are hidden until there is an answer. */
export const latest = () => overview;

/** @param {(overview: Overview) => void} show */
export function watch(show) {
  watchers.push(show);
}

/** Shows every control as the server last had it. */
export function redraw() {
  if (!ordersWaiting) for (const show of watchers) show(overview);
}

/** @param {string} hostKey */
export function connect(hostKey) {
  key = hostKey;
  trouble = "";
  complain("");
  refresh();
}

/** @param {string} text from now on, only guests with this in their name are listed */
export function narrowTo(text) {
  find = text;
  return refresh();
}

/** @returns {Promise<Overview>} with the guests that a search leaves out */
export async function unnarrowed() {
  return (find && (await ask(addressOf("api/host"), undefined, key)).answer) || overview;
}

/**
 * @param {object} change
 * @returns {Promise<boolean>} whether it was carried out
 */
export async function order(change) {
  clearTimeout(refreshTimer);
  const turn = ++newestTurn;
  ordersWaiting++;
  const sent = lastOrder.then(() => ask(address(), change, key));
  lastOrder = sent;
  const reply = await sent;
  ordersWaiting--;
  const isRefused = reply.status > 0 && !shutsOut(reply);
  complain((isRefused && reply.error) || "");
  if (turn === newestTurn) take(isRefused && reply.error ? { status: reply.status } : reply);
  return Boolean(reply.answer);
}

/** @param {string} text stays until the next order, or until it is tapped */
export function complain(text) {
  complaint = text;
  setText(byId("problem"), trouble || complaint);
}

async function refresh() {
  if (ordersWaiting) await lastOrder;
  clearTimeout(refreshTimer);
  const turn = ++newestTurn;
  const reply = await ask(address(), undefined, key);
  if (turn === newestTurn) take(reply); // or else a later request knows better
}

/** @param {{status: number, answer?: Overview, error?: string, code?: string}} reply */
function take(reply) {
  // The main host's key is its own invitation, so to be called uninvited means that the key is wrong.
  const isKeyWrong = reply.code === "wrong_key" || (reply.code === "not_invited" && !roomCode);
  trouble = isKeyWrong ? WRONG_KEY : reply.error || "";
  complain(complaint);
  byId("key-form").hidden = !isKeyWrong;
  if (shutsOut(reply)) {
    // Asking again with a wrong key or code would only look like guessing.
    byId("controls").hidden = true;
    return;
  }
  refreshTimer = setTimeout(refresh, REFRESH_MS);
  if (reply.answer) {
    overview = reply.answer;
    byId("controls").hidden = false;
  }
  if (overview) redraw();
}

/** @param {{status: number}} reply */
function shutsOut({ status }) {
  return status === 403 || status === 404;
}

function address() {
  const url = new URL(addressOf("api/host"));
  if (find) url.searchParams.set("find", find);
  return url.href;
}
