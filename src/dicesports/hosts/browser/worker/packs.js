// The packs that make up this release: fetching each once, checking it, and reading its files.
import { PACKS } from "./release.js";

const { scope } = self.registration;
const CACHE = `dicesports ${scope}`;
// A download that has brought nothing for this long has stalled.
const STALLED = 30_000;
const address = (name) => new URL(PACKS[name].file, scope).href;
const fetching = new Map();

export const sizeOf = (names) => names.reduce((sum, name) => sum + PACKS[name].size, 0);
export const isKept = async (name) => Boolean(await (await caches.open(CACHE)).match(address(name)));

async function download(name, onBytes) {
  if (await isKept(name)) return onBytes(PACKS[name].size);
  const attempt = new AbortController();
  const parts = [];
  let timer;
  const watch = () => {
    clearTimeout(timer);
    timer = setTimeout(() => attempt.abort(), STALLED);
  };
  const keep = (part) => {
    watch();
    parts.push(part);
    onBytes(part.length);
  };
  try {
    watch();
    const answer = await fetch(address(name), { cache: "no-store", signal: attempt.signal });
    await answer.body.pipeTo(new WritableStream({ write: keep }));
  } finally {
    clearTimeout(timer);
  }
  const whole = new Blob(parts);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await whole.arrayBuffer()));
  const hex = [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hex !== PACKS[name].sha256) throw new Error(`The download of ${name} was damaged.`);
  const unzipped = await new Response(whole.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
  await (await caches.open(CACHE)).put(address(name), new Response(unzipped));
}

/** Fetch those that aren't kept yet, telling `report` the share done. */
export async function keep(names, report = () => {}) {
  let bytes = 0;
  const count = (more) => report((bytes += more) / sizeOf(names));
  const one = (name) => {
    if (!fetching.has(name)) fetching.set(name, download(name, count).finally(() => fetching.delete(name)));
    return fetching.get(name);
  };
  await Promise.all(names.map(one));
}

/** A pack's files, by path. */
export async function filesIn(name) {
  await keep([name]);
  const kept = await (await caches.open(CACHE)).match(address(name));
  const bytes = new Uint8Array(await kept.arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return new Map(index.map(([path, size]) => [path, bytes.subarray(at, (at += size))]));
}

export async function dropOtherReleases() {
  const cache = await caches.open(CACHE);
  const ours = new Set(Object.keys(PACKS).map(address));
  const others = (await cache.keys()).filter(({ url }) => !ours.has(url));
  await Promise.all(others.map((request) => cache.delete(request)));
}
