// What every page of the phone app does: install its service worker, keep it awake, and say how things stand.
import { $, el, percent, recall, remember, sleep } from "../tools.js";

const scope = new URL("../../", import.meta.url).href;
const news = new BroadcastChannel(`dicesports news ${scope}`);
const workers = navigator.serviceWorker;
// A browser stops a service worker that has had nothing to do for 30 seconds.
const HEARTBEAT = 10_000;
const WEEK = 7 * 24 * 3600 * 1000;
const box = $("#app-status");
const lines = new Map();

function show(topic, ...parts) {
  if (parts.length) lines.set(topic, el("p", { class: `app-${topic}` }, parts));
  else lines.delete(topic);
  box?.replaceChildren(...lines.values());
}

const progress = (words, share) => el("label", {}, `${words} ${percent(share)}`, el("progress", { value: share }));
const button = (label, onclick) => el("button", { type: "button", class: "button small", onclick }, label);

function ask(question, worker = workers.controller) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(question, [port2]);
  port1.start();
  return new Promise((resolve, reject) => {
    port1.addEventListener("message", ({ data }) => (data.failed ? reject(new Error(question)) : resolve(data.found)));
  });
}

news.addEventListener("message", ({ data: { topic, share, full } }) => {
  if (topic === "first") show("state", progress("Getting ready to play:", share));
  if (topic === "offline") show("state", progress("You can play. Fetching the rest for offline:", share));
  if (topic === "offline" && share === 1) sleep(500).then(showStatus);
  if (topic === "printer") $("#printer-progress")?.setAttribute("value", share);
  if (topic === "failed") {
    show("problem", full ? "This device has no room for dicesports. Free some space." : "The download stopped. Trying again…");
    sleep(3000).then(register);
  }
});

async function showStatus() {
  const { offline } = await ask("status");
  if (offline) show("state", "✓ Ready to go offline");
  else if (!$("progress", box ?? document)) show("state", "Not ready to go offline yet. Stay connected a little longer.");
}

async function register() {
  // A browser whose service workers can't be modules never asks for the type.
  let tooOld = true;
  const options = {
    get type() {
      tooOld = false;
      return "module";
    },
  };
  const registration = await workers.register(`${scope}sw.js`, options).catch((error) => {
    if (workers.controller) return;
    if (tooOld || error.name === "SecurityError" || error.name === "NotSupportedError") return cantRun();
    show("problem", "The download stopped. Trying again…");
    sleep(3000).then(register);
  });
  if (!registration) return;
  // A forced reload goes round the worker, and an ordinary one goes back through it.
  if (registration.active?.state === "activated" && !workers.controller) location.reload();
  const offer = () => registration.waiting && workers.controller && offerUpdate(registration.waiting);
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
}

function offerUpdate(worker) {
  const update = async () => {
    workers.addEventListener("controllerchange", () => location.reload());
    if (!(await ask("update", worker))) show("update", "Close dicesports in your other tabs first. ", button("Update now", update));
  };
  show("update", "A new version is ready, and starts when you next open dicesports. ", button("Update now", update));
}

function cantRun() {
  show("state");
  show("problem", isSecureContext
    ? "This browser won't let dicesports keep its files and games. Leave private browsing, allow this site to keep data, or update the browser: it needs Safari 16.4, Chrome 91, Firefox 147 or later."
    : "dicesports must be opened at an address that begins with https.");
}

/** Until the worker is in charge, this is a plain file. A tap is held, and carried out once it can be. */
async function firstVisit() {
  const wanted = new URLSearchParams(location.search).get("then");
  let held = () => location.replace(scope + (wanted ?? "") + location.hash);
  let tapped = false;
  function hold(event, action) {
    event.preventDefault();
    event.stopPropagation();
    [held, tapped] = [action, true];
    show("held", "That will start as soon as dicesports is ready.");
    box.scrollIntoView({ block: "nearest" });
  }
  const listening = new AbortController();
  const how = { capture: true, signal: listening.signal };
  document.addEventListener("submit", (event) => hold(event, () => event.target.requestSubmit(event.submitter)), how);
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([href^='#'])");
    if (link) hold(event, () => location.assign(link.href));
  }, how);
  show("state", progress("Getting ready to play:", 0));
  await new Promise((resolve) => workers.addEventListener("controllerchange", resolve));
  listening.abort();
  show("problem");
  show("held");
  if (tapped || wanted) held();
}

/** Without persistent storage a browser may clear the games, as Safari does after a week away. */
async function guardTheGames() {
  if (!box?.dataset.hasGames || (await navigator.storage.persisted?.()) || (await navigator.storage.persist?.())) return;
  if (Date.now() < recall("backup-reminder", 0)) return;
  const later = () => {
    remember("backup-reminder", Date.now() + WEEK);
    show("backup");
  };
  show("backup", "This browser may clear your games if it runs short of space, or if you stay away. Add dicesports to your home screen, and ",
    el("a", { href: `${scope}backup` }, "keep a backup"), ". ", button("Not now", later));
}

// Such a link's page waits for the rest of the app, so the download is brought into view.
document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-later]") || !$("progress", box)) return;
  show("held", "That will open as soon as the rest has arrived.");
  box.scrollIntoView({ block: "nearest" });
});

$("#fetch-printer")?.addEventListener("click", async ({ target }) => {
  target.disabled = true;
  $("#printer-progress").hidden = false;
  try {
    await ask("printer");
    $("#printer-fault").hidden = true;
    location.reload();
  } catch {
    $("#printer-fault").hidden = false;
  }
  target.disabled = false;
});

if (workers && "DecompressionStream" in self) {
  register();
  if (!workers.controller) await firstVisit();
  setInterval(showStatus, HEARTBEAT);
  await Promise.all([showStatus(), guardTheGames()]);
} else cantRun();
