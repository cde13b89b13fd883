// Whether the game is shown on the pad. The code that shows it is fetched only when it is first wanted.

import { showBanner } from "../shared/banner.js";
import { byId, setText } from "../shared/dom.js";

/** @typedef {{playerId: string, resumeToken?: string}} Viewer */
/** @typedef {(viewer: Viewer) => () => void} Watch starts showing the game, and returns what stops it */

let isWanted = new URLSearchParams(location.search).has("view");
let isFetched = false;
/** @type {Viewer | null} */
let viewer = null;
/** @type {Watch | null} */
let watch = null;
/** @type {(() => void) | null} */
let stop = null;

export const isViewWanted = () => isWanted;

/** @param {Viewer | null} player null while nobody is seated */
export function viewAs(player) {
  if (JSON.stringify(player) === JSON.stringify(viewer)) return;
  viewer = player;
  restart();
}

/**
 * ES2017 has no import(), so view.js calls this once it has come.
 * @param {Watch} itsWatch
 */
export function offerView(itsWatch) {
  watch = itsWatch;
  restart();
}

export function watchViewButton() {
  byId("view").addEventListener("click", () => {
    isWanted = !isWanted;
    const url = new URL(location.href);
    if (isWanted) url.searchParams.set("view", "");
    else url.searchParams.delete("view");
    history.replaceState(null, "", url.href.replace("view=", "view"));
    restart();
  });
  // A phone in a pocket costs the server nothing.
  document.addEventListener("visibilitychange", restart);
  restart();
}

function restart() {
  byId("pad").classList.toggle("view", isWanted);
  byId("picture").hidden = !isWanted;
  setText(byId("view"), isWanted ? "Hide game" : "Show game");
  if (isWanted && !isFetched) fetchView();
  if (stop) stop();
  stop = isWanted && watch && viewer && !document.hidden ? watch(viewer) : null;
}

function fetchView() {
  isFetched = true;
  const script = document.createElement("script");
  script.type = "module";
  script.src = "static/pad/view.js";
  script.onerror = () => showBanner({ title: "No picture", detail: "It could not be fetched. Reload the page." });
  document.head.append(script);
}
