// One innings, with its dice laid down a roll at a time.
import { $, el, plural, sleep, still, svg } from "../tools.js";

const SPOTS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
// The milliseconds that a whole innings takes to show, and the most for one roll.
const WHOLE = 3500;
const SLOWEST = 450;

function die(face) {
  if (typeof face === "string") return el("span", { class: "face" }, face);
  return svg("svg", { class: "face", viewBox: "0 0 40 40", role: "img", "aria-label": face },
    SPOTS[face - 1].map((at) => svg("circle", { cx: 9 + (at % 3) * 11, cy: 9 + Math.floor(at / 3) * 11, r: 4.2 })));
}

const drawn = ({ chosen, dice, words, tone }) =>
  el("li", { class: `${tone}${dice.length > 1 ? " several" : ""}` }, chosen && el("em", {}, chosen), el("span", { class: "faces" }, dice.map(die)), el("span", {}, words));

/** Show a score and any rolls that made it. `hurried` is asked whether to skip to the end. */
export async function showInnings({ runs, rolls = [], unshown = 0 }, hurried = () => false) {
  const [list, score] = [$("#rolls"), $("#innings-score")];
  $("#innings").hidden = false;
  $("#innings").classList.remove("over");
  list.hidden = !rolls.length;
  list.replaceChildren();
  const pace = Math.min(WHOLE / rolls.length, SLOWEST);
  const began = performance.now();
  async function layDown(from) {
    const due = still() || hurried() ? rolls.length : Math.floor((performance.now() - began) / pace) + 1;
    const upTo = Math.min(due, rolls.length);
    list.append(...rolls.slice(from, upTo).map(drawn));
    list.scrollTop = list.scrollHeight;
    if (upTo === rolls.length) return;
    score.textContent = plural(rolls[upTo - 1].total, "run");
    await sleep(Math.max(pace, 30));
    await layDown(upTo);
  }
  await layDown(0);
  if (unshown) list.append(el("li", {}, `and ${plural(unshown, "more roll")}`));
  score.textContent = $("#said").textContent = `${plural(runs, "run")}!`;
  $("#innings").classList.add("over");
}

export function hideInnings() {
  $("#innings").hidden = true;
}
