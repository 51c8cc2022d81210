// The replay of what a link brought. It runs by itself, and has a button that leads on to the game.
import { setup } from "../game/setup.js";
import { $, el } from "../tools.js";

if (new URLSearchParams(location.search).has("catch-up")) {
  const { finished, moves } = setup.state;
  const onward = el("a", { id: "onward", class: "button small", href: setup.url + setup.query }, finished ? "See the result" : "Carry on playing");
  // It shares the slider's row, since a small phone has no room for another.
  const [row, slider] = [el("div", { class: "row" }), $("#seek")];
  slider.replaceWith(row);
  row.append(slider, onward);
  Object.assign(slider.style, { flex: "1", width: "0" });
  let begun = false;
  function follow() {
    const { place } = document.body.dataset;
    if (place === undefined) return;
    const caughtUp = Number(place) === moves;
    onward.classList.toggle("primary", caughtUp);
    if (begun) return;
    begun = true;
    if (!caughtUp) $("#run").click();
  }
  new MutationObserver(follow).observe(document.body, { attributeFilter: ["data-place"] });
  follow();
}
