// The last screen of an event: its champion and the whole table. It stays until the host starts another event.

import { badge, byId, fill, make, nameOf, setText } from "../shared/dom.js";
import { counted } from "../shared/words.js";
import { fillWithConfetti } from "./confetti.js";
import { Standings } from "./standings.js";

/** @import { Round } from "../shared/wire.js" */

const MOST_NAMED = 4;
const PAGE_MS = 8000;

export class Finale {
  constructor() {
    const style = { mostColumns: 2, mostTextRem: 2, pageMs: PAGE_MS };
    this._standings = new Standings(byId("table"), byId("table-note"), style);
    fillWithConfetti(byId("finale-confetti"));
  }

  /** @param {number} now */
  begin(now) {
    this._standings.turns.begin(now);
  }

  hide() {
    byId("finale").hidden = true;
    byId("tv").classList.remove("covered");
  }

  /**
   * @param {Round} round
   * @param {number} now
   */
  show(round, now) {
    byId("finale").hidden = false;
    byId("tv").classList.add("covered");
    showChampions(round);
    byId("whole-table").hidden = round.standings.length === 0;
    setText(byId("table-title"), `After ${counted(round.number, "round")}`);
    this.turnPage(round, now);
  }

  /**
   * @param {Round} round
   * @param {number} now
   */
  turnPage(round, now) {
    this._standings.show(round, now);
  }
}

/** @param {Round} round */
function showChampions({ standings, standingsCount }) {
  const champions = standings.filter((standing) => standing.place === 1);
  const isJoint = champions.length > 1;
  byId("finale-confetti").hidden = champions.length === 0;
  byId("champions").className = isJoint ? "joint" : "";
  const named = champions.slice(0, MOST_NAMED);
  fill(byId("champions"), named.map((champion) => make("li", "", badge(champion), nameOf(champion))));
  setText(byId("honour"), isJoint ? "Joint champions" : champions.length ? "Champion" : "The event is over");
  if (champions.length === 0) return setText(byId("honour-detail"), "Nobody has any points, so there is no champion");

  const mayBeMore = champions.length === standings.length && standingsCount > standings.length;
  const unnamed = champions.length - named.length;
  const others = unnamed ? `and ${mayBeMore ? "many" : unnamed} more, ` : "";
  setText(byId("honour-detail"), `${others}with ${counted(champions[0].points, "point")}`);
}
