// Thumbs on the glass. The buttons follow from where the thumbs are now, so a thumb can slide.

import { byId } from "../shared/dom.js";
import { whenInterrupted } from "../shared/keys.js";

/** @import { Button } from "../shared/wire.js" */

/** @typedef {{x: number, y: number, radius: number}} Circle */

const DEAD_CENTRE = 0.14; // of the d-pad's radius
const DIAGONAL_FROM = Math.tan(Math.PI / 6); // 60 degrees for each arrow, and 30 for each diagonal
const LANDS_WITHIN = 0.8; // of a control's radius, beyond its edge: eyes are on the TV, and thumbs miss

/**
 * @param {Circle} circle
 * @param {number} x
 * @param {number} y
 */
const beyondEdge = (circle, x, y) => Math.hypot(x - circle.x, y - circle.y) - circle.radius;

/**
 * @param {number} x
 * @param {number} y
 * @param {Circle} dpad
 * @param {Circle} fire
 * @returns {Button[]}
 */
export function buttonsAt(x, y, dpad, fire) {
  if (beyondEdge(fire, x, y) < beyondEdge(dpad, x, y)) return ["fire"];
  const [dx, dy] = [x - dpad.x, y - dpad.y];
  /** @type {Button[]} */
  const held = [];
  if (Math.hypot(dx, dy) < DEAD_CENTRE * dpad.radius) return held;
  if (Math.abs(dy) > DIAGONAL_FROM * Math.abs(dx)) held.push(dy < 0 ? "up" : "down");
  if (Math.abs(dx) > DIAGONAL_FROM * Math.abs(dy)) held.push(dx < 0 ? "left" : "right");
  return held;
}

/** @param {string} id */
function circleOf(id) {
  const box = byId(id).getBoundingClientRect();
  return { x: box.left + box.width / 2, y: box.top + box.height / 2, radius: byId(id).offsetWidth / 2 };
}

/** @param {(held: Button[]) => void} onChange */
export function watchThumbs(onChange) {
  const surface = byId("controls");
  /** @type {Map<number, Button[]>} */
  const thumbs = new Map();
  /** @type {Circle[]} the d-pad and FIRE */
  let circles = [];
  const report = () => onChange(/** @type {Button[]} */ ([]).concat(...thumbs.values()));
  const releaseAll = () => {
    thumbs.clear();
    report();
  };
  /** @param {PointerEvent} event */
  const place = (event) => {
    thumbs.set(event.pointerId, buttonsAt(event.clientX, event.clientY, circles[0], circles[1]));
    report();
  };
  /** @param {PointerEvent} event */
  const lift = (event) => thumbs.delete(event.pointerId) && report();

  surface.addEventListener("pointerdown", (event) => {
    circles = [circleOf("dpad"), circleOf("fire")];
    const { clientX: x, clientY: y } = event;
    if (circles.some((circle) => beyondEdge(circle, x, y) < LANDS_WITHIN * circle.radius)) place(event);
  });
  // Browsers hold pointermove back for the next frame. Those that have pointerrawupdate send that at once.
  for (const type of ["pointerrawupdate", "pointermove"]) {
    window.addEventListener(type, (event) => {
      if (event instanceof PointerEvent && thumbs.has(event.pointerId)) place(event);
    });
  }
  window.addEventListener("pointerup", lift);
  window.addEventListener("pointercancel", lift);
  window.addEventListener("orientationchange", releaseAll);
  whenInterrupted(releaseAll);

  // iOS zooms at a double tap and shows a magnifier at a long one, whatever the style sheet says.
  for (const type of ["touchstart", "touchmove", "touchend", "contextmenu"]) {
    surface.addEventListener(type, (event) => event.cancelable && event.preventDefault(), { passive: false });
  }
}
