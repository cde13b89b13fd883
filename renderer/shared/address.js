// Every address is worked out from the page's own, so the pages work under whatever prefix a proxy adds.

const ROOT = new URL(".", document.baseURI);

/**
 * A room's code as the server spells it: " fl-1234" is "FL1234".
 * @param {string} typed
 */
export function tidyCode(typed) {
  return typed.normalize("NFKC").toUpperCase().replace(/[^A-Z0-9]/g, "");
}

const query = new URLSearchParams(location.search);
const asked = query.get("room") || query.get("code") || "";

/** The code of this page's room, or "" for the main room. Nonsense is kept, for the server to refuse. */
export const roomCode = tidyCode(asked) || asked.trim();

/** The secret in this page's link, or "". Under --invite-only the server answers nobody without it. */
export const invite = query.get("invite") || "";

/**
 * The address of one of the server's pages or routes, for a room and with this page's invitation.
 * @param {string} path such as "pad" or "api/host"; "" is the TV
 * @param {string} [room]
 */
export function addressOf(path, room = roomCode) {
  const url = new URL(path, ROOT);
  if (room) url.searchParams.set("room", room);
  if (invite) url.searchParams.set("invite", invite);
  return url.href;
}
