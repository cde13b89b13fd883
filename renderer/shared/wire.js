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
/** @typedef {{button: Direction, game: string, title: string, map?: string, votes: number}} Choice */
/** @typedef {Player & {place: number, points: number}} Standing */
/** @typedef {{title: string, result: string, name: string}} Best */
/** @typedef {{best: Best[], beaten?: Best & {before?: {result: string}}}} Records */
/** @typedef {Record<string, {button: Button, taken: boolean}>} Offers by player */

/**
 * @typedef {object} Room
 * @property {string} [code]
 * @property {string} [title]
 * @property {string} [logo]
 * @property {string} joinUrl
 * @property {boolean} showSkins
 * @property {boolean} locked
 * @property {boolean} paused
 */

/**
 * @typedef {object} Round
 * @property {number} number
 * @property {number} [lastRound]
 * @property {boolean} [practice]
 * @property {"waiting" | "playing" | "podium" | "finished"} phase
 * @property {boolean} [held]
 * @property {"press" | "return" | "match"} [waitingFor]
 * @property {number} [endsInMs]
 * @property {Scorer[]} [benched]
 * @property {(Scorer & {place: number})[]} [podium]
 * @property {number[]} [teamScores]
 * @property {boolean} [winnerRemoved] Those who are left are level, but they did not draw.
 * @property {Standing[]} standings
 * @property {number} standingsCount
 * @property {Choice[]} [ballot]
 * @property {number} [votingOpensInMs]
 * @property {{tied: Direction[], drawn: Direction}} [lot]
 */

/** @typedef {{count: number, paceMs: number, autoFire: boolean}} Switches */
/** @typedef {"playing" | "ready" | "waiting" | "out" | "resting" | "paused" | "podium" | "finished"} Phase */

/**
 * @typedef {object} About
 * @property {string} title
 * @property {string} hint
 * @property {string} [map]
 * @property {string} [room]
 * @property {string} [event]
 * @property {string} [logo]
 * @property {number} [round]
 * @property {number} [lastRound]
 * @property {boolean} [practice]
 */

/**
 * @typedef {object} Outcome
 * @property {string[]} winners
 * @property {number} winnerCount
 * @property {number[]} [teamScores]
 * @property {boolean} [winnerRemoved] Those who are left are level, but they did not draw.
 * @property {number} [place]
 * @property {number} [eventPlace]
 * @property {number} points
 */

/**
 * @typedef {object} Vote
 * @property {{button: Direction, title: string, map?: string}[]} choices
 * @property {boolean} [tapsOnly]
 * @property {Direction} [yours]
 * @property {Direction} [drawn]
 */

/**
 * @typedef {object} Situation
 * @property {string} game
 * @property {Phase} phase
 * @property {number} score
 * @property {number} hp
 * @property {number} maxHp
 * @property {number} [respawnInMs]
 * @property {number} [nextInMs]
 * @property {string} [note]
 * @property {About} [about]
 * @property {Outcome} [result]
 * @property {Vote} [ballot]
 * @property {Switches} [switches]
 */

/** @typedef {Player & Situation} You */

export {};
