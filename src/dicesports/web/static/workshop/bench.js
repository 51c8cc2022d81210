// The workshop's bench. The rules file's text is the only state; the server reads it each time.
import { $, ask, el, recall, remember, toast } from "../kit.js";
import { drawSettings, drawTables, locks } from "./editor.js";
import { drawFigures, figureTable } from "./figures.js";

const setup = JSON.parse($("#setup").textContent);
const [source, title] = [$("#text"), $("#title")];
const earlier = [];
const draftName = () => `draft.${setup.game}`;
const draft = recall(draftName());
let text = draft?.from === setup.text ? draft.text : setup.text;
let queue = Promise.resolve();
let typing;

function then(work) {
  queue = queue.then(work).catch((error) => toast(error.message));
  return queue;
}

function take(view, undoing = false) {
  if (view.refused) throw new Error(view.refused);
  if (view.text !== text && !undoing) earlier.push(text);
  ({ text } = view);
  remember(draftName(), { from: setup.text, text });
  if (document.activeElement !== source) source.value = text;
  $("#undo").disabled = !earlier.length;
  $("#afresh").disabled = text === setup.text;
  $("#saved").replaceChildren();
  $("#problems").replaceChildren(...view.problems.map((problem) => el("p", {}, problem)));
  $("#editor").inert = !view.tables;
  $("#file").open ||= !view.tables;
  for (const button of [$("#save"), $("#play")]) button.disabled = view.problems.length > 0;
  drawFigures(view);
  if (!view.tables) return;
  title.value = view.title;
  drawTables(view, change);
  drawSettings(view, change);
  const like = $("#like");
  if (like.options[1]?.value !== view.real[0][0]) {
    like.replaceChildren(el("option", { value: "" }, "No real game"), ...view.real.map(([value, words]) => el("option", { value }, words)));
  }
}

const read = (asked, undoing) => then(async () => take(await ask("/workshop/edit", { game: setup.game, text, ...asked() }), undoing));
const change = (asked) => read(() => asked);

async function save() {
  let found = await ask("/workshop/save", { game: setup.game, text });
  if (found.taken && !confirm(`You already have house rules called ${found.name}. Replace them?`)) return null;
  if (found.taken) found = await ask("/workshop/save", { game: setup.game, text, replace: true });
  remember(draftName(), null);
  Object.assign(setup, { game: found.name, text });
  history.replaceState(null, "", `/workshop/${encodeURIComponent(found.name)}`);
  $("#saved").replaceChildren(el("p", { class: "notice good" }, `Saved as ${found.name}. It is on the home page with the other games.`));
  return found.name;
}

title.addEventListener("change", () => change({ title: title.value }));
source.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(() => change({ text: source.value }), 400);
});
source.addEventListener("change", () => {
  clearTimeout(typing);
  change({ text: source.value });
});
$("#undo").addEventListener("click", () => read(() => ({ text: earlier.pop() ?? text }), true));
$("#afresh").addEventListener("click", () => change({ text: setup.text }));
$("#save").addEventListener("click", () => then(save));
$("#play").addEventListener("click", () => then(async () => {
  const name = await save();
  if (!name) return;
  $("#begin").elements.game.value = name;
  $("#begin").submit();
}));
$("#download").addEventListener("click", () => then(() => {
  const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  el("a", { href, download: `${title.value.toLowerCase().replaceAll(/\s+/g, "-") || "house-rules"}.toml` }).click();
}));
$("#upload").addEventListener("change", async ({ target }) => {
  try {
    await change(await ask("/workshop/upload", target.files[0]));
  } catch (error) {
    toast(error.message);
  }
  target.value = "";
});
$("#tuning").addEventListener("submit", (event) => {
  event.preventDefault();
  const report = $("#tuned");
  report.replaceChildren("Searching…");
  then(async () => {
    try {
      const asked = { ...Object.fromEntries(new FormData(event.target)), locks: [...locks] };
      const view = await ask("/workshop/tune", { game: setup.game, text, ...asked });
      take(view);
      report.replaceChildren(figureTable(["", "Before", "Target", "Result"], view.goals.map((goal) => goal.slice(0, 4))), el("p", { class: "note" }, view.verdict));
    } catch (error) {
      report.replaceChildren(el("p", { class: "notice bad" }, error.message));
    }
  });
});

change({});
