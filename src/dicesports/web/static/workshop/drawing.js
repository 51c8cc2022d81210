// Drawing the server's view of the rules: their cells and settings, their text, and their figures.
import { $, $$, el, named, redraw, svg } from "../tools.js";

function openCell(view, table, slot, change) {
  const dialog = $("#cell");
  const lock = $("#lock");
  $("#cell-title").textContent = `A roll of ${slot.key} is…`;
  lock.parentNode.hidden = table.name !== "chart";
  lock.checked = view.locks.includes(slot.key);
  lock.onchange = () => change({ lock: slot.key, on: lock.checked });
  $("#plays").replaceChildren(...view.plays.map((play) =>
    el("button", {
      type: "button", class: `button small ${play.tone}`, "aria-pressed": String(play.name === slot.play),
      onclick: () => {
        dialog.close();
        change({ table: table.name, slot: slot.key, play: play.name });
      },
    }, named(play.name))));
  dialog.showModal();
}

/** Replace what is in a box, keeping the focus in its place and anything unfolded open. */
function refill(box, html) {
  const focused = box.contains(document.activeElement) && document.activeElement.id;
  const unfolded = $("details[open]", box);
  box.innerHTML = html;
  if (unfolded) $("details", box)?.setAttribute("open", "");
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

export function drawTables(view, change) {
  redraw($("#like"), el("option", { value: "" }, "No real game"), view.real.map(([value, words]) => el("option", { value }, words)));
  refill($("#tables"), view.html.tables);
  view.tables.forEach((table, which) => table.slots.forEach((slot, at) => {
    $(`#cell-${which}-${at}`).onclick = () => openCell(view, table, slot, change);
  }));
}

// A box that is being typed in must not be drawn again, whatever answer comes meanwhile.
let typingSetting = false;
for (const kind of ["input", "change", "focusout"]) $("#settings").addEventListener(kind, () => (typingSetting = kind === "input"));

/** `unsent` has the values that the server has yet to take. */
export function drawSettings(view, unsent) {
  if (typingSetting) return;
  refill($("#settings"), view.html.settings);
  for (const field of $$("#settings [name]")) field.value = unsent[keyOf(field)] ?? field.value;
}

export const keyOf = (field) => field.name.replace("set-", "");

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

function drawColumns({ columns: [ours, theirs], step }) {
  const top = Math.max(...ours, ...theirs);
  const bars = $("#bars");
  // Bars are kept from one drawing to the next, so that they can be seen to move.
  while (bars.children.length > ours.length) bars.lastChild.remove();
  while (bars.children.length < ours.length) bars.append(el("i"));
  ours.forEach((chance, at) => (bars.children[at].style.height = `${(100 * chance) / top}%`));
  const outline = theirs.flatMap((chance, at) => [[at, 1 - chance / top], [at + 1, 1 - chance / top]]);
  $("#outline").replaceChildren(
    svg("svg", { viewBox: `0 0 ${theirs.length} 1`, preserveAspectRatio: "none" }, svg("polyline", { points: outline.join(" ") })));
  const every = [1, 2, 5, 10].find((count) => ours.length / count <= 8);
  $("#axis").replaceChildren(...ours.map((_, at) => el("span", {}, at % every ? "" : String(at * step))));
}

export function drawFigures(view) {
  $("#results").classList.toggle("stale", !view.figures);
  if (!view.figures) {
    $("#key").textContent = view.deferred ? "Playing some games, to find the scores…" : "There are no scores until the problems are mended.";
    return;
  }
  drawColumns(view);
  const [[, mean, was]] = view.figures;
  $("#mean").replaceChildren("Mean score ", el("b", {}, mean), ` (was ${was})`);
  $("#key").replaceChildren(`The chance of each total of ${view.score}. The line is `, named(view.original), ".");
  $("#figures").innerHTML = view.html.figures;
}
