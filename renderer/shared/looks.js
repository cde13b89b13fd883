// A player's colour and marking. The marking alone tells sixteen players apart, so nobody need tell red from green.

/** The dark that markings and outlines are drawn in. */
export const INK = "#10131f";

// Two players who share a marking are three places apart here, and those differ in lightness or in blue.
const COLOURS = [
  ["yellow", "#ffd83d"],
  ["blue", "#45b4ff"],
  ["red", "#ff5555"],
  ["pink", "#ff8ad4"],
  ["white", "#f1f4fa"],
  ["mint", "#4ff0c0"],
  ["orange", "#ff9330"],
  ["violet", "#9d82ff"],
];

// A team has two shades, so that 32 players in teams still differ.
const TEAM_COLOURS = [
  [COLOURS[6], ["light orange", "#ffc863"]],
  [COLOURS[1], ["light blue", "#8fe3ff"]],
];

export const TEAMS = ["Orange", "Blue"].map((name, team) => ({ name, colour: TEAM_COLOURS[team][0][1] }));

// SVG paths in a box from -10 to 10.
const MARKINGS = [
  ["star", "M0-10 2.9-3.6 9.8-2.8 4.7 1.9 6.1 8.8 0 5.4-6.1 8.8-4.7 1.9-9.8-2.8-2.9-3.6Z"],
  ["triangle", "M0-9.5 9.2 6.5H-9.2Z"],
  ["heart", "M0 9C-14-1-7-12.5 0-4.5 7-12.5 14-1 0 9Z"],
  ["plus", "M-3-9H3V-3H9V3H3V9H-3V3H-9V-3H-3Z"],
  ["square", "M-6.5-6.5H6.5V6.5H-6.5Z"],
  ["bolt", "M3.5-10.5-7.5 2H-1.5L-3.5 10.5 7.5-2H1.5Z"],
  ["ring", "M-9 0A9 9 0 1 0 9 0 9 9 0 1 0-9 0ZM-4.5 0A4.5 4.5 0 1 1 4.5 0 4.5 4.5 0 1 1-4.5 0Z"],
  ["diamond", "M0-10 7.5 0 0 10-7.5 0Z"],
  ["moon", "M1-9A9 9 0 1 0 8.5 3 6.5 6.5 0 0 1 1-9Z"],
  ["cross", "M-4.5-8.5 0-4 4.5-8.5 8.5-4.5 4 0 8.5 4.5 4.5 8.5 0 4-4.5 8.5-8.5 4.5-4 0-8.5-4.5Z"],
  ["stripes", "M-8-7H8V-2H-8ZM-8 2H8V7H-8Z"],
  ["drop", "M0-10C3-5 6.5-1.5 6.5 2.5A6.5 6.5 0 0 1-6.5 2.5C-6.5-1.5-3-5 0-10Z"],
  ["hourglass", "M-7-8H7L1.5 0 7 8H-7L-1.5 0Z"],
  ["crown", "M-9-6-4.5-1 0-8.5 4.5-1 9-6 7 6.5H-7Z"],
  ["checks", "M-7.5-7.5H0V0H-7.5ZM0 0H7.5V7.5H0Z"],
  ["dot", "M-6 0A6 6 0 1 0 6 0 6 6 0 1 0-6 0Z"],
];

/**
 * @typedef {object} Look
 * @property {string} colour as #rrggbb; bright enough for a dark background
 * @property {string} marking an SVG path in a box from -10 to 10
 * @property {string} words such as "yellow star"
 */

/**
 * The first 128 looks all differ. In a team the colour is the team's.
 * @param {{look: number, team?: number}} player
 * @returns {Look}
 */
export function lookOf({ look, team }) {
  const [shape, marking] = MARKINGS[look % MARKINGS.length];
  const lap = Math.floor(look / MARKINGS.length);
  const [hue, colour] = team === undefined ? COLOURS[(look + 3 * lap) % COLOURS.length] : TEAM_COLOURS[team][lap % 2];
  return { colour, marking, words: `${hue} ${shape}` };
}

/**
 * A colour moved towards white (up to 1) or black (down to -1).
 * @param {string} colour as #rrggbb
 * @param {number} amount
 */
export function shade(colour, amount) {
  const channels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return `rgb(${channels.map((value) => Math.round(value + (amount > 0 ? 255 - value : value) * amount))})`;
}
