// A season's replay: the wait for it, and then the names of a picture's points.
import { $, $$, whenSolved } from "../tools.js";
import "./tables.js";

for (const figure of $$(".scatter")) {
  const dots = $$("circle", figure);
  function point({ clientX, clientY }) {
    const far = dots.map((dot) => dot.getBoundingClientRect()).map(({ x, y, width }) => Math.hypot(x + width / 2 - clientX, y + width / 2 - clientY));
    const nearest = dots[far.indexOf(Math.min(...far))];
    for (const dot of dots) dot.classList.toggle("lit", dot === nearest);
    $(".pointed", figure).textContent = nearest.textContent;
  }
  for (const kind of ["click", "mousemove"]) $("svg", figure).addEventListener(kind, point);
}

$("#players")?.addEventListener("change", ({ target }) => target.form.submit());

const waiting = $("#waiting");
if (waiting) {
  const url = new URL(location.href);
  url.searchParams.set("progress", "");
  try {
    await whenSolved(url, (share) => ($("progress", waiting).value = share));
    location.reload();
  } catch (error) {
    waiting.textContent = error.message;
  }
}
