// Showing what was read from a pasted or uploaded roster, and saving it once that is agreed.
import { $, ask, el, named, root } from "./tools.js";

const [form, picker, dialog, choices, save] = ["#new", "#roster", "#preview", "#choices", "#save"].map((id) => $(id));
let roster;
let seen;
let asked = 0;

function send(more) {
  const query = new URLSearchParams(more);
  for (const name of ["name", "sport", "invented"]) query.set(name, form.elements[name].value);
  if (roster.name) query.set("file", roster.name);
  if (!$("#guess").hidden) query.set("encoding", choices.elements.encoding.value);
  if (choices.elements.unlisted.value === "drop") query.set("replace", "");
  return ask(`${root}/teams/upload?${query}`, roster);
}

const outcome = () => $(dialog.open ? "#read" : "#uploaded");
const notice = (notes) => notes.length > 0 && el("p", { class: "notice" }, notes.join(" "));

function team({ name, players, notes }) {
  const rows = players.map(([player, remark]) =>
    el("li", {}, named(player), remark && el("span", { class: "note" }, ` (${remark})`)));
  return [el("h3", {}, named(name)), notice(notes), el("ol", { class: "order" }, rows)];
}

async function preview() {
  const turn = ++asked;
  save.disabled = true;
  try {
    const found = await send({ preview: "" });
    if (turn !== asked) return;
    ({ seen } = found);
    if (found.guessed) {
      choices.elements.encoding.value = found.guessed;
      $("#guess").hidden = false;
    }
    $("#unlisted").hidden = !found.unlisted;
    $("#read").replaceChildren(el("div", { class: "stack" }, notice(found.notes), found.teams.map(team)));
    save.disabled = false;
    if (!dialog.open) dialog.showModal();
  } catch (error) {
    if (turn !== asked) return;
    outcome().replaceChildren();
    complain(error);
  }
}

function complain(error) {
  const words = el("p", { class: "notice bad" }, error.message);
  outcome().prepend(words);
  words.scrollIntoView({ block: "nearest" });
}

function begin(file) {
  roster = file;
  choices.reset();
  $("#guess").hidden = true;
  $("#uploaded").replaceChildren();
  preview();
}

form.addEventListener("submit", (event) => {
  const pasted = form.elements.players.value;
  if (!pasted.trim()) return;
  event.preventDefault();
  begin(new File([pasted], ""));
});

// Emptied on the way in, so that the same file can be chosen again once it is mended.
picker.addEventListener("click", () => (picker.value = ""));
picker.addEventListener("change", () => picker.files.length > 0 && begin(picker.files[0]));
choices.addEventListener("change", preview);

choices.addEventListener("submit", async (event) => {
  event.preventDefault();
  save.disabled = true;
  try {
    const { url } = await send({ seen });
    dialog.close();
    form.reset();
    location.assign(url);
  } catch (error) {
    await preview();
    complain(error);
  }
});
