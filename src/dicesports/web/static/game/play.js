// Playing: send a move, show what came of it, and roll on when nobody needs to be asked.
import { $, $$, ask, complain, redraw, sleep } from "../tools.js";
import { drawChoosing, drawControls, drawDecision, hideDecision, onField, openFolded, pick, picksItself, settle, way, withOptions } from "./controls.js";
import { awaitSolver, connect } from "./link.js";
import { hurry, unhurry } from "./figures.js";
import { drawEntries, drawPad, entriesWait, setUpRealDice, typeFace, undo } from "./real-dice.js";
import { drawBook, keepScore, offerCards, setUpBook } from "./scoring.js";
import { address, computerBats, DOUBLE_TAP, isSimple, isTheirs, pace, prefs, renewSetup, setState, setup, state } from "./setup.js";
import { crown, drawBoard, drawChance, drawNoChance, drawPast, dressTeams, loadChances, perform, turnChart } from "./show.js";
import { drawSimple, drawWaiting, setUpSimple } from "./simple.js";
import { sport } from "./sport.js";

// In a game with cards, the chart is the card of whoever is up.
const withCards = Boolean($(".with-cards"));
// Views wait their turn here, so that each is shown whole and in order.
let shown = Promise.resolve();
let busy = 0;
let sending = 0;
let newest = state.revision;
let landed = false;
let playingOn = false;
let paused = false;
let failed = false;
let undone = false;
let timer;
let lastTap = -Infinity;

const running = () => (isSimple() ? computerBats() : playingOn || (!paused && computerBats()));
// Fetching only the graph is no reason to turn a tap away.
const moving = () => busy > 0 && (sending > 0 || newest > state.revision);
const mayRoll = () => state.may_roll && !state.held_up;
const mayGo = () => (state.may_roll || way().passes) && !state.held_up;
const tooSoon = () => performance.now() - lastTap < DOUBLE_TAP;

/** Whether this tap counts. The second half of a double tap doesn't. */
function counts() {
  if (tooSoon()) return false;
  lastTap = performance.now();
  setTimeout(drawReadiness, DOUBLE_TAP + 10);
  return true;
}

function whileBusy(work) {
  busy += 1;
  drawReadiness();
  return work.catch(complain).finally(() => {
    busy -= 1;
    if (!busy) draw();
  });
}

const inTurn = (work) => (shown = whileBusy(shown.then(work)));

function receive(view) {
  // Someone who has fallen behind the game catches up.
  if (view.state.revision > newest && newest > state.revision + 1) hurry();
  newest = Math.max(newest, view.state.revision);
  if (!busy && JSON.stringify(view.state) === JSON.stringify(state)) return drawOdds();
  return inTurn(() => apply(view));
}

async function apply({ since, frames, state: next }) {
  if (next.revision < state.revision) return;
  let gaps = next.chance && !next.chance.error && !state.chance;
  if (next.revision > state.revision) {
    const fresh = frames.filter((frame) => frame.revision > state.revision);
    hideDecision();
    if (next.teams[0].name !== state.teams[0].name) await renewSetup().then(dressTeams);
    // The frames are of the sides as they stand after the toss.
    state.teams = next.teams;
    if (since === null || since > state.revision) {
      gaps = true;
      await drawRecent(next);
      $("#spoken").textContent = next.board.needed;
    } else {
      gaps ||= fresh.some((frame) => !frame.board);
      const onLanding = () => {
        landed = true;
        drawReadiness();
      };
      const batting = (frame) => (fresh[fresh.indexOf(frame) - 1] ?? state).board.batting;
      await perform(fresh, next, { landed: onLanding, keepScore: (frame) => keepScore(frame, batting(frame)) });
    }
    if (!next.moves) drawPast([], next.opening);
    landed = false;
    unhurry();
  }
  setState(next);
  playingOn &&= !isTheirs();
  drawBoard(state.board);
  // The chances may be a while coming. Neither Again nor the next roll waits for them.
  if (state.finished) loadChances().then(drawOdds);
  else if (gaps && prefs.graph) whileBusy(loadChances());
}

