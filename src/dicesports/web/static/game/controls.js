// What a person may press: the options for the next roll, the questions on the field, and the buttons under it.
import { askAndWait } from "../progress.js";
import { $, $$, complain, el, named, openSheet, percent, recall, redraw, remember } from "../tools.js";
import { brief } from "./names.js";
import { address, computerBats, isSimple, isTheirs, prefs, setup, state } from "./setup.js";
import { sport } from "./sport.js";

// What has been tapped and not yet rolled, by side and choice. The server knows what stays selected.
const stored = recall("picks", {});
let picks = stored.uid === setup.uid && stored.revision === state.revision ? stored.picks : {};
// Picks on their way to the server stay lit until the game moves on.
let sent = {};
let { revision } = state;
// The revision at which a folded choice's sheet was opened.
let foldedAt;

const keyOf = (fork) => `${fork.side} ${fork.kind}`;
const store = () => remember("picks", { uid: setup.uid, revision, picks });
const showing = () => (isSimple() ? {} : { ...(state.revision === revision && sent), ...picks });

/** The choices from this one to the roll, each with its `option`, and the `end` that they lead to. */
function follow(from, tapped) {
  const forks = [];
  let node = from;
  while (node?.after) {
    const picked = Object.hasOwn(node.after, tapped[keyOf(node)] ?? "");
    forks.push({ ...node, picked, option: picked ? tapped[keyOf(node)] : node.selected });
    node = node.after[forks.at(-1).option];
  }
  return { forks, end: node };
}

/** The way to the next roll. It `passes` if this device's tap stops short of the dice. */
export function way(tapped = showing()) {
  const { forks, end } = follow(state.choosing?.next, tapped);
  const mine = forks.filter((fork) => fork.shown !== "field");
  const passes = mine.length > 0 && (end.ends !== "roll" || !state.may_roll);
  return { forks: mine, end, passes, tapped, table: end?.table ?? state.table };
}

const pickedWords = (forks) => forks.filter((fork) => fork.picked).map((fork) => fork.option);

export function pick(fork, option) {
  picks = { ...picks, [keyOf(fork)]: option };
  store();
}

/** Give up the picks to a move that is about to be made. */
export function spend() {
  catchUp();
  const tapped = isSimple() ? {} : picks;
  [sent, picks] = [{ ...sent, ...tapped }, {}];
  return tapped;
}

function catchUp() {
  if (state.revision === revision) return;
  [sent, revision] = [{}, state.revision];
  // A pick made while the last roll was being shown is kept only if it is still on offer.
  picks = Object.fromEntries(way(picks).forks.filter((fork) => fork.picked).map((fork) => [keyOf(fork), fork.option]));
  store();
}

/** Called when nothing is on its way. The picks of a move that failed are selected again. */
export function settle() {
  catchUp();
  [sent, picks] = [{}, { ...sent, ...picks }];
}

/** What a tap on Roll asks for. A review judges options that were `inView`, picked or not. */
export function withOptions(move, inView, tapped = spend()) {
  const { forks, end, passes } = way(tapped);
  const options = { picked: pickedWords(forks), in_view: inView };
  if (move.action !== "roll" || move.until || !passes) return { ...move, ...options };
  const last = forks.at(-1);
  const own = last.picked || (inView && last.shown === "beside" && (end.ends === "wait" || !state.may_roll));
  return { action: "decide", option: last.option, by_default: !own, ...options };
}

const lowered = (text) => text[0].toLowerCase() + text.slice(1);

/** The rules file's choices, open or not, and any others that are shown beside Roll. */
function groups({ forks, end }) {
  const places = state.choosing?.places ?? [];
  const beside = forks.filter((fork) => fork.shown === "beside");
  const others = beside.filter((fork) => !places.some((place) => place.kind === fork.kind));
  return [...others, ...places].map((place) => {
    const fork = beside.find((each) => each.kind === place.kind);
    const taken = fork?.option ?? place.options.find(({ option }) => end?.in_force.includes(option))?.option;
    return { ...place, fork, taken };
  });
}

function risk({ fork, taken }, { option, risk: own }, { end, tapped }) {
  const leads = fork ? follow(fork.after[option], tapped).end : option === taken && end;
  if (!leads?.risk) return [];
  const words = own || (leads.against ? `Against ${lowered(leads.against)}: ${lowered(leads.risk)}` : leads.risk);
  return words.split(/\. |, (?=with no roll)/).map((each) => each.replace(/\.$/, ""));
}

function buttons(group, now, select, big) {
  const { fork, taken } = group;
  return group.options.map((each) => {
    const { option, label, about } = each;
    const risks = big || fork ? risk(group, each, now) : [];
    return el("button", {
      type: "button", class: "button", value: option, "aria-pressed": String(option === taken),
      disabled: !fork || !Object.hasOwn(fork.after, option),
      title: !big && fork && [about, ...risks].filter(Boolean).join(". "),
      onclick: (event) => select(group.kind, option, event.detail > 0),
    }, named(label), el("small", {}, risks.map((words) => el("span", {}, words, " "))));
  });
}

