// The TV's own keys, each of which is also a button: full screen, mute and rooms.

import { byId, setText } from "../shared/dom.js";
import { isSpokenFor } from "../shared/keys.js";
import { browserMemory } from "../shared/memory.js";
import { toggleMenu } from "./rooms-menu.js";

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
    ["r", "open-rooms", toggleMenu],
  ];
  for (const [letter, id, act] of shortcuts) {
    byId(id).addEventListener("click", () => {
      byId(id).blur(); // or the next Space would click it again, and not fire
      act();
    });
    window.addEventListener("keydown", (event) => {
      // On a Russian or Arabic layout the letter is another, so there the key's place decides.
      const typed = /^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "");
      if (typed.toLowerCase() === letter && !event.repeat && !isSpokenFor(event)) act();
    });
  }

  sound.muted = browserMemory.get("muted") === true;
  byId("full-screen").hidden = !document.documentElement.requestFullscreen;
  window.addEventListener("keydown", startSound);
  window.addEventListener("click", startSound);
  startSound(); // a kiosk's browser allows it at once
  showSound();
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.documentElement.requestFullscreen) document.documentElement.requestFullscreen();
}
