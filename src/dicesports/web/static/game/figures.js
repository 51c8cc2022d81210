// What moves on the field, at the chosen pace: the players, the ball, a big moment's banner, and the pictures.
import { $, $$, el, named, still, svg } from "../tools.js";
import { pace, setup, state } from "./setup.js";
import { sound } from "./sound.js";

const SKINS = ["#f1c7a0", "#9a6540", "#d69e6e", "#6d452b", "#e8b48a"];
const PAINTS = ["#ffc83d", "#e8604f", "#7db6f2", "#fffaf0", "#b79cf0"];
let bannerTimer;
const running = new Set();
let hurried = false;

/** An animation can be hurried, and `move` skips it for reduced motion. */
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

/** A player of a side, standing at a spot. */
export function figure(spot, side, { number, bat, size = 1 } = {}) {
  const seed = number ?? Math.round(spot[0] + spot[1]);
  const node = svg("g", { class: `figure side-${side}` },
    svg("ellipse", { class: "shade", rx: 10, ry: 3.2 }),
    svg("path", { class: "legs", d: "M-6-9v8h5v-5h2v5h5v-8z" }),
    svg("rect", { class: "shirt", x: -8.5, y: -24, width: 17, height: 17, rx: 5.5 }),
    svg("circle", { class: "head", cy: -29, r: 6.5, fill: SKINS[(seed + side) % SKINS.length] }),
    svg("path", { class: "shirt", d: "M-6.7-30.5a6.8 6.8 0 0 1 13.4 0z" }),
    svg("path", { class: "eyes", d: "M-2.2-27.8v.6M2.2-27.8v.6" }),
    number && svg("text", { y: -11.5 }, String(number)),
    bat && svg("g", { class: "bat" }, svg("path", { d: bat })));
  Object.assign(node.style, at(spot, size));
  return { node, spot, size };
}

/** Those lower on the screen stand in front. */
export function stand(figures) {
  $("#players").replaceChildren(...[...figures].sort((a, b) => a.spot[1] - b.spot[1]).map((each) => each.node));
}

export const run = (player, spots, time, options) =>
  player && move(player.node, [player.spot, ...spots].map((spot) => at(spot, player.size)), time, options);

export const leave = (player, delay = 0) => player && move(player.node, [{ opacity: 1 }, { opacity: 0 }], 350, { delay });

export const swing = (player, angle) =>
  player && move($(".bat", player.node), [{ rotate: "0deg" }, { rotate: `${angle}deg` }, { rotate: "0deg" }], 380);

/** The ball goes from one spot to another, growing as it gets `height` nearer. */
export function fly(from, to, time, height = 0) {
  const middle = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2 - 14 * height];
  const frames = [at(from), at(middle, 1 + height), at(to)].map((frame) => Object.assign(frame, { opacity: 1 }));
  return move($("#ball"), frames, time, { easing: "linear" });
}

/** One of some choices, always the same for a move, so that a replay looks as the game did. */
export const oneOf = (choices, frame) => choices[(frame.move * 7) % choices.length];

export const plate = (player, side, role, badge) =>
  el("div", { class: `plate side-${side}${role ? " up" : ""}` },
    el("span", { class: "who" }, named(player.name)),
    role && el("span", { class: "unseen" }, `, ${role}, `),
    badge,
    el("b", {}, player.figures));

/** A name too long for its plate loses any brackets, then its first words, and only then its last letters. */
function fitNames() {
  for (const name of $$("#plates .who bdi")) {
    const words = (name.title ||= name.textContent).replace(/ \(.*\)$/, "").split(" ");
    const ends = words.map((_, at) => words.slice(at).join(" ")).filter((end, at) => !at || !/^(\P{L}|[JS]r\.?$|I+$)/u.test(end));
    const starts = [...ends.at(-1)].map((_, at, letters) => letters.slice(0, letters.length - at).join(""));
    const forms = [name.title, ...ends, ...starts];
    // Each try lays the page out again, so after the whole name they are searched by halves.
    let [low, high] = [0, forms.length - 1];
    for (let at = 0; low < high; at = Math.floor((low + high) / 2)) {
      name.textContent = forms[at];
      if (name.parentNode.scrollWidth <= name.parentNode.clientWidth) high = at;
      else low = at + 1;
    }
    name.textContent = forms[low];
  }
}
new MutationObserver(fitNames).observe($("#plates"), { childList: true });
addEventListener("resize", fitNames);

export function clearMoment() {
  clearTimeout(bannerTimer);
  $("#banner").replaceChildren();
}

/** Make a fuss of a moment, as sport.js describes one, and give how big it was. The last of a game stays up. */
export function celebrate(moment, winner, lasting) {
  if (!moment) return 0;
  const [words, fuss, noise] = moment;
  clearMoment();
  const wins = winner && el("small", {}, winner, " won!");
  $("#banner").append(el("p", { class: `fuss-${fuss} ${noise}` }, words, wins));
  if (!lasting) bannerTimer = setTimeout(clearMoment, 700 + 450 * fuss);
  sound(noise);
  if (fuss > 1) confetti(fuss * fuss * 8);
  return fuss;
}

export function confetti(pieces) {
  if (still()) return;
  const stage = $(".stage");
  const { width, height } = stage.getBoundingClientRect();
  for (let count = 0; count < pieces; count += 1) {
    const piece = el("i", { class: "confetti" });
    piece.style.background = PAINTS[count % PAINTS.length];
    stage.append(piece);
    const across = (Math.random() - 0.5) * width;
    const frames = [
      { translate: "0 0", easing: "ease-out" },
      { translate: `${across * 0.8}px ${-Math.random() * height * 0.5}px`, offset: 0.25, easing: "ease-in" },
      { translate: `${across}px ${height * 0.7}px`, rotate: `${Math.random() * 900}deg` },
    ];
    piece.animate(frames, 1400 + Math.random() * 1200).addEventListener("finish", () => piece.remove());
  }
}

/** A symbol from faces.svg, game/pictures.svg or a sport's pictures.svg, wearing a side's colour if it is given one. */
export const picture = (name, side) =>
  svg("svg", { class: `drawing${side === undefined ? "" : ` side-${side}`}`, viewBox: "0 0 100 100", "data-picture": name, "aria-hidden": "true" },
    svg("use", { href: `#picture-${name}` }));

/** The face that stands for a side. One with no person goes by its name, so that neither the toss nor a rematch changes it. */
export function face(side) {
  const { teams } = state;
  const [own, other] = [side, 1 - side].map((each) => setup.people[teams[each].name]?.face);
  const spare = ["cat", "bear"].filter((each) => each !== other);
  const animal = own ?? spare.at(teams[side].name > teams[1 - side].name ? -1 : 0);
  return picture(teams[side].computer && teams[side].computer !== "stand-in" ? "robot" : animal, side);
}
