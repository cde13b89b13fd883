// Five lamps, one for each button.

import { BUTTONS } from "./line.js";

const SIGNS = ["▲", "▼", "◀", "▶", "●"];

export function newLamps() {
  const lamps = document.createElement("span");
  lamps.className = "lamps";
  BUTTONS.forEach((button, place) => {
    const lamp = lamps.appendChild(document.createElement("span"));
    lamp.title = button;
    lamp.textContent = `${SIGNS[place]}\ufe0e`; // as a sign, not as an emoji
  });
  return lamps;
}

/**
 * @param {Element} lamps
 * @param {string} state such as "U---F"
 */
export function lightLamps(lamps, state) {
  Array.from(lamps.children).forEach((lamp, place) => {
    lamp.classList.toggle("lit", state[place] !== "-");
    if (state[place] !== "-") lamp.classList.add("seen");
  });
}
