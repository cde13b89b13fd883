// The large words over an arena, on the TV and on a phone that shows the game.

import { byId, setText } from "./dom.js";

/** @import { Banner } from "../tv/scene.js" */

const LONG_TITLE = 14;

/** @param {Banner | null} banner */
export function showBanner(banner) {
  byId("banner").hidden = !banner;
  if (!banner) return;
  byId("banner").classList.toggle("long", banner.title.length > LONG_TITLE);
  byId("banner").classList.toggle("low", Boolean(banner.low));
  setText(byId("banner-title"), banner.title);
  setText(byId("banner-detail"), banner.detail || "");
  byId("banner-title").style.color = banner.colour || "";
}
