// A screen reader or switch control can only click, and a click takes no time. This makes a press of it.

import { fieldById } from "../shared/dom.js";
import { switchCount } from "./switches.js";

/** @import { Button } from "../shared/wire.js" */

const PRESS_MS = 100; // long enough to move a tank, and too short for a second step on a grid

export class Clicks {
  /** @param {() => void} onChange */
  constructor(onChange) {
    this._onChange = onChange;
    /** @type {Button[]} */
    this._tapped = [];
    /** @type {Button[]} */
    this._stuck = [];
    this._timer = 0;
  }

  get held() {
    return this._tapped.concat(this._stuck);
  }

  /** @param {Button[]} buttons */
  click(buttons) {
    if (fieldById("sticky").checked && !switchCount() && !buttons.includes("fire")) {
      this._stuck = buttons.join() === this._stuck.join() ? [] : buttons;
    } else {
      if (buttons.some((button) => this._tapped.includes(button))) this._tap([]); // two quick clicks are two presses
      this._tap(buttons);
      this._timer = setTimeout(() => this._tap([]), PRESS_MS);
    }
    this._onChange();
  }

  release() {
    this._stuck = [];
    this._tap([]);
  }

  /** @param {Button[]} buttons */
  _tap(buttons) {
    clearTimeout(this._timer);
    this._tapped = buttons;
    this._onChange();
  }
}
