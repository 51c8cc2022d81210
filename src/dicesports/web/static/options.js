// A game's options: line-ups, saved teams, and sizing a head start.
import { $, $$, percent, whenSolved } from "./kit.js";
import { lineUp } from "./line-up.js";

const form = $("#options");
const squads = new Map(JSON.parse($("#squads").textContent));

for (const side of $$("[data-side]")) {
  const name = $("input", side);
  const fill = lineUp($("textarea", side));
  let filled = false;
  name.addEventListener("input", () => {
    const players = squads.get(name.value);
    if (players || filled) fill(players ?? []);
    filled = Boolean(players);
  });
}

$("#size").addEventListener("click", async () => {
  const said = $("#sized");
  const settings = [...new FormData(form)].filter(([name]) => name.startsWith("set-"));
  const asked = new URLSearchParams([...settings, ["side", $("#favoured").value], ["chance", $("#wanted").value]]);
  try {
    const found = await whenSolved(`/new/${form.dataset.game}/head-start?${asked}`, (share) => {
      said.textContent = `Working out best play: ${percent(share)}.`;
    });
    for (const [key, runs] of Object.entries(found.settings)) form.elements[`set-${key}`].value = runs;
    said.textContent = found.words;
  } catch (error) {
    said.textContent = error.message;
  }
});
