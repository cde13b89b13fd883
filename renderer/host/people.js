// Everyone in the event, with their points, and the addresses that are kept out.

import { badge, byId, fieldById, fill, make, nameOf, setText } from "../shared/dom.js";
import { TEAMS } from "../shared/looks.js";
import { counted } from "../shared/words.js";
import { onClick, onToggle, showToggle } from "./fields.js";
import { editGuest } from "./guest.js";
import { latest, narrowTo, order, redraw, watch } from "./server.js";
import { SteadyList } from "./steady-list.js";
import { addressInWords } from "./words.js";

/** @import { Guest, Overview } from "./overview.js" */

const people = new SteadyList(byId("players"), (/** @type {Guest} */ guest) => guest.playerId, guestRow);
const keptOut = new SteadyList(byId("kept-out"), (/** @type {string} */ address) => address, addressRow);
let eventName = "";

export function setUpPeople() {
  onToggle("locked", (locked) => order({ locked }));
  onClick("sort", sortPeople);
  byId("find").addEventListener("input", () => narrowTo(fieldById("find").value.trim()).then(sortPeople));
  watch(show);
}

export function sortPeople() {
  people.sort();
  redraw();
}

/** @param {Overview} overview */
function show(overview) {
  const { guestCount, locked, players } = overview;
  people.show(overview.guests);
  if (eventName !== overview.event.name) people.sort();
  eventName = overview.event.name;
  keptOut.show(overview.keptOut);
  keptOut.tidy(); // only a host changes this list
  byId("kept-out-card").hidden = !overview.keptOut.length;

  const here = players.filter(({ bot, away }) => !bot && !away).length;
  setText(byId("count"), `${counted(guestCount, "guest")}, ${here} here`);
  setText(byId("list-note"), listNote(overview));
  showToggle("locked", locked, locked ? "Allow new joins" : "Stop new joins");
  fieldById("sort").disabled = people.isSorted();
}

/** @param {Overview} overview */
function listNote({ guests, guestCount }) {
  if (fieldById("find").value.trim()) return `${guests.length || "Nobody"} found.`;
  if (guests.length < guestCount) return `These are the first ${guests.length}.`;
  return guests.length ? "Choose a name for more." : "Nobody has joined yet.";
}

/**
 * @param {HTMLElement} row
 * @param {string} playerId
 */
function guestRow(row, playerId) {
  const button = row.appendChild(make("button", ""));
  button.addEventListener("click", async () => {
    const guest = latest().guests.find((other) => other.playerId === playerId);
    if (!guest) return;
    await editGuest(guest);
    people.tidy();
    redraw();
  });
  return (/** @type {Guest} */ guest) => {
    const points = make("span", "points", String(guest.points));
    points.title = counted(guest.points, "point");
    fill(button, [badge(guest), make("span", "words", nameOf(guest), details(guest)), points]);
  };
}

/** @param {Guest} guest */
function details({ here, resting, place, team, chosenTeam, switches }) {
  const side = team === undefined ? chosenTeam : team;
  const facts = [
    place && `Place ${place}`,
    side !== undefined && TEAMS[side].name,
    switches && counted(switches.count, "switch", "switches"),
  ];
  const tag = here ? resting && "resting" : "away";
  return make("small", "", tag ? make("span", `tag ${tag}`, tag) : "", facts.filter(Boolean).join(" · "));
}

/**
 * @param {HTMLElement} row
 * @param {string} address
 */
function addressRow(row, address) {
  const button = make("button", "", "Let in");
  button.addEventListener("click", () => order({ letIn: address }));
  row.append(make("span", "words", make("span", "name", addressInWords(address))), button);
  return () => {};
}
