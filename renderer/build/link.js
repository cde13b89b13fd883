// A server's address as people type it, or any of its links as they paste them.

const PAGE = /(\/(pad|build|host|results|line))?\/*$/i;

/**
 * Throws a TypeError for what is neither.
 * @param {string} typed
 * @returns {{server: string, room: string, invite: string}}
 */
export function readLink(typed) {
  const text = typed.normalize("NFKC").trim().replace(/^["'<]+|["'>]+$/g, "");
  const hasScheme = /^\w+:\/\//.test(text);
  const url = new URL(hasScheme ? text : `http://${text}`);
  if (!/^(http|ws)s?:$/.test(url.protocol)) throw new TypeError(typed);
  if (!hasScheme && !/^[^/?#]*:\d+([/?#]|$)/.test(text)) url.port = "3000";
  const query = url.searchParams;
  return {
    server: url.origin + url.pathname.replace(PAGE, ""),
    room: query.get("room") || query.get("code") || "",
    invite: query.get("invite") || "",
  };
}
