// Small pieces of the page's sentences.

/** The server's word for itself, which on a phone would seem to mean the phone. */
export const THIS_COMPUTER = "this computer";

/** @param {string} address */
export function addressInWords(address) {
  return address === THIS_COMPUTER ? "the server's computer" : address;
}

/**
 * Such as "1 round" or "2 rounds".
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
export function counted(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}

/**
 * A name for a sentence, which cannot turn the words around it right to left.
 * @param {{name: string}} guest
 */
export function named({ name }) {
  return `\u2068${name}\u2069`;
}

/** @param {number} seconds */
export function duration(seconds) {
  const [minutes, rest] = [Math.floor(seconds / 60), seconds % 60];
  if (!minutes) return counted(rest, "second");
  return rest ? `${minutes} min ${rest} s` : counted(minutes, "minute");
}
