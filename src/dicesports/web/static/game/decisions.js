// The toss and the choices in play, made on the field, with a hint on request.
import { $, el, named, openSheet, percent, redraw, toast, whenSolved } from "../tools.js";
import { address, isSimple, prefs } from "./setup.js";
import { sport } from "./sport.js";

export const picksItself = (turn) => turn?.options.length > 0 && (isSimple() || (turn.before_roll && prefs.rota));

export function hideDecision() {
  $("#decision").hidden = true;
  redraw($("#asides"));
}

export function drawDecision(state, decide) {
  const { turn } = state;
  const panel = $("#decision");
  const hint = state.may_hint && el("button", { type: "button", class: "button small", onclick: () => showHint(decide) }, "Hint");
  const button = (option, attributes, ...label) =>
    el("button", { type: "button", value: option, "data-waits": true, onclick: () => decide(option), ...attributes }, label);
  redraw($("#asides"),
    ...state.late.map((each) => button(each.option, { class: "button small" }, sport.badge(each), each.label)),
    hint);
  const appears = panel.hidden;
  panel.hidden = !turn?.question || picksItself(turn);
  if (panel.hidden) return;
  panel.className = turn.before_roll ? `${turn.kind} before-roll` : turn.kind;
  $("#question").textContent = turn.question;
  $("#rota-label").hidden = !turn.before_roll || !turn.options.length;
  redraw($("#options"), ...turn.options.map((each) =>
    button(each.option, { class: `button${each.option === turn.usual ? " gold" : ""}` },
      el("span", {}, named(each.label), sport.badge(each)), each.note && el("small", {}, each.note))));
  // The panel takes the focus, and not a button, so that a finger still tapping Space picks nothing.
  if (appears && turn.options.length && !state.may_roll && !$("dialog[open]")) panel.focus({ preventScroll: true });
}

async function showHint(decide) {
  const body = $("#hint-body");
  const bar = el("progress", { max: 1, value: 0 });
  body.replaceChildren(el("label", {}, "Working out best play. This happens once.", bar));
  openSheet($("#hint"));
  try {
    const { options, simulated } = await whenSolved(address("hint"), (share) => (bar.value = share));
    const choose = (option) => () => {
      $("#hint").close();
      if (option !== "keep" || $("#decision:not([hidden]) [value=keep]")) decide(option);
    };
    body.replaceChildren(
      el("p", {}, `Your chance of winning after each choice, ${simulated ? "simulated" : "if both sides then play their best"}.`),
      ...options.map(({ option, words, chance, best }) =>
        el("button", { type: "button", class: `button advice${best ? " gold" : ""}`, onclick: choose(option) },
          el("span", {}, words, best && " (best)"), el("b", {}, percent(chance, 2)))));
  } catch (error) {
    toast(error.message);
  }
}
