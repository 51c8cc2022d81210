// Playing: send a move, show what came of it, and roll on when nobody needs to be asked.
import { $, $$, ask, sleep, toast } from "../kit.js";
import { say } from "./commentary.js";
import { drawControls } from "./controls.js";
import { drawDecision, hideDecision, picksItself } from "./decisions.js";
import { connect } from "./link.js";
import { hurry, unhurry } from "./motion.js";
import { drawPad } from "./pad.js";
import { drawChance, drawSolving, setTeams } from "./scoreboard.js";
import { address, pace, setup } from "./setup.js";
import { crown, drawBoard, drawPast, loadChances, perform } from "./show.js";

// Two taps closer together than this are one.
const DOUBLE_TAP = 400;

let { state } = setup;
// Views wait their turn here, so that each is shown whole and in order.
let shown = Promise.resolve();
let busy = 0;
let sending = 0;
let newest = state.revision;
let lastTap = -Infinity;
let landed = false;
let playingOn = false;
let paused = false;
let timer;

const running = () => playingOn || (!paused && Boolean(state.teams[state.board.batting].computer));
// Fetching only the graph, or the solver's progress, is no reason to turn a tap away.
const moving = () => busy > 0 && (sending > 0 || newest > state.revision);
const tooSoon = () => performance.now() - lastTap < DOUBLE_TAP;

function whileBusy(work) {
  busy += 1;
  drawReadiness();
  return work.catch((error) => toast(error.message)).finally(() => {
    busy -= 1;
    if (!busy) draw();
  });
}

function receive(view) {
  // Someone who has fallen behind the game catches up.
  if (view.state.revision > newest && newest > state.revision + 1) hurry();
  newest = Math.max(newest, view.state.revision);
  if (!busy && JSON.stringify(view.state) === JSON.stringify(state)) return shown;
  shown = whileBusy(shown.then(() => apply(view)));
  return shown;
}

async function apply({ since, frames, state: next }) {
  if (next.revision < state.revision) return;
  let gaps = next.chance && !state.chance;
  if (next.revision > state.revision) {
    const fresh = frames.filter((frame) => frame.revision > state.revision);
    hideDecision();
    setTeams(next.teams);
    if (since === null || since > state.revision) {
      gaps = true;
      const past = await ask(address("frames")).catch(() => ({ frames: [] }));
      drawPast(past.frames, next);
      $("#spoken").textContent = next.board.needed;
    } else {
      gaps ||= fresh.some((frame) => !frame.board);
      await perform(fresh, next, () => {
        landed = true;
        drawReadiness();
      });
    }
    if (!next.moves) say(next.opening);
    if (next.turn?.kind === "life") say("Wait! A life could still change that.");
    [landed, setup.state] = [false, next];
    unhurry();
  }
  state = next;
  if (gaps) await loadChances();
  drawBoard(state.board);
}

function draw() {
  const hadFocus = document.activeElement;
  if (state.chance) drawChance(state.moves, state.chance.first, state.chance.error);
  else drawSolving(state.solving ?? 0);
  drawPad(state.typing && state.may_roll && !state.held_up && state.table, (rolled) => tap({ action: "enter", rolled }));
  drawControls(state, running());
  drawDecision(state, (option) => tap({ action: "decide", option }));
  drawReadiness();
  const stranded = document.activeElement === document.body || (hadFocus.closest("[hidden]") && hadFocus === document.activeElement);
  if (stranded && !state.finished) $(state.typing ? "#pad button, #pad select" : "#roll")?.focus({ preventScroll: true });
  rollOn();
}

function drawReadiness() {
  const waits = tooSoon() || moving();
  for (const button of $$("[data-waits]")) button.setAttribute("aria-disabled", waits);
  $("#roll").setAttribute("aria-disabled", !state.may_roll || state.held_up || tooSoon() || (moving() && !landed));
  document.body.dataset.revision = busy ? "" : state.revision;
}

function rollOn() {
  clearTimeout(timer);
  if (state.finished || state.held_up) return;
  const { turn } = state;
  const picks = picksItself(turn);
  const rolls = running() && state.may_roll && !state.typing && turn.kind === "roll";
  if (!picks && !rolls) return;
  timer = setTimeout(() => {
    if (busy || document.hidden || $("dialog[open]")) rollOn();
    else send(picks ? { action: "decide", option: turn.usual } : { action: "roll" });
  }, Math.max(pace().rest, state.late.length && picks ? 1500 : 0));
}

function send(move) {
  clearTimeout(timer);
  sending += 1;
  const answered = link.send({ ...move, revision: state.revision }).then(receive, (error) => {
    [playingOn, paused] = [false, true];
    throw error;
  });
  return whileBusy(answered.finally(() => (sending -= 1)));
}

async function tap(move) {
  if (tooSoon()) return;
  lastTap = performance.now();
  setTimeout(drawReadiness, DOUBLE_TAP + 10);
  if (moving()) {
    // Someone who has read the dice need not wait for the runners.
    if (!landed && !move.until && move.action !== "concede") return;
    const batting = state.board.batting;
    hurry();
    while (busy) await sleep(10);
    unhurry();
    if (!move.until && (move.action === "decide" || batting !== state.board.batting || state.turn?.question)) return;
  }
  const rolls = move.action === "roll" || move.action === "enter";
  if (!rolls || (state.may_roll && !state.held_up)) await send(move);
}

const link = connect(() => newest, receive);

$("#roll").addEventListener("click", () => tap({ action: "roll" }));
$("#run").addEventListener("click", () => {
  paused = running();
  playingOn = !paused && !state.teams[state.board.batting].computer;
  drawControls(state, running());
  if (!busy) rollOn();
});
for (const button of $$("#undo, #undo-last")) {
  button.dataset.waits = "";
  button.addEventListener("click", () => tap({ action: "undo" }));
}
for (const button of $$("[data-until], #concede-now")) {
  button.addEventListener("click", () => {
    const { until } = button.dataset;
    button.closest("dialog").close();
    lastTap = -Infinity;
    tap(until ? { action: "roll", until } : { action: "concede" });
  });
}
document.addEventListener("change", () => busy || draw());
document.addEventListener("keydown", (event) => {
  // A key that is held down is one press.
  if (event.repeat && [" ", "Enter"].includes(event.key) && event.target.matches("button")) event.preventDefault();
  if (event.key !== " " || event.target.closest("button, a, input, select, summary, dialog")) return;
  event.preventDefault();
  if (!event.repeat && !state.typing) tap({ action: "roll" });
});
setInterval(() => state.solving !== null && !busy && link.refresh().catch(() => {}), 1000);

setTeams(state.teams);
drawPast(setup.recent, state);
drawBoard(state.board);
if (state.finished) crown(setup.recent.at(-1), state);
draw();
if (state.moves) whileBusy(loadChances());
