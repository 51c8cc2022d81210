// Simple mode: going in and out of it, and its one big die.
import { $, redraw } from "../../tools.js";
import { isSimple } from "../setup.js";
import { readAloud } from "../sound.js";
import { setUpGate } from "./gate.js";
import { face, picture } from "./pictures.js";
import { drawStanding, encore, turnWords } from "./story.js";

const [mat, dice] = [$("#big-die"), $("#dice")];
let switched = false;

export function drawSimple(state) {
  if (!mat) return;
  if (isSimple() !== mat.contains(dice)) {
    if (isSimple()) mat.append(dice);
    else $("#banner").before(dice);
  }
  if (!isSimple()) return;
  if (switched && !state.finished) readAloud(turnWords(state.teams, state.board));
  switched = false;
  drawStanding(state);
  $("#again").hidden = !state.finished;
  const follow = $("#follow-simple");
  if (follow && state.rematch) Object.assign(follow, { href: state.rematch, hidden: false });
}

function waitingFor(state, moving) {
  if (state.finished) return "over";
  if (state.held_up) return "wait";
  if (!state.playing || state.teams[state.board.batting].computer) return "watch";
  if (moving) return "rolling";
  return state.may_roll ? "tap" : state.turn.options.length ? "rolling" : "wait";
}

const LABELS = { over: "The game is over", wait: "Waiting", watch: "Watching" };
const CUES = { tap: "hand", wait: "hourglass", watch: "eyes" };

/** Show on the die's mat whose roll it is, and whether a tap would count. */
export function drawWaiting(state, moving) {
  if (!isSimple()) return;
  const now = waitingFor(state, moving);
  const side = state.board.batting;
  mat.dataset.now = now;
  mat.setAttribute("aria-disabled", now !== "tap");
  mat.setAttribute("aria-label", LABELS[now] ?? `Roll for ${state.teams[side].name}`);
  redraw($("#roller"), now === "over" ? [face(state.teams, 0), picture("flag"), face(state.teams, 1)] : face(state.teams, side));
  redraw($("#cue"), now in CUES && picture(CUES[now]));
}

export function setUpSimple(roll) {
  if (!mat) return;
  // A small child's press is often too long or too smeared to make a click. A keyboard makes only a click.
  for (const gesture of ["pointerup", "click"]) mat.addEventListener(gesture, () => (mat.dataset.now === "over" ? encore() : roll()));
  // Style sheets alone don't stop an iPhone from zooming, pulling to refresh or offering a menu.
  for (const gesture of ["touchmove", "gesturestart", "contextmenu", "selectstart", "dblclick", "dragstart"]) {
    document.addEventListener(gesture, (event) => isSimple() && !$("dialog[open]") && event.preventDefault(), { passive: false });
  }
  const box = $("[data-pref=simple]");
  box.addEventListener("change", () => {
    switched = true;
    $("dialog[open]")?.close();
  });
  $("#leave-simple").addEventListener("click", () => box.click());
  setUpGate();
}
