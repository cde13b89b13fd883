// One board on a Web Serial port.

import { LineDecoder, RELEASED } from "./line.js";
import { Stranger } from "./stranger.js";

const HEARTBEAT_MISSED_MS = 1000;
const FIRST_LINE_MS = 4000; // opening the port restarts the board, which is then silent for up to 3 s
const EXPLAIN_MS = 1000; // by then a pad that has begun to speak has shown that it is one

/**
 * @typedef {object} SerialPort
 * @property {(options: {baudRate: number}) => Promise<void>} open
 * @property {() => Promise<void>} close
 * @property {() => {usbVendorId?: number, usbProductId?: number}} getInfo
 * @property {ReadableStream<Uint8Array> | null} readable
 * @property {WritableStream<Uint8Array> | null} writable
 *
 * @typedef {object} BoardListener
 * @property {(name: string) => void} onName once it is a pad, with "" if it has none; again if that changes
 * @property {(state: string) => void} onState
 * @property {(news: string) => void} onNews
 */

export class Board {
  /**
   * @param {SerialPort} port
   * @param {BoardListener} listener
   */
  constructor(port, listener) {
    this._port = port;
    this._listener = listener;
    /** @type {ReadableStreamDefaultReader<Uint8Array> | null} */
    this._reader = null;
    this.isWanted = true;
    this.name = "";
    this.state = RELEASED;
    /** @type {Stranger | null} null once it has shown that it is a pad */
    this._stranger = new Stranger();
    this._hasSaidHello = false;
    this._isAboutToExplain = false;
    this._nameMs = 0;
    this._timer = 0;
    this._nameTimer = 0;
  }

  /** @param {number} baudRate */
  open(baudRate) {
    return this._port.open({ baudRate });
  }

  /**
   * Reads until the board is unplugged or let go.
   * @param {number} nameMs how long it has to answer when it is asked for its name
   */
  async read(nameMs) {
    this._nameMs = nameMs;
    this._listener.onNews("Waiting for the board to speak.");
    this._after(FIRST_LINE_MS, () => this._explain());
    const decoder = new LineDecoder();
    // After a passing fault, such as a framing error, the port offers a new stream. Once it is gone, none.
    while (this.isWanted && this._port.readable) await this._readStream(this._port.readable, decoder);
    clearTimeout(this._timer);
    clearTimeout(this._nameTimer);
    await this._port.close().catch(() => {}); // an unplugged port is closed already
  }

  letGo() {
    this.isWanted = false;
    if (this._reader) this._reader.cancel().catch(() => {});
  }

  /**
   * Nothing is written before it has shown that it is a pad: the port may be a 3D printer's.
   * @param {string} line
   */
  write(line) {
    if (this._stranger || !this._port.writable) return;
    const writer = this._port.writable.getWriter();
    writer.write(new TextEncoder().encode(`${line}\n`)).catch(() => {}); // the reader reports a lost board
    writer.releaseLock();
  }

  /**
   * @param {ReadableStream<Uint8Array>} stream
   * @param {LineDecoder} decoder
   */
  async _readStream(stream, decoder) {
    const reader = (this._reader = stream.getReader());
    for (;;) {
      const { value } = await reader.read().catch(() => ({ value: undefined }));
      if (!value) break;
      if (this._stranger) this._overhear(this._stranger, value);
      for (const message of decoder.feed(value)) this._hear(message);
    }
    reader.releaseLock();
  }

  /**
   * @param {Stranger} stranger
   * @param {Uint8Array} bytes
   */
  _overhear(stranger, bytes) {
    stranger.overhear(bytes);
    if (!this._isAboutToExplain) this._after(EXPLAIN_MS, () => this._explain());
    this._isAboutToExplain = true;
  }

  /** @param {import("./line.js").Message} message */
  _hear(message) {
    if (message.hello !== undefined) {
      this._hasSaidHello = true;
      this.name = message.hello;
      if (!this._stranger) this._introduce();
    }
    if (this._stranger && this._stranger.provesItself(message)) {
      this._stranger = null;
      clearTimeout(this._timer);
      if (this._hasSaidHello) this._introduce();
      else this._askForName();
    }
    if (this._stranger || message.unreadable !== undefined) return;
    if (message.state) this._hold(message.state);
    // A hello is a promise to repeat the buttons.
    if (this._hasSaidHello) this._after(HEARTBEAT_MISSED_MS, () => this._missHeartbeat());
  }

  /** A board that did not restart has said its hello long ago. */
  _askForName() {
    this.write("?");
    this._nameTimer = setTimeout(() => this._introduce(), this._nameMs);
  }

  _introduce() {
    clearTimeout(this._nameTimer);
    this._listener.onName(this.name);
  }

  /** @param {string} state */
  _hold(state) {
    this.state = state;
    this._listener.onState(state);
  }

  _missHeartbeat() {
    this._hold(RELEASED);
    this._listener.onNews("The board has gone silent, so its buttons are released.");
  }

  _explain() {
    this._isAboutToExplain = false;
    if (this._stranger) this._listener.onNews(this._stranger.explain());
  }

  /**
   * Replaces whatever was waiting to be said.
   * @param {number} ms
   * @param {() => void} then
   */
  _after(ms, then) {
    clearTimeout(this._timer);
    this._timer = setTimeout(then, ms);
  }
}
