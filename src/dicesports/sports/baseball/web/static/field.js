// The diamond.
import { $, el, named, plural, svg } from "../../tools.js";
import { at, figure, fly, leave, move, oneOf, pause, plate, reset, run, stand, swing } from "../../game/figures.js";
import { sound } from "../../game/sound.js";

const OUT = -1;
// From the batter's box, round the bases, to home.
const BASES = [[178, 266], [292, 186], [200, 112], [108, 186], [200, 264]];
const BASE_NAMES = ["", "first", "second", "third"];
const PLATE = [200, 250];
const MOUND = [204, 174];
const CATCHER = [212, 276];
// Where each fielder stands, by their number in the scorebook.
const SPOTS = [null, [200, 192], [214, 288], [280, 148], [248, 120], [120, 148], [152, 120], [84, 88], [200, 56], [316, 88]];
const GAPS = [[140, 44], [262, 44], [28, 108], [374, 108]];
const BAT = "M6-13l2 1 9-19a2.3 2.3 0 0 0-4.2-2z";
// Where a ball that nobody catches may land, and how high it goes.
const FLIGHTS = {
  single: [[[130, 84], [236, 76], [300, 118]], 0.3],
  double: [GAPS, 1],
  triple: [GAPS, 1.2],
  "home run": [[[70, 10], [200, -14], [330, 10]], 3],
  foul: [[[60, 250], [340, 250]], 1],
};
const HEIGHTS = { "fly out": 2, "pop out": 3, "line out": 0.2, "foul out": 2.5 };
const NOT_HIT = ["strikeout", "strike", "ball", "walk", "hit by pitch", "wild pitch"];
const STEALS = ["stolen base", "caught stealing"];
const EXTRA_BASES = ["extra base", "thrown out"];

export const moments = {
  "no-hitter": ["No-hitter!", 3, "fanfare"],
  "walk-off": ["Walk-off!", 3, "fanfare"],
  "grand slam": ["Grand slam!", 3, "fanfare"],
  "home run": ["Home run!", 2, "cheer"],
  "double play": ["Double play!", 1, "groan"],
  "stolen base": ["Stolen base!", 1, "clap"],
  "caught stealing": ["Caught stealing!", 1, "groan"],
  run: ["Safe at home!", 1, "clap"],
};

export function scene({ play }) {
  if (!play) return null;
  const { kind, runners } = play;
  const made = runners.filter(([, end]) => end === OUT).length;
  const words = kind === "error" ? "Safe!" : `${kind[0].toUpperCase()}${kind.slice(1)}!`;
  if (kind === "home run") return { picture: "home-run", words };
  if (made || kind === "side out") {
    return { picture: kind === "strikeout" ? "missed" : "glove-out", words: made > 1 ? `${made} out!` : "Out!", outs: made };
  }
  if (runners.some(([start, end]) => start !== end)) {
    const alone = [...STEALS, ...EXTRA_BASES].includes(kind);
    const reached = runners.find(([start, end]) => (alone ? start !== end : !start))?.[1];
    return { picture: BASE_NAMES[reached] ? `base-${reached}` : "running", words };
  }
  return { picture: kind === "ball" ? "pitch" : "strike", words };
}

export const outs = (board) => board.outs !== null && [board.outs, board.outs_left];

let players = [];
let fielders = [];

export function draw(board) {
  reset($("#field"));
  players = [board.batter && figure(BASES[0], board.batting, { number: board.batter.number, bat: BAT, size: 1.1 })];
  for (const { base, number } of board.runners) players[base] = figure(BASES[base], board.batting, { number, size: 1.1 });
  fielders = SPOTS.map((spot) => spot && figure(spot, 1 - board.batting, { size: 0.68 }));
  stand([...players, ...fielders].filter(Boolean));
  if (board.extra_runner) $("#players").append(tag(BASES[2], "Extra runner"));
  const runners = board.runners.map(({ base, name }) => [named(name), ` on ${BASE_NAMES[base]}. `]);
  $("#plates").replaceChildren(
    board.batter ? plate(board.batter, board.batting, "at bat") : el("span"),
    el("div", { class: "inning" },
      el("span", { class: "stage-name" }, board.stage, board.count && `, ${board.count}`),
      board.outs !== null && el("span", { class: "outs", role: "img", "aria-label": plural(board.outs, "out") },
        Array.from({ length: board.outs + board.outs_left }, (_, out) => el("i", { class: out < board.outs ? "made" : "" }))),
      el("span", { class: "unseen" }, runners.length ? runners : "Nobody on base.")),
    lineScore(board));
  $(".chart")?.setAttribute("data-facing", board.pitcher ?? "");
  if (board.pitcher) $("#players").append(tag([200, 260], board.pitcher, "pitcher"));
}

