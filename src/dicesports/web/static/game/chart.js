// The chart, with the row just rolled lit up.
import { $, el, named } from "../tools.js";
import { setup } from "./setup.js";

const MOST_ROWS = 400;
let showing;

function cell(rolls, result) {
  const short = result.replace(/^(roll again):.*| \(1 extra\)$/, "$1");
  const same = rolls.replaceAll("-", " ") === short.replaceAll("-", " ");
  return el("li", {}, !same && el("b", {}, rolls), " ", named(short));
}

export function showChart(name, lit) {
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
