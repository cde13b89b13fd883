// The board's colours. The TV is always dark; the pointer page may be light.

import { lookOf } from "../shared/looks.js";

/** @import { Look } from "../shared/looks.js" */

export const DARK = {
  sea: "#0d2f5c",
  wave: "#3a72b4",
  shallows: "#17447d",
  cliff: "#171b29",
  plain: "#343b50",
  seam: "rgba(10, 13, 26, 0.4)",
  rock: "#8d8574",
  fog: "#141828",
  tint: 0.36, // how much of its owner's colour a cell takes
  patternShade: 0.2,
  borderShade: 0,
};

/** @typedef {typeof DARK} Theme */

/** @type {Theme} */
export const LIGHT = {
  sea: "#9fd0ee",
  wave: "#e4f4fd",
  shallows: "#bfe2f6",
  cliff: "#8f8668",
  plain: "#d8d2b8",
  seam: "rgba(70, 60, 30, 0.22)",
  rock: "#a3977e",
  fog: "#aab2c4",
  tint: 0.62,
  patternShade: -0.14,
  borderShade: -0.45,
};

export const WHITE = "#ffffff";
export const GOLD = "#ffd83d";
export const SHIELD = "#aef1ff";

/** @type {Look} */
const NEUTRAL = { colour: "#747d96", marking: "", words: "neutral" };

/**
 * @param {{id: number, look: number}[]} nations
 * @returns {Look[]} by nation, from 0, which is neutral
 */
export function looksOf(nations) {
  const looks = Array(9).fill(NEUTRAL);
  for (const nation of nations) looks[nation.id] = lookOf(nation);
  return looks;
}

/**
 * A nation is called by its colour, which no other has.
 * @param {Look} look
 */
export function colourName({ words }) {
  return words[0].toUpperCase() + words.split(" ")[0].slice(1);
}

/**
 * @param {string} from as #rrggbb, like `to` and the result
 * @param {string} to
 * @param {number} part from 0 to 1
 */
export function mix(from, to, part) {
  /** @type {(colour: string, at: number) => number} */
  const channel = (colour, at) => parseInt(colour.slice(at, at + 2), 16);
  const mixed = [1, 3, 5].map((at) => Math.round(channel(from, at) * (1 - part) + channel(to, at) * part));
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}
