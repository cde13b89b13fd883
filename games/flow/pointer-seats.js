// The tokens that regain seats. Every tab sees them all, and takes none that another open tab is using.

import { browserMemory, tabMemory } from "../shared/memory.js";

/** @typedef {{place: string, token: string, tab: string, heldUntil: number}} Seat */

const KEY = "flow:seats";
const MOST_KEPT = 40;
// A tab that crashes cannot let go, so a hold runs out. A hidden tab's timers may run only once a minute.
const HOLD_MS = 90000;
const RENEW_MS = 10000;

// A duplicated tab has a copy of the first one's memory, so only a reload may go by the name that it finds there.
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
const isSameTab = (arrival && arrival.type === "reload") || Reflect.get(document, "wasDiscarded");
/** @type {string} */
const tab = (isSameTab && tabMemory.get("flow:tab")) || Math.random().toString(36).slice(2);
tabMemory.set("flow:tab", tab);

/** @type {{place: string, token: string} | null} */
let held = null;

/** @returns {Seat[]} the latest first */
const seats = () => browserMemory.get(KEY) || [];

/** @param {number} heldUntil */
function store(heldUntil) {
  if (!held) return;
  const { place, token } = held;
  const others = seats().filter((seat) => seat.token !== token && !(seat.place === place && seat.tab === tab));
  browserMemory.set(KEY, [{ place, token, tab, heldUntil }, ...others].slice(0, MOST_KEPT));
}

/**
 * This tab's own token, or else one that a closed tab has left.
 * @param {string} place a game or a room
 */
export function tokenFor(place) {
  if (held && held.place === place) return held.token;
  const here = seats().filter((seat) => seat.place === place);
  const seat = here.find((each) => each.tab === tab) || here.find((each) => each.heldUntil < Date.now());
  return seat && seat.token;
}

/**
 * @param {string} place
 * @param {string} token
 */
export function holdSeat(place, token) {
  held = { place, token };
  store(Date.now() + HOLD_MS);
}

/** Leaves the seat for any tab to take. */
export function leaveSeat() {
  store(0);
  held = null;
}

/** For a seat that is no longer this tab's to take or to leave. */
export function loseSeat() {
  browserMemory.set(KEY, seats().filter((seat) => !(held && seat.token === held.token && seat.tab === tab)));
  held = null;
}

setInterval(() => store(Date.now() + HOLD_MS), RENEW_MS);
addEventListener("pageshow", () => store(Date.now() + HOLD_MS));
addEventListener("pagehide", () => store(0));
