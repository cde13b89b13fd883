// The TV page: joins the socket to the show.

import { keepAwake } from "../shared/awake.js";
import { byId, started } from "../shared/dom.js";
import { Socket } from "../shared/socket.js";
import { isDialogOpen, openDialog, watchDialogKeys } from "./dialog.js";
import { watchGamepadPlayers, watchKeyboardPlayer } from "./local-players.js";
import { setUpNameForm } from "./name-form.js";
import { setUpMenu, showRefusal } from "./rooms-menu.js";
import { watchShortcuts } from "./shortcuts.js";
import { Show } from "./show.js";
import { Sound } from "./sound.js";

const TEXT_EVERY_MS = 200;

const sound = new Sound();
const show = new Show(sound, (fault) => socket.emit("DRAWING_FAULT", fault));
const setGamepadsServed = watchGamepadPlayers();

/** @type {Socket} */
const socket = new Socket("/renderer", {
  onEvent(name, data) {
    if (name === "GAMEPADS_SERVED") setGamepadsServed(data.served);
    else show.onEvent(name, data, performance.now());
  },
  onLost: () => show.onLost(),
  onRefused(code, message) {
    show.onRefused();
    if (code === "not_invited") openDialog(byId("uninvited"), byId("uninvited"), false);
    else showRefusal(message);
  },
});

/** @param {number} now */
function onFrame(now) {
  requestAnimationFrame(onFrame);
  show.drawFrame(now);
}

requestAnimationFrame(onFrame);
setInterval(() => show.updateText(performance.now()), TEXT_EVERY_MS);
setUpNameForm(watchKeyboardPlayer(() => !isDialogOpen()));
setUpMenu(() => show.countPeople());
watchDialogKeys();
watchShortcuts(sound);
keepAwake();
// A cabinet has no keyboard or mouse.
document.body.classList.toggle("kiosk", new URLSearchParams(location.search).has("kiosk"));
started();
