// navigator.serial with ports whose far end is the test: it calls fromBoard() and collects toBoard.
// As in Chromium, a board that is plugged in again is a new port. An open port is busy in every other tab.
/* global window */

const serial = new EventTarget();
const ports = {};
const announce = (type, port) => serial.dispatchEvent(Object.defineProperty(new Event(type), "target", { value: port }));

function newPort(socket) {
  const port = {
    readable: null,
    writable: null,
    getInfo: () => ({ usbVendorId: 0x2341, usbProductId: 0x43 }),
    async open({ baudRate }) {
      const isFree = await new Promise((resolve) =>
        navigator.locks.request(socket, { ifAvailable: true }, (lock) => {
          if (!lock || window.portIsBusy || ports[socket] !== port) return resolve(false);
          return new Promise((free) => {
            port.free = free;
            resolve(true);
          });
        }),
      );
      if (!isFree) throw new DOMException("Failed to open serial port.", "NetworkError");
      window.openedAt = baudRate;
      window.opened = socket;
      port.readable = new ReadableStream({ start: (controller) => (port.incoming = controller) });
      port.writable = new WritableStream({ write: (bytes) => void window.toBoard.push(...bytes) });
    },
    async close() {
      if (port.readable && port.readable.locked) throw new TypeError("Cannot cancel a locked stream");
      port.readable = port.writable = window.openedAt = window.opened = null;
      port.free();
    },
  };
  return (ports[socket] = port);
}

window.chosen = "one";
serial.requestPort = async () => ports[window.chosen] || newPort(window.chosen);
Object.defineProperty(navigator, "serial", { value: serial });

window.toBoard = [];
window.fromBoard = (bytes, socket = "one") => {
  const port = ports[socket];
  if (bytes.length && port && port.readable && port.readable.locked) port.incoming.enqueue(Uint8Array.from(bytes));
};
window.unplug = (socket = "one") => {
  const port = ports[socket];
  if (!port) return;
  delete ports[socket];
  if (port.readable) port.incoming.error(new DOMException("The device has been lost.", "NetworkError"));
  port.readable = port.writable = null;
  announce("disconnect", port);
};
window.plug = (socket = "one") => announce("connect", newPort(socket));
