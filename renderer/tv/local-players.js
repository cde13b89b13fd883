// The keyboard and the gamepads of the computer that shows the TV. Each joins as a player at its first press.

import { roomCode } from "../shared/address.js";
import { watchGamepads } from "../shared/gamepads.js";
import { watchKeys } from "../shared/keys.js";
import { tabMemory } from "../shared/memory.js";
import { Seat } from "../shared/seat.js";
import { showNotice } from "./captions.js";

/** @import { Button } from "../shared/wire.js" */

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
  }

  /** @param {Button[]} held */
  hold(held) {
    const newlyPressed = held.some((button) => !this._held.includes(button));
    this._held = held;
    if (this._seat) this._seat.hold(held);
    else if (newlyPressed && !this._removed) this._join(held);
  }

  leave() {
    if (this._seat) this._seat.leave();
    this._seat = null;
  }

  /** @param {Button[]} firstPress */
  _join(firstPress) {
    const name = this._number === 1 ? this._device : `${this._device} ${this._number}`;
    /** @type {import("../shared/seat.js").Listener} */
    const listener = {
      onSeated: (ticket) => {
        firstPress = [];
        tabMemory.set(this._memoryKey, ticket);
      },
      onEnded: (code, message) => {
        this._seat = null;
        this._removed = code === "removed";
        if (["removed", "replaced", "duplicate_name"].includes(code)) tabMemory.set(this._memoryKey, null);
        if (code !== "duplicate_name") return showNotice(message);
        this._number++;
        this._join(firstPress);
      },
    };
    this._seat = new Seat(tabMemory.get(this._memoryKey) || { name }, listener, firstPress);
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
