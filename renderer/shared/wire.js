// The shapes of the events that every game shares. docs/reference/protocol.md says what each field means.

/** @typedef {"up" | "down" | "left" | "right"} Direction */
/** @typedef {Direction | "fire"} Button */
/** @typedef {Record<Button, boolean>} Buttons */

/**
 * @typedef {object} Player
 * @property {string} playerId
 * @property {string} name
 * @property {number} look
 * @property {number} [team]
 * @property {string} [skin]
 * @property {boolean} [bot]
 * @property {boolean} [resting]
 * @property {boolean} [away]
 */

/** @typedef {Player & {score: number}} Scorer */
/** @typedef {{game: string, title: string, file: string, line?: number, message: string, offBallot?: boolean}} Fault */
/** @typedef {{name: string, title: string, hint: string, drawing: string, rules: string, map?: string}} Game */
/** @typedef {{code?: string, joinUrl: string, showSkins: boolean, locked: boolean, paused: boolean}} Room */
/** @typedef {{button: Direction, game: string, title: string, map?: string, votes: number}} Choice */

/**
 * @typedef {object} Round
 * @property {number} number
 * @property {"waiting" | "playing" | "podium"} phase
 * @property {"press" | "return" | "match"} [waitingFor]
 * @property {number} [endsInMs]
 * @property {Scorer[]} [benched]
 * @property {(Scorer & {place: number})[]} [podium]
 * @property {number[]} [teamScores]
 * @property {(Player & {points: number})[]} standings
 * @property {Choice[]} [ballot]
 * @property {{tied: Direction[], drawn: Direction}} [lot]
 */

/** @typedef {Player & {score: number, hp: number, maxHp: number, respawnInMs?: number, note?: string}} You */

export {};
