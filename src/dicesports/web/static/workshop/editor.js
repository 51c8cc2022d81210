// The workshop's editor. The rules file's text is the only state; the server reads it each time.
import { askAndWait } from "../progress.js";
import { $, ask, el, named, Refusal, root, saveFile, toast, Unreachable } from "../tools.js";
import { drawFigures, drawSettings, drawSource, drawTables, keyOf } from "./drawing.js";
import { keepDraft, resumeDraft, store } from "./saving.js";

const setup = JSON.parse($("#setup").textContent);
const [source, title] = [$("#text"), $("#title")];
const earlier = [];
const resumed = resumeDraft(setup.game);
// What has been typed and the server has yet to take. No answer may write over it.
const typed = { settings: {}, ...resumed?.typed };
// `seen` is the saved text that these changes began from.
let { text, from: seen } = resumed ?? { text: setup.text, from: setup.text };
let queue = Promise.resolve();
let shown;
let typing;
let figuring;
let refusal;
let tunedPlay;
let starting = false;

const playOf = (view) => JSON.stringify([view.settings, view.tables?.map(({ slots }) => slots.map(({ play }) => play)), view.figures?.map(([, now]) => now)]);
const edit = (asked) => ask(`${root}/workshop/edit`, { game: setup.game, text, defer: true, ...asked });

/** Figures that must be simulated come after the change that they are for, so no tap waits for them. */
function fetchFigures(view) {
  clearTimeout(figuring);
  if (!view.deferred) return;
  figuring = setTimeout(async () => {
    try {
      const full = await askAndWait(`${root}/workshop/edit`, { game: setup.game, text }, $("#key"));
      if (shown === view) drawFigures(Object.assign(view, full, { deferred: false }));
    } catch (error) {
      if (shown === view) toast(error.message);
    }
  }, 500);
}

/** The draft has what is typed too, so that none of it depends on an answer. */
function keep() {
  const untouched = text === setup.text && !("text" in typed || "title" in typed || Object.keys(typed.settings).length);
  keepDraft(setup.game, untouched ? null : { from: seen, text, title: shown?.title, typed });
}

async function send(field) {
  if (!(field in typed)) return;
  const value = typed[field];
  const view = await edit({ [field]: value });
  // A name can't be put into a file that has problems, so it waits.
  if (typed[field] === value && (field === "text" || view.tables)) delete typed[field];
  take(view);
}

async function sendSettings() {
  const [setting, value] = Object.entries(typed.settings)[0] ?? [];
  if (!setting) return;
  const view = await edit({ setting, value }).catch((error) => {
    if (error instanceof Refusal) return { refused: error.message };
    throw error;
  });
  if (typed.settings[setting] === value) delete typed.settings[setting];
  take(view);
  await sendSettings();
}

/** Do one thing at a time, each to the text as it has been typed. */
function then(work) {
  queue = queue.then(() => send("text")).then(sendSettings).then(work).catch((error) => {
    refusal = error;
    toast(error.message);
    keep();
    $("#saved").replaceChildren();
    if (shown?.tables) drawSettings(shown, typed.settings);
    if (error instanceof Unreachable) {
      clearTimeout(typing);
      typing = setTimeout(() => change({}), 2000);
    }
  });
  return queue;
}

function take(view, undoing = false) {
  if (view.refused) throw new Error(view.refused);
  if (view.text !== text && !undoing) earlier.push(text);
  ({ text } = view);
  [shown, refusal] = [view, null];
  if (text === setup.text) {
    seen = text;
    $("#resumed")?.remove();
  }
  keep();
  drawSource(view, "text" in typed);
  $("#undo").disabled = !earlier.length;
  $("#afresh").disabled = text === setup.text;
  $("#saved").replaceChildren();
  if (playOf(view) !== tunedPlay) $("#tuned").replaceChildren();
  $("#doubts").replaceChildren(...(view.doubts ?? []).map((words) => el("p", {}, "Is this still true? “", named(words), "” You can change it in the rules file.")));
  $("#editor").inert = !view.tables;
  for (const button of [$("#save"), $("#play")]) button.disabled = view.problems.length > 0;
  drawFigures(view);
  fetchFigures(view);
  if (!view.tables) return;
  if (!("title" in typed)) title.value = view.title;
  drawTables(view, change);
  drawSettings(view, typed.settings);
}

const read = (asked, undoing) => then(async () => take(await edit(asked()), undoing));
const change = (asked) => read(() => asked);
const report = (kind, words, ...more) => $("#saved").replaceChildren(el("p", { class: `notice ${kind}` }, words), ...more);

async function save() {
  let name;
  try {
    // The tap that saves can also be the one that sends a setting, so its refusal is told first.
    if (refusal) throw refusal;
    await send("title");
    name = await store({ game: setup.game, text, seen });
  } catch (error) {
    refusal = null;
    report("bad", `Not saved. ${error.message}`);
    return null;
  }
  keepDraft(setup.game, null);
  Object.assign(setup, { game: name, text });
  history.replaceState(history.state, "", `${root}/workshop/${encodeURIComponent(name)}`);
  take(shown);
  report("good", `Saved as ${name}. It is on the home page with the other games.`);
  return name;
}

$("#settings").addEventListener("change", ({ target }) => {
  typed.settings[keyOf(target)] = target.value;
  keep();
  then();
});
title.addEventListener("input", () => {
  typed.title = title.value;
  keep();
});
title.addEventListener("change", () => then(() => send("title")));
source.addEventListener("input", () => {
  typed.text = source.value;
  keep();
  clearTimeout(typing);
  typing = setTimeout(then, 400);
});
$("#undo").addEventListener("click", () => read(() => ({ text: earlier.pop() ?? text }), true));
$("#afresh").addEventListener("click", () => {
  delete typed.text;
  delete typed.title;
  typed.settings = {};
  change({ text: setup.text });
});
$("#save").addEventListener("click", () => then(save));
$("#play").addEventListener("click", () => then(async () => {
  const name = !starting && await save();
  if (!name) return;
  starting = true;
  $("#begin").elements.game.value = name;
  $("#begin").submit();
}));
addEventListener("pageshow", () => (starting = false));
$("#download").addEventListener("click", () => then(async () => {
  await send("title");
  saveFile(text, `${title.value.toLowerCase().replaceAll(/\s+/g, "-") || "house-rules"}.toml`, "application/toml");
}));
$("#upload").addEventListener("change", ({ target }) => {
  const [file] = target.files;
  target.value = "";
  then(async () => {
    const view = await edit(await ask(`${root}/workshop/upload`, file));
    if (view.tables || text === setup.text) return take(view);
    const open = el("button", { type: "button", class: "button small", onclick: () => then(() => take(view)) }, "Open it instead, to mend it");
    return report("bad", [named(file.name), ` has problems, so your changes are still here. ${view.problems[0]}`], open);
  });
});
$("#tuning").addEventListener("submit", (event) => {
  event.preventDefault();
  const outcome = $("#tuned");
  then(async () => {
    outcome.replaceChildren("Searching…");
    try {
      const asked = Object.fromEntries(new FormData(event.target));
      const view = await askAndWait(`${root}/workshop/tune`, { game: setup.game, text, ...asked }, outcome);
      take(view);
      tunedPlay = playOf(view);
      outcome.innerHTML = view.outcome;
    } catch (error) {
      tunedPlay = null;
      outcome.replaceChildren(el("p", { class: "notice bad" }, error.message));
    }
  });
});

source.value = typed.text ?? text;
title.value = typed.title ?? "";
change({});
