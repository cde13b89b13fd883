// The TV's own keys, each of which is also a button: full screen, mute, rooms and the keyboard player's name.

import { byId, setText } from "../shared/dom.js";
import { isSpokenFor } from "../shared/keys.js";
import { browserMemory } from "../shared/memory.js";
import { isDialogOpen } from "./dialog.js";
import { openNameForm } from "./name-form.js";
import { openMenu } from "./rooms-menu.js";

/** @import { Sound } from "./sound.js" */

/** @param {Sound} sound */
export function watchShortcuts(sound) {
  const showSound = () => setText(byId("mute-label"), sound.muted || !sound.started ? "Sound on" : "Mute");
  const startSound = () => sound.start().then(showSound);
  const toggleSound = () => {
    sound.muted = sound.started && !sound.muted;
    browserMemory.set("muted", sound.muted);
    showSound();
  };

  /** @type {[string, string, () => void][]} */
  const shortcuts = [
    ["f", "full-screen", toggleFullScreen],
    ["m", "mute", toggleSound],
    ["r", "open-rooms", openMenu],
    ["n", "open-naming", openNameForm],
  ];
  for (const [letter, id, act] of shortcuts) {
    byId(id).addEventListener("click", () => {
      byId(id).blur(); // or the next Space would click it again, and not fire
      act();
    });
    window.addEventListener("keydown", (event) => {
      if (letterOf(event) !== letter || event.repeat || isSpokenFor(event) || isDialogOpen()) return;
      event.preventDefault(); // or the letter would be typed in the dialog that it opens
      act();
    });
  }

  sound.muted = browserMemory.get("muted") === true;
  byId("full-screen").hidden = !document.documentElement.requestFullscreen;
  window.addEventListener("keydown", startSound);
  window.addEventListener("click", startSound);
  startSound(); // a kiosk's browser allows it at once
  showSound();
}

/** @param {KeyboardEvent} event */
function letterOf({ key, code }) {
  if (key === "ColorF0Red") return "r"; // a remote has no letters
  // On a Russian or Arabic layout the letter is another, so there the key's place decides.
  return (/^[a-z]$/i.test(key) ? key : code.replace("Key", "")).toLowerCase();
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.documentElement.requestFullscreen) document.documentElement.requestFullscreen();
}
