// The pictures of the five buttons.

import { icon, make } from "../shared/dom.js";

/** @import { Button } from "../shared/wire.js" */

const ARROW_UP = "M0-10 9 0H3.5V9H-3.5V0H-9Z";

/** @param {Button} button */
export function keyFor(button) {
  return make("span", `key key-${button}`, button === "fire" ? make("b", "", "FIRE") : icon(ARROW_UP));
}
