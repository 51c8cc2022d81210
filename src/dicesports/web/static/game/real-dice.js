// Tapping in what real dice showed. Each roll or undo is played in its turn, or turned away in words.
import { $, $$, ask, el, recall, remember, toast } from "../tools.js";
import { onField, picksItself, spend, way, withOptions } from "./controls.js";
import { faceWords, isOrdinary, spots } from "./dice.js";
import { isLost } from "./link.js";
import { address, DOUBLE_TAP, setup, state } from "./setup.js";

const MOST_BUTTONS = 20;
const pad = $("#pad");
let showing;
let chosen = [];
let enteredAt = -Infinity;
// What `setUpRealDice` was given.
let page;

// An option may change the dice. The pad keeps room for the most, so that no option moves under a finger.
const mostDice = Math.max(...Object.values(setup.tables).map(({ dice }) => dice.length));
if (state.real_dice && setup.has_choices) $("#keys").style.minHeight = `${2.8 * Math.min(mostDice, 3) - 0.3}rem`;

const halfEntered = () => chosen.length > 0;

function clearPad() {
  chosen = [];
  for (const button of $$("[aria-pressed=true]", pad)) button.setAttribute("aria-pressed", "false");
  for (const list of $$("select", pad)) list.value = "";
}

/** Turn away the second half of a double tap, which would begin another roll. */
function rest(buttons, time) {
  for (const button of buttons) button.setAttribute("aria-disabled", "true");
  setTimeout(() => buttons.forEach((button) => button.removeAttribute("aria-disabled")), time);
}

export function drawPad(tableName) {
  const wasOver = !$("#ending").hidden;
  pad.hidden = !tableName;
  if (tableName !== showing) clearPad();
  if (!tableName) return;
  if (tableName !== showing) lay(tableName);
  // An undo at the end of the game brings the pad up under the finger.
  if (wasOver) rest($$("button", pad), DOUBLE_TAP);
}

function lay(tableName) {
  showing = tableName;
  const { dice, ordered } = setup.tables[tableName];

  function choose(at, face, button) {
    chosen[at] = face;
    if (button?.hasAttribute("aria-pressed")) {
      for (const other of button.parentNode.children) other.setAttribute("aria-pressed", other === button);
    }
    if (dice.some((_, each) => chosen[each] === undefined)) return page.changed();
    const faces = chosen;
    clearPad();
    enteredAt = performance.now();
    // With several dice the next roll seldom begins where this one ended, so a slower tap is caught.
    if (button) rest([button], DOUBLE_TAP * Math.min(dice.length, 2));
    enter({ table: tableName, faces });
  }

  function tapped(at, face, button) {
    if (button.hasAttribute("aria-disabled")) toast("Two quick taps count as one.");
    else choose(at, face, button);
  }

  pad.classList.toggle("ordered", ordered);
  pad.replaceChildren(...dice.map((die, at) => {
    const faces = [...new Set(die.faces)];
    const label = dice.length > 1 ? `Die ${at + 1}${die.name === "d6" ? "" : `: ${die.name}`}` : "The die";
    if (faces.length > MOST_BUTTONS) {
      return el("select", { "aria-label": label, onchange: ({ target }) => target.value && choose(at, target.value) },
        el("option", { value: "" }, label), faces.map((face) => el("option", { value: face }, faceWords(face))));
    }
    return el("div", { role: "group", "aria-label": label, class: faces.some((face) => faceWords(face).length > 3) && "words" }, faces.map((face) =>
      el("button", {
        type: "button", class: "button", "aria-label": faceWords(face), "aria-pressed": dice.length > 1 && "false",
        "data-key": typeof face === "number" ? face : die.faces.indexOf(face) + 1,
        onclick: ({ currentTarget }) => tapped(at, face, currentTarget),
        ontyped: ({ currentTarget }) => choose(at, face, currentTarget),
      }, isOrdinary(die) ? spots(face) : faceWords(face))));
  }));
  // Another die may have come under the finger.
  const left = enteredAt + DOUBLE_TAP - performance.now();
  if (left > 0) rest($$("button", pad), left);
}

/** A number typed twice is meant twice, so it is no click. */
export function typeFace(key) {
  const next = [...pad.children].find((_, at) => chosen[at] === undefined);
  $(`[data-key="${key}"]`, next)?.dispatchEvent(new Event("typed"));
}

// Rolls on their way to the server. The first is being sent, or is next. One with no faces is an undo.
const waiting = [];
// They are also kept on the device, in case the page closes. The last page to open the game takes them over.
const STORED = `entries.${setup.uid}.${setup.url}`;
const thisPage = Math.random();
let takenFrom;
const store = () => remember(STORED, { page: thisPage, takenFrom, waiting });
const takenOver = () => recall(STORED, {}).takenFrom === thisPage;

