// The chart, with the row just rolled lit up.
import { $, el, named } from "../tools.js";
import { setup } from "./setup.js";

const MOST_ROWS = 400;
let showing;
let turning;

function cell(rolls, result) {
  const short = result.replace(/^(roll again):.*| \(1 extra\)$/, "$1");
  const same = rolls.replaceAll("-", " ") === short.replaceAll("-", " ");
  return el("li", {}, !same && el("b", {}, rolls), " ", named(short));
}

/** Turn to the table that the selected options lead to. A row just rolled may stay up for a time. */
export function turnChart(name, wait = 0) {
  clearTimeout(turning);
  if (name === showing) return;
  if (wait && $("#chart [aria-current]")) turning = setTimeout(() => showChart(name), wait);
  else showChart(name);
}

export function showChart(name, lit) {
  clearTimeout(turning);
  const list = $("#chart");
  if (name !== showing) {
    const { title, rows } = setup.tables[name];
    showing = name;
    $("#chart-title").textContent = title;
    list.classList.toggle("long", rows.length > 6);
    list.replaceChildren(...rows.slice(0, MOST_ROWS).map(([rolls, result]) => cell(rolls, result)));
  }
  $("[aria-current]", list)?.removeAttribute("aria-current");
  const row = list.children[lit];
  if (!row) return;
  row.setAttribute("aria-current", "true");
  list.scrollTo(row.offsetLeft - (list.clientWidth - row.offsetWidth) / 2, row.offsetTop - (list.clientHeight - row.offsetHeight) / 2);
}
