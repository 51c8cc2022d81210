// Which options are selected for the next roll, and the move that takes them.
import { recall, remember } from "../tools.js";
import { isSimple, setup } from "./setup.js";

// What has been tapped and not yet rolled, by side and choice. The server knows what stays selected.
const stored = recall("picks", {});
let picks = stored.uid === setup.uid && stored.revision === setup.state.revision ? stored.picks : {};
// Picks on their way to the server stay lit until the game moves on.
let sent = {};
let revision = setup.state.revision;

const keyOf = (fork) => `${fork.side} ${fork.kind}`;
const store = () => remember("picks", { uid: setup.uid, revision, picks });
const showing = (state) => (isSimple() ? {} : { ...(state.revision === revision && sent), ...picks });

/** The choices from this one to the roll, each with its `option`, and the `end` that they lead to. */
export function follow(from, tapped) {
  const forks = [];
  let node = from;
  while (node?.after) {
    const picked = Object.hasOwn(node.after, tapped[keyOf(node)] ?? "");
    forks.push({ ...node, picked, option: picked ? tapped[keyOf(node)] : node.selected });
    node = node.after[forks.at(-1).option];
  }
  return { forks, end: node };
}

/** The way to the next roll. It `passes` if this device's tap stops short of the dice. */
export function way(state, tapped = showing(state)) {
  const { forks, end } = follow(state.choosing?.next, tapped);
  const mine = forks.filter((fork) => fork.shown !== "field");
  const passes = mine.length > 0 && (end.ends !== "roll" || !state.may_roll);
  return { forks: mine, end, passes, tapped, table: end?.table ?? state.table };
}

export const pickedWords = (forks) => forks.filter((fork) => fork.picked).map((fork) => fork.option);

export function pick(fork, option) {
  picks = { ...picks, [keyOf(fork)]: option };
  store();
}

/** Give up the picks to a move that is about to be made. */
export function spend(state) {
  catchUp(state);
  const tapped = isSimple() ? {} : picks;
  [sent, picks] = [{ ...sent, ...tapped }, {}];
  return tapped;
}

function catchUp(state) {
  if (state.revision === revision) return;
  [sent, revision] = [{}, state.revision];
  // A pick made while the last roll was being shown is kept only if it is still on offer.
  picks = Object.fromEntries(way(state, picks).forks.filter((fork) => fork.picked).map((fork) => [keyOf(fork), fork.option]));
  store();
}

/** Called when nothing is on its way. The picks of a move that failed are selected again. */
export function settle(state) {
  catchUp(state);
  [sent, picks] = [{}, { ...sent, ...picks }];
}

/** What a tap on Roll asks for. A review judges options that were `inView`, picked or not. */
export function withOptions(state, move, inView, tapped = spend(state)) {
  const { forks, end, passes } = way(state, tapped);
  const options = { picked: pickedWords(forks), in_view: inView };
  if (move.action !== "roll" || move.until || !passes) return { ...move, ...options };
  const last = forks.at(-1);
  const own = last.picked || (inView && last.shown === "beside" && (end.ends === "wait" || !state.may_roll));
  return { action: "decide", option: last.option, by_default: !own, ...options };
}
