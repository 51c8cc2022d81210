// Which taps and presses count: not the second half of a double tap, nor a key held down.
import { DOUBLE_TAP } from "./setup.js";

let lastTap = -Infinity;

export const tooSoon = () => performance.now() - lastTap < DOUBLE_TAP;

/** If this tap counts, `ready` is called once the next one would. */
export function isFirstTap(ready) {
  if (tooSoon()) return false;
  lastTap = performance.now();
  setTimeout(ready, DOUBLE_TAP + 10);
  return true;
}

export function forgetTap() {
  lastTap = -Infinity;
}

export function onSpace(pressed) {
  document.addEventListener("keydown", (event) => {
    if (event.repeat && [" ", "Enter"].includes(event.key) && event.target.matches("button")) event.preventDefault();
    if (event.key !== " " || event.target.closest("button, a, input, select, summary, dialog")) return;
    event.preventDefault();
    if (!event.repeat) pressed();
  });
}
