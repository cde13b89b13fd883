// The four orders that cost troops. The server decides; this only lets a screen say beforehand why one would fail.

import { BASE_RESERVE, FULL, HIDDEN, PLAIN, WATER, isBase, ownerOf, pairs } from "./wire.js";

/** @import { Board } from "./wire.js" */

/** @typedef {"build" | "build_base" | "moat" | "para"} Order as the protocol names it */

/**
 * @param {Order} order
 * @param {Board} board
 * @param {number} cell
 * @param {number} nation
 * @returns {string} why not, or "" if it may well work
 */
export function whyNot(order, board, cell, nation) {
  const land = board.land[cell];
  const isOwn = ownerOf(board, cell) === nation;
  const isFull = isOwn && board.troops[cell] >= FULL;
  const isSite = pairs(board.sites).some(([site]) => site === cell);
  if (land === WATER) return "That is water.";
  if (order === "para") {
    if (board.owners[cell] === HIDDEN) return "Troops can only land where you can see.";
    if (!isOwn && board.shields.includes(cell)) return "That home is still shielded.";
    if (isFull) return "That cell is full.";
    const canPay = board.troops.some(
      (troops, at) => at !== cell && troops >= BASE_RESERVE && isBase(board.land[at]) && ownerOf(board, at) === nation,
    );
    return canPay ? "" : `A paradrop needs another base of yours with ${BASE_RESERVE} troops.`;
  }
  if (!isOwn) return "You can only build on your own land.";
  if (isBase(land)) return "That is a base already.";
  if (order === "build" && land !== PLAIN) return "That is a hill already.";
  if (order === "build" && isSite) return "A base is being built there.";
  if (order === "build_base" && isSite) return "";
  return isFull ? "" : `That needs a full cell: ${FULL} troops, shown by a white rim.`;
}
