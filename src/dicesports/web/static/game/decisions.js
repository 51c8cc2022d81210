// The toss, lives and the bowler, chosen on the field, with a hint on request.
import { $, el, named, openSheet, percent, redraw, toast, whenSolved } from "../kit.js";
import { lives } from "./plates.js";
import { address, prefs } from "./setup.js";

export const picksItself = (turn) => turn?.kind === "bowler" && turn.options.length > 0 && prefs.rota;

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
    ...state.late.map(({ option, label }) => button(option, { class: "button small" }, lives(1), label)),
    hint);
  const appears = panel.hidden;
  panel.hidden = !turn?.question || picksItself(turn);
  if (panel.hidden) return;
  panel.className = turn.kind;
  $("#question").textContent = turn.question;
  $("#rota-label").hidden = turn.kind !== "bowler" || !turn.options.length;
  redraw($("#options"), ...turn.options.map((each) =>
    button(each.option, { class: `button${each.option === turn.usual ? " gold" : ""}` },
      el("span", {}, named(each.label), lives(each.lives)), each.note && el("small", {}, each.note))));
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
      if (option !== "keep" || $("#decision.life:not([hidden])")) decide(option);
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
