// The page at /flow: Flow for a mouse or a finger. It speaks Flow's own protocol.

import { addressOf, roomCode, tidyCode } from "../shared/address.js";
import { ask } from "../shared/api.js";
import { badge, fill, make, setText } from "../shared/dom.js";
import { lookOf } from "../shared/looks.js";
import { browserMemory } from "../shared/memory.js";
import { Sound } from "../tv/sound.js";
import { Link } from "./pointer-link.js";
import { Match } from "./pointer-match.js";
import { TOOLS, buildPage } from "./pointer-page.js";
import { holdSeat, leaveSeat, loseSeat, tokenFor } from "./pointer-seats.js";
import { Table } from "./pointer-table.js";
import { DARK, LIGHT, colourName } from "./themes.js";

/** @typedef {{game: string, grid: string} | {room: string, name?: string}} Where the fields of a `join` */

const ASK_AGAIN_MS = 2000;
const MOST_NATIONS = 8;
/** @type {Record<string, string>} */
const ERRORS = {
  NOT_FOUND: "No TV with that code is playing Flow. Check the code, or ask the host to choose Flow.",
  REPLACED: "Another tab has taken this seat. Join again for a seat of your own.",
  REMOVED: "The host has removed you from this game.",
  ROOM_FULL: "That room is full. Wait for a place, and join again.",
  LOCKED: "The host has stopped new players from joining. Ask them to let you in.",
  KEPT_OUT: "The host is keeping out players from this connection. Ask them to let you in.",
  TOO_MANY_ROOMS: "This server has no space for another game. Try again in two minutes.",
  NO_PRIVATE_ROOMS: "The host has turned named games off. You can still play on the TV.",
  SLOW_DOWN: "Too many tries. Wait a few seconds, and join again.",
  BAD_REQUEST: "A game’s name is at most 64 characters. Choose a shorter one.",
};

// ES2017 has no import.meta, and the page has only this script.
const page = buildPage(new URL("pointer.css", document.scripts[0].src).href);
const sound = new Sound();
const table = new Table(page.canvas, sound, { send: (order) => link && link.send(order), say: showHelp });
const systemIsLight = matchMedia("(prefers-color-scheme: light)");

/** @type {{grid: string, socket: string} | null} */
let server = null;
/** @type {Link | null} */
let link = null;
/** @type {Match | null} */
let match = null;
let isOnTv = false;
/** Whether the next `init` answers a `join`, and so is no new board. */
let isJoining = false;
let trouble = "";
/** What the Hex box was last set to, for a game that has no choice of its own yet. */
let chosenGrid = "";

/** @type {(where: {game: string} | {room: string}) => string} */
const placeOf = (where) => ("room" in where ? `room:${where.room}` : `game:${where.game}`);
const askServer = () => ask(addressOf("api/flow", ""));
const typedGame = () => page.game.value.trim() || "default";

/** @param {Where} where */
function join(where) {
  if (!server) return;
  hangUp("Joining…");
  isOnTv = "room" in where;
  table.mayTurn = !isOnTv;
  page.welcome.hidden = true;
  page.header.classList.remove("open");
  const url = new URL(addressOf("flow", ""));
  if ("room" in where) url.searchParams.set("room", where.room);
  else url.hash = encodeURIComponent(where.game);
  history.replaceState(null, "", url.href);

  link = new Link(addressOf(server.socket, "").replace(/^http/, "ws"), {
    onOpen: () => askForSeat(where),
    onMessage: (message) => hear(message, where),
    onLost: noticeLoss,
  });
}

/** @param {Where} where */
function askForSeat(where) {
  isJoining = true;
  if (link) link.send(Object.assign({ t: "join", token: tokenFor(placeOf(where)) }, where));
}

/** A browser does not say why a WebSocket was refused, so this asks over HTTP whether the invitation has changed. */
async function noticeLoss() {
  showTrouble("The connection is lost. Trying again…");
  const { code, error = "" } = await askServer();
  if (code === "not_invited") hangUp(error);
}

function joinGame() {
  page.game.value = typedGame();
  join({ game: typedGame(), grid: page.hex.checked ? "hex" : "square" });
}

function joinTv() {
  const name = page.name.value.trim();
  browserMemory.set("flow:name", name);
  join({ room: tidyCode(page.room.value) || page.room.value.trim(), name: name || undefined });
}

/** @param {string} why */
function hangUp(why) {
  if (link) link.close();
  leaveSeat();
  link = match = null;
  table.lay(null);
  showTrouble(why);
}

/**
 * @param {any} message
 * @param {Where} where
 */
function hear(message, where) {
  if (message.t === "error") {
    if (message.code === "REPLACED" || message.code === "REMOVED") loseSeat();
    page.welcome.hidden = false;
    return hangUp(ERRORS[message.code] || `The server said no (${message.code}). Try again in a minute.`);
  }
  if (message.t === "init") {
    const isNewBoard = !isJoining;
    isJoining = false;
    if (message.token) holdSeat(placeOf(where), message.token);
    else if (isNewBoard) askForSeat(where);
    if ("game" in where) browserMemory.set(`flow:grid:${where.game}`, message.grid);
    if (!isOnTv) showGrid();
    table.lay((match = new Match(message)));
    return showTrouble("");
  }
  if (!match) return;
  if (message.t === "delta") match.update(message.cells, message.hidden);
  if (message.t === "players") {
    if (Object.keys(match.players).some((id) => !message.players[id])) table.play("fall");
    match.players = message.players;
  }
  if (message.t === "over") {
    match.winner = message.winner;
    match.update([], []);
    table.play("win");
  }
  table.refresh();
  if (message.t === "players" || message.t === "over") showState();
}

