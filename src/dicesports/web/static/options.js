// A game's options: line-ups, saved teams, and sizing a head start.
import { askAndWait } from "./progress.js";
import { $, $$, el, recall, remember, root } from "./tools.js";

const form = $("#options");
const squads = new Map(JSON.parse($("#squads").textContent));
// The home page has asked who is playing.
if ("asksWho" in form.dataset) form.elements.who.value = recall("who", "two");

// After Back, a browser refills neither hidden fields nor those that have autocomplete off.
const teamFields = [...form.elements].filter(({ name }) => /^(team|players|cards)-/.test(name));
const LEFT = `teams-left.${form.dataset.game}`;
addEventListener("pagehide", () => remember(LEFT, Object.fromEntries(teamFields.map(({ name, value }) => [name, value]))));
if (["back_forward", "reload"].includes(performance.getEntriesByType("navigation")[0]?.type)) {
  const left = recall(LEFT, {});
  for (const field of teamFields.filter(({ name }) => name in left)) {
    field.value = left[field.name];
    // The picker must not put the teams that it remembers in their place.
    field.dataset.asked = "";
  }
}

/** A batting order as boxes that can be moved up, over the textarea that is sent. Gives a function that refills them. */
function lineUp(area) {
  const list = el("ol", { class: "line-up" });
  const boxes = () => $$("input", list);
  const store = () => (area.value = boxes().map((box) => box.value).join("\n"));

  function moveUp(at) {
    const [above, box] = boxes().slice(at - 1, at + 1);
    // A player with no name is known by their number, which must move with them.
    [above.value, box.value] = [box.value || box.placeholder, above.value || above.placeholder];
    store();
    (above.nextElementSibling ?? above).focus();
  }

  function paste(event, at) {
    const names = event.clipboardData.getData("text").trim().split(/\s*[\r\n]+\s*/);
    if (names.length < 2) return;
    event.preventDefault();
    boxes().slice(at, at + names.length).forEach((box, step) => (box.value = names[step]));
    store();
  }

  function fill(names) {
    const rows = Array.from({ length: Number(area.dataset.lineUp) }, (_, at) =>
      el("li", {},
        el("input", {
          value: names[at] ?? "", placeholder: `No. ${at + 1}`, "aria-label": `Batter ${at + 1}`,
          maxlength: 60, dir: "auto", oninput: store, onpaste: (event) => paste(event, at),
        }),
        at > 0 && el("button", {
          type: "button", class: "button small", "aria-label": `Move batter ${at + 1} up`,
          onclick: () => moveUp(at),
        }, "↑")));
    list.replaceChildren(...rows);
    store();
  }

  fill(area.value.split("\n"));
  area.hidden = true;
  area.after(list);
  return fill;
}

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

const { favoured, chance } = form.elements;
const runs = $$("[name^=set-head_start]");
const said = $("#sized");
let latest;
// Settings make the rules, and so do real teams.
const makesRules = (name) => /^(set|cards)-/.test(name);

// This only shows the runs. The server works them out again from the settings that are sent.
async function sizeHeadStart() {
  $("#wanted").hidden = !favoured.value;
  const settings = [...new FormData(form)].filter(([name]) => makesRules(name) && !name.includes("head_start"));
  const asked = new URLSearchParams([...settings, ["side", favoured.value], ["chance", chance.value]]);
  const say = (words) => latest === asked && (said.textContent = words);
  latest = asked;
  say(favoured.value && "Working it out.");
  if (!favoured.value) return;
  try {
    const found = await askAndWait(`${root}/new/${form.dataset.game}/head-start?${asked}`, undefined, said);
    if (latest !== asked) return;
    for (const [key, value] of Object.entries(found.settings)) form.elements[`set-${key}`].value = value;
    linkRules();
    say(found.words);
  } catch (error) {
    say(error.message);
  }
}

function linkRules() {
  $("#own-rules").search = new URLSearchParams([...new FormData(form)].filter(([name]) => makesRules(name)));
}
form.addEventListener("input", linkRules);
addEventListener("pageshow", linkRules);

let typing;
form.addEventListener("input", ({ target }) => {
  // Runs that are typed in stand as they are.
  if (runs.includes(target)) favoured.value = "";
  else if (target === favoured && !favoured.value) for (const box of runs) box.value = 0;
  else if (target !== favoured && target !== chance && !makesRules(target.name)) return;
  latest = null;
  said.textContent = "";
  clearTimeout(typing);
  typing = setTimeout(sizeHeadStart, 250);
});
// After Back, the browser puts the form's old values in place only now.
addEventListener("pageshow", sizeHeadStart);
