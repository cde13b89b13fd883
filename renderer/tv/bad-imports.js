// A browser does not say which of a module's imports it could not fetch, or why. This follows them to find out.

import { bugAt, placeIn } from "./bugs.js";

/** @import { Bug } from "./bugs.js" */

const IMPORT = /^[ \t]*(?:import\s*|(?:import|export)\b[^"';]*?\bfrom\s*)["']([^"'\n]+)["']/gm;
const COMMENT = /^[ \t]*\/\*[^]*?\*\//gm;

/**
 * @param {string} drawing its URL
 * @returns {Promise<Bug | null>} null if the author is not to blame, as when the network is
 */
export async function findBadImport(drawing) {
  const files = new Map([[drawing, { name: "this file", namedAt: drawing }]]);
  for (const [url, { name, namedAt }] of files) {
    const source = await sourceOf(url).catch(() => "");
    if (source === null) return bugAt(placeIn(namedAt), `Cannot import ${name}: there is no such script.`);
    for (const { path, line } of placeIn(url) ? importsIn(source) : []) {
      const at = `${url}:${line}`;
      if (!/^\.{0,2}\/(?!\/)/.test(path)) {
        return bugAt(placeIn(at), `Cannot import "${path}". Put it in the game's folder, and start its name with ./`);
      }
      const next = new URL(path, url).href;
      if (!files.has(next)) files.set(next, { name: `"${path}"`, namedAt: at });
    }
  }
  return null;
}

/**
 * @param {string} url
 * @returns {Promise<string | null>} null if the server says that it has no such script
 */
async function sourceOf(url) {
  const response = await fetch(url);
  if (!response.ok) return response.status === 404 ? null : "";
  return /javascript/.test(response.headers.get("Content-Type") || "") ? response.text() : null;
}

/** @param {string} source */
function importsIn(source) {
  const code = source.replace(COMMENT, (comment) => comment.replace(/[^\n]/g, ""));
  const imports = [];
  for (let match; (match = IMPORT.exec(code)); ) {
    imports.push({ path: match[1], line: code.slice(0, IMPORT.lastIndex).split("\n").length });
  }
  return imports;
}
