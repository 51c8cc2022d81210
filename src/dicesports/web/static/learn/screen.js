// What a learner sees and taps: the sport's own field, a line that is spoken, and the options.
import { $, el, recall, remember, sleep, svg } from "../tools.js";
import { spots as dots } from "../game/dice.js";
import { figure, fly, hurry, leave, move, picture, run, unhurry } from "../game/figures.js";
import { DOUBLE_TAP, prefs, setup } from "../game/setup.js";
import { readAloud, sound } from "../game/sound.js";
import { sport } from "../game/sport.js";

const { spots, pictures } = setup;
const onField = (options) => options.every((each) => each in spots);
// The last of the stages that are for a child who can hardly read.
export const EARLY = 3;
export const arrow = () => picture("arrow");
export const stars = (count) => Array(count).fill("star");

let repeat;
let acting = Promise.resolve();

// These last only as long as this page, which is slower than a game and speaks unless told not to.
prefs.pace = "learning";
prefs.aloud = prefs.sound = $("#voice").checked = recall("learn-aloud", true);
$("#voice").addEventListener("change", ({ target }) => {
  remember("learn-aloud", (prefs.aloud = prefs.sound = target.checked));
  window.speechSynthesis?.cancel();
});
$("#again").addEventListener("click", () => repeat?.());
$("#marks").setAttribute("viewBox", $("#field").getAttribute("viewBox"));

/** Show a line and speak it, with a question's options if they are words. Again repeats it, and `replay`. */
export function say(words, replay, { seen = "", options = [], due } = {}) {
  const listed = onField(options) ? [] : options.filter((each) => /[a-z]{3}/i.test(each));
  $("#line").replaceChildren(due ? el("span", { class: "tag gold" }, "From another day") : "", el("span", { class: "seen" }, seen), words);
  const speak = () => readAloud([words, ...listed].join("\n").replaceAll("•", "a dot"));
  repeat = () => [speak(), replay?.()];
  speak();
}

function draw(board) {
  sport.draw(board);
  $("#scores").replaceChildren(...setup.teams.map((name, side) =>
    el("span", {}, el("i", { class: `dot side-${side}` }), el("bdi", {}, name), el("b", {}, String((setup.stage <= EARLY ? board.totals : board.scores)[side])))));
}

/** Act out a play from the card's start, after finishing any that is under way. */
export function act(card, play = card.play, toTheEnd = true) {
  hurry();
  acting = acting.then(async () => {
    unhurry();
    draw(card.before);
    if (play) await sport.act({ ...card, play });
    if (toTheEnd) draw(card.board);
  });
  return acting;
}

/** A runner, or else the ball, goes where the learner sent it. */
export async function ghost({ point, before }, to) {
  if (!(to in spots)) return;
  if (!point) return fly(Object.values(spots)[0], spots[to], 500, 1);
  const feet = (name) => [spots[name][0], spots[name][1] + 8];
  const runner = figure(feet(point), before.batting);
  $("#players").append(runner.node);
  await run(runner, [feet(to)], 500);
  await leave(runner);
}

const spotAt = (name, attributes, ...children) =>
  svg("g", { transform: `translate(${spots[name].slice(0, 2)})`, ...attributes }, children);
const label = (name, kind = "") =>
  spotAt(name, { class: `label ${kind}` }, svg("circle", { r: 19 }), svg("text", { y: -22 }, spots[name][2]));

/** Clear the field, and lay a card's picture, labels and pointer on it. */
export function set({ picture: shown, labels = [], point, stage = setup.stage }) {
  // The scoreboard's table would only distract in the first stages.
  $("main").classList.toggle("early", stage <= EARLY);
  $("#shown").replaceChildren(...[shown || []].flat().map((name) => picture(name, 1)));
  $("#marks").replaceChildren(...labels.map((name) => label(name)),
    point ? spotAt(point, {}, svg("path", { class: "pointer", d: "M0-30l-10-12h5v-9h10v9h5z" })) : "");
  $("#answer").replaceChildren();
  $("#choices").replaceChildren();
}

const face = (option) => [pictures[option] && picture(pictures[option], 1), el("span", {}, option)];

/** Show an option as the right one or a wrong one. */
export function mark({ options, answer }, option) {
  const kind = option === answer ? "right" : "wrong";
  $("#marks").replaceChildren(onField(options) ? label(option, kind) : "");
  $("#answer").replaceChildren(onField(options) ? "" : el("p", { class: kind }, face(option)));
}

/** Gives the option that is tapped. The second half of a double tap can't choose one. */
export async function choose(options, ...more) {
  let pick;
  const tapped = new Promise((resolve) => (pick = resolve));
  const onclick = (option) => () => pick(option);
  const spot = (option) => spotAt(option, {
    class: "target", role: "button", tabindex: 0, "aria-label": option, onclick: onclick(option),
    onkeydown: ({ key }) => ["Enter", " "].includes(key) && pick(option),
  }, svg("circle", { r: 21 }));
  const button = (option) => el("button", { type: "button", class: `button big ${options.length > 1 ? "" : "gold"}`, onclick: onclick(option) },
    face(option), option === "Next" && arrow());
  await sleep(DOUBLE_TAP);
  const made = options.map(onField(options) ? spot : button);
  $(onField(options) ? "#marks" : "#choices").append(...made, ...more);
  // A key that is pressed twice must not answer the next question.
  (options.length > 1 ? $("#line") : made[0]).focus({ preventScroll: true });
  const option = await tapped;
  for (const each of [...made, ...more]) each.remove();
  return option;
}

export const proceed = () => choose(["Next"]);

export async function showDie(faces) {
  $("#rolled").replaceChildren(...faces.map(dots));
  if (faces.length) sound("dice");
  await move($("#rolled"), [{ rotate: "-360deg", scale: 2 }, { rotate: "0deg", scale: 1 }], 250);
}
