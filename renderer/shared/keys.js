// The keyboard as five buttons. A TV's remote sends the same arrows, and Enter for OK.

/** @import { Button } from "./wire.js" */

/** @type {Record<string, Button | undefined>} */
const BUTTON_OF = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  KeyW: "up",
  KeyS: "down",
  KeyA: "left",
  KeyD: "right",
  Space: "fire",
  Enter: "fire",
  NumpadEnter: "fire",
};

/**
 * Whether a key is meant for the browser or for a form.
 * @param {KeyboardEvent} event
 */
export function isSpokenFor(event) {
  return event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLInputElement;
}

/**
 * Calls back whenever the page may have missed a release: another app, a notification, a locked screen.
 * @param {() => void} release
 */
export function whenInterrupted(release) {
  window.addEventListener("blur", release);
  window.addEventListener("pagehide", release);
  document.addEventListener("visibilitychange", release);
}

/**
 * @param {() => boolean} isPlaying false while a menu has the keys
 * @param {(held: Button[]) => void} onChange
 * @param {() => Button} [spaceBar] which button the space bar is now
 */
export function watchKeys(isPlaying, onChange, spaceBar = () => "fire") {
  /** @type {Map<string, Button>} */
  const down = new Map();
  /** @param {KeyboardEvent} event */
  const keyOf = (event) => (BUTTON_OF[event.code] ? event.code : event.key); // remotes leave `code` empty
  const report = () => onChange(Array.from(down.values()));
  const releaseAll = () => {
    down.clear();
    report();
  };

  window.addEventListener("keydown", (event) => {
    if (event.key === "Meta") releaseAll(); // macOS reports no release while Command is down
    const button = BUTTON_OF[keyOf(event)];
    const clicks = button === "fire" && event.target instanceof HTMLButtonElement;
    if (!button || clicks || isSpokenFor(event) || !isPlaying()) return;
    event.preventDefault();
    down.set(keyOf(event), event.code === "Space" ? spaceBar() : button);
    report();
  });
  window.addEventListener("keyup", (event) => {
    if (down.delete(keyOf(event))) report();
  });
  whenInterrupted(releaseAll);
}