/** @param {string} what or "" for none */
function showTrouble(what) {
  trouble = what;
  table.isLive = !what;
  showState();
}

function showState() {
  const players = match ? Object.entries(match.players) : [];
  const items = players.map(([id, { look, bot }]) => {
    const isYou = match !== null && match.you === Number(id);
    const item = make("li", isYou ? "you" : "", badge({ playerId: id, name: "", look }), colourName(lookOf({ look })));
    if (isYou || bot) item.append(make("span", "tag", isYou ? "you" : "bot"));
    return item;
  });
  fill(page.nations, items);
  page.addBot.hidden = isOnTv && match !== null;
  page.addBot.disabled = !match || trouble !== "" || players.length >= MOST_NATIONS;
  document.body.classList.toggle("joined", match !== null);
  document.body.classList.toggle("watching", match !== null && !match.you);
  page.banner.classList.toggle("problem", trouble !== "" && !link);
  page.banner.classList.toggle("result", !trouble && match !== null && match.winner !== undefined);
  setText(page.banner, trouble || (match ? newsOf(match) : ""));
}

/** @param {Match} match */
function newsOf({ you, hasSeat, winner, players }) {
  if (winner === null) return "Nobody wins.";
  if (winner === undefined) {
    if (!hasSeat) return "There is no free start, so you are watching until a new board has one.";
    if (!you) return "You are watching, until you have a nation again.";
    const isAlone = Object.keys(players).length < 2 && !isOnTv;
    return isAlone ? "No rival yet. Send a friend this page’s link, or add a bot." : "";
  }
  return winner === you ? "You win!" : `${colourName(lookOf(players[winner]))} wins!`;
}

/** @param {string} why an order will not work, or "" for the tool's own help */
function showHelp(why) {
  const { help } = TOOLS[TOOLS.findIndex(({ tool }) => tool === table.tool)];
  setText(page.help, why || help);
  page.help.className = why ? "problem" : "quiet";
}

/** @param {number} chosen */
function chooseTool(chosen) {
  table.tool = TOOLS[chosen].tool;
  page.tools.forEach((button, at) => button.setAttribute("aria-pressed", String(at === chosen)));
  showHelp("");
}

function showGrid() {
  const grid = browserMemory.get(`flow:grid:${typedGame()}`) || chosenGrid || (server && server.grid);
  page.hex.checked = grid !== "square";
}

/** @param {string | null} theme null follows the system */
function showTheme(theme) {
  const isLight = theme ? theme === "light" : systemIsLight.matches;
  table.theme = isLight ? LIGHT : DARK;
  document.documentElement.className = isLight ? "light" : "dark";
  setText(page.theme, isLight ? "Dark" : "Light");
}

/** @param {boolean} isMuted */
function showSound(isMuted) {
  sound.muted = isMuted;
  setText(page.sound, isMuted ? "Unmute" : "Mute");
}

/** Goes where the page's address says. A TV's room waits until it has been given a name. */
function followAddress() {
  // Unlike decodeURIComponent, this puts up with a stray %.
  const game = new URLSearchParams(`game=${location.hash.slice(1).replace(/[+&]/g, encodeURIComponent)}`).get("game");
  page.game.value = game || "";
  showGrid();
  if (game) return joinGame();
  if (!new URLSearchParams(location.search).has("room")) return;
  if (tokenFor(placeOf({ room: roomCode }))) joinTv();
  else page.name.focus();
}

async function start() {
  const { answer, error = "" } = await askServer();
  showTrouble(error);
  if (answer) {
    server = answer;
    if (page.game.value) showGrid();
    else followAddress();
    addEventListener("hashchange", followAddress);
  } else {
    setTimeout(start, ASK_AGAIN_MS);
  }
}

/** @type {(form: HTMLFormElement, act: () => void) => void} */
function onSubmit(form, act) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // A box that kept the focus would take the tools' keys.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    act();
  });
}

onSubmit(page.gameForm, joinGame);
onSubmit(page.tvForm, joinTv);
page.game.addEventListener("input", showGrid);
page.hex.addEventListener("change", () => {
  chosenGrid = page.hex.checked ? "hex" : "square";
  browserMemory.set(`flow:grid:${typedGame()}`, chosenGrid);
});
page.addBot.addEventListener("click", () => link && link.send({ t: "addbot" }));
page.menu.addEventListener("click", () => page.header.classList.toggle("open"));
page.toTv.addEventListener("click", () => {
  page.welcome.hidden = match !== null && !page.welcome.hidden;
  page.name.focus();
});
page.theme.addEventListener("click", () => {
  const theme = table.theme === DARK ? "light" : "dark";
  browserMemory.set("flow:theme", theme);
  showTheme(theme);
});
page.sound.addEventListener("click", () => {
  showSound(!sound.muted);
  browserMemory.set("flow:muted", sound.muted);
});
page.tools.forEach((button, at) => button.addEventListener("click", () => chooseTool(at)));
systemIsLight.addListener(() => showTheme(browserMemory.get("flow:theme")));
addEventListener("pointerup", () => sound.start());
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLInputElement && event.target !== page.hex;
  const found = TOOLS.find(({ key }) => key === String(event.key).toLowerCase());
  if (!found || isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (found.tool === "arrows") chooseTool(0);
  else table.order(found.tool);
});

page.name.value = browserMemory.get("flow:name") || "";
page.room.value = roomCode;
showTheme(browserMemory.get("flow:theme"));
showSound(Boolean(browserMemory.get("flow:muted")));
chooseTool(0);
showState();
start();
