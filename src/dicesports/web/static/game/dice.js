// The dice: cubes with spots, long dice with words, and counters for any with more faces.
import { $, el } from "../tools.js";
import { move } from "./figures.js";
import { setup } from "./setup.js";

const SPOTS = [[5], [3, 7], [3, 5, 7], [1, 3, 7, 9], [1, 3, 5, 7, 9], [1, 3, 4, 6, 7, 9]];
// Where each face of a cube is, as turns about x and y. Opposite faces add up to seven.
const CUBE = [[0, 0], [0, 90], [90, 0], [-90, 0], [0, -90], [0, 180]];

export const faceWords = (face) => String(face).replaceAll("-", " ");
export const isOrdinary = (die) => die.faces.join() === "1,2,3,4,5,6";

export const spots = (face) =>
  el("span", { class: "spots" }, SPOTS[face - 1].map((place) => el("i", { class: `at-${place}` })));

function turned(node, transform) {
  node.style.transform = transform;
  return node;
}

function cube(face) {
  const sides = CUBE.map(([x, y], at) => turned(spots(at + 1), `rotateY(${y}deg) rotateX(${x}deg) translateZ(0.5em)`));
  const cores = CUBE.slice(0, 3).map(([x, y]) => turned(el("b"), `rotateY(${y}deg) rotateX(${x}deg)`));
  const [x, y] = CUBE[face - 1];
  const pose = (spin) => `rotateX(${-x - spin * 720}deg) rotateY(${-y - spin * 360}deg)`;
  return { kind: "cube", body: [cores, sides], pose };
}

function longDie(die, face) {
  const step = 360 / die.faces.length;
  const depth = 0.25 / Math.tan(Math.PI / die.faces.length);
  const body = die.faces.map((each, at) =>
    turned(el("span", {}, el("span", { class: faceWords(each).length > 8 ? "long-word" : "" }, faceWords(each))),
      `rotateX(${at * step}deg) translateZ(${depth}em)`));
  return { kind: "long", body, pose: (spin) => `rotateX(${-die.faces.indexOf(face) * step + spin * 1080}deg)` };
}

function build(die, face) {
  if (isOrdinary(die)) return cube(face);
  const words = die.faces.some((each) => typeof each === "string");
  if (words && die.faces.length > 2 && die.faces.length <= 10) return longDie(die, face);
  return { kind: "counter", body: el("span", {}, faceWords(face)), pose: (spin) => `rotateY(${spin * 1080}deg)` };
}

/** Lay the dice down showing these faces, after a tumble if they are `thrown`. */
export async function showDice(tableName, faces, thrown) {
  const table = setup.tables[tableName];
  const tray = $("#dice");
  tray.classList.toggle("ordered", table.ordered);
  tray.classList.toggle("other", table.dice[0].name !== setup.tables.chart.dice[0].name);
  tray.classList.toggle("many", table.dice.length > 2);
  tray.replaceChildren();
  tray.dataset.faces = "";
  const unused = [...table.dice];
  const tumbles = (faces ?? table.dice.map((die) => die.faces[0])).flatMap((face, at) => {
    // Dice that aren't told apart may be given in any order.
    const [die] = unused.splice(Math.max(unused.findIndex((each) => each.faces.includes(face)), 0), 1);
    const { kind, body, pose } = build(die, face);
    const solid = turned(el("div", { class: "solid" }, body), pose(0));
    const whole = el("div", { class: `die ${kind}` }, el("div", { class: "tilt" }, solid));
    tray.append(whole);
    if (!thrown) return [];
    const time = 620 + 90 * at;
    const bounce = ["-1.6em -2em", "-0.7em 0", "-0.35em -0.55em", "-0.1em 0", "0 -0.12em", "0 0"];
    return [
      move(solid, [{ transform: pose(1) }, { transform: pose(0) }], time, { easing: "cubic-bezier(.2,.6,.35,1)" }),
      move(whole, bounce.map((translate) => ({ translate })), time, { easing: "linear" }),
    ];
  });
  // Roughly how many ems the dice need, for whatever sizes them to fit.
  tray.style.setProperty("--wide", [...tray.children].reduce((wide, die) => wide + (die.matches(".cube") ? 1.4 : 2.7), 0));
  await Promise.all(tumbles);
  tray.dataset.faces = faces?.join("/") ?? "";
}
