// Names the bugs in games, under the arena: the latest in any game's rules, and the latest in a drawing.

import { byId, fill, make } from "../shared/dom.js";

/** @import { Fault, Game } from "../shared/wire.js" */

const READING_MS = 30000;

/** @typedef {{fault: Fault, words: string[], drawing: string | undefined, at: number, stands: boolean}} Entry */

export class Faults {
  /** @param {(fault: Fault) => void} onDrawingFault The server knows of those in the rules already. */
  constructor(onDrawingFault) {
    this._onDrawingFault = onDrawingFault;
    /** @type {Map<"rules" | "drawing", Entry>} */
    this._latest = new Map();
    /** @type {Map<string, string>} each game's drawing, whose address changes when its author saves a file */
    this._drawings = new Map();
    this._playing = "";
    this._shown = "";
  }

  /**
   * @param {"rules" | "drawing"} part
   * @param {Fault} fault
   * @param {number} now
   */
  add(part, fault, now) {
    const [words, drawing] = [wordsFor(fault), this._drawings.get(fault.game)];
    const before = this._latest.get(part);
    const isRepeat = before && before.drawing === drawing && before.words.join() === words.join();
    if (!isRepeat && part === "drawing") {
      console.error(words.join(" "));
      this._onDrawingFault(fault);
    }
    this._latest.set(part, { fault, words, drawing, at: isRepeat ? before.at : now, stands: true });
  }

  /** @param {Game} game */
  gameStarted({ name, drawing }) {
    this._playing = name;
    this._drawings.set(name, drawing);
    this._latest.forEach((entry, part) => {
      // A new scene reports its own bugs.
      if (entry.fault.game === name && (entry.drawing !== drawing || part === "drawing")) entry.stands = false;
    });
  }

  /** The server may come back mended. If not, its greeting says so again. */
  serverLost() {
    const entry = this._latest.get("rules");
    if (entry) entry.stands = false;
  }

  /**
   * A fault stays while its game is on, and otherwise for long enough to be read.
   * @param {number} now
   * @param {boolean} brief one line each, since a podium cannot shrink as an arena can
   */
  show(now, brief) {
    byId("faults").classList.toggle("brief", brief);
    const lines = Array.from(this._latest.values())
      .filter(({ fault, at, stands }) => stands && (fault.game === this._playing || now - at < READING_MS))
      .map((entry) => entry.words);
    if (JSON.stringify(lines) === this._shown) return;
    this._shown = JSON.stringify(lines);
    fill(byId("faults"), lines.map(([heading, message]) => make("p", "", make("b", "", heading), " ", message)));
  }
}

/** @param {Fault} fault */
function wordsFor({ title, file, line, message, offBallot }) {
  const outcome = offBallot ? " It keeps failing, so it is off the ballot." : "";
  return [`A bug in ${title}: ${file}${line ? `, line ${line}` : ""}.${outcome}`, message];
}
