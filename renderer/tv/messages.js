// The shapes of what only screens are told. docs/reference/protocol.md says what each field means.

/** @import * as wire from "../shared/wire.js" */

/** @typedef {wire.Room & {title?: string, logo?: string}} Room */
/** @typedef {wire.Player & {place: number, points: number}} Standing */

/**
 * @typedef {object} OfTheEvent
 * @property {"waiting" | "playing" | "podium" | "finished"} phase
 * @property {boolean} [practice]
 * @property {number} [lastRound]
 * @property {boolean} [held]
 * @property {number} [votingOpensInMs]
 * @property {Standing[]} standings
 * @property {number} standingsCount
 */

/** @typedef {Omit<wire.Round, keyof OfTheEvent> & OfTheEvent} Round */

/** @typedef {{title: string, result: string, name: string}} Best */
/** @typedef {{best: Best[], beaten?: Best & {before?: {result: string}}}} Records */
/** @typedef {Record<string, {button: wire.Button, taken: boolean}>} Offers by player */

export {};
