// The grown-ups' way out of simple mode: hold the padlock, then press numbers that are given in words.
import { $, openSheet } from "../../tools.js";

const NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
const ASKED = 3;
const HOLD = 1200;
const [lock, gate] = [$("#padlock"), $("#gate")];
let wanted = [];
let timer;

function open() {
  // No number comes twice, so drumming on one key never gets through.
  const unused = NUMBERS.map((_, at) => at + 1);
  wanted = Array.from({ length: ASKED }, () => unused.splice(Math.floor(Math.random() * unused.length), 1)[0]);
  $("#gate-words").textContent = wanted.map((number) => NUMBERS[number - 1]).join(", ");
  for (const key of $("#gate-keys").children) key.classList.remove("gold");
  gate.hidden = false;
  gate.focus({ preventScroll: true });
}

function close() {
  if (gate.contains(document.activeElement)) $("#big-die").focus({ preventScroll: true });
  gate.hidden = true;
}

function press(number) {
  if (number !== wanted.shift()) return close();
  $(`#gate-keys [value="${number}"]`).classList.add("gold");
  if (wanted.length) return;
  close();
  openSheet($("#grown-ups"));
}

function letGo() {
  clearTimeout(timer);
  lock.classList.remove("held");
}

export function setUpGate() {
  // Any other touch, such as the rest of a hand, shuts the gate. It never stands between a child and the die.
  document.addEventListener("pointerdown", ({ target, isPrimary }) => {
    letGo();
    if (!gate.contains(target)) close();
    if (!isPrimary || !lock.contains(target)) return;
    lock.classList.add("held");
    timer = setTimeout(open, HOLD);
  });
  for (const gesture of ["pointerup", "pointercancel", "pointerleave"]) lock.addEventListener(gesture, letGo);
  $("#open-gate").addEventListener("click", open);
  $("#gate-keys").addEventListener("click", ({ target }) => target.value && press(Number(target.value)));
  gate.addEventListener("keydown", ({ key, repeat }) => {
    if (key === "Escape") close();
    else if (/^\d$/.test(key) && !repeat) press(Number(key));
  });
}
