// Asking the server over HTTP.

const PATIENCE_MS = 8000;

/**
 * Never throws: a failure has an `error` for people, and `status` 0 if the server was not reached.
 * @param {string} url
 * @param {object} [body] makes it a POST
 * @param {string} [key] the host's
 * @returns {Promise<{status: number, answer?: any, error?: string}>}
 */
export async function ask(url, body, key) {
  const headers = new Headers({ "Content-Type": "application/json" });
  if (key) headers.set("Authorization", `Bearer ${encodeURIComponent(key)}`);
  const request = fetch(url, { method: body ? "POST" : "GET", body: JSON.stringify(body), headers, cache: "no-store" });
  /** @type {Promise<never>} */
  const timeUp = new Promise((_, reject) => setTimeout(reject, PATIENCE_MS));
  try {
    const response = await Promise.race([request, timeUp]);
    const answer = await response.json();
    return response.ok ? { status: response.status, answer } : { status: response.status, error: answer.error };
  } catch (_) { // eslint-disable-line no-unused-vars -- ES2017 needs a name here
    return { status: 0, error: "Cannot reach the server. Check that it is running, and that you are on its network." };
  }
}
