// This computer's best results in the game that is on: a goal under the scores, and news when one is beaten.

import { byId, fill, make, nameOf } from "../shared/dom.js";

/** @import { Records } from "../shared/wire.js" */

const TURN_MS = 8000;
const NEWS_MS = 10000;

export class RecordCard {
  constructor() {
    /** @type {Records} */
    this._records = { best: [] };
    this._beatenAt = 0;
    this._shown = "";
  }

  /**
   * @param {Records} records
   * @param {number} now
   */
  set({ best, beaten }, now) {
    if (beaten) this._beatenAt = now;
    this._records = { best, beaten: beaten || this._records.beaten };
    this.show(now);
  }

  /** @param {number} now */
  show(now) {
    const { best, beaten } = this._records;
    // The news is read from the list, so that a name which the host has changed or removed goes at once.
    const isFresh = beaten && now - this._beatenAt < NEWS_MS;
    const news = isFresh && best.find(({ title, result }) => title === beaten.title && result === beaten.result);
    const record = news || best[Math.floor(now / TURN_MS) % best.length];
    const showing = JSON.stringify([record, Boolean(news)]);
    if (showing === this._shown) return;
    this._shown = showing;

    const card = byId("record");
    card.hidden = !record;
    if (!record) return;
    card.className = news ? "news" : "";
    fill(card, [make("p", "what", record.title), make("p", "holder", nameOf(record), make("b", "", record.result))]);
    card.prepend(make("h2", "", news ? "New record!" : "Record to beat"));
    if (news && beaten.before) card.append(make("p", "what", `It was ${beaten.before.result}`));
  }
}
