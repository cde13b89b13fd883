// What a page remembers. A browser may forbid storage altogether, and play must go on without it.

/** @param {"localStorage" | "sessionStorage"} kind */
function memory(kind) {
  return {
    /**
     * @param {string} key
     * @returns {any} null if there is nothing
     */
    get(key) {
      try {
        return JSON.parse(window[kind].getItem(`pentapad:${key}`) || "null");
      } catch (_) { // eslint-disable-line no-unused-vars -- ES2017 needs a name here
        return null;
      }
    },

    /**
     * @param {string} key
     * @param {unknown} value null forgets
     * @returns {boolean} whether it was kept
     */
    set(key, value) {
      try {
        if (value === null) window[kind].removeItem(`pentapad:${key}`);
        else window[kind].setItem(`pentapad:${key}`, JSON.stringify(value));
        return true;
      } catch (_) { // eslint-disable-line no-unused-vars -- ES2017 needs a name here
        return false;
      }
    },
  };
}

/** Outlasts a reload. */
export const tabMemory = memory("sessionStorage");

/** Outlasts the tab, and is shared with the other tabs. */
export const browserMemory = memory("localStorage");

/**
 * Where the host's key to a room is remembered.
 * @param {string} code
 */
export const hostKeyOf = (code) => `host:${code}`;
