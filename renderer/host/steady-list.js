// A list whose rows stay where they are, so that a tap lands on the row that it was aimed at.

import { make } from "../shared/dom.js";

/**
 * Newcomers go to the end, and whoever has gone leaves a dead row. Only `tidy` and `sort` move anything.
 * @template Item
 */
export class SteadyList {
  /**
   * @param {HTMLElement} element
   * @param {(item: Item) => string} keyOf
   * @param {(row: HTMLElement, key: string) => (item: Item) => void} build fills a new row, and returns what updates it
   */
  constructor(element, keyOf, build) {
    this.element = element;
    this.keyOf = keyOf;
    this.build = build;
    /** @type {Map<string, {row: HTMLElement, update: (item: Item) => void, shown: string}>} */
    this.rows = new Map();
    /** @type {HTMLElement[]} the rows of the last items, in their order */
    this.wanted = [];
  }

  /** @param {Item[]} items */
  show(items) {
    this.wanted = items.map((item) => this.rowFor(item));
    const alive = new Set(this.wanted);
    for (const { row } of this.rows.values()) {
      row.classList.toggle("gone", !alive.has(row));
      for (const button of row.querySelectorAll("button")) button.disabled = !alive.has(row);
    }
  }

  /** Drops the dead rows. */
  tidy() {
    for (const [key, { row }] of this.rows) {
      if (row.classList.contains("gone")) {
        row.remove();
        this.rows.delete(key);
      }
    }
  }

  sort() {
    this.tidy();
    if (!this.isSorted()) this.element.append(...this.wanted);
  }

  isSorted() {
    return Array.from(this.element.children).every((row, at) => row === this.wanted[at]);
  }

  /** @param {Item} item */
  rowFor(item) {
    const key = this.keyOf(item);
    let entry = this.rows.get(key);
    if (!entry) {
      const row = this.element.appendChild(make("li", ""));
      entry = { row, update: this.build(row, key), shown: "" };
      this.rows.set(key, entry);
    }
    if (entry.shown !== JSON.stringify(item)) entry.update(item);
    entry.shown = JSON.stringify(item);
    return entry.row;
  }
}
