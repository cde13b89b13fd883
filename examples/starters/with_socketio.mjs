// npm install socket.io-client
// node with_socketio.mjs
import { setTimeout as sleep } from "node:timers/promises";
import { io } from "socket.io-client";

const SERVER = "http://127.0.0.1:3000";
const ROOM = "";
const INVITE = "";
// No two players may share a name. With one of your own, write: { name: "Ann" }
const user = { name: `Node ${100 + Math.floor(Math.random() * 900)}`, madeUpName: true };

const RELEASED = { up: false, down: false, left: false, right: false, fire: false };
const { origin, pathname } = new URL(`${SERVER}/socket.io`);
const query = { room: ROOM, invite: INVITE };
const socket = io(`${origin}/controller`, { path: pathname, query, transports: ["websocket"] });

const keepToken = (answer) => (user.resumeToken = answer.resumeToken ?? user.resumeToken); // to return as this player
socket.on("connect", () => socket.emit("REGISTER_USER", user, keepToken));
socket.on("connect_error", (error) => console.log("Cannot connect:", error.message));
socket.onAny((event, data) => console.log(event, data)); // YOU_HIT, YOU_DIED, and INPUT_DROPPED with the reason

for (;;) {
  // Your idea goes here. Every INPUT has all five buttons, each true or false.
  for (const direction of ["up", "right", "down", "left"]) {
    if (socket.connected) socket.emit("INPUT", { ...RELEASED, [direction]: true, fire: true });
    await sleep(500);
  }
}
