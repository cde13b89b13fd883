// What to make of a board that has not yet shown itself to be a pad.

import { RELEASED } from "./line.js";

const LINES_WEIGHED = 8;
const TEXT_KEPT = 200;
const QUOTE_LENGTH = 40; // of each line
const NOT_TEXT = /[^\t -~\u00a0-\ufffc]/g;

export class Stranger {
  constructor() {
    /** @type {import("./line.js").Message[]} */
    this._messages = [];
    this._text = "";
    this._utf8 = new TextDecoder();
  }

  /**
   * Takes the bytes too, since some sketches never end a line.
   * @param {Uint8Array} bytes
   */
  overhear(bytes) {
    this._text = (this._text + this._utf8.decode(bytes, { stream: true })).slice(-TEXT_KEPT);
  }

  /**
   * Whether it is a pad. One line proves nothing: a sensor may print 10000, or ----- between its readings.
   * @param {import("./line.js").Message} message
   */
  provesItself(message) {
    const earlier = this._messages;
    this._messages = [...earlier, message].slice(-LINES_WEIGHED);
    if (!message.state) return false;
    const states = this._messages.map(({ state }) => state).filter(Boolean);
    const hasSaidHello = earlier.some(({ hello }) => hello !== undefined);
    const isSecondInARow = earlier.slice(-1).some(({ state }) => state);
    const hasChanged = states.some((state) => state !== message.state);
    return hasSaidHello || (states.includes(RELEASED) && (isSecondInARow || hasChanged));
  }

  /** Why it is no player, and what to do. */
  explain() {
    const lines = this._text.split(/[\r\n]+/).filter(Boolean);
    const readable = lines.filter((line) => line.replace(NOT_TEXT, "").length >= 0.75 * line.length);
    const learn = "Let go of the board and, with pentapad installed, run: pentapad serial --learn";
    if (readable.length) {
      const quote = readable.slice(-3).map((line) => line.slice(0, QUOTE_LENGTH).replace(NOT_TEXT, "?")).join(" ⏎ ");
      return `The board says "${quote}". Press its buttons. If no lamp lights, its sketch must be learned. ${learn}`;
    }
    if (lines.length) return `What the board sends is not text. Try the other speed, or have the speed found. ${learn}`;
    return "The board says nothing. Press one of its buttons, check that it has the joypad sketch, or try the other speed.";
  }
}