function folded(fork, unfold) {
  const selected = fork.options.find(({ option }) => option === fork.selected);
  return el("button", { type: "button", class: "button folded", "data-kind": fork.kind, "aria-haspopup": "dialog", onclick: () => unfold(fork.kind) },
    el("span", {}, fork.title, fork.quiet && selected === fork.options[0] ? "…" : [": ", named(selected.label)]));
}

/** A row that has once been shown keeps its room, so that nothing moves under a thumb. */
function fill(row, children) {
  redraw(row, children);
  if (!children.length) return;
  row.hidden = $("#choosing").hidden = false;
}

/** The options beside Roll. The choice that is made most has big buttons, and the rest go above it. */
export function drawChoosing(select, unfold) {
  if (foldedAt !== state.revision) $("#folded").close();
  const now = way();
  const all = groups(now);
  const focused = $("#choosing :focus")?.value;
  const mine = all.filter(({ side }) => state.sides.includes(side));
  const main = mine.at(-1) ?? all.at(-1);
  const whose = ({ side, title }) => `${state.teams[side].name}: ${title}`;
  fill($("#side-choices"), [
    ...all.filter((group) => group !== main).map((group) =>
      el("div", { role: "group", "aria-label": whose(group), class: `side-${group.side}` },
        el("span", { class: "title" }, el("i", { class: "dot" }), named(group.title)), buttons(group, now, select, false))),
    ...now.forks.filter((fork) => fork.shown === "folded").map((fork) => folded(fork, unfold)),
  ]);
  fill($("#main-choice"), main ? buttons(main, now, select, true) : []);
  if (main) $("#main-choice").setAttribute("aria-label", whose(main));
  const about = (group) => group?.options.find(({ option }) => option === group.taken)?.about;
  $("#about-option").textContent = about(main) || all.map(about).find(Boolean) || "";
  if (state.finished) $("#choosing").hidden = true;
  if (focused) $$("#choosing button").find((button) => button.value === focused)?.focus({ preventScroll: true });
}

/** Open a folded choice's sheet. An option is taken as soon as it is tapped there. */
export function openFolded(kind, decide) {
  const fork = way().forks.find((each) => each.kind === kind);
  if (!fork) return;
  foldedAt = state.revision;
  const take = (each) => () => {
    if (fork.quiet && each === fork.options[0] && each.option === fork.selected) $("#folded").close();
    else decide(each.option);
  };
  $("#folded-title").textContent = brief(fork.question);
  $("#folded-body").replaceChildren(
    ...fork.options.filter((each) => each.warning).map((each) => el("p", {}, each.warning)),
    ...fork.options.map((each) =>
      el("button", { type: "button", value: each.option, "data-waits": true, class: `button advice${each.warning ? " danger" : each.option === fork.selected ? " gold" : ""}`, onclick: take(each) },
        el("span", {}, named(each.label), " ", sport.badge(each)), el("small", {}, each.note))));
  openSheet($("#folded"));
}

/** Whether the choice that is due is put on the field, and not beside Roll. */
export const onField = () => ["field", "outright"].includes(state.turn?.shown);

export const picksItself = () => onField() && state.turn.options.length > 0 && (isSimple() || (state.turn.before_roll && prefs.rota));

export function hideDecision() {
  $("#decision").hidden = true;
  redraw($("#asides"));
}

/** What to say on the field. A batter who is only picking a shot needs no announcing. */
function question({ turn, board, sides }) {
  if (!turn || picksItself()) return "";
  if (sides.includes(turn.side)) return onField() ? turn.question : "";
  return onField() || turn.side !== board.batting ? turn.question : "";
}

/** The toss and the choices that are made on the field, with a hint on request. */
export function drawDecision(decide, select) {
  const { turn } = state;
  const panel = $("#decision");
  const hint = state.may_hint && el("button", { type: "button", class: "button small", onclick: () => showHint(decide, select) }, "Hint");
  const button = (option, attributes, ...label) =>
    el("button", { type: "button", value: option, "data-waits": true, onclick: () => decide(option), ...attributes }, label);
  redraw($("#asides"),
    ...state.late.map((each) => button(each.option, { class: "button small" }, sport.badge(each), each.label)),
    hint);
  const appears = panel.hidden;
  const words = question(state);
  panel.hidden = !words;
  if (panel.hidden) return;
  panel.className = !onField() ? "" : turn.before_roll ? `${turn.kind} before-roll` : turn.kind;
  $("#question").textContent = brief(words);
  redraw($("#options"), ...turn.options.map((each) =>
    button(each.option, { class: `button${each.option === turn.usual ? " gold" : ""}` },
      el("span", {}, named(each.label), sport.badge(each)), each.note && el("small", {}, each.note))));
  // The panel takes the focus, and not a button, so that a finger still tapping Space picks nothing.
  if (appears && turn.options.length && !state.may_roll && !$("dialog[open]")) panel.focus({ preventScroll: true });
}

