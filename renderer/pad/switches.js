// Playing with one or two switches: the form that chooses it, and what is on offer. The server does the offering.

import { byId, fieldById, fill, setText } from "../shared/dom.js";
import { signOf, WORDS } from "./signs.js";

/** @import { Button, Switches } from "../shared/wire.js" */

/** @type {Button} With two switches, any direction offers the next. */
export const NEXT_SWITCH = "right";

const MODE_HELP = [
  "Screen readers and switch control can click the five buttons.",
  "The buttons are offered in turn. Touch the screen anywhere, or press Space, to hold the one on offer.",
  "The left half of the screen, or Space, offers the next button. The right half, or Enter, holds it.",
];
const OFFER_HELP = ["", "Touch anywhere to take it", "Take it"];

let count = 0;
let shown = "";

export const switchCount = () => count;
export const isChoosing = () => !byId("options").hidden;

/**
 * The whole screen is the switch, or each half is one.
 * @param {PointerEvent} event
 * @returns {Button}
 */
export function switchAt({ clientX, target }) {
  // On a laptop, both buttons are on the right.
  return count === 2 && (clientX < innerWidth / 2 || target === byId("next")) ? NEXT_SWITCH : "fire";
}

/** @param {Switches | undefined} switches */
export function showSwitches(switches) {
  // Every change of score comes this way too, and must not pull the slider from under a thumb.
  if (shown === (shown = JSON.stringify(switches || {}))) return;
  count = switches ? switches.count : 0;
  if (byId("pad").dataset.switches !== String(count)) byId("pad").dataset.switches = String(count);
  byId("dpad").hidden = byId("fire").hidden = byId("sticky-row").hidden = count > 0;
  byId("take").hidden = byId("auto-fire-row").hidden = count === 0;
  byId("next").hidden = count !== 2;
  byId("pace-row").hidden = count !== 1;
  fieldById(`count-${count}`).checked = true;
  setText(byId("mode-help"), MODE_HELP[count]);
  setText(byId("offer-help"), OFFER_HELP[count]);
  if (!switches) return setText(byId("offer-said"), "");
  fieldById("auto-fire").checked = switches.autoFire;
  fieldById("pace").value = String(switches.paceMs);
  showPace();
}

/** @param {{button: Button, taken: boolean}} offer */
export function showOffer({ button, taken }) {
  fill(byId("offer-sign"), [signOf(button)]);
  setText(byId("offer"), WORDS[button]);
  setText(byId("offer-said"), WORDS[button]); // screen readers do not announce a change inside a button
  byId("take").classList.toggle("held", taken);
  byId("pad").dataset.offer = button;
}

/** @param {(change: Partial<Switches>) => void} onChange */
export function watchOptions(onChange) {
  for (const count of [0, 1, 2]) byId(`count-${count}`).addEventListener("change", () => onChange({ count }));
  byId("pace").addEventListener("input", showPace);
  byId("pace").addEventListener("change", () => onChange({ paceMs: Number(fieldById("pace").value) }));
  byId("auto-fire").addEventListener("change", () => onChange({ autoFire: fieldById("auto-fire").checked }));
  byId("open-options").addEventListener("click", () => showOptions(!isChoosing()));
  byId("options").addEventListener("submit", (event) => {
    event.preventDefault();
    showOptions(false);
  });
  window.addEventListener("keydown", (event) => event.key === "Escape" && showOptions(false));
}

/** @param {boolean} isOpen */
export function showOptions(isOpen) {
  byId("options").hidden = !isOpen;
  byId("pad").classList.toggle("choosing", isOpen);
  byId("open-options").setAttribute("aria-expanded", String(isOpen));
  // Once it is closed, Space and Enter are the player's again, so no button may keep the focus.
  if (isOpen) byId(`count-${count}`).focus();
  else if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

function showPace() {
  const words = `${(Number(fieldById("pace").value) / 1000).toFixed(1)} seconds`;
  setText(byId("pace-words"), words);
  byId("pace").setAttribute("aria-valuetext", words);
}
