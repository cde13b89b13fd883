// What is on offer to each player who has one or two switches. They play by it, so it changes as soon as it is told.

import { badge, byId, fill, make, nameOf } from "../shared/dom.js";
import { keyFor } from "./symbols.js";

/** @import { Button, Offers, Player } from "../shared/wire.js" */

/** @type {Button[]} */
const TURNS = ["up", "right", "down", "left", "fire"];
const MOST_LARGE = 2;
const MOST_NAMED = 8;
const WIDTH_REM = 20;
const TILE_WIDTH_EM = 2.3;
const TILE_ROWS_PER_COLUMN = 1.4; // which leaves the scores some room

/** @typedef {{player: Player, button: Button, taken: boolean}} Offer */

/** @type {{player: Player, card: HTMLElement}[]} */
let cards = [];

/**
 * @param {Offers} offers
 * @param {Player[]} players
 * @returns {Offer[]} in the order of joining, so that nobody's card moves
 */
export function offersTo(offers, players) {
  return players
    .filter(({ playerId }) => offers[playerId])
    .map((player) => Object.assign({ player }, offers[player.playerId]));
}

/** @param {Offer[]} offers */
export function showOffers(offers) {
  if (offers.length !== cards.length || offers.some(({ player }, at) => player !== cards[at].player)) {
    makeCards(offers.map(({ player }) => player));
  }
  // A card holds all five keys and its class says which one is lit, so that a change needs no layout.
  offers.forEach(({ button, taken }, at) => {
    const state = `offers-${button}${taken ? " taken" : ""}`;
    if (cards[at].card.className !== state) cards[at].card.className = state;
  });
}

/** @param {Player[]} players */
function makeCards(players) {
  const list = byId("offers");
  const size = players.length <= MOST_LARGE ? "large" : players.length <= MOST_NAMED ? "named" : "tiles";
  const tileColumns = Math.ceil(Math.sqrt(players.length / TILE_ROWS_PER_COLUMN));
  list.hidden = players.length === 0;
  list.className = size;
  list.style.fontSize = size === "tiles" ? `${WIDTH_REM / TILE_WIDTH_EM / tileColumns - 0.01}rem` : "";
  cards = players.map((player) => {
    const [offer, turns] = ["offer", "turns"].map((part) => make("div", part, ...TURNS.map(keyFor)));
    return { player, card: make("li", "", offer, make("p", "who", badge(player), nameOf(player)), turns) };
  });
  fill(list, cards.map(({ card }) => card));
}
