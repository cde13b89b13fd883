// The shape of /api/host's answer.

/**
 * @typedef {object} Guest
 * @property {string} playerId
 * @property {string} name
 * @property {number} look
 * @property {number} points
 * @property {number} [place]
 * @property {boolean} here
 * @property {boolean} [resting]
 * @property {number} [team] their side now
 * @property {number} [chosenTeam] by the host
 * @property {{count: number, paceMs: number, autoFire: boolean}} [switches]
 * @property {string} [address]
 * @property {number} [atAddress] how many guests would go with that address, this one included
 */

/**
 * @typedef {object} EventSummary
 * @property {string} name
 * @property {string} [title]
 * @property {"scoring" | "practice" | "finished"} stage
 * @property {number} played
 * @property {number} [lastRound]
 * @property {boolean} roundInProgress
 */

/** @typedef {{name: string, title: string, maps: string[]}} GameOnOffer */
/** @typedef {{code: string, game: string, people: number, bots: number, screens: number}} PrivateRoom */

/**
 * @typedef {object} Overview
 * @property {string} game
 * @property {string} [map]
 * @property {string} rules
 * @property {string} teams
 * @property {number} bots
 * @property {string} skill
 * @property {boolean} locked
 * @property {boolean} paused
 * @property {boolean} voting
 * @property {number} rounds
 * @property {number} roundSeconds
 * @property {boolean} holdPodium
 * @property {string[]} gamesIn
 * @property {string[]} mapsIn
 * @property {GameOnOffer[]} games
 * @property {string[]} maps
 * @property {boolean} hasTeams
 * @property {import("../shared/wire.js").Player[]} players
 * @property {EventSummary} event
 * @property {Guest[]} guests
 * @property {number} guestCount
 * @property {string[]} keptOut
 * @property {boolean} [privateRooms] this and the rest are only for the main room
 * @property {PrivateRoom[]} [rooms]
 * @property {number} [records]
 * @property {string} [joinUrl]
 * @property {string} [screenInvite]
 */

export {};
