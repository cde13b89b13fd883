// Asking the server over HTTP.

const PATIENCE_MS = 8000;
const UNREACHABLE = "Cannot reach the server. Check that it is running, and that you are on its network.";

/**
 * Never throws: a failure has an `error` for people, and `status` 0 if the server was not reached.
 * @param {string} url
 * @param {object} [body] makes it a POST
 * @param {string} [key] the host's
 * @returns {Promise<{status: number, answer?: any, error?: string, code?: string}>}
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
    if (response.ok) return { status: response.status, answer };
    if (answer.error) return { status: response.status, error: answer.error, code: answer.code };
  } catch (_) { // eslint-disable-line no-unused-vars -- ES2017 needs a name here
    // No answer, or one from a proxy whose server is away.
  }
  return { status: 0, error: UNREACHABLE };
}
