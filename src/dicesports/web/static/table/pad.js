// Tapping in what real dice showed.
import { $, $$, el } from "../kit.js";
import { faceWords, isOrdinary, spots } from "./dice.js";
import { setup } from "./setup.js";

const MOST_BUTTONS = 20;
const pad = $("#pad");
let showing;
let chosen = [];

function clear() {
  chosen = [];
  for (const button of $$("[aria-pressed=true]", pad)) button.setAttribute("aria-pressed", "false");
  for (const list of $$("select", pad)) list.value = "";
}

export function drawPad(tableName, enter) {
  pad.hidden = !tableName;
  if (!tableName || tableName === showing) return;
  showing = tableName;
  chosen = [];
  const { dice, ordered } = setup.tables[tableName];

  function choose(at, face, button) {
    chosen[at] = face;
    if (button?.hasAttribute("aria-pressed")) {
      for (const other of button.parentNode.children) other.setAttribute("aria-pressed", other === button);
    }
    if (dice.some((_, each) => chosen[each] === undefined)) return;
    enter(chosen.join("/"));
    clear();
  }

  pad.classList.toggle("ordered", ordered);
  pad.replaceChildren(el("p", {}, `Roll your ${dice.length > 1 ? "dice" : "die"}, and tap what you see.`), ...dice.map((die, at) => {
    const faces = [...new Set(die.faces)];
    const label = dice.length > 1 ? `Die ${at + 1}${die.name === "d6" ? "" : `: ${die.name}`}` : "The die";
    if (faces.length > MOST_BUTTONS) {
      return el("select", { "aria-label": label, onchange: ({ target }) => choose(at, target.value) },
        el("option", { value: "" }, label), faces.map((face) => el("option", { value: face }, faceWords(face))));
    }
    return el("div", { role: "group", "aria-label": label }, faces.map((face) =>
      el("button", {
        type: "button", class: "button", "aria-label": faceWords(face), "aria-pressed": dice.length > 1 && "false",
        "data-key": typeof face === "number" ? face : die.faces.indexOf(face) + 1, "data-waits": true,
        onclick: ({ currentTarget }) => choose(at, face, currentTarget),
      }, isOrdinary(die) ? spots(face) : faceWords(face))));
  }));
}

document.addEventListener("keydown", ({ key, repeat, ctrlKey, metaKey, altKey }) => {
  if (pad.hidden || repeat || ctrlKey || metaKey || altKey || $("dialog[open]") || !/^\d$/.test(key)) return;
  const next = $$("[role=group]", pad).find((_, at) => chosen[at] === undefined);
  if (next) $(`[data-key="${key}"]`, next)?.click();
});
