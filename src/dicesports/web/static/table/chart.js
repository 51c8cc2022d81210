// The chart, with the row just rolled lit up.
import { $, el, named } from "../kit.js";
import { setup } from "./setup.js";

let showing;

export function showChart(name, lit) {
  const list = $("#chart");
  if (name !== showing) {
    const { title, rows } = setup.tables[name];
    showing = name;
    $("#chart-title").textContent = title;
    list.classList.toggle("long", rows.length > 6);
    list.replaceChildren(...rows.slice(0, 400).map(([rolls, result]) =>
      el("li", {}, rolls.replaceAll("-", " ") !== result.replaceAll("-", " ") && el("b", {}, rolls), " ", el("span", {}, named(result)))));
  }
  $("[aria-current]", list)?.removeAttribute("aria-current");
  const row = list.children[lit];
  if (!row) return;
  row.setAttribute("aria-current", "true");
  list.scrollTo(row.offsetLeft - (list.clientWidth - row.offsetWidth) / 2, row.offsetTop - (list.clientHeight - row.offsetHeight) / 2);
}