async function showHint(decide, select) {
  const body = $("#hint-body");
  body.replaceChildren(el("p", {}, "Working it out…"));
  // Emptying the box ends the wait, so work that nobody is looking at rests.
  $("#hint").addEventListener("close", () => body.replaceChildren(), { once: true });
  openSheet($("#hint"));
  const advice = (options, take) => options.map(({ option, words, chance, best }) =>
    el("button", { type: "button", class: `button advice${best ? " gold" : ""}`, onclick: () => {
      $("#hint").close();
      take(option);
    } }, el("span", {}, words, best && " (best)"), el("b", {}, percent(chance, 2))));
  try {
    const picked = pickedWords(way().forks).join(" ");
    const { options, choices, simulated } = await askAndWait(address("hint", { picked }), undefined, body);
    const answer = (option) => (option !== "keep" || $("#decision:not([hidden]) [value=keep]")) && decide(option);
    body.replaceChildren(
      el("p", {}, `Your chance of winning after each choice${simulated ? ". These are close guesses" : ", if both sides then play their best"}.`),
      ...(choices.length && !onField() ? [] : advice(options, answer)),
      ...choices.flatMap(({ kind, team, title, options: each }) =>
        [el("h3", {}, named(team), ": ", named(title)), ...advice(each, (option) => select(kind, option, true))]));
  } catch (error) {
    if (!$("#hint").open) return;
    $("#hint").close();
    complain(error);
  }
}

function rollWords(running, playingOn) {
  const { turn, teams, board } = state;
  const name = (side) => named(brief(teams[side].name));
  const batting = name(board.batting);
  if (playingOn) return ["Stop"];
  if (state.held_up) return ["The computer is thinking"];
  if (!state.playing) return ["Watching"];
  if (state.away?.errand === "send") return ["Send to ", named(brief(state.away.name))];
  if (isTheirs()) return ["Waiting for ", named(brief(state.away.name)), el("small", {}, "Send it again")];
  const { passes, forks, end } = way();
  if (passes) {
    const { options, option, side } = forks.at(-1);
    const plays = end.ends === "play" && forks.at(-1).picked;
    return [plays ? named(options.find((each) => each.option === option).label) : "Ready", el("small", {}, name(side))];
  }
  if (!state.may_roll) return turn.options.length ? ["Choose first"] : ["Waiting for ", name(turn.side)];
  if (computerBats()) return running && (turn.kind === "roll" || (forks.length && forks.every((fork) => fork.quiet))) ? [batting, " batting"] : ["Roll for ", batting];
  return ["Roll", el("small", {}, batting)];
}

function showEnding() {
  const ending = $("#ending");
  if (!$("dialog[open]")) ending.focus({ preventScroll: true });
  // Its buttons come up where the pad was, and a finger may be on its way down.
  if (!$("#pad").childElementCount) return;
  ending.classList.add("arriving");
  setTimeout(() => ending.classList.remove("arriving"), 1200);
}

/** A learner is offered one question after each innings, for as long as nobody here has batted on. */
function offerQuestion({ finished, board }) {
  const [offer, innings] = [$("#offer-question"), `${setup.uid} ${board.turn + finished}`];
  if (!offer) return;
  const between = board.turn > 0 && (!board.begun || computerBats());
  offer.hidden = !(between || finished) || recall("asked") === innings;
  offer.onclick = () => remember("asked", innings);
}

export function drawControls(running, playingOn) {
  const ends = state.finished && $("#ending").hidden;
  $(".table").classList.toggle("finished", state.finished);
  $("#ending").hidden = !state.finished;
  // The other person is sent the result before another game is offered.
  for (const link of $$("[data-send]")) link.hidden = !isTheirs();
  for (const form of $$("[data-send] + form")) form.hidden = isTheirs();
  offerQuestion(state);
  $("#keys").hidden = state.finished;
  $("#undo-last").hidden = !state.may_undo;
  $("#open-concede").hidden = !state.may_concede;
  if (state.rematch) for (const link of $$("[data-follow]")) Object.assign(link, { href: state.rematch, hidden: false });
  if (ends) showEnding();
  if (state.finished) return;
  const { passes } = way();
  const typing = state.typing && state.may_roll && !passes;
  redraw($("#roll"), el("span", {}, rollWords(running, playingOn)));
  $("#roll").classList.toggle("idle", !(state.may_roll || passes || playingOn || state.away?.errand === "send") || state.held_up);
  $("#roll").hidden = typing;
  $("#open-skip").hidden = state.typing || !state.playing || isTheirs();
  $("#run").textContent = running ? "Stop rolling" : "Keep rolling while I watch";
  $("#undo").hidden = !(state.typing || state.may_undo) || !state.playing;
  const side = state.board.batting;
  const chance = state.chance && (side ? 1 - state.chance.first : state.chance.first);
  $("#concede-odds").replaceChildren(named(state.teams[side].name),
    chance === null ? " would lose at once." : ` can still win: the chance is ${percent(chance, 1)}.`);
}
