// The results page: the whole table, round by round, kept up to date.

import { addressOf, roomCode } from "../shared/address.js";
import { ask } from "../shared/api.js";
import { byId, fill, make, nameOf, setText, started } from "../shared/dom.js";
import { showLogo } from "../shared/logo.js";
import { counted, withMap } from "../shared/words.js";
import { tableOf, tablesForPaper } from "./table.js";

/** @import { Round, Row } from "./table.js" */

/**
 * @typedef {object} Results
 * @property {string} name
 * @property {string} [title]
 * @property {string} [logo]
 * @property {"scoring" | "practice" | "finished"} stage
 * @property {number} startedAt in epoch seconds
 * @property {Round[]} rounds
 * @property {Row[]} table
 */

const REFRESH_MS = 3000;
const MOST_LEADERS_NAMED = 4;

/** @type {Results | undefined} */
let shown;
let refreshTimer = 0;

async function refresh() {
  const { status, answer, error = "" } = await ask(addressOf("api/results"));
  setText(byId("problem"), error);
  // Asking again with a wrong invitation or code would only look like guessing. What was shown stays, to be printed.
  if (status === 403 || status === 404) return;
  if (answer && JSON.stringify(answer) !== JSON.stringify(shown)) show((shown = answer));
  clearTimeout(refreshTimer);
  if (!document.hidden) refreshTimer = setTimeout(refresh, REFRESH_MS);
}

/** @param {Results} results */
function show(results) {
  const { title, logo, rounds, table } = results;
  document.title = title ? `${title}: results` : "pentapad results";
  setText(byId("title"), title || "Results");
  setText(byId("about"), about(results));
  showLogo(byId("logo"), logo);
  fill(byId("verdict"), verdict(results));

  const { scrollLeft } = byId("table");
  fill(byId("table"), table.length ? [tableOf(table, rounds)] : []);
  byId("table").scrollLeft = scrollLeft;
  fill(byId("rounds"), rounds.map((round) => make("li", "", `R${round.number}: ${withMap(round)}`)));
  byId("results").hidden = false;
}

/** @param {Results} results */
function about({ startedAt, rounds, stage }) {
  const day = new Date(startedAt * 1000).toLocaleDateString(undefined, { year: "numeric", month: "long", day: "numeric" });
  const played = `${counted(rounds.length, "round")}${stage === "finished" ? "" : " so far"}`;
  return [roomCode && `Room ${roomCode}`, day, played].filter(Boolean).join(" · ");
}

/**
 * @param {Results} results
 * @returns {(Node | string)[]}
 */
function verdict({ table, stage }) {
  const leaders = table.filter(({ place }) => place === 1);
  const isOver = stage === "finished";
  if (!leaders.length) return [isOver ? "The event finished with no points." : "Nobody has points yet."];
  if (leaders.length > MOST_LEADERS_NAMED) return [`${leaders.length} share first place.`];
  const words = isOver ? `Champion${leaders.length > 1 ? "s" : ""}: ` : "In the lead: ";
  return [words, ...leaders.map((leader, at) => make("span", "", at ? ", " : "", nameOf(leader)))];
}

byId("csv").setAttribute("href", addressOf("results.csv"));
byId("print").addEventListener("click", () => print());
window.addEventListener("beforeprint", () => {
  fill(byId("paper"), shown && shown.table.length ? tablesForPaper(shown.table, shown.rounds) : []);
});
document.addEventListener("visibilitychange", () => document.hidden || refresh());
refresh();
started();
