// One player's connection: it registers, comes back as the same player, and sends the buttons when they change.

import { Socket } from "./socket.js";

/** @import { Button } from "./wire.js" */

/** @type {Button[]} */
export const BUTTONS = ["up", "down", "left", "right", "fire"];

// A press that is older than this when the seat is ready would surprise whoever made it.
const FIRST_PRESS_KEEPS_MS = 2000;

/**
 * What it takes to sit down, or to sit down again.
 * @typedef {object} Ticket
 * @property {string} name
 * @property {string} [resumeToken]
 * @property {boolean} [madeUpName] No person chose it, so it says nothing of who this is.
 * @property {boolean} [askFirst] If only the name says who this is, the seat ends with the question "is_this_you".
 */

/**
 * @typedef {object} Listener
 * @property {(ticket: Ticket) => void} onSeated
 * @property {(code: string, message: string) => void} onEnded The seat is closed: the code is a refusal's, or
 *   "removed" or "replaced".
 * @property {() => void} [onLost]
 * @property {(name: string, data: any) => void} [onEvent]
 */

export class Seat {
  /**
   * @param {Ticket} ticket
   * @param {Listener} listener
   * @param {Button[]} [firstPress] the press that asked for the seat, which counts even if it ends before then
   */
  constructor(ticket, listener, firstPress = []) {
    this._ticket = ticket;
    this._listener = listener;
    this._seated = false;
    this._held = firstPress;
    this._firstPress = { held: firstPress, at: performance.now() };
    this._sent = "";
    this._socket = new Socket("/controller", {
      onConnect: () => this._socket.emit("REGISTER_USER", this._ticket, (answer) => this._answered(answer)),
      onRefused: (code, message) => this._end(code, message),
      onLost: () => {
        this._seated = false;
        if (listener.onLost) listener.onLost();
      },
      onEvent: (name, data) => {
        if (name === "REMOVED" || name === "REPLACED") this._end(name.toLowerCase(), data.message);
        else if (listener.onEvent) listener.onEvent(name, data);
      },
    });
  }

  /** @param {Button[]} held everything that is down now */
  hold(held) {
    this._held = held;
    this._send(held);
  }

  /**
   * @param {"VOTE" | "SWITCHES"} name
   * @param {object} data
   */
  say(name, data) {
    if (this._seated) this._socket.emit(name, data);
  }

  leave() {
    this._socket.close();
  }

  /** @param {any} answer */
  _answered(answer) {
    if (!answer.ok) return this._end(answer.code, answer.message);
    this._ticket = Object.assign({}, this._ticket, { name: answer.name, resumeToken: answer.resumeToken });
    this._seated = true;
    this._sent = "";
    if (performance.now() - this._firstPress.at < FIRST_PRESS_KEEPS_MS) this._send(this._firstPress.held);
    this._firstPress.at = -Infinity;
    this._send(this._held);
    this._listener.onSeated(this._ticket);
  }

  /** @param {Button[]} held */
  _send(held) {
    const pressed = BUTTONS.filter((button) => held.includes(button)).join();
    if (!this._seated || pressed === this._sent) return;
    this._sent = pressed;
    const [up, down, left, right, fire] = BUTTONS.map((button) => held.includes(button));
    this._socket.emit("INPUT", { up, down, left, right, fire });
  }

  /**
   * @param {string} code
   * @param {string} message
   */
  _end(code, message) {
    this.leave();
    this._listener.onEnded(code, message);
  }
}
