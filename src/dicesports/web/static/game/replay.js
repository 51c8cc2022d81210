// The review: a saved game, roll by roll.
import { $, ask, complain, openSheet, sleep } from "../tools.js";
import { hurry, unhurry } from "./figures.js";
import { setUpBook } from "./scoring.js";
import { address, pace, setup, state } from "./setup.js";
import { drawBoard, drawChance, drawPast, dressTeams, loadChances, perform } from "./show.js";

const PAGE = 200;
const LOOK_BACK = 40;
const pages = new Map();
// A laptop has the findings beside the field already.
if ($("#open-findings")?.offsetParent && !location.hash) openSheet($("#findings"));
const reviewed = $("#graph").dataset.line;
const chances = await loadChances(reviewed && { chances: JSON.parse(reviewed) });
const catchingUp = new URLSearchParams(location.search).has("catch-up");
let place = 0;
let playing = false;
let queue = Promise.resolve();

/** The frame that made this move, counting from 1. */
async function frameAt(move) {
  const page = Math.floor((move - 1) / PAGE);
  if (!pages.has(page)) pages.set(page, (await ask(address("frames", { from: page * PAGE }))).frames);
  return pages.get(page)[(move - 1) % PAGE];
}

function then(work) {
  hurry();
  queue = queue.then(unhurry).then(work).catch(complain).then(drawPlace);
  return queue;
}

function drawPlace() {
  $("#seek").value = place;
  if (chances) drawChance(place, chances[place]);
  $("#back").setAttribute("aria-disabled", place === 0);
  $("#next").setAttribute("aria-disabled", place === state.moves);
  $("#next").classList.toggle("idle", place === state.moves);
  $("#run span").textContent = playing ? "Pause" : "Play";
  $("#onward").classList.toggle("primary", catchingUp && place === state.moves);
  document.body.dataset.place = place;
}

async function seek(move) {
  const past = [];
  for (let each = Math.max(move - LOOK_BACK, 1); each <= move; each += 1) past.push(await frameAt(each));
  place = move;
  drawPast(past, state.opening);
  drawBoard(past.at(-1)?.board ?? setup.start);
  $("#spoken").textContent = $("#call").textContent;
}

/** The address may name a move. A decision that has no words of its own is shown as it was played out. */
async function seekLinked(hash = location.hash) {
  let move = Math.min(Number(hash.match(/\d+/) ?? 0), state.moves);
  if (move && hash.includes("played")) {
    while (move < state.moves && !(await frameAt(move)).text) move += 1;
  }
  await seek(move);
}

/** One roll, and the decisions that followed it. */
async function forward() {
  const frames = [];
  while (place < state.moves) {
    const frame = await frameAt(place + 1);
    if (frame.rolled && frames.some((each) => each.rolled)) break;
    frames.push(frame);
    place += 1;
  }
  if (frames.length) await perform(frames, { ...state, real_dice: false });
}

async function back() {
  let move = place;
  while (move > 0 && !(await frameAt(move)).rolled) move -= 1;
  await seek(Math.max(move - 1, 0));
}

async function playOn() {
  const run = Symbol("run");
  playing = run;
  if (place === state.moves) await then(() => seek(0));
  for (;;) {
    if (!$("dialog[open]")) await then(forward);
    if (playing === run && place === state.moves) playing = false;
    drawPlace();
    await sleep(pace().rest);
    if (playing !== run) return;
  }
}

$("#next").addEventListener("click", () => then(forward));
$("#back").addEventListener("click", () => then(back));
$("#seek").addEventListener("input", ({ target: { valueAsNumber } }) => then(() => seek(valueAsNumber)));
$("#run").addEventListener("click", () => {
  if (playing) playing = false;
  else playOn();
  drawPlace();
});

// The same link may be tapped twice, which changes no address.
$("#findings").addEventListener("click", ({ target }) => target.hash && then(() => seekLinked(target.hash)));

setUpBook((work) => then(() => work().finally(() => seek(place))));
dressTeams();
await then(seekLinked);
$("#next").focus();
if (catchingUp && place < state.moves) playOn();
