// The line to the server. Moves are sent until they are answered, and others' moves come in.
import { askAndWait } from "../progress.js";
import { $, ask, el, redraw, sleep, Unreachable } from "../tools.js";
import { address, prefs, setup, state } from "./setup.js";

const SILENCE = 40_000;
const PATIENCE = 20_000;
let solving = false;
let solveStopped = false;

export const isLost = () => !$("#link").hidden;

/** The chance is worked out only while the graph, or the sheet for giving up, shows it. */
const line = (part, query) => address(part, { ...query, ...(!prefs.graph && !$("#concede").open && { chance: "no" }) });

export function connect(revision, receive, changed) {
  let stream;
  let watchdog;

  function lost(is) {
    $("#link").hidden = !is;
    changed();
  }

  function hangUp() {
    stream?.close();
    clearTimeout(watchdog);
  }

  // A browser allows few connections to one server, so a hidden tab gives its own up.
  function listen(event) {
    hangUp();
    if (document.hidden) return;
    if (setup.broadcasts) {
      // The phone app has no server. Its worker names each game that changes, or none for them all.
      stream = new BroadcastChannel(`dicesports games ${new URL("../../", import.meta.url)}`);
      const look = () => refresh().catch((error) => error.status === 404 && location.reload());
      stream.addEventListener("message", ({ data }) => (data === null || setup.url.endsWith(`/${data}`)) && look());
      // A page that has only just been made lacks nothing but the chance.
      if (event || prefs.graph) look();
      return;
    }
    stream = new EventSource(line("events", { since: revision() }));
    watchdog = setTimeout(listen, SILENCE);
    stream.addEventListener("message", ({ data }) => {
      lost(false);
      clearTimeout(watchdog);
      watchdog = setTimeout(listen, SILENCE);
      const view = JSON.parse(data);
      if (view) receive(view);
    });
    stream.addEventListener("error", () => {
      hangUp();
      watchdog = setTimeout(recover, 700);
    });
  }

  async function recover() {
    try {
      await refresh();
      listen();
    } catch (error) {
      // The game or the seat has gone, and its page says so.
      if (error.status === 404) return location.reload();
      lost(true);
      clearTimeout(watchdog);
      watchdog = setTimeout(recover, 1500);
    }
  }

  async function refresh() {
    receive(await ask(line("state", { since: revision() })));
  }

  /** It names the revision that it follows, so sending it twice can't make it twice. */
  async function send(move) {
    const attempt = new AbortController();
    const timer = setTimeout(() => attempt.abort(), PATIENCE);
    try {
      const view = await askAndWait(line("moves"), move, $("#working"), { signal: attempt.signal });
      lost(false);
      return view;
    } catch (error) {
      if (!(error instanceof Unreachable || attempt.signal.aborted || error.status === 429)) throw error;
      lost(true);
      await sleep(1000);
      return send(move);
    } finally {
      clearTimeout(timer);
    }
  }

  document.addEventListener("visibilitychange", listen);
  document.addEventListener("change", ({ target }) => target.dataset.pref === "graph" && listen());
  // The sheet is open once this click has been handled.
  $("#open-concede").addEventListener("click", () => sleep(0).then(refresh).catch(() => {}));
  addEventListener("online", listen);
  addEventListener("pageshow", ({ persisted }) => persisted && listen());
  addEventListener("pagehide", hangUp);
  listen();
  return { send, refresh };
}

/**
 * The wait takes the graph's place, or lies on the field if the computer needs it.
 * A solve that nobody needs yet, or that was stopped, is offered as a button.
 */
export function awaitSolver(refresh) {
  if (solving) return;
  const box = $(state.held_up ? "#working" : "#graph");
  const offer = () => redraw(box, el("button", { type: "button", class: "button small", onclick: solve }, state.held_up ? "Let the computer think" : "Work out the odds"));
  async function solve() {
    [solving, solveStopped] = [true, false];
    redraw(box);
    try {
      if ((await askAndWait(address("solve"), undefined, box)).solved) await refresh();
    } catch {
      solveStopped = true;
      if (!box.childElementCount) offer();
    }
    solving = false;
  }
  if (solveStopped || (state.solving === null && !state.held_up)) offer();
  else solve();
}
