// Building pages from nodes and never from markup, so that a name is always text.

import { lookOf } from "./looks.js";

/** @import { Player } from "./wire.js" */

export const ARROW_UP = "M0-10 9 0H3.5V9H-3.5V0H-9Z";

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function fieldById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {Element} element
 * @param {(Node | string)[]} children
 */
export function fill(element, children) {
  element.textContent = "";
  element.append(...children);
}

/**
 * Leaves unchanged text alone, which spares the browser a layout.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} path an SVG path in a box from -10 to 10 */
export function icon(path) {
  const [svg, shape] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "-11 -11 22 22");
  svg.setAttribute("aria-hidden", "true");
  shape.setAttribute("d", path);
  svg.append(shape);
  return svg;
}

/**
 * A player's marking on their colour.
 * @param {Player} player
 */
export function badge(player) {
  const look = lookOf(player);
  const element = make("span", "badge", icon(look.marking));
  element.style.backgroundColor = look.colour;
  element.title = look.words;
  return element;
}

/**
 * A name that cannot turn the words around it right to left.
 * @param {{name: string}} player
 */
export function nameOf(player) {
  return make("bdi", "name", player.name);
}

/** Each page holds a message that appears unless its script gets this far. */
export function started() {
  byId("startup").remove();
}