const MOVED_ON = "may not have counted: the game had moved on. Check the card.";
const written = (entries) => entries.map(({ faces }) => faces?.map(faceWords).join("/") ?? "Undo").join(", ");
const unordered = (faces) => faces.map(String).sort().join();

export const entriesWait = () => waiting.length > 0;

export function drawEntries() {
  const unsaved = waiting.length > 1 || (waiting.length && isLost());
  const begins = !state.rolls && !$("#pad").hidden && $("#decision").hidden;
  $("#entries").textContent = unsaved ? `Not saved yet: ${written(waiting)}` : begins ? "Roll your dice, and tap what you see." : "";
  $("#undo").disabled = !(state.may_undo || halfEntered() || entriesWait());
}

/** Why the game, as it now stands, can't take this entry. */
function obstacle(entry) {
  if (!entry.faces) return state.may_undo ? null : "there is nothing to take back";
  if (state.finished) return "the game is over";
  if (onField() && !picksItself() && (!state.may_roll || entry.moves !== state.moves)) return "there is a choice to make first";
  if (!state.typing || !state.may_roll) return `it is the turn of ${state.teams[state.board.batting].name}`;
  if (state.held_up) return "the computer is thinking";
  const { passes, table } = way(entry.tapped);
  if (passes) return "there is a choice to make first";
  return entry.table === table ? null : "a different roll is needed first";
}

/** Whether the moves made since the entry was sent begin with it. */
function isAmong(frames, { moves }, { faces, sentAt }) {
  return faces ? unordered(frames.find((frame) => frame.rolled)?.rolled.faces ?? []) === unordered(faces) : moves < sentAt.moves;
}

/** Gives the reason if the entry doesn't count. */
async function play(entry) {
  const { faces, sentAt } = entry;
  const before = state;
  if (sentAt && sentAt.revision !== before.revision) {
    // A page that closed had sent it. Those behind it may follow only if nothing else has.
    const { frames } = await ask(address("frames", { from: Math.min(sentAt.moves, before.moves) }));
    const inStep = waiting.length === 1 || before.revision === sentAt.revision + 1;
    return inStep && isAmong(frames, before, entry) ? null : MOVED_ON;
  }
  const reason = obstacle(entry);
  if (reason) return `didn't count: ${reason}.`;
  const move = faces ? withOptions({ action: "enter", rolled: faces.join("/") }, entry.moves === before.moves, entry.tapped) : { action: "undo" };
  entry.sentAt = { revision: before.revision, moves: before.moves };
  store();
  const { made, frames, state: next } = await page.send(move);
  if (made && before.rolls - next.rolls > 1) toast("The computer's rolls since that entry are taken back too.");
  // A move that was sent again, because its answer was lost, has been made already.
  return made || isAmong(frames, next, entry) ? null : MOVED_ON;
}

async function playAll() {
  while (waiting.length) {
    await page.settled();
    const failure = takenOver() ? null : await play(waiting[0]).catch((error) => `didn't count. ${error.message}`);
    if (takenOver()) return waiting.splice(0);
    // Those behind it would be played out of turn.
    if (failure) toast(`${written(waiting.splice(0))} ${failure}`);
    else waiting.shift();
    store();
  }
}

function enter(entry) {
  if (takenOver() && waiting.length) return toast(`${written([entry])} didn't count: this game has been opened in another tab.`);
  waiting.push({ ...entry, moves: state.moves, tapped: entry.faces && spend() });
  store();
  if (waiting.length === 1) playAll().then(page.changed);
  page.changed();
}

/** Take back the latest thing entered: part of a roll, a roll not yet sent, or a move. */
export function undo() {
  if (halfEntered()) clearPad();
  else if (!takenOver() && waiting.length > 1 && waiting.at(-1).faces) {
    waiting.pop();
    store();
  } else if (isLost()) toast("Nothing more can be undone until dicesports can be reached.");
  else enter({});
  page.changed();
}

/** `settled` ends once all before has been shown, `send` gives the server's answer, and `changed` draws the buttons. */
export function setUpRealDice(given) {
  page = given;
  // An earlier page may have left entries unanswered.
  const left = recall(STORED, { waiting: [] });
  if (!left.waiting.length) return;
  waiting.push(...left.waiting);
  takenFrom = left.page;
  store();
  playAll().then(page.changed);
}

addEventListener("beforeunload", (event) => entriesWait() && isLost() && event.preventDefault());
