// Sheets, which cover the page until they are closed, and the one that asks before something is lost.

import { byId, fieldById, setText } from "../shared/dom.js";
import { order, redraw } from "./server.js";

const DOUBLE_TAP_MS = 500; // its second half may land on what its first half opened

/** @type {{sheet: HTMLElement, opener: HTMLElement, closed: (agreed: boolean) => void}[]} the topmost last */
const open = [];

/**
 * @param {string} id
 * @returns {Promise<boolean>} once it is closed: whether the host agreed
 */
export function openSheet(id) {
  const [sheet, opener] = [byId(id), /** @type {HTMLElement} */ (document.activeElement)];
  return new Promise((closed) => {
    open.push({ sheet, opener, closed });
    sheet.hidden = false;
    reachOnlyTheTopmost();
    /** @type {HTMLElement} */ (sheet.firstElementChild).focus();
  });
}

/**
 * Does nothing unless this sheet is on top.
 * @param {string} id
 * @param {boolean} [agreed]
 */
export function closeSheet(id, agreed = false) {
  const top = open[open.length - 1];
  if (!top || top.sheet.id !== id) return;
  open.pop();
  top.sheet.hidden = true;
  reachOnlyTheTopmost();
  top.opener.focus({ preventScroll: true });
  top.closed(agreed);
}

/** @typedef {{question: string, loss: string, yes: string}} Warning */

/**
 * @param {Warning | null} warning null if nothing would be lost, and so there is nothing to ask
 * @param {object} change
 * @returns {Promise<boolean>} whether it was carried out
 */
export async function orderIfSure(warning, change) {
  if (!warning) return order(change);
  setText(byId("question-title"), warning.question);
  setText(byId("loss"), warning.loss);
  setText(byId("yes"), warning.yes);
  fieldById("yes").disabled = true;
  setTimeout(() => (fieldById("yes").disabled = false), DOUBLE_TAP_MS);
  if (await openSheet("question")) return order(change);
  redraw();
  return false;
}

function reachOnlyTheTopmost() {
  [byId("controls"), ...open.map(({ sheet }) => sheet)].forEach((layer, at) => (layer.inert = at < open.length));
}

byId("yes").addEventListener("click", () => closeSheet("question", true));
byId("no").addEventListener("click", () => closeSheet("question"));
for (const id of ["guest", "question"]) {
  byId(id).addEventListener("mousedown", (click) => click.target === byId(id) && click.detail < 2 && closeSheet(id));
}
window.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && open.length) closeSheet(open[open.length - 1].sheet.id);
});
