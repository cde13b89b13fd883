// The results as tables: one for the screen, and for paper as many as it takes.

import { badge, make, nameOf } from "../shared/dom.js";

/** @typedef {{number: number, game: string, title: string, map?: string, points: Record<string, number>}} Round */
/** @typedef {{place: number, playerId: string, name: string, look: number, points: number}} Row */

const ROUNDS_ACROSS_A_PAGE = 15;
const ROWS_DOWN_A_PAGE = 30;
const MOST_ROUNDS_WITH_TITLES = 6;

/**
 * @param {Row[]} rows
 * @param {Round[]} rounds
 * @param {boolean} [withTitles] whether there is room to name each round's game above it
 */
export function tableOf(rows, rounds, withTitles = rounds.length <= MOST_ROUNDS_WITH_TITLES) {
  const heads = rounds.map(({ number, title }) => {
    const head = heading("col", "", `R${number}`, withTitles ? make("small", "", title) : "");
    head.title = `Round ${number}: ${title}`;
    return head;
  });
  const top = make("tr", "", heading("col", "who", "Place and name"), heading("col", "total", "Total"), ...heads);
  return make("table", "", make("thead", "", top), make("tbody", "", ...rows.map((row) => lineOf(row, rounds))));
}

/**
 * Paper does not scroll, so the rounds are shared among tables that each repeat the names and totals.
 * @param {Row[]} rows
 * @param {Round[]} rounds
 */
export function tablesForPaper(rows, rounds) {
  const count = Math.ceil(rounds.length / ROUNDS_ACROSS_A_PAGE);
  const each = Math.ceil(rounds.length / count);
  return Array.from({ length: count }, (_, at) => {
    const table = tableOf(rows, rounds.slice(at * each, (at + 1) * each), rounds.length <= MOST_ROUNDS_WITH_TITLES);
    table.classList.toggle("long", rows.length > ROWS_DOWN_A_PAGE);
    return table;
  });
}

/**
 * @param {Row} row
 * @param {Round[]} rounds
 */
function lineOf(row, rounds) {
  const who = heading("row", "who", make("div", "", make("span", "place", String(row.place)), badge(row), nameOf(row)));
  const cells = rounds.map(({ points }) => make("td", "", row.playerId in points ? String(points[row.playerId]) : "–"));
  return make("tr", "", who, make("td", "total", String(row.points)), ...cells);
}

/**
 * @param {"col" | "row"} scope
 * @param {string} className
 * @param {...(Node | string)} children
 */
function heading(scope, className, ...children) {
  return Object.assign(make("th", className, ...children), { scope });
}
