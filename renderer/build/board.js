// One board on a Web Serial port.

import { LineDecoder, RELEASED } from "./line.js";

const HEARTBEAT_MISSED_MS = 1000;
const FIRST_LINE_MS = 4000; // opening the port restarts the board, which is then silent for up to 3 s

/**
 * @typedef {object} SerialPort
 * @property {(options: {baudRate: number}) => Promise<void>} open
 * @property {() => Promise<void>} close
 * @property {() => {usbVendorId?: number, usbProductId?: number}} getInfo
 * @property {ReadableStream<Uint8Array> | null} readable
 * @property {WritableStream<Uint8Array> | null} writable
 *
 * @typedef {object} BoardListener
 * @property {(name: string) => void} onHello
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
    this._isWanted = true;
    this._isPad = false;
    this._hasHeartbeat = false;
    this._lastNoise = "";
    this._timer = 0;
  }

  /**
   * Reads until the board is unplugged or let go. Rejects if the port will not open.
   * @param {number} baudRate
   */
  async read(baudRate) {
    await this._port.open({ baudRate });
    this._listener.onNews("Waiting for the board to speak.");
    this._timer = setTimeout(() => this._explainSilence(), FIRST_LINE_MS);
    const decoder = new LineDecoder();
    // After a passing fault, such as a framing error, the port offers a new stream. Once it is gone, none.
    while (this._isWanted && this._port.readable) await this._readStream(this._port.readable, decoder);
    clearTimeout(this._timer);
    this._isPad = false;
    await this._port.close().catch(() => {}); // an unplugged port is closed already
  }

  letGo() {
    this._isWanted = false;
    if (this._reader) this._reader.cancel().catch(() => {});
  }

  /**
   * Nothing is written before a valid line has been read: the port may be a 3D printer's.
   * @param {string} line
   */
  write(line) {
    if (!this._isPad || !this._port.writable) return;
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
      for (const message of decoder.feed(value)) this._hear(message);
    }
    reader.releaseLock();
  }

  /** @param {import("./line.js").Message} message */
  _hear({ state, hello, unreadable }) {
    if (unreadable !== undefined) {
      this._lastNoise = unreadable.slice(0, 40);
      return;
    }
    if (!this._isPad) {
      this._isPad = true;
      if (hello === undefined) this.write("?"); // a board that did not restart has said its hello long ago
    }
    clearTimeout(this._timer);
    if (hello !== undefined) {
      this._hasHeartbeat = true;
      this._listener.onHello(hello);
    }
    if (state) this._listener.onState(state);
    if (this._hasHeartbeat) this._timer = setTimeout(() => this._missHeartbeat(), HEARTBEAT_MISSED_MS);
  }

  _missHeartbeat() {
    this._listener.onState(RELEASED);
    this._listener.onNews("The board has gone silent, so its buttons are released.");
  }

  _explainSilence() {
    this._listener.onNews(
      this._lastNoise
        ? `The board says "${this._lastNoise}", not U---F or 1,0,0,0,1. If that is gibberish, try the other speed.`
        : "The board says nothing. Press one of its buttons, check that it has the joypad sketch, or try the other speed.",
    );
  }
}
