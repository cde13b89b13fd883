// One guest's sheet: their name, team and switches, and the ways to merge or remove them.

import { badge, byId, fieldById, fill, nameOf } from "../shared/dom.js";
import { TEAMS } from "../shared/looks.js";
import { counted, isolated } from "../shared/words.js";
import { onChange, onClick, showMenu, showNumbers } from "./fields.js";
import { complain, order, unnarrowed, watch } from "./server.js";
import { closeSheet, openSheet, orderIfSure } from "./sheets.js";
import { THIS_COMPUTER, addressInWords } from "./words.js";

/** @import { Choice } from "./fields.js" */
/** @import { Guest, Overview } from "./overview.js" */

const PACES_MS = [300, 400, 500, 600, 800, 1000, 1200, 1500, 2000, 3000, 4000, 5000];
/** @type {Choice[]} */
const SIDES = [["", "Either"], ...TEAMS.map(({ name }, team) => /** @type {Choice} */ ([team, name]))];

/** @type {Guest} */
let guest;
/** @type {Guest[]} */
let others = [];

export function setUpGuest() {
  byId("rename").addEventListener("submit", (event) => {
    event.preventDefault();
    const name = fieldById("new-name").value;
    if (name.trim()) order({ rename: guest.playerId, name }).then(closeIfDone);
    else complain("Type a name first.");
  });
  onChange("team", ({ value }) => order({ assign: guest.playerId, team: value ? Number(value) : null }));
  onChange("switches", ({ value }) => order({ switchesFor: guest.playerId, count: Number(value) }));
  onChange("pace", ({ value }) => order({ switchesFor: guest.playerId, paceMs: Number(value) }));
  onChange("auto-fire", ({ checked }) => order({ switchesFor: guest.playerId, autoFire: checked }));
  onChange("merge", ({ value }) => merge(others.find(({ playerId }) => playerId === value)));
  onClick("remove", remove);
  onClick("keep-out", keepOut);
  onClick("close-guest", () => closeSheet("guest"));
  watch(follow);
}

/**
 * Returns once the sheet is closed.
 * @param {Guest} chosen
 */
export async function editGuest(chosen) {
  guest = chosen;
  others = [];
  fieldById("new-name").value = guest.name;
  show();
  const closed = openSheet("guest");
  others = (await unnarrowed()).guests.filter(({ playerId }) => playerId !== guest.playerId);
  others.sort((one, other) => one.name.localeCompare(other.name, undefined, { numeric: true }));
  show();
  await closed;
  complain("");
}

/** @param {Overview} overview */
function follow({ guests }) {
  if (byId("guest").hidden) return;
  guest = guests.find(({ playerId }) => playerId === guest.playerId) || guest;
  show();
}

function show() {
  const { switches, chosenTeam } = guest;
  fill(byId("guest-title"), [badge(guest), nameOf(guest)]);
  showMenu("team", chosenTeam === undefined ? "" : chosenTeam, { choices: SIDES });
  showMenu("switches", switches ? switches.count : 0);
  if (switches && switches.count === 1) showNumbers("pace", switches.paceMs, PACES_MS, (ms) => `${ms / 1000} s each`);
  else showMenu("pace", "", { choices: [["", "For one switch"]], disabled: true });
  fieldById("auto-fire").checked = Boolean(switches && switches.autoFire);
  fieldById("auto-fire").disabled = !switches;
  const choices = others.map(({ playerId, name }) => /** @type {Choice} */ ([playerId, name]));
  showMenu("merge", "", { choices: [["", "Choose…"], ...choices], disabled: !others.length });
  fieldById("keep-out").disabled = !guest.address;
}

/** @param {Guest} [into] */
function merge(into) {
  if (!into) return;
  const pad = guest.here && into.here ? `Both are here, so ${isolated(guest.name)}'s pad leaves the game. ` : "";
  const loss =
    `They become one guest, called ${isolated(into.name)}, with the points of both. ` +
    `In a round that both played, only the better result counts. ${pad}This cannot be undone.`;
  const warning = { question: `Merge ${isolated(guest.name)} into ${isolated(into.name)}?`, loss, yes: "Merge" };
  orderIfSure(warning, { merge: guest.playerId, into: into.playerId }).then(closeIfDone);
}

function remove() {
  const points = guest.points ? `, and lose their ${counted(guest.points, "point")}` : "";
  const loss = `They leave the game and the results${points}. This cannot be undone, but they can join afresh.`;
  const warning = { question: `Remove ${isolated(guest.name)}?`, loss, yes: "Remove" };
  orderIfSure(warning, { remove: guest.playerId }).then(closeIfDone);
}

function keepOut() {
  const { address = "", atAddress = 1 } = guest;
  const who = atAddress > 1 ? `${isolated(guest.name)} and ${counted(atAddress - 1, "other")}` : isolated(guest.name);
  const shared =
    address === THIS_COMPUTER
      ? "That means every pad plugged into it, its keyboard, and all who come through a tunnel."
      : "A whole class may share one address.";
  const loss =
    `This removes ${who} for good, with their points. ` +
    `Nobody can join from ${addressInWords(address)} until you let it in again. ${shared}`;
  const yes = `Remove ${counted(atAddress, "guest")}`;
  orderIfSure({ question: `${yes} and keep the address out?`, loss, yes }, { keepOut: guest.playerId }).then(closeIfDone);
}

/** @param {boolean} isDone */
function closeIfDone(isDone) {
  if (isDone) closeSheet("guest");
}
