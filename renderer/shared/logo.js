// The event's logo. One is drawn for paper and the next for a dark screen, so each gets the ground that shows more of it.

import { addressOf } from "./address.js";
import { make } from "./dom.js";

const SAMPLE_PIXELS = 32;
const LOST_ON_WHITE_ABOVE = 190; // of 255, in lightness
const LOST_ON_DARK_BELOW = 70;

/**
 * @param {HTMLElement} element an <img>
 * @param {string | undefined} logo its address; without one, the element is hidden
 */
export function showLogo(element, logo) {
  const image = /** @type {HTMLImageElement} */ (element);
  image.hidden = !logo;
  if (!logo || image.src === addressOf(logo)) return;
  image.classList.add("logo");
  image.onload = () => image.classList.toggle("pale", isPale(image));
  image.src = addressOf(logo);
}

/** @param {HTMLImageElement} image */
function isPale(image) {
  const canvas = Object.assign(make("canvas", ""), { width: SAMPLE_PIXELS, height: SAMPLE_PIXELS });
  const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  let balance = 0;
  try {
    ctx.drawImage(image, 0, 0, SAMPLE_PIXELS, SAMPLE_PIXELS);
    const { data } = ctx.getImageData(0, 0, SAMPLE_PIXELS, SAMPLE_PIXELS);
    for (let at = 0; at < data.length; at += 4) {
      const lightness = 0.3 * data[at] + 0.59 * data[at + 1] + 0.11 * data[at + 2];
      if (lightness > LOST_ON_WHITE_ABOVE) balance += data[at + 3];
      if (lightness < LOST_ON_DARK_BELOW) balance -= data[at + 3];
    }
  } catch (_) { // eslint-disable-line no-unused-vars -- ES2017 needs a name here
    // Browsers will not let a page read an SVG that has HTML in it.
  }
  return balance > 0;
}
