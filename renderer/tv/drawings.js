// Fetches the drawing that GAME names. ES2017 has no import(), so the server wraps it in a script that calls `offer`.

import { findBadImport } from "./bad-imports.js";
import { bugAt, placeOf } from "./bugs.js";

// A browser never fetches a module again once that has failed. So all that a drawing may use comes with the page.
import "./canvas.js";
import "./labels.js";
import "./particles.js";
import "./sound.js";

/** @import { Bug } from "./bugs.js" */

const RETRY_MS = [250, 1000, 2000, 5000];
const PATIENCE_MS = 15000;

/** @typedef {{address: string, onLoaded: (drawing: any) => void, onBug: (bug: Bug) => void}} Request */

/** @type {Map<string, unknown>} */
const loaded = new Map();
/** @type {Map<string, number>} */
const attempts = new Map();
/** @type {Request | null} */
let current = null;
let isLoading = false;
let retryTimer = 0;

/**
 * Keeps trying until the drawing has come, has shown a bug, or another is asked for.
 * @param {Request} request Its `onBug` also hears of errors in the drawing's own timers and promises.
 */
export function loadDrawing(request) {
  current = request;
  isLoading = true;
  if (loaded.has(request.address)) offer(request.address, loaded.get(request.address));
  else attempt(request, 0);
}

/**
 * @param {string} address
 * @param {unknown} drawing its module
 */
export function offer(address, drawing) {
  loaded.set(address, drawing);
  if (!current || current.address !== address || !isLoading) return;
  stopTrying();
  current.onLoaded(drawing);
}

function stopTrying() {
  isLoading = false;
  clearTimeout(retryTimer);
}

/**
 * @param {Request} request
 * @param {number} failures so far
 */
function attempt(request, failures) {
  const isAwaited = () => request === current && isLoading;
  /** @param {number} ms */
  const retryIn = (ms) => {
    clearTimeout(retryTimer);
    retryTimer = setTimeout(() => attempt(request, failures + 1), ms);
  };
  const url = untriedUrl(request.address);
  const script = document.createElement("script");
  script.type = "module";
  script.src = `${url}?offer=${encodeURIComponent(request.address)}`;
  script.onload = script.onerror = async () => {
    script.remove();
    const bug = isAwaited() && (await findBadImport(url));
    if (!isAwaited()) return;
    if (!bug) return retryIn(RETRY_MS[Math.min(failures, RETRY_MS.length - 1)]);
    stopTrying();
    request.onBug(bug);
  };
  document.head.append(script);
  retryIn(PATIENCE_MS);
}

/**
 * The server ignores the edition in an address. To change it gives every file an address that has not failed.
 * @param {string} address
 */
function untriedUrl(address) {
  const before = attempts.get(address) || 0;
  attempts.set(address, before + 1);
  return new URL(before ? address.replace(/@\w+/, `$&_${before}`) : address, document.baseURI).href;
}

/**
 * @param {Event} event
 * @param {any} error
 * @param {string} [where] the browser's own word, which is all that there is for a syntax error
 */
function onUncaught(event, error, where = "") {
  const place = placeOf(error, where);
  if (!place) return;
  event.preventDefault(); // or a timer that throws would fill the console, even after its game has ended
  if (!current || !current.address.startsWith(place.folder)) return;
  stopTrying();
  current.onBug(bugAt(place, error));
}

addEventListener("error", (event) => {
  // An import that is no address at all comes with no line. `findBadImport` names it.
  if (isLoading && !event.lineno) event.preventDefault();
  onUncaught(event, event.error, `${event.filename}:${event.lineno}`);
});
addEventListener("unhandledrejection", (event) => onUncaught(event, event.reason));
