// The pointer page's WebSocket, which comes back by itself.

const RETRY_MS = [100, 500, 1000, 2000];
const PING_MS = 5000;

export class Link {
  /**
   * Connects at once.
   * @param {string} url
   * @param {{onOpen: () => void, onMessage: (message: any) => void, onLost: () => void}} listener
   */
  constructor(url, listener) {
    this._url = url;
    this._listener = listener;
    this._failures = 0;
    this._timer = 0;
    this._isHeard = true;
    this._socket = this._open();
  }

  /**
   * Sends now or never: an order given late could be a bad one.
   * @param {object} message
   */
  send(message) {
    if (this._socket.readyState === WebSocket.OPEN) this._socket.send(JSON.stringify(message));
  }

  close() {
    clearInterval(this._timer);
    this._socket.onopen = this._socket.onmessage = this._socket.onclose = null;
    this._socket.close();
  }

  _open() {
    const socket = new WebSocket(this._url);
    socket.onopen = this._listener.onOpen;
    socket.onclose = () => this._retry();
    socket.onmessage = ({ data }) => {
      this._isHeard = true;
      this._failures = 0;
      this._listener.onMessage(JSON.parse(data));
    };
    // A link that Wi-Fi has dropped can look open for minutes, so an unanswered ping counts as loss.
    this._isHeard = true;
    this._timer = setInterval(() => {
      if (!this._isHeard) return this._retry();
      this._isHeard = false;
      this.send({ t: "ping" });
    }, PING_MS);
    return socket;
  }

  _retry() {
    this.close();
    const wait = RETRY_MS[Math.min(this._failures++, RETRY_MS.length - 1)];
    this._timer = setTimeout(() => (this._socket = this._open()), wait);
    this._listener.onLost();
  }
}
