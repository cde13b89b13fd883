// One player on the server's /line, who comes back by themselves.

import { RELEASED } from "./line.js";

const RETRY_MS = 1000;
const CONNECT_MS = 5000;
const REPEAT_MS = 1000;

export class LinePlayer {
  /**
   * @param {{server: string, room: string, invite: string, board: string, name: string, madeUpName: boolean}} who
   * @param {(word: string, rest: string) => void} onLine also given the word AWAY when the server is
   */
  constructor(who, onLine) {
    this.name = who.name;
    this._who = who;
    this._onLine = onLine;
    this._state = RELEASED;
    this._tokenKey = `pentapad token ${who.server} ${who.room} ${who.board}`;
    this._timer = 0;
    this._socket = this._connect();
    // A link that has died unnoticed comes to light only when something is sent on it.
    this._repeater = setInterval(() => this._send(), REPEAT_MS);
  }

  /** @param {string} state such as "U---F" */
  hold(state) {
    if (state === this._state) return;
    this._state = state;
    this._send();
  }

  leave() {
    clearInterval(this._repeater);
    clearTimeout(this._timer);
    this._socket.onmessage = this._socket.onclose = null;
    this._socket.close();
  }

  _connect() {
    const { server, room, invite, name, madeUpName } = this._who;
    const token = sessionStorage.getItem(this._tokenKey) || "";
    const query = new URLSearchParams({ name, room, invite, token, madeUpName: String(madeUpName) });
    const socket = new WebSocket(`${server.replace(/^http/, "ws")}/line?${query}`);
    this._timer = setTimeout(() => socket.close(), CONNECT_MS);
    socket.onopen = () => {
      clearTimeout(this._timer);
      this._send();
    };
    socket.onmessage = ({ data }) => this._receive(data.trim());
    socket.onclose = () => {
      this._onLine("AWAY", "");
      clearTimeout(this._timer);
      this._timer = setTimeout(() => (this._socket = this._connect()), RETRY_MS);
    };
    return socket;
  }

  _send() {
    if (this._socket.readyState === WebSocket.OPEN) this._socket.send(this._state);
  }

  /** @param {string} line */
  _receive(line) {
    const word = line.split(" ")[0];
    const rest = line.slice(word.length + 1);
    if (word === "TOKEN") sessionStorage.setItem(this._tokenKey, rest);
    if (word === "REPLACED" || word === "REMOVED") sessionStorage.removeItem(this._tokenKey);
    if (word === "REMOVED") this.leave();
    this._onLine(word, rest);
  }
}
