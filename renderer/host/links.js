// The links to the TV and the results, and under --invite-only the guests' invitation.

import { addressOf } from "../shared/address.js";
import { byId, fieldById, setText } from "../shared/dom.js";
import { onClick } from "./fields.js";
import { complain, watch } from "./server.js";
import { orderIfSure } from "./sheets.js";

/** @import { Overview } from "./overview.js" */

const COPIED_MS = 2000;
const BEFORE_CHANGING = {
  question: "Change the invitation?",
  loss: "The old link stops working, and everyone who came by it is cut off until they have the new one. Points are kept.",
  yes: "Change it",
};

export function setUpLinks() {
  onClick("show-invitation", () => reveal(Boolean(byId("shown-invitation").hidden)));
  onClick("copy-invitation", copy);
  onClick("new-invitation", () => orderIfSure(BEFORE_CHANGING, { newInvite: true }));
  watch(show);
}

/** @param {Overview} overview */
function show({ joinUrl = "", screenInvite }) {
  const linkTo = (/** @type {string} */ path) => {
    const url = new URL(addressOf(path));
    if (screenInvite) url.searchParams.set("invite", screenInvite);
    return url.href;
  };
  byId("open-tv").setAttribute("href", linkTo(""));
  byId("results").setAttribute("href", linkTo("results"));
  byId("csv").setAttribute("href", linkTo("results.csv"));

  byId("invitation").hidden = !joinUrl;
  setText(byId("invitation-title"), joinUrl ? "Invitation" : "Screens");
  if (joinUrl && fieldById("join-url").value !== joinUrl) {
    fieldById("join-url").value = joinUrl;
    byId("qr").setAttribute("src", `${linkTo("qr.svg")}&v=${Date.now()}`); // or the browser would keep the old code
  }
}

/** @param {boolean} shown */
function reveal(shown) {
  byId("shown-invitation").hidden = !shown;
  byId("show-invitation").setAttribute("aria-expanded", String(shown));
  setText(byId("show-invitation"), shown ? "Hide" : "Show");
}

/** This is the older way to copy. The newer needs HTTPS, which a server on the local network lacks. */
function copy() {
  const wasShown = !byId("shown-invitation").hidden;
  reveal(true);
  fieldById("join-url").select();
  if (!document.execCommand("copy")) return complain("This browser will not copy. The link is selected: copy it yourself.");
  reveal(wasShown);
  byId("copy-invitation").focus();
  setText(byId("copy-invitation"), "Copied");
  setTimeout(() => setText(byId("copy-invitation"), "Copy"), COPIED_MS);
}
