// Menus, tick boxes and toggles that follow the server, but never change while the host is using them.

import { byId, fieldById, fill, setText } from "../shared/dom.js";

/** @typedef {[value: string | number, text: string]} Choice */

/**
 * A page cannot ask whether a menu is open. This one has been touched, and nothing has been chosen from it yet.
 * @type {EventTarget | null}
 */
let inUse = null;
for (const type of ["focusin", "mousedown", "keydown"]) {
  document.addEventListener(type, (event) => (inUse = event.target), true);
}
for (const type of ["change", "focusout"]) {
  document.addEventListener(type, (event) => (inUse = inUse === event.target ? null : inUse), true);
}

/** @type {Map<string, string>} */
const listed = new Map();

/**
 * @param {string} id
 * @param {string | number} value
 * @param {{choices?: Choice[], disabled?: boolean}} [more] without `choices`, the menu keeps those that it has
 */
export function showMenu(id, value, { choices, disabled = false } = {}) {
  const menu = fieldById(id);
  if (menu === inUse) return;
  if (choices && listed.get(id) !== JSON.stringify(choices)) {
    listed.set(id, JSON.stringify(choices));
    fill(menu, choices.map(([choice, text]) => new Option(text, String(choice))));
  }
  if (menu.value !== String(value)) menu.value = String(value);
  menu.disabled = disabled;
}

/**
 * A menu of usual numbers. It also has the present one, which a flag may have set to anything.
 * @param {string} id
 * @param {number} value
 * @param {number[]} usual
 * @param {(number: number) => string} wordsFor
 * @param {boolean} [disabled]
 */
export function showNumbers(id, value, usual, wordsFor, disabled) {
  const numbers = [...new Set([...usual, value])].sort((a, b) => a - b);
  showMenu(id, value, { choices: numbers.map((number) => [number, wordsFor(number)]), disabled });
}

/**
 * @param {string} id
 * @param {boolean} on
 * @param {string} [text]
 */
export function showToggle(id, on, text) {
  byId(id).setAttribute("aria-pressed", String(on));
  if (text) setText(byId(id), text);
}

/**
 * @param {string} id
 * @param {(on: boolean) => void} act is given what the host asks for
 */
export function onToggle(id, act) {
  onClick(id, () => act(byId(id).getAttribute("aria-pressed") !== "true"));
}

/**
 * @param {string} id
 * @param {() => void} act
 */
export function onClick(id, act) {
  byId(id).addEventListener("click", () => act());
}

/**
 * @param {string} id
 * @param {(field: HTMLInputElement) => void} act
 */
export function onChange(id, act) {
  byId(id).addEventListener("change", () => act(fieldById(id)));
}

/** @param {number} most */
export const upTo = (most) => Array.from({ length: most + 1 }, (_, number) => number);
