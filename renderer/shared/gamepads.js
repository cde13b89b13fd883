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

// Such a pad's triggers and pedals are axes too, which rest at one end and only pass through the centre.
// Browsers may show one as 0 until its first pull, so how an axis began is not enough to go by.
const CENTRE = 0.2;
const JITTER = 0.05;
const SETTLE_MS = 500;
const SPRING_MS = 100; // a stick that is let go is back at the centre by then

// How long an axis that is not yet known to be a stick may stay unmoved, before that is taken for its rest.
const AFTER_A_SWING_MS = 1000; // from one side to the other, as a pedal that is pulled and let go
const AFTER_A_PUSH_MS = 20000; // longer than it takes to cross any map

/** One axis of a pad that the browser does not know. It hides an end that may be where the axis rests. */
class UnknownAxis {
  /** @param {boolean} isHat a hat has only three places, and passes the middle one on its way between the others */
  constructor(isHat) {
    this._isHat = isHat;
    this._place = NaN; // where it has been since `_since`
    this._since = 0;
    this._pushedAt = -Infinity;
    this._isStick = false;
    /** @type {Set<number>} the sides that it has been to since it last settled at the centre */
    this._sides = new Set();
    /** @type {number[]} */
    this._hiddenEnds = [];
  }

  /**
   * @param {number} value
   * @param {number} now
   * @returns {number} 0 where it may be at rest
   */
  pushed(value, now) {
    const last = this._place;
    const isCentred = Math.abs(value) < CENTRE;
    const stays = isCentred ? Math.abs(value - last) < JITTER : value === last;
    if (!stays) [this._place, this._since] = [value, now];
    if (Math.abs(value) > RELEASES_AT) {
      this._pushedAt = now;
      this._sides.add(Math.sign(value));
    }
    const movesLikeATrigger = Math.abs(value) < 1 - CENTRE || value * last < -PRESSES_AT;
    if (isCentred) {
      if (now - this._since >= SETTLE_MS) this._settle();
    } else if (this._isHat && movesLikeATrigger) {
      this._hiddenEnds = [-1, 1];
    } else if (!this._hiddenEnds.length && (Number.isNaN(last) || this._seemsToRest(now - this._since))) {
      this._hiddenEnds = this._isHat ? [-1, 1] : [Math.sign(value)];
    }
    return this._hiddenEnds.includes(Math.sign(value)) ? 0 : value;
  }

  _settle() {
    if (this._since - this._pushedAt <= SPRING_MS) this._isStick = true;
    this._sides.clear();
    this._hiddenEnds = [];
  }

  /** @param {number} unmovedMs */
  _seemsToRest(unmovedMs) {
    return !this._isStick && unmovedMs >= (this._sides.size > 1 ? AFTER_A_SWING_MS : AFTER_A_PUSH_MS);
  }
}

/** @typedef {{held: Button[], axes: UnknownAxis[], hasHatAxis: boolean}} Reading */

/**
 * @param {Gamepad} pad
 * @param {Reading} last
 * @returns {Button[]}
 */
function read(pad, last) {
  /** @type {Set<Button>} */
  const held = new Set();
  const isKnown = pad.mapping === "standard";
  /**
   * @param {number} axis
   * @param {Direction} low
   * @param {Direction} high
   */
  const readAxis = (axis, low, high) => {
    last.axes[axis] = last.axes[axis] || new UnknownAxis(axis > 1);
    const value = isKnown ? pad.axes[axis] : last.axes[axis].pushed(pad.axes[axis], performance.now());
    const direction = value < 0 ? low : high;
    if (Math.abs(value) > (last.held.includes(direction) ? RELEASES_AT : PRESSES_AT)) held.add(direction);
  };
  /** @param {number} axis */
  const readStick = (axis) => {
    if (axis + 1 >= pad.axes.length) return;
    readAxis(axis, "left", "right");
    readAxis(axis + 1, "up", "down");
  };

  readStick(0);
  if (isKnown) {
    pad.buttons.slice(STANDARD_DPAD_FROM, STANDARD_DPAD_FROM + 4).forEach((button, at) => {
      if (button.pressed) held.add(STANDARD_DPAD[at]);
    });
  } else if (pad.axes.length > HAT_AXIS) {
    const stop = Math.round((pad.axes[HAT_AXIS] + 1) * 3.5);
    last.hasHatAxis = last.hasHatAxis || stop >= HAT.length; // only a hat rests beyond the last stop
    const isAtAStop = Math.abs(stop / 3.5 - 1 - pad.axes[HAT_AXIS]) < 0.03;
    if (last.hasHatAxis && isAtAStop) (HAT[stop] || []).forEach((way) => held.add(way));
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
    attached.set(gamepad.index, { held: [], axes: [], hasHatAxis: false });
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
