// Between rounds: who won, the standings so far, and the ballot.

import { badge, byId, fill, make, nameOf, setText } from "../shared/dom.js";
import { lookOf } from "../shared/looks.js";
import { teamWin } from "../shared/words.js";
import { showBallot } from "./ballot.js";
import { fillWithConfetti } from "./confetti.js";
import { Standings } from "./standings.js";

/** @import { Round } from "../shared/wire.js" */

const STEPS = 3;
const LONG_VERDICT = 19;
const PAGE_MS = 4000; // three pages to a podium

export class Podium {
  constructor() {
    const style = { mostColumns: 1, mostTextRem: 1.6, pageMs: PAGE_MS };
    this._standings = new Standings(byId("standings"), byId("standings-note"), style);
    this._shown = "";
    fillWithConfetti(byId("confetti"));
  }

  /** @param {number} now */
  begin(now) {
    this._standings.turns.begin(now);
  }

  hide() {
    if (!byId("podium").hidden) byId("podium").hidden = true;
  }

  /**
   * @param {Round} round
   * @param {number} now
   */
  show(round, now) {
    const ending = round.number === round.lastRound ? "That was the last round" : "";
    byId("podium").hidden = false;
    byId("so-far").hidden = round.standings.length === 0;
    setText(byId("podium-note"), round.practice ? "That was practice: no points" : ending);
    showBallot(round);
    this._showResult(round);
    this.turnPage(round, now);
  }

  /**
   * @param {Round} round
   * @param {number} now
   */
  turnPage(round, now) {
    this._standings.show(round, now);
  }

  /** @param {Round} round */
  _showResult(round) {
    const { podium = [], teamScores } = round;
    const win = winIn(round);
    const isDraw = !round.winnerRemoved && podium.length > 0;
    const draw = teamScores ? `A draw, ${teamScores[0]} all` : "A draw";
    fill(byId("verdict"), win || [isDraw ? draw : "Round over"]);
    byId("verdict").classList.toggle("long", String(byId("verdict").textContent).length > LONG_VERDICT);
    byId("confetti").hidden = !win && !isDraw;

    // Each vote brings a new ROUND, which must not restart the animations.
    const onSteps = podium.slice(0, STEPS);
    if (JSON.stringify(onSteps) === this._shown) return;
    this._shown = JSON.stringify(onSteps);
    fill(
      byId("steps"),
      onSteps.map((player) => {
        const step = make("div", "step", make("b", "", String(player.place)), `score ${player.score}`);
        return make("li", `place-${player.place}`, badge(player), nameOf(player), step);
      }),
    );
  }
}

/**
 * @param {Round} round
 * @returns {(Node | string)[] | null} who won, in words, if one player or team did
 */
function winIn({ podium = [], teamScores }) {
  if (teamScores) {
    const win = teamWin(teamScores);
    return win && [inColour(nameOf(win.team), win.team.colour), win.words];
  }
  const winners = podium.filter((player) => player.place === 1);
  return winners.length === 1 ? [inColour(nameOf(winners[0]), lookOf(winners[0]).colour), " wins!"] : null;
}

/**
 * @param {HTMLElement} element
 * @param {string} colour
 */
function inColour(element, colour) {
  element.style.color = colour;
  return element;
}
