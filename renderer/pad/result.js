// After a round or the event: who won, how this player did, and the ballot.

import { addressOf } from "../shared/address.js";
import { byId, fill, make, setText } from "../shared/dom.js";
import { counted, drawnByLot, isolated, ordinal, teamWin, withMap } from "../shared/words.js";
import { signOf } from "./signs.js";
import { switchCount } from "./switches.js";

/** @import { Button, Direction, Outcome, Vote, You } from "../shared/wire.js" */

/** @type {Vote | undefined} */
let vote;
let shownChoices = "";
/** @type {Button[]} */
let heldBefore = [];
let pressedTooSoon = false;

/**
 * @param {You} you
 * @param {boolean} isPractice
 */
export function showResult({ phase, result, ballot }, isPractice) {
  const isFinished = phase === "finished";
  byId("result").hidden = !result;
  byId("table").hidden = !isFinished;
  byId("pad").classList.toggle("finished", isFinished);
  byId("pad").classList.toggle("over", Boolean(result));
  showBallot(ballot);
  if (!result) return;
  const { place, eventPlace, points } = result;
  const earned = counted(points, "point");
  setText(byId("verdict"), isFinished ? championsOf(result) : winnersOf(result));
  if (isFinished) {
    byId("table").setAttribute("href", addressOf("results"));
    setText(byId("my-place"), eventPlace ? `You finished ${ordinal(eventPlace)}` : "");
    setText(byId("my-points"), `You have ${earned}`);
  } else {
    const overall = `You have ${earned}${eventPlace ? `, ${ordinal(eventPlace)} overall` : " so far"}`;
    const joint = place === 1 && result.winnerCount > 1 ? "joint " : "";
    setText(byId("my-place"), place ? `You came ${joint}${ordinal(place)}` : "You were not in that round");
    setText(byId("my-points"), isPractice ? "Practice earns no points" : overall);
  }
}

/** @param {(button: Direction) => void} onVote */
export function watchBallot(onVote) {
  byId("ballot").addEventListener("click", ({ target }) => {
    const choice = target instanceof Element && target.closest("button");
    if (choice) onVote(/** @type {Direction} */ (choice.value));
  });
}

/**
 * At first a direction is taken for someone still playing, and whoever meant it as a vote must be told.
 * @param {Button[]} held
 */
export function notePress(held) {
  const isNewDirection = held.some((button) => button !== "fire" && !heldBefore.includes(button));
  heldBefore = held;
  if (!vote || !vote.tapsOnly || !isNewDirection) return;
  pressedTooSoon = true;
  showBallot(vote);
}

/** @param {Outcome} result */
function winnersOf(result) {
  const { teamScores, winnerCount } = result;
  const win = teamScores && teamWin(teamScores);
  if (teamScores ? win : winnerCount === 1) return win ? win.team.name + win.words : `${namesOf(result)} wins!`;
  if (result.winnerRemoved || winnerCount === 0) return "Round over";
  return teamScores ? `A draw, ${teamScores[0]} all` : `A draw: ${namesOf(result)}`;
}

/** @param {Outcome} result */
function championsOf(result) {
  if (result.winnerCount === 0) return "Nobody scored";
  return `${namesOf(result)} ${result.winnerCount === 1 ? "is the champion" : "are the champions"}!`;
}

/** @param {Outcome} result */
function namesOf({ winners, winnerCount }) {
  const names = winners.map(isolated);
  if (winnerCount > names.length) names.push(`${winnerCount - names.length} more`);
  const last = names.pop();
  return names.length ? `${names.join(", ")} and ${last}` : last;
}

/** @param {Vote | undefined} ballot */
function showBallot(ballot) {
  vote = ballot;
  const choices = ballot ? ballot.choices : [];
  if (!ballot) pressedTooSoon = false;
  // The buttons are made once, so that neither a thumb nor a screen reader loses its place.
  if (shownChoices !== (shownChoices = JSON.stringify(choices))) fill(byId("ballot"), choices.map(buttonFor));
  for (const button of byId("ballot").querySelectorAll("button")) {
    button.setAttribute("aria-pressed", String(Boolean(ballot && ballot.yours === button.value)));
    button.disabled = Boolean(ballot && ballot.drawn);
  }
  setText(byId("vote-news"), ballot ? newsOf(ballot) : "");
}

/** @param {Vote["choices"][number]} choice */
function buttonFor({ button, title, map }) {
  const element = make("button", "", signOf(button), make("span", "", title, make("small", "", map ? ` ${map}` : "")));
  element.value = button;
  return element;
}

/** @param {Vote} ballot */
function newsOf({ choices, yours, drawn, tapsOnly }) {
  const choice = choices.find(({ button }) => button === (drawn || yours));
  if (choice) return drawn ? drawnByLot(choice) : `You voted for ${withMap(choice)}`;
  // With switches a touch on the ballot is the switch, so there is no tapping a choice.
  const advice = tapsOnly && !switchCount() ? "Tap a choice." : "Press again.";
  if (pressedTooSoon) return `That press came too soon to be a vote. ${advice}`;
  if (switchCount()) return `What next? ${tapsOnly ? "Voting opens in a moment" : "Take a direction to vote"}`;
  return tapsOnly ? "What next? Tap to vote" : "What next? Tap, or press its direction";
}
