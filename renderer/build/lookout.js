// Finding an unplugged board again. Web Serial tells only a port's model, so any port of that model may be the one.

/** @import { SerialPort } from "./board.js" */

const OWNER_FIRST_MS = 250; // a tab that knows the port for its own gets there before us
const TRY_AGAIN_MS = 750;

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
/** @param {SerialPort} port */
const modelOf = (port) => JSON.stringify(port.getInfo());
/** @param {SerialPort} port */
const lockFor = (port) => `pentapad misses a nameless ${modelOf(port)}`;

export class Lookout {
  /**
   * @param {EventTarget} serial announces only the ports that the user has chosen before
   * @param {(port: SerialPort) => Promise<boolean>} use settles once the port is closed again; false if it was busy
   */
  constructor(serial, use) {
    this._use = use;
    /** @type {{port: SerialPort, name: string | null} | null} the name is null if it never became a pad */
    this.missing = null;
    /** @type {SerialPort[]} */
    this._candidates = [];
    this._isTrying = false;
    this._releaseLock = () => {};
    serial.addEventListener("connect", (/** @type {any} */ { target }) => this._pluggedIn(target));
    serial.addEventListener("disconnect", (/** @type {any} */ { target }) => this._drop(target));
  }

  /**
   * @param {SerialPort} port
   * @param {string | null} name
   */
  start(port, name) {
    this.missing = { port, name };
    if (name) return;
    const over = new Promise((resolve) => (this._releaseLock = () => resolve(null)));
    navigator.locks.request(lockFor(port), { mode: "shared" }, () => over);
  }

  stop() {
    this.missing = null;
    this._candidates = [];
    this._releaseLock();
  }

  /**
   * Whether this pad is the missing one. Only its owner can tell, if it has no name and another tab misses a twin.
   * @param {SerialPort} port
   * @param {string} name
   * @returns {Promise<"yes" | "no" | "ask">}
   */
  async recognises(port, name) {
    const missing = this.missing;
    if (!missing || missing.port === port || missing.name === null) return "yes";
    if (name || missing.name) return name === missing.name ? "yes" : "no";
    const { held = [] } = await navigator.locks.query();
    return held.filter((lock) => lock.name === lockFor(port)).length > 1 ? "ask" : "yes";
  }

  /** @param {SerialPort} port */
  async _pluggedIn(port) {
    if (!this.missing || modelOf(port) !== modelOf(this.missing.port)) return;
    this._drop(port);
    if (port === this.missing.port) this._candidates.unshift(port);
    else this._candidates.push(port);
    if (this._isTrying) return;
    this._isTrying = true;
    while (this.missing && this._candidates.length) {
      if (this._candidates[0] !== this.missing.port) await pause(OWNER_FIRST_MS);
      const next = this._candidates.shift();
      if (!next || (await this._use(next)) || !this.missing) continue;
      this._candidates.push(next);
      await pause(TRY_AGAIN_MS);
    }
    this._isTrying = false;
  }

  /** @param {SerialPort} port */
  _drop(port) {
    this._candidates = this._candidates.filter((candidate) => candidate !== port);
  }
}
