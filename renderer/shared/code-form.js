// The form in which a room's code is typed, on the TV and on the phone.

import { addressOf, tidyCode } from "./address.js";
import { byId, fieldById } from "./dom.js";

/** @param {string} page the page to open in that room: "pad", or "" for the TV */
export function watchCodeForm(page) {
  byId("code-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const code = tidyCode(fieldById("code").value);
    if (/^[A-Z]{2}\d{4}$/.test(code)) location.assign(addressOf(page, code));
    else byId("room-problem").textContent = "A code is two letters and four digits, such as FL1234.";
  });
  byId("main-room").setAttribute("href", addressOf(page, ""));
}
