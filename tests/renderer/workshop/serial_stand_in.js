// navigator.serial with one port, whose far end is the test: it calls fromBoard() and collects toBoard.
/* global window */

const serial = new EventTarget();
let incoming = null;
const port = {
  readable: null,
  writable: null,
  getInfo: () => ({ usbVendorId: 0x2341, usbProductId: 0x43 }),
  async open({ baudRate }) {
    if (window.portIsBusy || port.readable) throw new DOMException("Failed to open serial port.", "NetworkError");
    window.openedAt = baudRate;
    port.readable = new ReadableStream({ start: (controller) => (incoming = controller) });
    port.writable = new WritableStream({ write: (bytes) => void window.toBoard.push(...bytes) });
  },
  async close() {
    if (port.readable && port.readable.locked) throw new TypeError("Cannot cancel a locked stream");
    port.readable = port.writable = window.openedAt = null;
  },
};

serial.requestPort = async () => port;
Object.defineProperty(navigator, "serial", { value: serial });

window.toBoard = [];
window.fromBoard = (bytes) => bytes.length && port.readable && incoming.enqueue(Uint8Array.from(bytes));
window.unplug = () => {
  port.readable = port.writable = null;
  incoming.error(new DOMException("The device has been lost.", "NetworkError"));
};
window.plug = () => serial.dispatchEvent(Object.defineProperty(new Event("connect"), "target", { value: port }));
