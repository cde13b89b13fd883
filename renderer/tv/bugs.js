// Pins an error in a drawing to its author's file and line.

/** @typedef {{file: string, line?: number, message: string}} Bug */
/** @typedef {{folder: string, file: string, line?: number}} Place */

const MOST_MESSAGE_LENGTH = 300;

// Such as static/coins@1f3a/art/coin.js:12. After the edition may come _2, if it was fetched again.
const IN_A_DRAWING = /(static\/[^/@\s]+@[a-z\d]+)(?:_\d+)?\/([^\s?:]+)(?::(\d+))?/i;

/**
 * @param {string} text an address, or a stack with the innermost call first
 * @returns {Place | null} the first place in it that is in a game's folder
 */
export function placeIn(text) {
  const [, folder, file, line] = IN_A_DRAWING.exec(text) || [];
  return file ? { folder: `${folder}/`, file: readable(file), line: Number(line) || undefined } : null;
}

/**
 * @param {any} error anything can be thrown
 * @param {string} otherwise where to look if its stack does not say
 */
export function placeOf(error, otherwise) {
  const calls = String(error && error.stack).split("\n").filter((call) => /:\d+:\d+\)?$/.test(call));
  return placeIn(calls.join("\n")) || placeIn(otherwise);
}

/**
 * @param {Place | null} place
 * @param {unknown} error or a message
 * @returns {Bug}
 */
export function bugAt(place, error) {
  const message = String(error).slice(0, MOST_MESSAGE_LENGTH);
  return place ? { file: place.file, line: place.line, message } : { file: "its drawing", message };
}

/** @param {string} path */
function readable(path) {
  try {
    return decodeURIComponent(path);
  } catch (_) { // eslint-disable-line no-unused-vars -- ES2017 needs a name here
    return path;
  }
}
