// The pictures of the five buttons.

import { ARROW_UP, icon, make } from "../shared/dom.js";

/** @import { Button } from "../shared/wire.js" */

/** @param {Button} button */
export function keyFor(button) {
  return make("span", `key key-${button}`, button === "fire" ? make("b", "", "FIRE") : icon(ARROW_UP));
}
