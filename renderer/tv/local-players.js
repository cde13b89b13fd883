// The keyboard and the gamepads of the computer that shows the TV. Each joins as a player at its first press.
// A browser's tabs share these devices, so each device is one guest, who moves to whichever tab is being played in.

import { roomCode } from "../shared/address.js";
import { watchGamepads } from "../shared/gamepads.js";
import { watchKeys } from "../shared/keys.js";
import { browserMemory } from "../shared/memory.js";
import { Seat } from "../shared/seat.js";
import { showNotice } from "./captions.js";

/** @import { Button } from "../shared/wire.js" */

// A token keeps a name that the host gave. If that name is now taken, no number will help.
const MOST_TRIES_WITH_TOKEN = 8;

class LocalPlayer {
  /**
   * @param {string} device "Keyboard" or "Gamepad", which is also the player's name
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
    else if (newlyPressed && this._mayJoin()) this._join(held, 0);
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
   * @param {number} namesTaken
   */
  _join(firstPress, namesTaken) {
    const number = this._number + namesTaken;
    const name = number === 1 ? this._device : `${this._device} ${number}`;
    const resumeToken = namesTaken < MOST_TRIES_WITH_TOKEN ? browserMemory.get(this._memoryKey) : null;
    /** @type {import("../shared/seat.js").Listener} */
    const listener = {
      onSeated: (ticket) => {
        firstPress = [];
        browserMemory.set(this._memoryKey, ticket.resumeToken);
      },
      onEnded: (code, message) => {
        this._seat = null;
        this._removed = code === "removed";
        this._isInAnotherTab = code === "replaced";
        if (code === "duplicate_name") this._join(firstPress, namesTaken + 1);
        else if (!this._isInAnotherTab) showNotice(message);
      },
    };
    this._seat = new Seat({ name, resumeToken, madeUpName: true }, listener, firstPress);
    this._seat.hold(this._held);
  }
}

/**
 * @param {() => boolean} isPlaying false while a menu has the keys
 * @returns {(served: boolean) => void} tells whether a bridge on this computer already has the gamepads
 */
export function watchLocalPlayers(isPlaying) {
  const keyboard = new LocalPlayer("Keyboard", 0);
  watchKeys(isPlaying, (held) => keyboard.hold(held));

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
