const REDUCED = matchMedia("(prefers-reduced-motion: reduce)");

/** Whether the system is set to reduce motion. Style sheets ask for themselves; this is for what is drawn. */
export function wantsCalm() {
  return REDUCED.matches;
}
