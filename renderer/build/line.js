// The line format that boards speak. This mirrors pentapad/line.py, and a test holds the two together.

export const BUTTONS = ["up", "down", "left", "right", "fire"];
export const RELEASED = "-----";

const MAX_LINE_LENGTH = 256;
const STATE = /^[U-][D-][L-][R-][F-]$/;
const DIGITS = /^[01]([ \t]*,?[ \t]*)[01](?:\1[01]){3},?$/;
const HELLO = /^PENTAPAD [0-9]{1,3}(?: ([^]*))?$/;

/**
 * One of: the whole state, such as "U---F"; a hello, with the board's name or ""; or a line that was dropped.
 * @typedef {{state?: string, hello?: string, unreadable?: string}} Message
 */

/** Feed it bytes as they come, and collect what they said. Use one for each connection. */
export class LineDecoder {
  constructor() {
    /** @type {number[]} */
    this._unfinished = [];
    this._pressedDigit = "1";
    this._votesForPullUps = 0;
    this._utf8 = new TextDecoder("utf-8", { ignoreBOM: true });
  }

  /** @param {Uint8Array} bytes */
  feed(bytes) {
    const messages = [];
    for (const byte of bytes) {
      if (byte === 10 || byte === 13) {
        const line = this._utf8.decode(Uint8Array.from(this._unfinished));
        if (this._unfinished.length > MAX_LINE_LENGTH) messages.push({ unreadable: line });
        else if (/[^ \t\v\f]/.test(line)) messages.push(this._read(line.replace(/^[ \t]+|[ \t]+$/g, "")));
        this._unfinished = [];
      } else if (this._unfinished.length <= MAX_LINE_LENGTH) {
        this._unfinished.push(byte);
      }
    }
    return /** @type {Message[]} */ (messages);
  }

  /**
   * @param {string} text
   * @returns {Message}
   */
  _read(text) {
    if (STATE.test(text)) return { state: text };
    if (DIGITS.test(text)) return { state: this._readDigits([...text.replace(/[^01]/g, "")]) };
    const hello = HELLO.exec(text);
    if (hello) return { hello: hello[1] || "" };
    const held = text.startsWith("{") && readJson(text);
    return held ? { state: stateOf(held) } : { unreadable: text };
  }

  /** @param {string[]} digits */
  _readDigits(digits) {
    // Opposite directions are seldom held together, so a pair that reads alike is a vote for that level as rest.
    for (const pair of [digits[0] + digits[1], digits[2] + digits[3]]) {
      if (pair === "11") this._votesForPullUps += 1;
      if (pair === "00") this._votesForPullUps -= 1;
    }
    if (this._votesForPullUps) this._pressedDigit = this._votesForPullUps > 0 ? "0" : "1";
    return stateOf(digits.map((digit) => digit === this._pressedDigit));
  }
}

/** @param {string} text */
function readJson(text) {
  try {
    const message = JSON.parse(text);
    const held = BUTTONS.map((button) => message[button]);
    return held.every((value) => typeof value === "boolean") && held;
  } catch (error) {
    if (error instanceof SyntaxError) return false;
    throw error;
  }
}

/** @param {boolean[]} held */
function stateOf(held) {
  return held.map((down, place) => (down ? "UDLRF"[place] : "-")).join("");
}
