/** Asks that the screen stay on. Only HTTPS and localhost allow it, so nothing depends on the answer. */
export function keepAwake() {
  const ask = () => {
    if (navigator.wakeLock && !document.hidden) navigator.wakeLock.request("screen").catch(() => {});
  };
  ask();
  document.addEventListener("visibilitychange", ask); // the lock ends whenever the page is hidden
}
