// The page that plays with a board through Web Serial. The server joins it and its imports into one file.

import { Board } from "./board.js";
import { lightLamps, newLamps } from "./lamps.js";
import { LinePlayer } from "./line-player.js";
import { RELEASED } from "./line.js";

const SERVER = "http://127.0.0.1:3000";
const ROOM = "";

/** @typedef {import("./board.js").SerialPort} Port */

/** @param {string} id */
const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const serial = /** @type {any} */ (navigator).serial;
const lamps = element("lamps").appendChild(newLamps());

/** @type {Board | null} */
let board = null;
/** @type {LinePlayer | null} */
let player = null;
/** @type {Port | null} the one to open again when it is plugged back in */
let pulled = null;
let boardName = "";

/**
 * @param {"board" | "game"} subject
 * @param {string} news
 */
function say(subject, news) {
  if (element(subject).textContent !== news) element(subject).textContent = news;
}

/** The address as it was typed, made whole. */
function serverAddress() {
  const typed = element("server").value.normalize("NFKC").trim();
  const url = new URL(typed.includes("://") ? typed : `http://${typed}${/:\d+/.test(typed) ? "" : ":3000"}`);
  if (!/^(http|ws)s?:$/.test(url.protocol)) throw new TypeError(typed);
  return url.origin + url.pathname.replace(/(\/(pad|build|host))?\/*$/, "");
}

/** @param {string} state */
function hold(state) {
  lightLamps(lamps, state);
  say("board", "The board is working. Each button lights its lamp.");
  const chosen = element("name").value.trim() || boardName;
  const who = { room: element("room").value.trim(), name: chosen || "Arduino", madeUpName: !chosen };
  player = player || new LinePlayer(Object.assign({ server: serverAddress() }, who), hear);
  player.hold(state);
}

/**
 * @param {string} word
 * @param {string} rest
 */
function hear(word, rest) {
  if (board && ["HIT", "DIED", "SPAWNED"].includes(word)) board.write(word);
  /** @type {Record<string, string>} */
  const news = {
    JOINED: `Playing as ${rest}.`,
    HIT: "You were hit.",
    DIED: "You are out for a moment.",
    SPAWNED: "You are back.",
    ERROR: rest,
    REMOVED: "The host removed you from the game.",
    AWAY: `Waiting for the server at ${serverAddress()}. Check the address against the TV.`,
  };
  if (news[word]) say("game", news[word]);
}

/** @param {Port} port */
async function play(port) {
  pulled = null;
  boardName = "";
  board = new Board(port, { onHello: (name) => (boardName = name), onState: hold, onNews: (news) => say("board", news) });
  showControls();
  try {
    await board.read(Number(element("speed").value));
    if (board) pulled = port;
    say("board", pulled ? "The board was unplugged. Plug it in again." : "The port is free for the Arduino IDE.");
  } catch (error) {
    say("board", `Cannot open the port. Close the Serial Monitor and any other tab or bridge that has it. (${error})`);
  }
  if (player) player.leave();
  board = player = null;
  lightLamps(lamps, RELEASED);
  say("game", "");
  showControls();
}

function showControls() {
  element("choices").disabled = Boolean(board);
  element("let-go").hidden = !board;
}

async function choose() {
  try {
    serverAddress();
  } catch (error) {
    say("game", `That is not a server's address. Give the one on the TV, such as 192.168.1.20:3000. (${error})`);
    return;
  }
  const port = await serial.requestPort().catch(() => null); // the user chose none
  if (port) await play(port);
}

function letGo() {
  if (board) board.letGo();
  board = null;
}

/** @param {{target: Port}} event only for ports that the user has chosen before */
function pluggedIn({ target }) {
  if (pulled && JSON.stringify(target.getInfo()) === JSON.stringify(pulled.getInfo())) play(target);
}

element("server").value = SERVER;
element("room").value = ROOM;
element("no-serial").hidden = Boolean(serial);
element("with-serial").hidden = !serial;
element("choose").onclick = choose;
element("let-go").onclick = letGo;
if (serial) serial.addEventListener("connect", pluggedIn);