/** A few words on the field, above the head of someone at a spot. */
const tag = ([x, y], words, kind = "") => svg("text", { class: `tag ${kind}`, x, y: y - 46 }, words);

function lineScore({ line: [head, ...rows] }) {
  // A long game shows its latest innings, and the card has them all.
  const begun = rows[0].slice(0, -3).findLastIndex((cell) => cell !== "") + 1;
  const shown = (row) => [...row.slice(0, -3).slice(Math.max(begun - 10, 0)).slice(0, 10), ...row.slice(-3)];
  return el("table", { class: "line-score", "aria-label": "Line score" },
    el("tr", {}, el("td"), shown(head).map((cell) => el("th", { scope: "col" }, cell))),
    rows.map((row, side) => el("tr", {},
      el("th", { scope: "row" }, el("i", { class: `dot side-${side}` }), el("span", { class: "unseen" }, side ? "Home" : "Visitors")),
      shown(row).map((cell) => el("td", {}, cell)))));
}

export async function act(frame) {
  const { kind, runners } = frame.play;
  if (STEALS.includes(kind)) return steal(runners);
  if (EXTRA_BASES.includes(kind)) return race(runners, SPOTS[fieldedIn(frame).by], 0);
  if (kind === "intentional walk") return putOn(runners);
  if (frame.board.bunted) return bunt(runners, frame);
  await fly(MOUND, PLATE, 240);
  if (!["ball", "walk", "hit by pitch", "wild pitch"].includes(kind)) swing(players[0], 150);
  const hit = !NOT_HIT.includes(kind);
  if (hit) sound("bat");
  const ball = hit ? ballInPlay(kind, frame) : fly(PLATE, CATCHER, 80).then(() => throwAround(CATCHER, frame));
  // A runner who gains a base on a catch must wait for it, and tag up.
  const tagsUp = (start, end) => start && end !== OUT && hit && fieldedIn(frame).contact in HEIGHTS;
  await Promise.all([ball, ...runners.map(async ([start, end]) => {
    if (tagsUp(start, end)) await ball;
    await runBases(players[start], start, end, hit);
  })]);
}

/** Who has the ball, and where it is thrown. A play that is only imagined isn't on the board, and goes to the likeliest fielder. */
function fieldedIn({ play: { kind, throws }, board }) {
  if (board.fielded?.kind === kind && !throws) return board.fielded;
  const bases = throws ?? (kind === "ground out" ? [1] : []);
  return { contact: kind, by: kind === "fly out" ? 8 : 6, throws: bases.map((base) => [base]) };
}

/** The runner goes with the pitch, and the catcher throws. */
async function steal(runners) {
  await Promise.all([fly(MOUND, CATCHER, 300), race(runners, CATCHER, 380)]);
}

/** A runner and a throw both make for a base. The ball is there first only for an out. */
async function race(runners, from, delay) {
  const going = runners.filter(([start, end]) => start !== end);
  if (!going.length) return;
  const [start, end] = going.find((each) => each[1] === OUT) ?? going[0];
  const out = end === OUT;
  const base = BASES[out ? start + 1 : end];
  const throwing = async () => {
    await pause(delay);
    await fly(from, [base[0] + 6, base[1] - 8], (out ? 760 : 1080) - delay, 0.6);
  };
  await Promise.all([throwing(), ...going.map(([first, last]) => slide(players[first], first, last))]);
  const call = tag([base[0], Math.min(base[1], 250)], out ? "Out!" : "Safe!", out ? "call out" : "call");
  $("#players").append(call);
  await pause(550);
  if (out || end === 4) await leave(players[start]);
}

