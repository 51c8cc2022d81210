// Simple mode tells a game with no written words: the scores, a picture for each roll, a voice and one big die.
import { $, $$, el, openSheet, plural, redraw, svg } from "../tools.js";
import { celebrate, confetti, face, linger, picture } from "./figures.js";
import { computerBats, isSimple, isTheirs, state } from "./setup.js";
import { readAloud, sound } from "./sound.js";
import { sport } from "./sport.js";

const MOST_STARS_SHOWN = 9;
const MOST_OUTS_SHOWN = 12;
const NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
const ASKED = 3;
const HOLD = 1200;
const [mat, dice] = [$("#big-die"), $("#dice")];
const [lock, gate] = [$("#padlock"), $("#gate")];
// The board that the child saw last, and what was said of the result.
let seen;
let result = "";
let switched = false;
// The numbers that the gate still wants, and the timer that opens it.
let wanted = [];
let holding;

const [WIDE, HIGH] = [200, 64];
// Stars are laid in fives or tens, in the first of these grids that holds them.
const GRIDS = [[5, 1], [5, 2], [10, 3], [15, 4], [20, 5]];
const BUNDLE = 100;
const BUNDLES_DRAWN = 4;

const star = (x, y, size, kind) => svg("use", { href: "#picture-star", class: kind, x, y, width: size, height: size });

/** A star for each run, and a big one for the hundreds. `most` keeps both sides' stars the same size. */
function stars(count, most = count, fresh = 0) {
  const [bundles, ones] = [Math.floor(count / BUNDLE), count % BUNDLE];
  const [columns, rows] = GRIDS.find(([across, down]) => across * down >= most) ?? GRIDS.at(-1);
  const left = most >= BUNDLE ? HIGH : 0;
  const size = Math.min((WIDE - left) / columns, HIGH / rows);
  const [x, y] = [left + (WIDE - left - size * columns) / 2, (HIGH - size * rows) / 2];
  const pile = Math.min(bundles, BUNDLES_DRAWN);
  return svg("svg", { class: "stars", viewBox: `0 0 ${WIDE} ${HIGH}`, "aria-hidden": "true" },
    Array.from({ length: pile }, (_, at) => star((pile - 1 - at) * 3, 3 - (pile - 1 - at) * 2, HIGH - 6, "bundle")),
    bundles > 0 && svg("text", { x: 29, y: 40 }, String(bundles * BUNDLE)),
    Array.from({ length: ones }, (_, at) =>
      star(x + (at % columns) * size, y + Math.floor(at / columns) * size, size, at >= ones - fresh ? "one fresh" : "one")));
}

const totals = (board) => board.tiebreak ?? board.totals;
const scoreWords = (board) => `${state.teams.map(({ name }, side) => `${name} ${totals(board)[side]}`).join(", ")}.`;

const turnWords = (board) => `${state.teams[board.batting].name} to roll.`;

function show(kind, side, ...parts) {
  redraw($("#scene"), el("div", { class: `scene ${kind} side-${side}` }, parts));
}

/** `lit` is the side to pick out, which has just gained `fresh` runs. */
function drawTally(board, lit, fresh = 0) {
  const runs = totals(board);
  for (const side of [0, 1]) {
    const box = $(`#tally .side-${side}`);
    box.classList.toggle("lit", side === lit);
    redraw(box, face(side), el("span", { class: "unseen" }, state.teams[side].name), el("b", {}, String(runs[side])),
      stars(runs[side], Math.max(...runs), side === lit ? fresh : 0));
  }
  $("#big-die").className = lit === null ? "" : `side-${lit}`;
}

function drawOuts(board, more = 0) {
  const [made, left] = sport.outs(board) || [0, 0];
  const all = Array.from({ length: made + left }, (_, at) => picture(at < made + more ? "player-out" : "player", board.batting));
  redraw($("#players-left"), all.slice(-MOST_OUTS_SHOWN));
}

function drawEnding({ winner, board }) {
  if (winner === null) show("ending even", "none", face(0), picture("equal"), face(1));
  else show("ending", winner, el("span", { class: "crowned" }, picture("crown"), face(winner)), picture("cup"));
  redraw($("#players-left"));
  result = `${winner === null ? `It's a ${board.drawn ? "draw" : "tie"}! Well played, everyone!` : `${state.teams[winner].name} won! Hooray!`} ${scoreWords(board)}`;
}

