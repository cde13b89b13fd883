// Confetti. The style sheet makes it fall, so it costs no script.

import { fill, make } from "../shared/dom.js";
import { lookOf } from "../shared/looks.js";

const SCRAPS = 28;

/** @param {HTMLElement} element */
export function fillWithConfetti(element) {
  fill(element, Array.from({ length: SCRAPS }, (_, at) => scrapAt(at)));
}

/** @param {number} at */
function scrapAt(at) {
  const scrap = make("i", "");
  scrap.style.left = `${(100 * at) / SCRAPS}%`;
  scrap.style.backgroundColor = lookOf({ look: at }).colour;
  scrap.style.animationDuration = `${4 + 3 * Math.random()}s`;
  scrap.style.animationDelay = `${-6 * Math.random()}s`;
  return scrap;
}
