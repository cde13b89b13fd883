// What comes for a scene while its drawing loads. However long that takes, it keeps one terrain and one view.

const EVENTS_KEEP_MS = 10000;

/** @typedef {{kind: "terrain" | "view" | "event", name: string, data: any, now: number}} Message */

/**
 * @param {Message[]} backlog
 * @param {Message} message
 * @returns {Message[]}
 */
export function withMessage(backlog, message) {
  const view = backlog.find(({ kind }) => kind === "view");
  if (view && message.kind === "view") {
    const mapDiff = [...(view.data.mapDiff || []), ...(message.data.mapDiff || [])];
    message = Object.assign({}, message, { data: Object.assign({}, message.data, { mapDiff }) });
  }
  /** @param {Message} earlier */
  const stillCounts = ({ kind, now }) => {
    if (kind === "event") return message.now - now < EVENTS_KEEP_MS;
    return message.kind !== "terrain" && kind !== message.kind;
  };
  return [...backlog.filter(stillCounts), message];
}