/** Show how the game stands. The last roll's picture stays, unless the game has jumped from there. */
function drawStanding() {
  const { board, finished } = state;
  if (JSON.stringify(seen) !== JSON.stringify(board) || (!finished && $("#scene .ending"))) redraw($("#scene"));
  const ends = finished && seen && !result;
  seen = board;
  drawTally(board, finished ? state.winner : board.batting);
  if (finished) drawEnding(state);
  else {
    result = "";
    drawOuts(board);
  }
  if (ends) readAloud(result);
}

/** More confetti, and the result again, once the last lot is over. */
function encore() {
  if (!result || $(".confetti") || window.speechSynthesis?.speaking) return;
  confetti(40);
  readAloud(result);
}

function plainScene(frame, runs) {
  if (runs) return { picture: "running" };
  if (frame.moment === "appeal") return { picture: "again", words: "Roll again!" };
  return frame.rolled && frame.text ? { picture: "nothing", words: "No runs." } : null;
}

async function tellRoll(frame, before, last) {
  const [side, runs] = [before.batting, frame.sum?.added ?? 0];
  const scene = sport.scene(frame) ?? plainScene(frame, runs);
  if (!scene) return;
  // The roll that levels the scores is counted before the tie-break takes them to nothing.
  const counted = { ...before, [before.tiebreak ? "tiebreak" : "totals"]: totals(before).map((had, each) => had + (each === side ? runs : 0)) };
  drawTally(counted, side, runs);
  if (frame.board.turn === before.turn) drawOuts(frame.board);
  else drawOuts(before, scene.outs);
  show(scene.outs ? "roll out" : "roll", side, picture(scene.picture, side),
    runs > 0 && el("span", { class: "gain" }, el("b", {}, `+${runs}`),
      runs <= MOST_STARS_SHOWN && el("span", {}, Array.from({ length: runs }, () => picture("star")))));
  const fuss = last ? 0 : celebrate(sport.moments[frame.moment]);
  if (runs && !fuss) sound("right");
  readAloud([scene.words, runs && `${plural(runs, "run")}! That makes ${totals(counted)[side]}.`].filter(Boolean).join(" "));
  await linger(runs ? 1500 + 300 * fuss : 1000);
  $("#scene .roll")?.classList.add("past");
}

async function tellChange(before, board) {
  const level = board.tiebreak && (!before.tiebreak || board.batting < before.batting);
  const again = board.batting === before.batting;
  // Level scores stay up while that is the news.
  if (!level) drawTally(board, board.batting);
  drawOuts(board);
  if (level) show("change even", board.batting, face(0), picture("equal"), face(1));
  else show("change", board.batting, !again && face(before.batting), picture(again ? "again" : "arrow"), face(board.batting));
  sound("clap");
  const news = level ? "The scores are level! Here is a tie-break." : `${again ? "Another turn!" : "All change!"} ${scoreWords(board)}`;
  readAloud(`${news} ${turnWords(board)}`);
  await linger(3200);
}

/** Show and say what a frame did, taking long enough for a child to see it. */
export async function tell(frame, { finished, moves }) {
  const { board } = frame;
  const before = seen ?? board;
  seen = board;
  const last = finished && frame.move === moves;
  await tellRoll(frame, before, last);
  const changes = board.turn !== before.turn || board.batting !== before.batting || Boolean(board.tiebreak) !== Boolean(before.tiebreak);
  if (changes && !last) await tellChange(before, board);
}

/** In a game that goes to and fro by link, nothing more can happen here until it has been sent. */
const needsSending = () => state.away?.errand === "send";

/** In simple mode the page stands twice in the history, so that Back leads only to itself. */
function holdBack() {
  if (isSimple() && !history.state?.simple) history.pushState({ simple: true }, "");
  if (!isSimple() && history.state?.simple) history.back();
}

export function drawSimple() {
  if (!mat) return;
  if (isSimple() !== mat.contains(dice)) {
    if (isSimple()) mat.append(dice);
    else $("#banner").before(dice);
  }
  if (!isSimple()) return;
  if (switched && !state.finished) readAloud(turnWords(state.board));
  switched = false;
  drawStanding();
  $("#send-due").hidden = !needsSending();
  $("#again").hidden = !state.finished || isTheirs();
}

