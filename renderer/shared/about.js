// What a page can learn before it has joined: the event's title and logo, and whether it is let in at all.

import { addressOf } from "./address.js";
import { ask } from "./api.js";

export const NOT_INVITED = "This game is by invitation, and this link has none or an old one. Ask the host for the link.";

/**
 * A server that cannot be reached has refused nobody, so `isInvited` is false only if it said so.
 * @returns {Promise<{isInvited: boolean, title?: string, logo?: string, code?: string}>}
 */
export async function askAbout() {
  const { status, answer } = await ask(addressOf("api/about"));
  return Object.assign({ isInvited: status !== 403 }, answer);
}
