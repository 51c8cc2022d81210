// Real rolls and undos on their way to the server. Each is played in its turn, or turned away in words.
import { $, toast } from "../tools.js";
import { onField, picksItself } from "./decisions.js";
import { faceWords } from "./dice.js";
import { isLost } from "./link.js";
import { way, withOptions } from "./selection.js";

// The first is being sent, or is next. One with no faces is an undo.
const waiting = [];

const written = (entries) => entries.map(({ faces }) => faces?.map(faceWords).join("/") ?? "Undo").join(", ");
const unordered = (faces) => faces.map(String).sort().join();

export const entriesWait = () => waiting.length > 0;

export function drawEntries() {
  $("#entries").textContent = waiting.length > 1 || (waiting.length && isLost())
    ? `Not saved yet: ${written(waiting)}`
    : "Roll, and tap what you see.";
}

/** Forget the latest roll if it has not been sent, and say whether there was one. */
export function dropEntry() {
  return waiting.length > 1 && "faces" in waiting.at(-1) && Boolean(waiting.pop());
}

/** Why the game, as it now stands, can't take this entry. */
function obstacle(entry, state) {
  if (!entry.faces) return state.may_undo ? null : "there is nothing to take back";
  if (state.finished) return "the game is over";
  if (onField(state.turn) && !picksItself(state.turn) && (!state.may_roll || entry.moves !== state.moves)) return "there is a choice to make first";
  if (!state.typing || !state.may_roll) return `it is the turn of ${state.teams[state.board.batting].name}`;
  if (state.held_up) return "the computer is thinking";
  const { passes, table } = way(state, entry.tapped);
  if (passes) return "there is a choice to make first";
  return entry.table === table ? null : "a different roll is needed first";
}

/** Gives the reason if the entry doesn't count. */
async function play(entry, state, send) {
  const { faces } = entry;
  const reason = obstacle(entry, state);
  if (reason) return `didn't count: ${reason}.`;
  const move = faces ? withOptions(state, { action: "enter", rolled: faces.join("/") }, entry.moves === state.moves, entry.tapped) : { action: "undo" };
  const { made, frames, state: next } = await send(move);
  if (made && state.rolls - next.rolls > 1) toast("The computer's rolls since that entry are taken back too.");
  // A move that was sent again, because its answer was lost, has been made already.
  const found = faces ? unordered(frames.find((frame) => frame.rolled)?.rolled.faces ?? []) === unordered(faces) : next.moves < state.moves;
  return made || found ? null : "may not have counted: the game had moved on. Check the card.";
}

/** `settled` gives the state once all before has been shown, and `send` gives the server's answer. */
export async function enter(entry, settled, send) {
  if (waiting.push(entry) > 1) return;
  while (waiting.length) {
    const failure = await play(waiting[0], await settled(), send).catch((error) => `didn't count. ${error.message}`);
    // Those behind it would be played out of turn.
    if (failure) toast(`${written(waiting.splice(0))} ${failure}`);
    else waiting.shift();
  }
}

addEventListener("beforeunload", (event) => entriesWait() && isLost() && event.preventDefault());
