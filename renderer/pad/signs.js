// The five buttons as words and as pictures.

import { ARROW_UP, icon } from "../shared/dom.js";

/** @import { Button } from "../shared/wire.js" */

const TARGET = "M-9 0A9 9 0 1 0 9 0 9 9 0 1 0-9 0ZM-7 0A7 7 0 1 1 7 0 7 7 0 1 1-7 0ZM-4 0A4 4 0 1 0 4 0 4 4 0 1 0-4 0Z";

export const WORDS = { up: "Up", down: "Down", left: "Left", right: "Right", fire: "FIRE" };

/** @param {Button} button */
export function signOf(button) {
  const sign = icon(button === "fire" ? TARGET : ARROW_UP);
  sign.classList.add("sign", button);
  return sign;
}
