// The packs that make up this release: fetching each once, checking it, and reading its files.
import { PACKS } from "./release.js";

const { scope } = self.registration;
const CACHE = `dicesports ${scope}`;
// Pages hear here how each download is going.
const news = new BroadcastChannel(`dicesports news ${scope}`);
// The packs are fetched in stages: for a first roll, for all else but printing, and for printing.
const STAGES = { first: ["python", "app", "static"], offline: ["analysis", "later-static"], printer: ["printer"] };
// A download that has brought nothing for this many milliseconds has stalled.
const STALLED = 30_000;
// A download is saved in pieces of about this many bytes, so that it can resume.
const PIECE = 1_000_000;

/** A pack is not on the device, and could not be fetched. */
export class DownloadFailed extends Error {}

const address = (name) => new URL(PACKS[name].file, scope).href;
const pieceAddress = (name, start) => `${address(name)}?from=${start}`;
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
// Another site on this origin may delete the cache at any time, so no handle to it is kept.
export const openCache = () => caches.open(CACHE);
export const cached = async (url) => (await openCache()).match(url);

// Chromium reads a large response twice as fast by way of a blob.
export const bytesOf = async (response) => new Uint8Array(await (await response.blob()).arrayBuffer());

/** Whether all of a stage's packs are on the device. */
export const hasStage = async (stage) => (await Promise.all(STAGES[stage].map((name) => cached(address(name))))).every(Boolean);

async function deleteCached(isUnwanted) {
  const cache = await openCache();
  const unwanted = (await cache.keys()).filter(({ url }) => isUnwanted(url));
  await Promise.all(unwanted.map((request) => cache.delete(request)));
}

async function savedPieces(name, start = 0) {
  const piece = await (await cached(pieceAddress(name, start)))?.blob();
  return piece ? [piece, ...await savedPieces(name, start + piece.size)] : [];
}

/** Fetch a pack from byte `start` to its end, saving it in pieces. `report` is told how many bytes there are. */
async function fetchPieces(name, start, report) {
  const attempt = new AbortController();
  let timer = setTimeout(() => attempt.abort(), STALLED);
  let [saved, received, unsaved] = [start, start, []];

  async function receive(chunk) {
    clearTimeout(timer);
    timer = setTimeout(() => attempt.abort(), STALLED);
    unsaved.push(chunk);
    report((received += chunk.length));
    if (received - saved < PIECE && received < PACKS[name].size) return;
    await (await openCache()).put(pieceAddress(name, saved), new Response(new Blob(unsaved)));
    [saved, unsaved] = [received, []];
  }

  try {
    const headers = start ? { range: `bytes=${start}-` } : {};
    const answer = await fetch(address(name), { cache: "no-store", headers, signal: attempt.signal });
    if (!answer.ok) throw new Error(`The host answered ${answer.status}.`);
    // A host that doesn't do ranges sends it all again.
    if (answer.status !== 206) [saved, received] = [0, 0];
    await answer.body.pipeTo(new WritableStream({ write: receive }));
    if (received < PACKS[name].size) throw new Error("It ended early.");
  } finally {
    clearTimeout(timer);
  }
}

export async function sha256(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function download(name, report) {
  if (await cached(address(name))) return report(PACKS[name].size);
  const start = sum((await savedPieces(name)).map(({ size }) => size));
  if (start < PACKS[name].size) await fetchPieces(name, start, report);
  const whole = new Blob(await savedPieces(name));
  const isSound = (await sha256(await whole.arrayBuffer())) === PACKS[name].sha256;
  if (isSound) {
    const unzipped = await new Response(whole.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
    await (await openCache()).put(address(name), new Response(unzipped));
  }
  await deleteCached((url) => url.startsWith(pieceAddress(name, "")));
  if (!isSound) throw new Error(`The download of ${name} was damaged.`);
}

async function downloadStage(stage, tell) {
  if (await hasStage(stage)) return;
  const names = STAGES[stage];
  const [total, received] = [sum(names.map((name) => PACKS[name].size)), names.map(() => 0)];
  let percent;
  // All must end before another attempt may begin, or two would write the same pieces.
  const ends = await Promise.allSettled(names.map((name, at) => download(name, (bytes) => {
    received[at] = bytes;
    // Bytes come in thousands of chunks, and a page draws itself again for each message.
    const now = Math.floor(100 * Math.min(sum(received) / total, 1));
    if (now !== percent) tell({ topic: "progress", stage, share: now / 100 });
    percent = now;
  })));
  const cause = ends.find(({ reason }) => reason)?.reason;
  tell({ topic: cause ? "stopped" : "fetched", stage, full: cause?.name === "QuotaExceededError" });
  if (cause) throw new DownloadFailed(cause.message, { cause });
}

const downloads = new Map();

/** Fetch what is missing of a stage. Pages are told how it goes, unless it is `quiet`. */
export function fetchStage(stage, { quiet = false } = {}) {
  const tell = (message) => quiet || news.postMessage(message);
  if (!downloads.has(stage)) downloads.set(stage, downloadStage(stage, tell).finally(() => downloads.delete(stage)));
  return downloads.get(stage);
}

/** A pack's files, by path. Its first line lists each file's path and size, and the files follow. */
export async function filesIn(name) {
  if (!(await cached(address(name)))) await fetchStage(Object.keys(STAGES).find((stage) => STAGES[stage].includes(name)));
  const bytes = await bytesOf(await cached(address(name)));
  let at = bytes.indexOf("\n".codePointAt(0)) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return new Map(index.map(([path, size]) => [path, bytes.subarray(at, (at += size))]));
}

export const dropOtherReleases = () => deleteCached((url) => !Object.keys(PACKS).some((name) => url.startsWith(address(name))));
