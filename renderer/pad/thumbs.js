// Thumbs on the glass. The buttons follow from where the thumbs are now, so a thumb can slide.

import { byId } from "../shared/dom.js";
import { whenInterrupted } from "../shared/keys.js";
import { BUTTONS } from "../shared/seat.js";
import { Clicks } from "./clicks.js";
import { NEXT_SWITCH, switchAt, switchCount } from "./switches.js";

/** @import { Button } from "../shared/wire.js" */

/** @typedef {{x: number, y: number, radius: number}} Circle */

const DEAD_CENTRE = 0.14; // of the d-pad's radius
const DIAGONAL_FROM = Math.tan(Math.PI / 6); // 60 degrees for each arrow, and 30 for each diagonal
const LANDS_WITHIN = 0.8; // of a control's radius, beyond its edge: eyes are on the TV, and thumbs miss
const QUICKEST_THUMB_MS = 15; // a shorter touch was made by a screen reader or by switch control
const CLICK_FOLLOWS_MS = 50; // a click this soon after a pointer has lifted is the same press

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

/** @param {Event} event */
function isForAControl(event) {
  return !(event.target instanceof Element && event.target.closest(".tappable"));
}

/** @param {(held: Button[]) => void} onChange */
export function watchThumbs(onChange) {
  const surface = byId("pad");
  /** @type {Map<number, {held: Button[], since: number}>} */
  const thumbs = new Map();
  /** @type {Circle[]} the d-pad and FIRE */
  let circles = [];
  let liftedAt = -Infinity;
  const report = () => onChange(clicks.held.concat(...Array.from(thumbs.values(), ({ held }) => held)));
  const clicks = new Clicks(report);
  const releaseAll = () => {
    thumbs.clear();
    clicks.release();
  };
  /** @param {PointerEvent} event */
  const lift = (event) => {
    const thumb = thumbs.get(event.pointerId);
    if (!thumb) return;
    thumbs.delete(event.pointerId);
    liftedAt = event.timeStamp;
    if (event.type === "pointerup" && liftedAt - thumb.since < QUICKEST_THUMB_MS) clicks.click(thumb.held);
    else report();
  };

  surface.addEventListener("pointerdown", (event) => {
    if (!isForAControl(event)) return;
    const { clientX: x, clientY: y } = event;
    circles = switchCount() ? [] : [circleOf("dpad"), circleOf("fire")];
    if (circles.length && !circles.some((circle) => beyondEdge(circle, x, y) < LANDS_WITHIN * circle.radius)) return;
    const held = circles.length ? buttonsAt(x, y, circles[0], circles[1]) : [switchAt(event)];
    thumbs.set(event.pointerId, { held, since: event.timeStamp });
    report();
  });
  // Browsers hold pointermove back for the next frame. Those that have pointerrawupdate send that at once.
  for (const type of ["pointerrawupdate", "pointermove"]) {
    window.addEventListener(type, (event) => {
      // A hand that slips on a switch stays on that switch.
      const thumb = event instanceof PointerEvent && circles.length > 0 && thumbs.get(event.pointerId);
      if (!thumb) return;
      thumb.held = buttonsAt(event.clientX, event.clientY, circles[0], circles[1]);
      report();
    });
  }
  window.addEventListener("pointerup", lift);
  window.addEventListener("pointercancel", lift);
  window.addEventListener("orientationchange", releaseAll);
  byId("open-options").addEventListener("click", releaseAll);
  // What was held for one player, or in one mode, must not come back for the next.
  new MutationObserver(releaseAll).observe(surface, { attributeFilter: ["hidden", "data-switches"] });
  whenInterrupted(releaseAll);

  /** @type {[string, Button][]} */
  const controls = [["next", NEXT_SWITCH], ["take", "fire"]];
  for (const button of BUTTONS) controls.push([button, button]);
  for (const [id, button] of controls) {
    byId(id).addEventListener("click", (event) => {
      if (event.timeStamp - liftedAt > CLICK_FOLLOWS_MS) clicks.click([button]);
    });
  }

  // iOS zooms at a double tap and shows a magnifier at a long one, whatever the style sheet says.
  for (const type of ["touchstart", "touchmove", "touchend", "contextmenu"]) {
    const prevent = (/** @type {Event} */ event) => event.cancelable && isForAControl(event) && event.preventDefault();
    surface.addEventListener(type, prevent, { passive: false });
  }
}
