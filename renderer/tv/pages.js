// How a table is cut into pages that can be read from the back of a room, and which page is up.

export const ROW_EM = 1.5;

/**
 * @typedef {object} Space
 * @property {number} heightRem
 * @property {number} mostColumns
 * @property {number} leastTextRem
 * @property {number} mostTextRem
 */

/**
 * As few pages as will do, evenly filled, and on them as few columns and as large a text as fit.
 * @param {number} count of rows
 * @param {Space} space
 */
export function layOut(count, { heightRem, mostColumns, leastTextRem, mostTextRem }) {
  const mostPerColumn = Math.max(1, Math.floor(heightRem / ROW_EM / leastTextRem));
  const pages = Math.max(1, Math.ceil(count / mostPerColumn / mostColumns));
  const perPage = Math.max(1, Math.ceil(count / pages));
  const perColumn = Math.ceil(perPage / Math.ceil(perPage / mostPerColumn));
  const textRem = Math.max(leastTextRem, Math.min(mostTextRem, heightRem / ROW_EM / perColumn));
  return { pages, perPage, perColumn, textRem };
}

/**
 * Every showing starts with the leaders. If the last one ended before its last page, this one carries on from there,
 * so that a crowd which no single podium has time for is still seen whole.
 */
export class Turns {
  /** @param {number} pageMs */
  constructor(pageMs) {
    this._pageMs = pageMs;
    this._beganAt = 0;
    this._skipped = 0; // of the pages after the first, which then come last
    this._toSkipNext = 0;
  }

  /** @param {number} now */
  begin(now) {
    this._beganAt = now;
    this._skipped = this._toSkipNext;
  }

  /**
   * @param {number} now
   * @param {number} pages
   */
  pageAt(now, pages) {
    const turns = (now - this._beganAt) / this._pageMs;
    const read = Math.max(1, Math.round(turns)); // a page counts as read after half its time
    this._toSkipNext = read < pages ? this._skipped + read - 1 : 0;
    const turn = Math.floor(turns) % pages;
    return turn === 0 ? 0 : 1 + ((this._skipped + turn - 1) % (pages - 1));
  }
}
