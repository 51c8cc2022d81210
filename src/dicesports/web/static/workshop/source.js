// The rules file's text, with numbered lines and its problems.
import { $, el } from "../tools.js";

const [source, numbers] = [$("#text"), $("#numbers")];
let faulty = [];

function drawNumbers() {
  const lines = document.createDocumentFragment();
  source.value.split("\n").forEach((_, at) => lines.append(el("div", { class: faulty.includes(at + 1) && "bad" }, at + 1)));
  numbers.replaceChildren(lines);
  numbers.scrollTop = source.scrollTop;
}

function select(line) {
  const lines = source.value.split("\n");
  const end = lines.slice(0, line).join("\n").length;
  source.focus();
  source.setSelectionRange(end - (lines[line - 1] ?? "").length, end);
  source.scrollTo(0, (line - 3) * numbers.firstChild.getBoundingClientRect().height);
}

function problem(words, line) {
  if (!line) return el("p", {}, words);
  const goTo = el("button", { type: "button", class: "button small", onclick: () => select(line) }, `Line ${line}`);
  return el("p", {}, goTo, words.replace(`Line ${line}:`, ""));
}

/** Problems go under the text while that is where the work is, and otherwise over the scores. */
export function drawSource(view, typing) {
  if (!typing && source.value !== view.text) source.value = view.text;
  faulty = view.lines ?? [];
  const box = $("#problems");
  const before = box.children.length;
  if (!view.tables || document.activeElement === source) $("#file").append(box);
  else $(".plot").prepend(box);
  box.replaceChildren(...view.problems.map((words, at) => problem(words, faulty[at])));
  $("#file").open ||= !view.tables;
  drawNumbers();
  makeRoom();
  if (box.parentNode === $("#file") && box.children.length > before) $("#file").scrollIntoView({ block: "nearest" });
}

function makeRoom() {
  $(".workshop").classList.toggle("writing", document.activeElement === source || faulty.length > 0);
}

source.addEventListener("input", drawNumbers);
source.addEventListener("scroll", () => (numbers.scrollTop = source.scrollTop));
source.addEventListener("focus", makeRoom);
source.addEventListener("blur", makeRoom);
