// The page that plays with a board through Web Serial. The server joins it and its imports into one file.

import { Board } from "./board.js";
import { lightLamps, newLamps } from "./lamps.js";
import { LinePlayer } from "./line-player.js";
import { RELEASED } from "./line.js";
import { readLink } from "./link.js";
import { Lookout } from "./lookout.js";

const SERVER = "http://127.0.0.1:3000";
const ROOM = "";
const INVITE = "";

const NAME_MS = 500; // our sketches answer at once when asked for their name, and other people's never do
const EXPECTED_NAME_MS = 3000;

/** @typedef {import("./board.js").SerialPort} Port */

/** @param {string} id */
const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const serial = /** @type {any} */ (navigator).serial;
const lamps = element("lamps").appendChild(newLamps());
const lookout = new Lookout(serial || new EventTarget(), use);

/** @type {Board | null} */
let board = null;
/** @type {LinePlayer | null} */
let player = null;

/**
 * @param {"board" | "game"} subject
 * @param {string} news
 */
function say(subject, news) {
  if (element(subject).textContent !== news) element(subject).textContent = news;
}

/** @param {string} state */
function hold(state) {
  lightLamps(lamps, state);
  say("board", "The board is working. Each button lights its lamp.");
  if (player) player.hold(state);
}

/**
 * @param {Port} port
 * @param {string} name
 */
async function meet(port, name) {
  const met = board;
  const verdict = await lookout.recognises(port, name);
  if (board !== met) return;
  element("whose").hidden = verdict !== "ask";
  if (verdict === "yes") join();
  if (verdict === "no") passOn();
}

function join() {
  if (!board) return;
  lookout.stop();
  element("whose").hidden = true;
  const chosen = element("name").value.trim() || board.name;
  if (player && player.name === (chosen || "Arduino")) return;
  if (player) player.leave(); // the board was slow to give its name
  const { server, invite } = readLink(element("server").value);
  const room = element("room").value.trim();
  const who = { server, invite, room, board: board.name, name: chosen || "Arduino", madeUpName: !chosen };
  player = new LinePlayer(who, hear);
  player.hold(board.state);
}

/** Frees the port for the tab whose board it is, and goes on looking for ours. */
function passOn() {
  if (board) board.letGo();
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
    // A page in a file cannot see why it was turned away.
    AWAY:
      `Waiting for the server at ${readLink(element("server").value).server}. Check the address against the TV. ` +
      "If the game is by invitation, let go of the board and paste the host's newest link as the server.",
  };
  if (news[word]) say("game", news[word]);
}

/**
 * Plays until the board is unplugged or let go.
 * @param {Port} port
 * @returns {Promise<boolean>} false if the port would not open
 */
async function use(port) {
  if (board || !hasServer()) return false;
  const used = new Board(port, { onName: (name) => meet(port, name), onState: hold, onNews: (news) => say("board", news) });
  board = used;
  const opened = await used.open(Number(element("speed").value)).then(() => true, explainBusy);
  if (opened) {
    showControls();
    await used.read(lookout.missing && lookout.missing.name ? EXPECTED_NAME_MS : NAME_MS);
    if (used.isWanted && !lookout.missing) lookout.start(port, player ? used.name : null);
    say("board", afterwards(used));
  }
  if (player) player.leave();
  board = player = null;
  lightLamps(lamps, RELEASED);
  say("game", "");
  showControls();
  return opened;
}

function explainBusy() {
  const then = lookout.missing ? "This page keeps trying." : "Then choose it again.";
  say("board", `Cannot open the port. Close the Serial Monitor and any other tab or bridge that has it. ${then}`);
  return false;
}

/** @param {Board} closed */
function afterwards(closed) {
  if (!lookout.missing) return "The port is free for the Arduino IDE.";
  const what = closed.isWanted ? "The board was unplugged." : "That was someone else's board, and yours is still out.";
  return `${what} Plug it in again. If the browser has forgotten it, choose it once more.`;
}

function showControls() {
  element("choices").disabled = Boolean(board);
  element("let-go").hidden = !board;
  element("whose").hidden = true;
}

function hasServer() {
  try {
    return Boolean(readLink(element("server").value));
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    say("game", "That is not a server's address. Give the one on the TV, such as 192.168.1.20:3000.");
    return false;
  }
}

/** A pasted link says which room it is for, even by naming none. */
function takeRoomFromLink() {
  say("game", "");
  const typed = element("server").value;
  if (/\?|\/pad/i.test(typed) && hasServer()) element("room").value = readLink(typed).room;
}

async function choose() {
  if (!hasServer()) return;
  const port = await serial.requestPort().catch(() => null); // the user chose none
  if (!port) return;
  lookout.stop();
  await use(port);
}

function letGo() {
  lookout.stop();
  passOn();
}

const query = new URLSearchParams(ROOM ? { room: ROOM, invite: INVITE } : { invite: INVITE });
element("server").value = INVITE ? `${SERVER}/pad?${query}` : SERVER;
element("room").value = ROOM;
element("no-serial").hidden = Boolean(serial);
element("with-serial").hidden = !serial;
element("server").oninput = takeRoomFromLink;
element("choose").onclick = choose;
element("let-go").onclick = letGo;
element("mine").onclick = join;
element("not-mine").onclick = passOn;
