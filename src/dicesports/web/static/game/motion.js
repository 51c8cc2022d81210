// Animations that keep to the chosen pace, can be hurried, and are skipped for reduced motion.
import { still } from "../tools.js";
import { pace } from "./setup.js";

const running = new Set();
let hurried = false;

async function animate(node, frames, duration, options) {
  if (!node || hurried || document.hidden) return;
  const { speed } = pace();
  const timing = { easing: "ease-in-out", fill: "forwards", ...options };
  const animation = node.animate(frames, { ...timing, duration: duration / speed, delay: (timing.delay ?? 0) / speed });
  running.add(animation);
  await animation.finished.catch(() => {});
  running.delete(animation);
}

export async function move(node, frames, duration, options = {}) {
  if (!still()) await animate(node, frames, duration, options);
}

/** Time to look at a picture, which is needed with reduced motion too. */
export const linger = (duration) => animate(document.body, [], duration, { fill: "none" });

export const pause = (duration) => move(document.body, [], duration, { fill: "none" });

/** Finish what is moving, and skip the rest until `unhurry`. */
export function hurry() {
  hurried = true;
  for (const animation of running) animation.finish();
}

export function unhurry() {
  hurried = false;
}

export const at = ([x, y], scale = 1) => ({ transform: `translate(${x}px, ${y}px) scale(${scale})` });

export function reset(...nodes) {
  for (const node of nodes) for (const animation of node.getAnimations({ subtree: true })) animation.cancel();
}
