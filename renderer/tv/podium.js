// Between rounds: who won, the standings for the evening, and the ballot.

import { badge, byId, fill, icon, make, nameOf, setText } from "../shared/dom.js";
import { TEAMS, lookOf } from "../shared/looks.js";

/** @import { Round } from "../shared/wire.js" */

const ARROW_UP = "M0-10 9 0H3.5V9H-3.5V0H-9Z";
const STEPS = 3;
const MOST_STANDINGS = 7;
const CONFETTI = 28;

let celebrated = "";

export function hidePodium() {
  if (!byId("podium").hidden) byId("podium").hidden = true;
}

/** @param {Round} round */
export function showPodium(round) {
  byId("podium").hidden = false;
  showBallot(round);

  // Each vote brings a new ROUND, which must not restart the animations.
  const results = JSON.stringify([round.number, round.podium, round.standings]);
  if (results === celebrated) return;
  celebrated = results;
  fill(byId("verdict"), verdictOn(round));
  fill(byId("confetti"), Array.from({ length: CONFETTI }, (_, at) => scrapOfConfetti(at)));
  fill(
    byId("steps"),
    (round.podium || []).slice(0, STEPS).map((player) => {
      const step = make("div", "step", make("b", "", String(player.place)), `score ${player.score}`);
      return make("li", `place-${player.place}`, badge(player), nameOf(player), step);
    }),
  );
  byId("evening").hidden = round.standings.length === 0;
  fill(
    byId("standings"),
    round.standings
      .slice(0, MOST_STANDINGS)
      .map((player) => make("li", "", badge(player), nameOf(player), make("b", "", String(player.points)))),
  );
}

/**
 * @param {Round} round
 * @returns {(Node | string)[]}
 */
function verdictOn({ podium = [], teamScores }) {
  if (teamScores) {
    const [best, other] = [Math.max(...teamScores), Math.min(...teamScores)];
    if (best === other) return [`A draw, ${best} all`];
    const team = TEAMS[teamScores.indexOf(best)];
    return [inColour(nameOf(team), team.colour), ` wins ${best}–${other}!`];
  }
  const winners = podium.filter((player) => player.place === 1);
  if (winners.length !== 1) return ["A draw"];
  return [inColour(nameOf(winners[0]), lookOf(winners[0]).colour), " wins!"];
}

/**
 * @param {HTMLElement} element
 * @param {string} colour
 */
function inColour(element, colour) {
  element.style.color = colour;
  return element;
}

/** @param {Round} round */
function showBallot({ ballot = [], lot }) {
  const most = Math.max(1, ...ballot.map((choice) => choice.votes));
  const drawn = lot && ballot.find((choice) => choice.button === lot.drawn);
  const outcome = drawn && `A tie! Drawn by lot: ${drawn.title}${drawn.map ? `, ${drawn.map}` : ""}`;
  byId("vote").hidden = ballot.length === 0;
  byId("vote").classList.toggle("by-lot", Boolean(lot));
  setText(byId("vote-title"), outcome || "What next? Press a direction to vote");
  fill(
    byId("ballot"),
    ballot.map((choice) => {
      const { button, title, map, votes } = choice;
      const words = make("span", "name", title, make("small", "", map ? ` ${map}` : ""));
      const item = make("li", button, icon(ARROW_UP), words, make("b", "", String(votes)));
      item.classList.toggle("ahead", lot ? lot.tied.includes(button) : votes === most);
      item.classList.toggle("drawn", choice === drawn);
      return item;
    }),
  );
}

/** @param {number} at */
function scrapOfConfetti(at) {
  const scrap = make("i", "");
  scrap.style.left = `${(100 * at) / CONFETTI}%`;
  scrap.style.backgroundColor = lookOf({ look: at }).colour;
  scrap.style.animationDuration = `${4 + 3 * Math.random()}s`;
  scrap.style.animationDelay = `${-6 * Math.random()}s`;
  return scrap;
}
