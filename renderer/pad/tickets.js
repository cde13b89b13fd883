// The guests who have played on this phone. A name that one of them has had is that guest; any other is a new one.

import { roomCode } from "../shared/address.js";
import { browserMemory } from "../shared/memory.js";

/** @import { Ticket } from "../shared/seat.js" */
/** @typedef {{resumeToken?: string, names: string[]}} Guest */

const KEY = `guests:${roomCode}`;
const MOST_GUESTS = 40; // a class may share one tablet

/** @type {Guest[]} for a browser that forbids storage */
let sinceLoading = [];

/** @returns {Guest[]} the latest first */
function guests() {
  return browserMemory.get(KEY) || sinceLoading;
}

/**
 * The server's rule for when two names are the same.
 * @param {string} name
 */
function keyOf(name) {
  return name.toLowerCase().normalize("NFC").replace(/\u200c|\u200d/g, "");
}

/**
 * @param {string} name as typed
 * @returns {Ticket}
 */
export function ticketFor(name) {
  const guest = guests().find(({ names }) => names.includes(keyOf(name)));
  return { name, resumeToken: guest && guest.resumeToken };
}

/**
 * @param {Ticket} shown what the phone came with
 * @param {Ticket} given what the server has made of it
 */
export function keepTicket(shown, { name, resumeToken }) {
  const same = guests().find((guest) => guest.resumeToken === resumeToken);
  const others = guests().filter((guest) => ![resumeToken, shown.resumeToken].includes(guest.resumeToken));
  const names = Array.from(new Set([keyOf(name), keyOf(shown.name), ...(same ? same.names : [])]));
  sinceLoading = [{ resumeToken, names }, ...others].slice(0, MOST_GUESTS);
  browserMemory.set(KEY, sinceLoading);
}
