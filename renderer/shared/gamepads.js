// The browser's gamepads as five buttons each.

/** @import { Button, Direction } from "./wire.js" */

// The Gamepad API has no event for a button, so it is read as often as a timer may run, while a pad is attached.
const READ_EVERY_MS = 4;

// A stick presses past the first and lets go inside the second, so one resting near the line does not chatter.
const PRESSES_AT = 0.5;
const RELEASES_AT = 0.35;

const FIRE_BUTTONS = 8; // the four on the face, the shoulders and the triggers
/** @type {Direction[]} */
const STANDARD_DPAD = ["up", "down", "left", "right"];
const STANDARD_DPAD_FROM = 12;

// On a pad that the browser does not know, a hat is one axis with eight stops from -1 to 1, or else the last two axes.
const HAT_AXIS = 9;
/** @type {Direction[][]} */
const HAT = [
  ["up"], ["up", "right"], ["right"], ["down", "right"], ["down"], ["down", "left"], ["left"], ["up", "left"],
];

/** @typedef {{held: Button[], centred: Set<number>}} Reading */

/**
 * @param {Gamepad} pad
 * @param {Reading} last An axis counts once it has been seen centred, since a trigger rests at -1.
 * @returns {Button[]}
 */
function read(pad, last) {
  /** @type {Set<Button>} */
  const held = new Set();
  /**
   * @param {number} axis
   * @param {Direction} low
   * @param {Direction} high
   */
  const readAxis = (axis, low, high) => {
    const value = pad.axes[axis];
    const direction = value < 0 ? low : high;
    const threshold = last.held.includes(direction) ? RELEASES_AT : PRESSES_AT;
    if (Math.abs(value) < RELEASES_AT) last.centred.add(axis);
    if (Math.abs(value) > threshold && last.centred.has(axis)) held.add(direction);
  };
  /** @param {number} axis */
  const readStick = (axis) => {
    if (axis + 1 >= pad.axes.length) return;
    readAxis(axis, "left", "right");
    readAxis(axis + 1, "up", "down");
  };

  readStick(0);
  if (pad.mapping === "standard") {
    pad.buttons.slice(STANDARD_DPAD_FROM, STANDARD_DPAD_FROM + 4).forEach((button, at) => {
      if (button.pressed) held.add(STANDARD_DPAD[at]);
    });
  } else if (pad.axes.length > HAT_AXIS) {
    const stop = (pad.axes[HAT_AXIS] + 1) * 3.5;
    if (Math.abs(stop - Math.round(stop)) < 0.1) (HAT[Math.round(stop)] || []).forEach((way) => held.add(way));
  } else if (pad.axes.length >= 6) {
    readStick(pad.axes.length - 2);
  }
  if (pad.buttons.slice(0, FIRE_BUTTONS).some((button) => button.pressed)) held.add("fire");
  return Array.from(held);
}

/**
 * @param {(index: number, held: Button[]) => void} onChange
 * @param {(index: number) => void} onGone
 */
export function watchGamepads(onChange, onGone) {
  if (!navigator.getGamepads) return;
  /** @type {Map<number, Reading>} */
  const attached = new Map();
  let timer = 0;

  function readAll() {
    const pads = navigator.getGamepads();
    attached.forEach((last, index) => {
      const pad = pads[index];
      const held = pad && !document.hidden ? read(pad, last) : []; // a hidden page gets no fresh readings
      if (held.join() === last.held.join()) return;
      last.held = held;
      onChange(index, held);
    });
  }

  window.addEventListener("gamepadconnected", ({ gamepad }) => {
    attached.set(gamepad.index, { held: [], centred: new Set([0, 1]) });
    timer = timer || setInterval(readAll, READ_EVERY_MS);
    readAll(); // browsers reveal a pad at its first press, and that press should count
  });
  window.addEventListener("gamepaddisconnected", ({ gamepad }) => {
    attached.delete(gamepad.index);
    onGone(gamepad.index);
    if (attached.size > 0) return;
    clearInterval(timer);
    timer = 0;
  });
  document.addEventListener("visibilitychange", readAll);
}
