// The service worker. It answers every request of the app's pages, from its packs or from Python.
// The browser may stop it at any moment, so nothing in its memory is the only copy of anything.
import { dropOtherReleases, filesIn, isKept, keep } from "./packs.js";
import { answer, loadAnalysis, StorageRefused, warmUp } from "./python.js";
import { TYPES } from "./release.js";
import { trouble } from "./trouble.js";

const { scope } = self.registration;
const news = new BroadcastChannel(`dicesports news ${scope}`);
const FIRST_ROLL = ["python", "app", "static"];
const OFFLINE = [...FIRST_ROLL, "analysis"];
// NumPy takes a moment to load, so it waits for a lull of this many milliseconds.
const LULL = 600;

const report = (topic) => (share) => news.postMessage({ topic, share });

self.addEventListener("install", (event) => {
  // An update fetches all that its forerunner had, so that it works offline from its first moment.
  const update = Boolean(self.registration.active);
  const fetching = update ? keep(OFFLINE) : keep(FIRST_ROLL, report("first"));
  event.waitUntil(fetching.catch((error) => {
    if (!update) news.postMessage({ topic: "failed", full: error.name === "QuotaExceededError" });
    throw error;
  }));
});

// A new release becomes active only when no page of the old one is open, or the user says so.
self.addEventListener("activate", (event) => event.waitUntil(Promise.all([dropOtherReleases(), self.clients.claim()])));

let statics;
let lull;
let analysis;

/** Only what the user does puts it off. A page that is waiting for it asks again and again. */
function whenQuiet(byUser = false) {
  if (lull && !byUser) return;
  clearTimeout(lull);
  lull = setTimeout(() => {
    lull = undefined;
    analysis ??= keep(["analysis"], report("offline")).then(loadAnalysis).catch(() => (analysis = undefined));
  }, LULL);
}

async function respond(request, path) {
  try {
    const file = (await (statics ??= filesIn("static"))).get(path);
    if (file) return new Response(file, { headers: { "content-type": TYPES[path.split(".").at(-1)] ?? "application/octet-stream" } });
    if (path === "index.html") return Response.redirect(scope);
    return await answer(request);
  } catch (error) {
    statics = undefined;
    return trouble(request, error, error instanceof StorageRefused);
  } finally {
    whenQuiet(request.method === "POST" || request.mode === "navigate");
  }
}

self.addEventListener("fetch", (event) => {
  const [url] = event.request.url.split(/[?#]/);
  const path = url.slice(scope.length);
  if (url.startsWith(scope) && !/^(packs\/|worker-|sw\.js)/.test(path)) event.respondWith(respond(event.request, path));
});

// What a page may ask. Each also keeps the worker from being stopped for a while.
const QUESTIONS = {
  async status() {
    warmUp().then(() => whenQuiet(), () => {});
    return { offline: (await Promise.all(OFFLINE.map(isKept))).every(Boolean) };
  },
  printer: () => keep(["printer"], report("printer")),
  async update() {
    const open = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
    const alone = open.filter(({ url }) => url.startsWith(scope)).length === 1;
    if (alone) await self.skipWaiting();
    return alone;
  },
};

self.addEventListener("message", (event) => {
  const [port] = event.ports;
  const asked = QUESTIONS[event.data]();
  event.waitUntil(asked.then((found) => port.postMessage({ found }), () => port.postMessage({ failed: true })));
});
