// As much of Socket.IO 4 as the pages need: one namespace over one WebSocket, which comes back by itself.

import { askAbout, NOT_INVITED } from "./about.js";
import { addressOf } from "./address.js";

const RETRY_MS = [100, 250, 500, 1000, 2000];
const HANDSHAKE_MS = 10000;
const MISSED_PINGS = 3;
const LEAST_SILENCE_MS = 4000;

/**
 * @typedef {object} Listener
 * @property {(name: string, data: any) => void} onEvent
 * @property {() => void} [onConnect]
 * @property {() => void} [onLost] The link broke, or could not be made. It is being tried again.
 * @property {(code: string, message: string) => void} [onRefused] The server said no. It is not tried again. The code
 *   is "not_invited" if the page lacks the invitation.
 */

export class Socket {
  /**
   * Connects at once, to this page's room.
   * @param {"/renderer" | "/controller"} namespace
   * @param {Listener} listener
   * @param {{resumeToken?: string}} [auth] makes a renderer get that player's own view
   */
  constructor(namespace, listener, auth) {
    this.connected = false;
    this._isClosed = false;
    this._prefix = `${namespace},`;
    this._auth = auth ? JSON.stringify(auth) : "";
    this._listener = listener;
    /** @type {WebSocket | null} */
    this._link = null;
    /** @type {Map<number, (answer: any) => void>} */
    this._awaited = new Map();
    this._nextId = 0;
    this._failures = 0;
    this._timer = 0;
    this._silenceMs = HANDSHAKE_MS;
    this._deadline = 0;
    // Timers stop while a phone is locked, so on waking go by the date.
    this._wake = () => {
      if (document.hidden || Date.now() < this._deadline) return;
      this._failures = 0;
      this._retry();
    };
    document.addEventListener("visibilitychange", this._wake);
    this._open();
  }

  /**
   * Sends now or never: a press replayed after a reconnection would be a stale one.
   * @param {string} name
   * @param {unknown} data
   * @param {(answer: any) => void} [onAnswer]
   */
  emit(name, data, onAnswer) {
    if (!this.connected) return;
    if (onAnswer) this._awaited.set(++this._nextId, onAnswer);
    this._send(`42${this._prefix}${onAnswer ? this._nextId : ""}${JSON.stringify([name, data])}`);
  }

  /** Leaves for good. */
  close() {
    this._isClosed = true;
    document.removeEventListener("visibilitychange", this._wake);
    this._hangUp();
  }

  _hangUp() {
    clearTimeout(this._timer);
    this.connected = false;
    this._awaited.clear();
    if (!this._link) return;
    this._link.onmessage = this._link.onclose = null;
    this._link.close();
    this._link = null;
  }

  _open() {
    const url = addressOf("socket.io/?EIO=4&transport=websocket").replace(/^http/, "ws");
    this._link = new WebSocket(url);
    this._link.onmessage = (message) => this._receive(message.data);
    this._link.onclose = () => {
      if (!this.connected) this._checkInvitation();
      this._retry();
    };
    this._expectWithin(HANDSHAKE_MS);
  }

  /** A browser does not say why a WebSocket was refused, so this asks over HTTP. */
  async _checkInvitation() {
    const { isInvited } = await askAbout();
    if (!isInvited && !this._isClosed) this._refuse("not_invited", NOT_INVITED);
  }

  /**
   * @param {string} code
   * @param {string} message
   */
  _refuse(code, message) {
    this.close();
    if (this._listener.onRefused) this._listener.onRefused(code, message);
  }

  _retry() {
    this._hangUp();
    this._timer = setTimeout(() => this._open(), RETRY_MS[Math.min(this._failures++, RETRY_MS.length - 1)]);
    if (this._listener.onLost) this._listener.onLost();
  }

  /**
   * A link that Wi-Fi has dropped can look open for minutes, so silence counts as loss.
   * @param {number} ms
   */
  _expectWithin(ms) {
    clearTimeout(this._timer);
    this._timer = setTimeout(() => this._retry(), ms);
    this._deadline = Date.now() + ms;
  }

  /** @param {string} text */
  _send(text) {
    if (this._link && this._link.readyState === WebSocket.OPEN) this._link.send(text);
  }

  /** @param {string} text an Engine.IO packet: 0 opens, 1 closes, 2 pings and 4 carries a Socket.IO packet */
  _receive(text) {
    if (text[0] === "0") {
      this._silenceMs = Math.max(LEAST_SILENCE_MS, MISSED_PINGS * JSON.parse(text.slice(1)).pingInterval);
      this._send(`40${this._prefix}${this._auth}`);
    }
    this._expectWithin(this._silenceMs);
    if (text[0] === "1") this._retry();
    if (text[0] === "2") this._send("3");
    if (text[0] === "4") this._handle(text[1], text.slice(2 + this._prefix.length));
  }

  /**
   * @param {string} type 0 connects, 1 disconnects, 2 is an event, 3 an answer and 4 a refusal
   * @param {string} body
   */
  _handle(type, body) {
    const listener = this._listener;
    if (type === "2") {
      const [name, data] = JSON.parse(body);
      listener.onEvent(name, data);
    } else if (type === "3") {
      const id = parseInt(body, 10);
      const onAnswer = this._awaited.get(id);
      this._awaited.delete(id);
      if (onAnswer) onAnswer(JSON.parse(body.slice(body.indexOf("[")))[0]);
    } else if (type === "0") {
      this.connected = true;
      this._failures = 0;
      if (listener.onConnect) listener.onConnect();
    } else if (type === "1") {
      this._retry();
    } else if (type === "4") {
      const refusal = JSON.parse(body);
      this._refuse(refusal.data ? refusal.data.code : "", refusal.message);
    }
  }
}
