// The phone page: type a name, then play with thumbs, a keyboard or a gamepad.

import { askAbout, NOT_INVITED } from "../shared/about.js";
import { roomCode } from "../shared/address.js";
import { keepAwake } from "../shared/awake.js";
import { watchCodeForm } from "../shared/code-form.js";
import { byId, fieldById, setText, started } from "../shared/dom.js";
import { watchGamepads } from "../shared/gamepads.js";
import { watchKeys } from "../shared/keys.js";
import { showLogo } from "../shared/logo.js";
import { browserMemory, tabMemory } from "../shared/memory.js";
import { BUTTONS, Seat } from "../shared/seat.js";
import { Socket } from "../shared/socket.js";
import { notePress, watchBallot } from "./result.js";
import { forgetPlayer, showEvent, showOffline } from "./status.js";
import { isChoosing, NEXT_SWITCH, switchCount, watchOptions } from "./switches.js";
import { watchThumbs } from "./thumbs.js";
import { keepTicket, ticketFor } from "./tickets.js";
import { isViewWanted, viewAs, watchViewButton } from "./view-button.js";

/** @import { Ticket } from "../shared/seat.js" */
/** @import { Button } from "../shared/wire.js" */

const MOST_NAME_LENGTH = 20;
const ROOM_REFUSALS = ["unknown_room", "slow_down"];

// The tab's ticket sits down again by itself after a reload.
const TICKET = `ticket:${roomCode}`;

/** @type {Seat | null} */
let seat = null;
/** @type {Map<string, Button[]>} */
const heldBy = new Map();

/**
 * @param {string} source
 * @param {Button[]} buttons
 */
function hold(source, buttons) {
  heldBy.set(source, buttons);
  const held = BUTTONS.filter((button) => Array.from(heldBy.values()).some((some) => some.includes(button)));
  if (seat) seat.hold(held); // before anything is drawn
  BUTTONS.forEach((button) => byId(button).classList.toggle("held", held.includes(button)));
  byId("next").classList.toggle("held", held.some((button) => button !== "fire"));
  if (!switchCount()) notePress(held);
}

/**
 * @param {Ticket} shown
 * @param {boolean} [askFirst] false once the player has said that an absent guest of this name is them
 */
function sitDown(shown, askFirst = true) {
  if (seat) seat.leave();
  setText(byId("problem"), "");
  let ticket = shown;
  seat = new Seat(Object.assign({}, shown, { askFirst }), {
    onSeated(given) {
      remember(shown, (ticket = given));
      byId("name").blur();
      byId("lobby").hidden = true;
      byId("pad").hidden = false;
      showOffline(false);
    },
    onEvent(name, data) {
      const renamed = name === "YOU" && data.name !== ticket.name;
      if (renamed) remember(shown, Object.assign(ticket, { name: data.name }));
      if (name === "YOU") viewAs({ playerId: data.playerId, resumeToken: ticket.resumeToken });
      showEvent(name, data);
    },
    onLost() {
      showOffline(true);
      viewAs(null); // the token may be another when the seat is back
      setText(byId("problem"), "Cannot reach the game. Check that you are on its Wi-Fi. Still trying…");
    },
    onEnded: (code, message) => (code === "is_this_you" ? askWhetherThem(message, ticket) : standUp(code, message)),
  });
}

/**
 * @param {string} question such as "Are you Ann, with 8 points?"
 * @param {Ticket} ticket
 */
function askWhetherThem(question, ticket) {
  standUp("", "");
  setText(byId("question"), question);
  showQuestion(true);
  byId("question").focus(); // not Yes: the Enter that sent the name may still be down
  byId("yes").onclick = () => {
    showQuestion(false);
    sitDown(ticket, false);
  };
  byId("no").onclick = () => {
    showQuestion(false);
    setText(byId("problem"), "Then that name is taken. Choose another.");
    fieldById("name").focus();
    fieldById("name").select();
  };
}

/** @param {boolean} isAsked */
function showQuestion(isAsked) {
  byId("is-this-you").hidden = !isAsked;
  byId("name-form").hidden = isAsked;
}

/**
 * @param {Ticket} shown
 * @param {Ticket} ticket
 */
function remember(shown, ticket) {
  tabMemory.set(TICKET, ticket);
  keepTicket(shown, ticket);
  browserMemory.set("name", ticket.name);
  fieldById("name").value = ticket.name;
}

/**
 * @param {string} code why, or "" if the player chose to
 * @param {string} message
 */
function standUp(code, message) {
  if (seat) seat.leave();
  seat = null;
  viewAs(null);
  forgetPlayer();
  tabMemory.set(TICKET, null);
  byId("pad").hidden = true;
  byId("lobby").hidden = false;
  setText(byId("problem"), message);
  fieldById("play").disabled = fieldById("name").disabled = code === "removed"; // until the page is reloaded
  if (code === "not_invited") {
    byId("name-form").hidden = byId("other-room").hidden = byId("room-name").hidden = true;
    setText(byId("uninvited"), message);
  }
  if (!ROOM_REFUSALS.includes(code)) return;
  byId("name-form").hidden = true;
  byId("other-room").setAttribute("open", "");
  setText(byId("room-problem"), message);
  fieldById("code").value = roomCode;
}

async function welcome() {
  const { isInvited, title, logo } = await askAbout();
  if (!isInvited) return standUp("not_invited", NOT_INVITED);
  setText(byId("welcome-title"), title || "");
  showLogo(byId("welcome-logo"), logo);
  byId("welcome").hidden = !title && !logo;
}

byId("name-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const name = fieldById("name").value.trim();
  if (!name || Array.from(name).length > MOST_NAME_LENGTH) {
    setText(byId("problem"), `Type a name of 1 to ${MOST_NAME_LENGTH} characters.`);
  } else {
    sitDown(ticketFor(name));
  }
});
byId("leave").addEventListener("click", () => standUp("", ""));

// A click would leave the focus on its button, and the space bar would then click that instead of firing.
byId("pad").addEventListener("mousedown", (event) => {
  if (event.target instanceof Element && !event.target.closest("input, label")) event.preventDefault();
});

watchThumbs((held) => hold("thumbs", held));
// Boxes that turn two switches into keys send Space and Enter.
const spaceBar = () => (switchCount() === 2 ? NEXT_SWITCH : "fire");
watchKeys(() => !byId("pad").hidden && !isChoosing(), (held) => hold("keys", held), spaceBar);
watchBallot((button) => seat && seat.say("VOTE", { button }));
watchOptions((change) => seat && seat.say("SWITCHES", change));
watchViewButton();
watchGamepads((index, held) => hold(`gamepad ${index}`, held), (index) => hold(`gamepad ${index}`, []));
watchCodeForm(isViewWanted() ? "pad?view" : "pad");
keepAwake();

setText(byId("room-name"), roomCode ? `Room ${roomCode}` : "Your phone is the controller");
byId("main-room").hidden = !roomCode;
fieldById("name").value = browserMemory.get("name") || "";

if (tabMemory.get(TICKET)) {
  sitDown(tabMemory.get(TICKET));
} else if (roomCode) {
  // Knock first, so that a wrong code is answered before anyone types a name.
  /** @type {Socket} */
  const knock = new Socket("/controller", { onEvent() {}, onConnect: () => knock.close(), onRefused: standUp });
}
welcome();
started();