async function drawRecent({ opening }) {
  const past = await ask(address("frames")).catch(() => ({ frames: [] }));
  drawPast(past.frames, opening);
}

function drawOdds() {
  if (!state.held_up) redraw($("#working"));
  if (state.chance) drawChance(state.moves, state.chance.first, state.chance.error);
  else if (state.chance_left_out) drawNoChance();
  else if (!state.estimating && (prefs.graph || state.held_up)) awaitSolver(link.refresh);
}

function draw() {
  const hadFocus = document.activeElement;
  drawOdds();
  if (!entriesWait()) settle();
  drawOptions(pace().rest + 700);
  drawSimple();
  drawBook();
  if (state.finished) offerCards();
  drawReadiness();
  const stranded = document.activeElement === document.body || (!hadFocus.getClientRects().length && hadFocus === document.activeElement);
  if (stranded && !state.finished) $(isSimple() ? "#big-die" : state.typing ? "#pad button, #pad select" : "#roll")?.focus({ preventScroll: true });
  rollOn();
}

const decide = (option) => tap({ action: "decide", option });

/** All that follows the options selected. The chart turns to theirs after `wait` milliseconds. */
function drawOptions(wait) {
  const { forks, end, passes, table } = way();
  drawPad(state.typing && mayRoll() && !passes && table);
  drawControls(running(), playingOn);
  drawChoosing(select, unfold);
  if (withCards ? !state.finished : forks.some((fork) => fork.shown === "beside")) turnChart(table, wait);
  if (busy) return;
  if (end) sport.preview(state.board, end.in_force);
  drawDecision(decide, select);
}

/** After a finger or a mouse, the focus goes back to Roll, so that Space still rolls. */
function select(kind, option, pointed) {
  const fork = way().forks.find((each) => each.kind === kind);
  if (!fork) return;
  if (fork.shown === "folded") return unfold(kind);
  pick(fork, option);
  drawOptions(0);
  drawReadiness();
  if (pointed) $("#roll").focus({ preventScroll: true });
}

async function unfold(kind) {
  // The sheet's buttons come up under the finger.
  if (counts()) await settled().then(() => openFolded(kind, decide));
  drawReadiness();
}

function drawReadiness() {
  const waits = tooSoon() || moving();
  for (const button of $$("[data-waits]")) button.setAttribute("aria-disabled", waits);
  for (const button of $$("#undo, #undo-last")) button.setAttribute("aria-disabled", tooSoon());
  $("#roll").setAttribute("aria-disabled", !playingOn && (!(mayGo() || isTheirs()) || tooSoon() || (moving() && !landed)));
  drawEntries();
  drawWaiting(moving());
  document.body.dataset.revision = busy || entriesWait() ? "" : state.revision;
}

/** Whether the next roll is made with no tap. */
function rollsItself() {
  const { forks } = way();
  const leftToUs = isSimple() || prefs.rota || playingOn;
  if (onField() || (forks.length && undone) || (!leftToUs && forks.some((fork) => !fork.quiet))) return false;
  // A fielder on another device has no dice to roll, only options to pass on.
  return state.may_roll ? running() && !state.typing : forks.length && leftToUs;
}

function restBefore(picking) {
  if (!isSimple()) return Math.max(pace().rest, state.late.length && picking ? 1500 : 0);
  // The pictures have had their time. There is no button to start again, so a move that failed is tried again slowly.
  if (failed) return 3000;
  return picking ? 30 : pace().rest / 2;
}

function rollOn() {
  clearTimeout(timer);
  // A default taken again at once would stand in the way of the next undo.
  const picking = picksItself() && !undone;
  if (state.finished || state.held_up || !(picking || rollsItself())) return;
  timer = setTimeout(() => {
    if (busy || entriesWait() || document.hidden || $("dialog[open]")) rollOn();
    else send(picking ? { action: "decide", option: state.turn.usual, by_default: true } : withOptions({ action: "roll" }, false));
  }, restBefore(picking));
}

/** Gives the server's answer as soon as it comes, while the page goes on to show it. */
function post(move) {
  clearTimeout(timer);
  sending += 1;
  failed = false;
  undone = move.action === "undo";
  const answer = link.send({ ...move, revision: state.revision });
  whileBusy(answer.then(receive, () => ([playingOn, paused, failed] = [false, true, true])).finally(() => (sending -= 1)));
  return answer;
}

