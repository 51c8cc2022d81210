// What the server put in the page, how the game stands, and this device's preferences.
import { inherited, saveHelps } from "../helps.js";
import { $, $$, complain, recall, remember } from "../tools.js";

export const setup = JSON.parse($("#setup").textContent);

/** The game as far as the page has shown it. */
export let { state } = setup;
export const setState = (next) => (state = next);

export const computerBats = () => Boolean(state.teams[state.board.batting].computer);
/** Whether the game, or its result, is now for someone far away to see. */
export const isTheirs = () => ["send", "wait"].includes(state.away?.errand);

/** The page was made for one batting order. When the toss changes it, each side's tables change too. */
export async function renewSetup() {
  const page = new DOMParser().parseFromString(await (await fetch(setup.url + setup.query)).text(), "text/html");
  Object.assign(setup, JSON.parse($("#setup", page).textContent));
  document.title = page.title;
}

$("#sides-here")?.addEventListener("change", ({ currentTarget }) => currentTarget.submit());

/** The address of a part of this game, with the seat's pass. */
export function address(part, query = {}) {
  const search = new URLSearchParams([...new URLSearchParams(setup.query), ...Object.entries(query)]);
  return `${setup.url}/${part}?${search}`;
}

// Two taps closer together than this are one.
export const DOUBLE_TAP = 400;

// The graph is shown where there are choices to weigh, unless the pad needs its room.
const USUAL = { sound: false, graph: Boolean(setup.has_choices && !state.real_dice), rota: false, pace: "steady" };
export const prefs = Object.fromEntries(Object.entries(USUAL).map(([name, usual]) => [name, recall(name, usual)]));

// The helps of the people at this device, by id. They are kept with the games, and not in the browser.
const helps = new Map(setup.here?.map((person) => [person.id, { ...person.helps, ...inherited }]));

/** Who keeps this side's score, and at which step, from 0 to 3. For a side that is nobody's here, anyone may keep it. */
export function keeper(side) {
  const own = setup.people[state.teams[side].name]?.id;
  const [id] = helps.has(own) ? [own] : [...helps.keys()].sort((a, b) => helps.get(b).scoring - helps.get(a).scoring);
  return { id, step: helps.get(id).scoring };
}

function changeHelp({ help, person }, value) {
  helps.get(Number(person))[help] = value;
  saveHelps(person, { [help]: value }).catch(complain);
}

/** A replay and a game with real dice have no big die, and keep the full page. */
export const isSimple = () => Boolean(prefs.simple && $("#big-die"));

// How quickly things move, and the rest between rolls that play themselves.
const PACES = { slow: [0.8, 2200], steady: [1, 800], fast: [3, 100], learning: [0.5, 0] };
export function pace() {
  const [speed, rest] = PACES[prefs.pace] ?? PACES.steady;
  return { speed, rest };
}

function showPrefs() {
  for (const name of ["simple", "aloud"]) if (helps.size) prefs[name] = [...helps.values()].some((each) => each[name]);
  for (const box of $$("[data-help]")) box.checked = helps.get(Number(box.dataset.person))[box.dataset.help];
  for (const steps of $$("[data-steps]")) {
    const { scoring } = helps.get(Number(steps.dataset.steps));
    steps.hidden = !scoring;
    for (const radio of $$("input", steps)) radio.checked = Number(radio.value) === scoring;
  }
  for (const box of $$("[data-pref]")) box.checked = prefs[box.dataset.pref];
  for (const radio of $$("[name=pace]")) radio.checked = radio.value === prefs.pace;
  $("#odds")?.toggleAttribute("hidden", !prefs.graph);
  document.documentElement.classList.toggle("simple", isSimple());
}

document.addEventListener("change", ({ target }) => {
  const name = target.dataset.pref ?? target.name;
  const steps = target.closest("[data-steps]");
  if (steps) changeHelp({ help: "scoring", person: steps.dataset.steps }, Number(target.value));
  else if (target.dataset.help) changeHelp(target.dataset, Number(target.checked));
  else if (name in USUAL) {
    prefs[name] = target.type === "radio" ? target.value : target.checked;
    remember(name, prefs[name]);
  }
  showPrefs();
});
showPrefs();
