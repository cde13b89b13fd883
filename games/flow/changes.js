// What happened between two boards. Flow sends screens no events, since those would leak through fog.

import { BUILT_BASE, HIDDEN, HILL, WATER, isBase, ownerOf, pairs } from "./wire.js";

/** @import { Board } from "./wire.js" */

/**
 * @typedef {object} Change
 * @property {"claim" | "capture" | "conquest" | "home" | "ruin" | "hill" | "site" | "base" | "moat" | "unshield"} kind
 *   Neutral land is claimed, an enemy's is captured, and a base is a conquest. A fallen nation's land goes to ruin.
 * @property {number} cell
 * @property {number} owner
 * @property {number} was the owner before
 */

/**
 * Coming into sight, or going out of it, is no change.
 * @param {Board} before
 * @param {Board} after
 * @returns {Change[]}
 */
export function changesBetween(before, after) {
  const [paid, paidBefore] = [after, before].map((board) => new Map(pairs(board.sites)));
  /** @type {(cell: number, owner: number, was: number) => Change["kind"] | null} */
  const kindAt = (cell, owner, was) => {
    const land = after.land[cell];
    if (land !== before.land[cell]) {
      if (land === WATER) return "moat";
      if (land === HILL) return "hill";
      if (land === BUILT_BASE) return "base";
    }
    if (owner === was) {
      if (before.shields.includes(cell) && !after.shields.includes(cell)) return "unshield";
      return (paid.get(cell) || 0) > (paidBefore.get(cell) || 0) ? "site" : null;
    }
    if (!owner) return "ruin";
    if (isBase(land)) return after.shields.includes(cell) ? "home" : "conquest";
    return was ? "capture" : "claim";
  };
  const changes = [];
  for (let cell = 0; cell < after.owners.length; cell++) {
    if (before.owners[cell] === HIDDEN || after.owners[cell] === HIDDEN) continue;
    const [owner, was] = [ownerOf(after, cell), ownerOf(before, cell)];
    const kind = kindAt(cell, owner, was);
    if (kind) changes.push({ kind, cell, owner, was });
  }
  return changes;
}