const send = (move) => post(move).catch(complain);

/** Cut short whatever is being shown. */
async function settled() {
  while (moving()) {
    hurry();
    await sleep(10);
  }
  unhurry();
}

/** Whether a tap made during the last roll should wait, because a question or a new field has come up. */
function isNews(before) {
  const lasting = ({ end }) => String(end?.in_force.filter((word) => word.includes("=")));
  const now = way();
  return onField() || now.passes || (before.end && now.forks.length > 0 && lasting(before) !== lasting(now));
}

async function tap(move) {
  if (!counts()) return;
  const before = way();
  if (moving()) {
    // Someone who has read the dice need not wait for the animation.
    if (!landed) return;
    const batting = state.board.batting;
    await settled();
    if (move.action === "decide" || batting !== state.board.batting || isNews(before)) return;
  }
  if (move.action === "roll" && !mayGo()) return;
  const offers = ({ forks }) => JSON.stringify(forks.map(({ after }) => Object.keys(after)));
  await send(withOptions(move, move.action === "roll" && offers(before) === offers(way())));
}

/** Skipping and giving up are asked for in a sheet, so they count however soon they come, and take up the tap. */
async function moveFromSheet({ currentTarget: button }) {
  const { until } = button.dataset;
  button.closest("dialog").close();
  lastTap = -Infinity;
  counts();
  if (moving()) await settled();
  if (!until) send({ action: "concede" });
  else if (mayRoll()) send(withOptions({ action: "roll", until }, false));
}

/** Unlike Roll, the big die never cuts short what is being shown, and never rolls for the computer. */
function tapBigDie() {
  if (!moving() && mayRoll() && !computerBats()) send(withOptions({ action: "roll" }, false));
}

const link = connect(() => newest, receive, drawEntries);

function startOrStop() {
  paused = running();
  playingOn = !paused && !computerBats();
  drawControls(running(), playingOn);
  drawReadiness();
  if (!busy) rollOn();
}

function press() {
  if (isTheirs()) return counts() && location.assign(address("send"));
  if (!playingOn) return tap({ action: "roll" });
  // This takes up the tap, so that the second half of a double tap doesn't roll.
  counts();
  startOrStop();
}

/** Space rolls, and a number selects an option or, with real dice, is a roll. A key that is held down counts once. */
function onKey(event) {
  const { key, repeat, target } = event;
  if (repeat && [" ", "Enter"].includes(key) && target.matches("button")) event.preventDefault();
  if (key === " " && !target.closest("button, a, input, select, summary, dialog")) {
    event.preventDefault();
    if (!repeat && !state.typing) (isSimple() ? tapBigDie : press)();
  }
  if (!/^\d$/.test(key) || repeat || event.ctrlKey || event.metaKey || event.altKey || $("dialog[open]")) return;
  if ($("#pad").hidden) [...$$("#main-choice button"), ...$$("#side-choices [aria-pressed]")][key - 1]?.click();
  else typeFace(key);
}

$("#roll").addEventListener("click", press);
$("#run").addEventListener("click", startOrStop);
for (const button of $$("#undo, #undo-last")) button.addEventListener("click", () => counts() && undo());
for (const button of $$("[data-until], #concede-now")) button.addEventListener("click", moveFromSheet);
document.addEventListener("change", ({ target }) => (target.dataset.pref === "graph" ? whileBusy(loadChances()) : busy || draw()));
document.addEventListener("keydown", onKey);

setUpSimple(tapBigDie);
// An old play is shown in its turn, like a new one, and the game then comes back.
setUpBook((work) => inTurn(() => work().finally(() => drawRecent(state).then(() => drawBoard(state.board)))));
dressTeams();
drawPast(setup.recent, state.opening);
drawBoard(state.board);
if (state.finished) crown(setup.recent.at(-1), state.winner);
setUpRealDice({ settled, send: post, changed: drawReadiness });
draw();
if (state.finished || (state.moves && prefs.graph)) whileBusy(loadChances());
