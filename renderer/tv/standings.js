// The event's table, a page at a time: beside the podium, and on the last screen.

import { badge, fill, make, nameOf, setText } from "../shared/dom.js";
import { remInPixels } from "./arena.js";
import { ROW_EM, Turns, layOut } from "./pages.js";

/** @import { Round, Standing } from "../shared/wire.js" */

const LEAST_TEXT_REM = 1.4; // as on the scoreboard

export class Standings {
  /**
   * @param {HTMLElement} list Its parent is the space that it may fill.
   * @param {HTMLElement} note says which rows are up
   * @param {{mostColumns: number, mostTextRem: number, pageMs: number}} style
   */
  constructor(list, note, style) {
    this._list = list;
    this._note = note;
    this._style = style;
    this.turns = new Turns(style.pageMs);
    this._shown = "";
  }

  /**
   * Call a few times a second while it is on the screen.
   * @param {Round} round
   * @param {number} now
   */
  show({ standings, standingsCount }, now) {
    const heightRem = /** @type {HTMLElement} */ (this._list.parentElement).clientHeight / remInPixels();
    const space = Object.assign({ heightRem, leastTextRem: LEAST_TEXT_REM }, this._style);
    const { pages, perPage, perColumn, textRem } = layOut(standings.length, space);
    const first = this.turns.pageAt(now, pages) * perPage;
    const rows = standings.slice(first, first + perPage);
    setText(this._note, pages > 1 ? `${first + 1}–${first + rows.length} of ${standingsCount}` : "");

    const showing = JSON.stringify([rows, perColumn, textRem]);
    if (showing === this._shown) return;
    this._shown = showing;
    this._list.style.fontSize = `${textRem}rem`;
    this._list.style.gridTemplateRows = `repeat(${perColumn}, ${ROW_EM}em)`;
    fill(this._list, rows.map(rowFor));
  }
}

/** @param {Standing} standing */
function rowFor(standing) {
  const [place, points] = [make("span", "place", String(standing.place)), make("b", "", String(standing.points))];
  return make("li", standing.place === 1 ? "leader" : "", place, badge(standing), nameOf(standing), points);
}
