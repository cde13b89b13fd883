// Small pieces of the page's sentences.

import { counted } from "../shared/words.js";

/** The server's word for itself, which on a phone would seem to mean the phone. */
export const THIS_COMPUTER = "this computer";

/** @param {string} address */
export function addressInWords(address) {
  return address === THIS_COMPUTER ? "the server's computer" : address;
}

/** @param {number} seconds */
export function duration(seconds) {
  const [minutes, rest] = [Math.floor(seconds / 60), seconds % 60];
  if (!minutes) return counted(rest, "second");
  return rest ? `${minutes} min ${rest} s` : counted(minutes, "minute");
}
