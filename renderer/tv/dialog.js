// What the TV's dialogs share. They work with a remote, and a slip of a player's finger does nothing in them.

const STEP_OF = new Map([["ArrowUp", -1], ["ArrowLeft", -1], ["ArrowDown", 1], ["ArrowRight", 1]]);
const BACK = ["Escape", "GoBack", "BrowserBack"];

/** @type {{dialog: HTMLElement, mayClose: boolean} | null} */
let open = null;

export function isDialogOpen() {
  return open !== null;
}

/**
 * @param {HTMLElement} dialog
 * @param {HTMLElement} first what has the focus: never something that Enter alone would make matter
 * @param {boolean} [mayClose]
 */
export function openDialog(dialog, first, mayClose = true) {
  if (open) open.dialog.hidden = true;
  open = { dialog, mayClose };
  dialog.hidden = false;
  first.focus();
}

export function closeDialog() {
  if (!open || !open.mayClose) return;
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur(); // or it would keep the keys
  open.dialog.hidden = true;
  open = null;
}

export function watchDialogKeys() {
  window.addEventListener("keydown", (event) => {
    if (!open || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const field = event.target instanceof HTMLInputElement ? event.target : null;
    // Space is FIRE. Unless it follows some text, it is from someone who still means to play.
    const isFire = event.key === " " && !(field && field.value);
    const step = event.key === "Tab" ? (event.shiftKey ? -1 : 1) : STEP_OF.get(event.key);
    const isStillDown = event.repeat && (event.key === "Enter" || event.key.length === 1);

    if (isFire || BACK.includes(event.key)) closeDialog();
    else if (step && !(field && movesCaret(field, event.key))) moveFocus(open.dialog, step);
    else if (!isStillDown) return;
    event.preventDefault();
  });
}

/**
 * @param {HTMLInputElement} field
 * @param {string} key
 */
function movesCaret(field, key) {
  return key === "ArrowLeft" || (key === "ArrowRight" && field.selectionStart !== field.value.length);
}

/**
 * @param {HTMLElement} dialog
 * @param {number} step
 */
function moveFocus(dialog, step) {
  const all = /** @type {HTMLElement[]} */ (Array.from(dialog.querySelectorAll("a, button:enabled, input")));
  const controls = all.filter((control) => control.offsetParent !== null);
  const at = controls.findIndex((control) => control === document.activeElement);
  if (controls.length) controls[at < 0 ? 0 : (at + step + controls.length) % controls.length].focus();
}