/** Run, and go in feet first. A runner who is out stops just short. */
async function slide(player, start, end) {
  if (!player) return;
  const path = [player.spot, ...BASES.slice(start + 1, (end === OUT ? start + 1 : end) + 1)];
  const [from, to] = path.slice(-2);
  const along = (share) => from.map((value, axis) => value + (to[axis] - value) * share);
  const leaning = (spot, angle) => ({ transform: `${at(spot, player.size).transform} rotate(${angle}deg)` });
  const upright = [...path.slice(0, -1), along(0.7)].map((spot) => leaning(spot, 0));
  const last = leaning(along(end === OUT ? 0.86 : 1), to[0] < from[0] ? 62 : -62);
  upright.at(-1).offset = 0.72;
  await move(player.node, [...upright, last], 940, { easing: "linear" });
}

/** The catcher stands wide for four balls that can't be hit, and the batter strolls to first. */
async function putOn(runners) {
  const wide = [246, 284];
  $("#players").append(tag([200, 280], "Take your base"));
  await run(fielders[2], [wide], 200);
  for (let ball = 0; ball < 4; ball++) await fly(MOUND, [wide[0], wide[1] - 14], 170, 0.4);
  await Promise.all(runners.map(([start, end]) => runBases(players[start], start, end, false)));
}

/** The bat is held level, and the ball trickles a few steps or is popped up. */
async function bunt(runners, frame) {
  const bat = players[0] && $(".bat", players[0].node);
  await Promise.all([move(bat, [{ rotate: "0deg" }, { rotate: "65deg" }], 200), fly(MOUND, PLATE, 380)]);
  sound("bat");
  const { contact, by: number } = fieldedIn(frame);
  const spot = SPOTS[number].map((value, axis) => (value + 2 * PLATE[axis]) / 3);
  const fielded = Promise.all([fly(PLATE, spot, 560, HEIGHTS[contact]), run(fielders[number], [spot], 560)]);
  await Promise.all([fielded.then(() => throwAround(spot, frame)), ...runners.map(([start, end]) => runBases(players[start], start, end, true))]);
}

async function ballInPlay(kind, frame) {
  if (kind in FLIGHTS) {
    const [spots, height] = FLIGHTS[kind];
    const spot = oneOf(spots, frame);
    await fly(PLATE, spot, 380 + 180 * height, height);
    return throwAround(spot, frame);
  }
  const { contact, by: number } = fieldedIn(frame);
  const [[x, y], height = 0] = [SPOTS[number], HEIGHTS[contact]];
  const spot = contact === "foul out" && number > 2 ? [x + Math.sign(x - 200) * 36, y + 66] : [x, y];
  await Promise.all([fly(PLATE, spot, 380 + 180 * height, height), run(fielders[number], [spot], 380)]);
  return contact === "error" ? fly(spot, [x + 18, y - 30], 200) : throwAround(spot, frame);
}

/** The ball goes to each base where an out is made, and a fielder runs to take it there. */
async function throwAround(from, frame) {
  for (const [base, number] of fieldedIn(frame).throws) {
    await Promise.all([fly(from, BASES[base], 260), number && run(fielders[number], [BASES[base]], 220)]);
    from = BASES[base];
  }
}

async function runBases(player, start, end, hit) {
  if (!player || start === end) return;
  if (end === OUT) {
    const [from, to] = [BASES[start], BASES[start + 1]];
    if (hit) await run(player, [[from[0] * 0.35 + to[0] * 0.65, from[1] * 0.35 + to[1] * 0.65]], 560);
    await leave(player);
    return;
  }
  $(".bat", player.node)?.remove();
  await run(player, BASES.slice(start + 1, end + 1), 220 + 400 * (end - start), { easing: "linear" });
  if (end === 4) await leave(player);
}
