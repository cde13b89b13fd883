// The event: its stage, its rounds, and what the host may do to them.

import { roomCode } from "../shared/address.js";
import { byId, fieldById, setText } from "../shared/dom.js";
import { counted, nameOfRound } from "../shared/words.js";
import { onChange, onClick, onToggle, showNumbers, showToggle, upTo } from "./fields.js";
import { latest, order, watch } from "./server.js";
import { orderIfSure } from "./sheets.js";
import { duration } from "./words.js";

/** @import { EventSummary, Overview } from "./overview.js" */

const ROUNDS = [...upTo(20), 25, 30, 40, 50, 100];
const SECONDS = [10, 20, 30, 45, 60, 90, 120, 150, 180, 240, 300, 420, 600, 900, 1200, 1800];
const STAGES = [
  ["practice", "Practice", "Practice"],
  ["scoring", "Start", "Started"],
  ["finished", "Finish", "Finished"],
];

export function setUpEvent() {
  onClick("practice", () => orderIfSure(beforeLosingRound("Go to practice?", "Practice"), { stage: "practice" }));
  onClick("scoring", () => order({ stage: "scoring" }));
  onClick("finished", finish);
  onClick("restart", () => orderIfSure(beforeLosingRound("Restart the round?", "Restart"), { restart: true }));
  onClick("strike", strike);
  onClick("new-event", startNewEvent);
  for (const id of ["paused", "holdPodium"]) onToggle(id, (on) => order({ [id]: on }));
  onChange("rounds", ({ value }) => order({ rounds: Number(value) }));
  onChange("roundSeconds", ({ value }) => order({ roundSeconds: Number(value) }));
  watch(show);
}

/**
 * A warning, if the round in progress would have earned points.
 * @param {string} question
 * @param {string} yes
 */
export function beforeLosingRound(question, yes) {
  const loss = lossOfRound(latest().event);
  return loss ? { question, loss, yes } : null;
}

/** @param {EventSummary} event */
function lossOfRound({ stage, roundInProgress, played }) {
  return stage === "scoring" && roundInProgress ? `Round ${played + 1} is being played, and will earn no points. ` : "";
}

function finish() {
  const loss = `${lossOfRound(latest().event)}The TV shows the champion, and this page cannot start the event again.`;
  orderIfSure({ question: "Finish the event?", loss, yes: "Finish" }, { stage: "finished" });
}

function strike() {
  const { played: number, stage } = latest().event;
  const next = stage === "finished" ? "The event stays finished, and may have another champion." : "It is played again.";
  const loss = `Everyone loses the points that they earned in round ${number}, for good. ${next}`;
  orderIfSure({ question: `Strike out round ${number}?`, loss, yes: "Strike it out" }, { strike: number });
}

function startNewEvent() {
  const { event } = latest();
  const advice = roomCode ? "save the CSV first if you want them" : "“pentapad results” still has them";
  const kept = event.played ? ` The results so far leave this page; ${advice}.` : "";
  const loss = `${lossOfRound(event)}Those who are here stay, with no points. Those who are away are left out.${kept}`;
  orderIfSure({ question: "Start a new event?", loss, yes: "Start a new event" }, { newEvent: true });
}

/** @param {Overview} overview */
function show(overview) {
  const { event, paused, holdPodium } = overview;
  const stage = overview.rules === "party" ? event.stage : undefined;
  const hasRounds = stage === "practice" || stage === "scoring";
  setText(byId("event-title"), event.title || "Event");
  setText(byId("progress"), progress(overview));
  for (const [id, offered, chosen] of STAGES) {
    showToggle(id, id === stage, id === stage ? chosen : offered);
    fieldById(id).disabled = !hasRounds || id === stage;
  }
  byId("scoring").classList.toggle("primary", stage === "practice");
  showToggle("paused", paused, paused ? "Resume" : "Pause");
  showToggle("holdPodium", holdPodium, holdPodium ? "Let podium go" : "Hold podium");
  showNumbers("rounds", overview.rounds, ROUNDS, (rounds) => roundsInWords(rounds, overview), !hasRounds);
  showNumbers("roundSeconds", overview.roundSeconds, SECONDS, duration, !hasRounds);
  fieldById("holdPodium").disabled = !hasRounds;
  fieldById("restart").disabled = stage === "finished";
  fieldById("strike").disabled = !event.played;
}

/**
 * In an event that has carried on, the rounds are counted from where it had got to.
 * @param {number} number
 * @param {Overview} overview
 */
function roundsInWords(number, { rounds, event: { lastRound = 0 } }) {
  if (!number) return "Endless";
  return number === rounds && lastRound > rounds ? `${number}, to round ${lastRound}` : String(number);
}

/** @param {Overview} overview */
function progress({ event, rules, paused }) {
  const { stage, played, lastRound } = event;
  if (rules !== "party") return "Classic rules have no rounds or points. For those, choose Party.";
  if (stage === "finished") return `Finished after ${counted(played, "round")}.`;
  if (stage === "practice") return "Practice: nothing counts until you press Start.";
  if (lastRound && played >= lastRound) return "The last round has been played.";
  const round = nameOfRound({ number: played + 1, lastRound });
  if (event.roundInProgress) return `${round} is ${paused ? "paused" : "being played"}.`;
  return `${round} is next. Points count.`;
}
