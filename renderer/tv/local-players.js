// The keyboard and the gamepads of the computer that shows the TV. Each joins as a player at its first press.
// A browser's tabs share these devices, so each device is one guest, who moves to whichever tab is being played in.

import { roomCode } from "../shared/address.js";
import { watchGamepads } from "../shared/gamepads.js";
import { watchKeys } from "../shared/keys.js";
import { browserMemory } from "../shared/memory.js";
import { Seat } from "../shared/seat.js";
import { showNotice } from "./captions.js";

/** @import { Ticket } from "../shared/seat.js" */
/** @import { Button } from "../shared/wire.js" */

// A token keeps a name that the host gave. If that name is now taken, no number will help.
const MOST_TRIES_WITH_TOKEN = 8;

const UNREACHABLE = "Cannot reach the server. Try again when the game is back.";
const REMOVED = "The host has removed this player. Reload the page to join again.";

/** @typedef {{code: string, message: string}} Refusal */

export class LocalPlayer {
  /**
   * @param {string} device "Keyboard" or "Gamepad", which is the player's name until they choose one
   * @param {number} index
   */
  constructor(device, index) {
    this._device = device;
    this._number = index + 1;
    this._memoryKey = `local:${roomCode}:${device}:${index}`;
    /** @type {Seat | null} */
    this._seat = null;
    /** @type {Button[]} */
    this._held = [];
    this._removed = false;
    this._isInAnotherTab = false;
  }

  /** @param {Button[]} held */
  hold(held) {
    const newlyPressed = held.some((button) => !this._held.includes(button));
    this._held = held;
    if (this._seat) this._seat.hold(held);
    else if (newlyPressed && this._mayJoin()) this._join(held);
  }

  /**
   * Joins under this name, or renames the player. The old seat is kept until the server has agreed.
   * @param {string} name
   * @param {boolean} askFirst false once they have said that an absent guest of this name is them
   * @returns {Promise<Refusal | null>}
   */
  chooseName(name, askFirst) {
    return new Promise((resolve) => {
      if (this._removed) return resolve({ code: "removed", message: REMOVED });
      const seat = new Seat({ name, resumeToken: browserMemory.get(this._memoryKey), askFirst }, {
        onSeated: (ticket) => {
          if (seat !== this._seat) this.leave();
          this._seat = seat;
          this._isInAnotherTab = false;
          browserMemory.set(this._memoryKey, ticket.resumeToken);
          browserMemory.set(`${this._memoryKey}:name`, ticket.name);
          const isOverruled = ticket.name.toLowerCase() !== name.toLowerCase();
          resolve(isOverruled ? { code: "named", message: `You are playing as ${ticket.name}.` } : null);
        },
        onLost: () => {
          if (seat !== this._seat) seat.leave();
          resolve({ code: "lost", message: UNREACHABLE });
        },
        onEnded: (code, message) => (seat === this._seat ? this._ended(code, message) : resolve({ code, message })),
      });
    });
  }

  leave() {
    if (this._seat) this._seat.leave();
    this._seat = null;
  }

  /** Two windows can both hear a gamepad, and would take its player from each other at every press. */
  _mayJoin() {
    return !this._removed && (!this._isInAnotherTab || document.hasFocus());
  }

  /**
   * @param {Button[]} firstPress
   * @param {number} [refusals] how many names have been refused. One that they chose is tried before the device's.
   */
  _join(firstPress, refusals = 0) {
    const seat = new Seat(this._ticketAfter(refusals), {
      onSeated: (ticket) => {
        firstPress = [];
        browserMemory.set(this._memoryKey, ticket.resumeToken);
      },
      onEnded: (code, message) => {
        if (code === "duplicate_name" || code === "is_this_you") this._join(firstPress, refusals + 1);
        else this._ended(code, message);
      },
    }, firstPress);
    this._seat = seat;
    seat.hold(this._held);
  }

  /**
   * @param {number} refusals
   * @returns {Ticket}
   */
  _ticketAfter(refusals) {
    const resumeToken = refusals < MOST_TRIES_WITH_TOKEN ? browserMemory.get(this._memoryKey) : null;
    const chosen = browserMemory.get(`${this._memoryKey}:name`);
    if (chosen && refusals === 0) return { name: chosen, resumeToken, askFirst: true };
    const number = this._number + refusals - (chosen ? 1 : 0);
    return { name: number === 1 ? this._device : `${this._device} ${number}`, resumeToken, madeUpName: true };
  }

  /**
   * @param {string} code
   * @param {string} message
   */
  _ended(code, message) {
    this._seat = null;
    this._removed = code === "removed";
    this._isInAnotherTab = code === "replaced";
    if (this._removed) browserMemory.set(`${this._memoryKey}:name`, null); // it may be why
    if (!this._isInAnotherTab) showNotice(message);
  }
}

/** @param {() => boolean} isPlaying false while a dialog has the keys */
export function watchKeyboardPlayer(isPlaying) {
  const keyboard = new LocalPlayer("Keyboard", 0);
  watchKeys(isPlaying, (held) => keyboard.hold(held));
  return keyboard;
}

/** @returns {(served: boolean) => void} tells whether a bridge on this computer already has the gamepads */
export function watchGamepadPlayers() {
  /** @type {Map<number, LocalPlayer>} */
  const gamepads = new Map();
  let leftToBridge = true; // until the server says otherwise
  /** @param {number} index */
  const drop = (index) => {
    const player = gamepads.get(index);
    if (player) player.leave();
    gamepads.delete(index);
  };
  watchGamepads((index, held) => {
    if (leftToBridge) return;
    const player = gamepads.get(index) || new LocalPlayer("Gamepad", index);
    gamepads.set(index, player);
    player.hold(held);
  }, drop);

  return (served) => {
    leftToBridge = served;
    if (served) Array.from(gamepads.keys()).forEach(drop);
  };
}