function waitingFor(moving) {
  if (state.finished) return "over";
  if (state.held_up) return "wait";
  if (needsSending()) return "send";
  if (isTheirs()) return "wait";
  if (!state.playing || computerBats()) return "watch";
  if (moving) return "rolling";
  return state.may_roll ? "tap" : state.turn.options.length ? "rolling" : "wait";
}

const LABELS = { over: "The game is over", wait: "Waiting", watch: "Watching", send: "Ask a grown-up to send the game" };
const CUES = { tap: "hand", wait: "hourglass", watch: "eyes", send: "letter" };

/** Show on the die's mat whose roll it is, and whether a tap would count. */
export function drawWaiting(moving) {
  if (!isSimple()) return;
  const now = waitingFor(moving);
  const side = isTheirs() && state.turn ? state.turn.side : state.board.batting;
  mat.dataset.now = now;
  mat.setAttribute("aria-disabled", now !== "tap");
  mat.setAttribute("aria-label", LABELS[now] ?? `Roll for ${state.teams[side].name}`);
  redraw($("#roller"), now === "over" ? [face(0), picture("flag"), face(1)] : face(side));
  redraw($("#cue"), now in CUES && picture(CUES[now]));
}

/** The grown-ups' way out: hold the padlock, then press numbers that are given in words. */
function openGate() {
  // No number comes twice, so drumming on one key never gets through.
  const unused = NUMBERS.map((_, at) => at + 1);
  wanted = Array.from({ length: ASKED }, () => unused.splice(Math.floor(Math.random() * unused.length), 1)[0]);
  $("#gate-words").textContent = wanted.map((number) => NUMBERS[number - 1]).join(", ");
  for (const key of $("#gate-keys").children) key.classList.remove("gold");
  gate.hidden = false;
  gate.focus({ preventScroll: true });
}

function closeGate() {
  if (gate.contains(document.activeElement)) $("#big-die").focus({ preventScroll: true });
  gate.hidden = true;
}

function press(number) {
  if (number !== wanted.shift()) return closeGate();
  $(`#gate-keys [value="${number}"]`).classList.add("gold");
  if (wanted.length) return;
  closeGate();
  openSheet($("#grown-ups"));
}

function letGo() {
  clearTimeout(holding);
  lock.classList.remove("held");
}

function setUpGate() {
  // Any other touch, such as the rest of a hand, shuts the gate. It never stands between a child and the die.
  document.addEventListener("pointerdown", ({ target, isPrimary }) => {
    letGo();
    if (!gate.contains(target)) closeGate();
    if (!isPrimary || !lock.contains(target)) return;
    lock.classList.add("held");
    holding = setTimeout(openGate, HOLD);
  });
  for (const gesture of ["pointerup", "pointercancel", "pointerleave"]) lock.addEventListener(gesture, letGo);
  $("#open-gate").addEventListener("click", openGate);
  $("#gate-keys").addEventListener("click", ({ target }) => target.value && press(Number(target.value)));
  gate.addEventListener("keydown", ({ key, repeat }) => {
    if (key === "Escape") closeGate();
    else if (/^\d$/.test(key) && !repeat) press(Number(key));
  });
}

export function setUpSimple(roll) {
  if (!mat) return;
  // A small child's press is often too long or too smeared to make a click. A keyboard makes only a click.
  for (const gesture of ["pointerup", "click"]) mat.addEventListener(gesture, () => {
    if (mat.dataset.now === "over") encore();
    else if (mat.dataset.now === "send") readAloud(LABELS.send);
    else roll();
  });
  // Style sheets alone don't stop an iPhone from zooming, pulling to refresh or offering a menu.
  for (const gesture of ["touchmove", "gesturestart", "contextmenu", "selectstart", "dblclick", "dragstart"]) {
    document.addEventListener(gesture, (event) => isSimple() && !$("dialog[open]") && event.preventDefault(), { passive: false });
  }
  for (const box of $$("[data-help=simple]")) box.addEventListener("change", () => {
    switched = true;
    for (const sheet of $$("dialog[open]")) sheet.close();
    // The preference changes once this event has reached the document.
    setTimeout(holdBack);
  });
  // A browser skips entries that are added with no tap, so this goes forward and adds none.
  addEventListener("popstate", () => isSimple() && !history.state?.simple && history.forward());
  holdBack();
  $("#leave-simple").addEventListener("click", () => $$("[data-help=simple]:checked").forEach((box) => box.click()));
  setUpGate();
}
