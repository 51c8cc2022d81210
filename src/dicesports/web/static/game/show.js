// Showing a game: its scores, chances, chart and commentary, for each frame as it happens or for a position at once.
import { askAndWait } from "../progress.js";
import { $, $$, el, named, openSheet, percent, redraw, svg } from "../tools.js";
import { faceWords, showDice } from "./dice.js";
import { celebrate, clearMoment, face, pause } from "./figures.js";
import { brief, setNames } from "./names.js";
import { address, isSimple, setup, state } from "./setup.js";
import { tell } from "./simple.js";
import { readAloud, sound } from "./sound.js";
import { sport } from "./sport.js";

const MOMENTS = { win: ["", 3, "fanfare"], tie: ["A tie!", 2, "cheer"], ...sport.moments };
const MOST_POINTS = 600;
const MOST_ROWS = 400;
const PLAYS_KEPT = 40;
// The first side's chance after each move. It has gaps where the chance isn't known.
let line = [];
let askedAhead;
// The table that the chart is showing, and the timer for turning to another.
let showing;
let turning;
let plays = [];

// What lies on the field or the big die's mat is sized in hundredths of it, since iOS 15 has no container units.
const sizes = new ResizeObserver((changes) => {
  for (const { target, contentRect } of changes) {
    target.style.setProperty("--across", `${contentRect.width / 100}px`);
    target.style.setProperty("--down", `${contentRect.height / 100}px`);
  }
});
for (const box of $$(".stage, #big-die")) sizes.observe(box);

/** Give each side its short name and its colour. */
export function dressTeams() {
  setNames(setup.colours.map(([name]) => name), setup.sport);
  setup.colours.forEach(([, colour], side) => document.body.style.setProperty(`--kit-${side}`, colour));
}

function score({ scores, tiebreak }, side) {
  // What follows in brackets is on the plates.
  const plain = scores[side].replace(/ \(.*?\)/g, "");
  if (!tiebreak) return el("b", { class: `score${plain.length > 5 ? " long" : ""}` }, plain);
  return el("b", { class: "score" }, `${tiebreak[side]} `, el("span", { class: "unseen" }, "in the tie-break, "), el("small", {}, `after ${plain}`));
}

export function drawBoard(board) {
  const lit = state.finished && !setup.replay ? state.winner : board.batting;
  $("#sides").replaceChildren(...state.teams.map((team, side) =>
    el("div", { class: `side side-${side}${side === board.batting ? " batting" : ""}${side === lit ? " lit" : ""}`, title: team.name },
      el("span", { class: "team" }, named(brief(team.name)), (team.computer || team.yours) && el("span", { class: "unseen" }, team.computer ? " (computer)" : " (you)")),
      face(side), score(board, side))));
  $("#needed").textContent = brief(board.needed);
  sport.draw(board);
}

const scoreWords = ({ scores, tiebreak }) =>
  (tiebreak ? "Tie-break: " : "") + state.teams.map((team, side) => `${team.name} ${(tiebreak ?? scores)[side]}`).join(", ");

/** The chances from the start, with `span` moves across. Each half of the graph shows its own part of one shape. */
function graph(span) {
  const every = Math.ceil(line.length / MOST_POINTS);
  const isDrawn = (move) => move % every === 0 || move === line.length - 1;
  const points = line.flatMap((chance, move) => (isDrawn(move) ? [[(100 * move) / span, 100 * (1 - chance)]] : []));
  const area = [[points[0][0], 50], ...points, [points.at(-1)[0], 50]].join(" ");
  const half = (kind, y) => svg("svg", { class: kind, y, height: 50, viewBox: `0 ${y} 100 50` }, svg("polygon", { points: area }));
  return svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
    half("above", 0), half("below", 50), svg("polyline", { class: "line", points: points.join(" ") }), svg("path", { class: "evens", d: "M0 50H100" }));
}

/** The first side's chance after a move. Any later ones were taken back. */
export function drawChance(move, chance, error = 0) {
  if (!setup.replay) line.length = move + 1;
  line[move] = chance;
  const span = setup.replay || state.finished ? state.moves : Math.ceil((move + 10) / 50) * 50;
  $("#graph").replaceChildren(graph(Math.max(span, move, 1)));
  const side = Number(chance < 0.5);
  $("#chance").classList.toggle("simulated", error > 0);
  $("#chance").replaceChildren(
    el("b", {}, percent(side ? 1 - chance : chance), error ? ` ±${percent(error)}` : ""), " ",
    el("span", {}, Math.abs(chance - 0.5) < 0.005 ? "each" : named(brief(state.teams[side].name))), " ",
    el("span", { class: error ? "" : "unseen" }, error ? "estimated" : "chance of winning"));
}

export function drawNoChance() {
  $("#graph").replaceChildren(el("p", {}, "This game is too big to work out the chances"));
  $("#chance").replaceChildren();
}

function cell(rolls, result) {
  const short = result.replace(/^(roll again):.*| \(1 extra\)$/, "$1");
  const same = rolls.replaceAll("-", " ") === short.replaceAll("-", " ");
  return el("li", {}, !same && el("b", {}, rolls), " ", named(short));
}

/** A sport's field may say whom the batter is facing. */
function nameOpponent(known = true) {
  const { facing } = $(".chart").dataset;
  $("#chart-title").dataset.against = known && facing && !showing.defends ? ` v ${facing}` : "";
}

/** Turn to the table that the selected options lead to. A row just rolled may stay up for a time. */
export function turnChart(name, wait = 0) {
  clearTimeout(turning);
  if (setup.tables[name] === showing) return nameOpponent();
  if (wait && $("#chart [aria-current]")) turning = setTimeout(() => showChart(name), wait);
  else showChart(name);
}

function showChart(name, lit) {
  clearTimeout(turning);
  const list = $("#chart");
  if (setup.tables[name] !== showing) {
    showing = setup.tables[name];
    const { title, rows, defends } = showing;
    $("#chart-title").textContent = title;
    nameOpponent(lit === undefined);
    $(".chart").classList.toggle("defends", Boolean(defends));
    list.replaceChildren(...rows.slice(0, MOST_ROWS).map(([rolls, result]) => cell(rolls, result)));
  }
  $("[aria-current]", list)?.removeAttribute("aria-current");
  const row = list.children[lit];
  if (!row) return;
  row.setAttribute("aria-current", "true");
  list.scrollTo(0, row.offsetTop - (list.clientHeight - row.offsetHeight) / 2);
}

const words = (frame) => brief([frame.text, ...frame.after].join(" ").trim());

function say(text, after = []) {
  $("#call").replaceChildren(brief(text), " ", el("strong", {}, brief(after.join(" "))));
}

/** Take these frames as the latest plays. Any that they overtake were undone. */
function note(frames, afresh = false) {
  const kept = afresh ? [] : plays.filter((play) => play.move < (frames[0]?.move ?? Infinity));
  for (const frame of frames) {
    // A roll has no words while a choice could undo it, and gives way to whatever comes of it.
    const doubted = kept.at(-1)?.text === sport.inDoubt ? kept.pop() : null;
    if (!words(frame)) {
      if (frame.rolled || doubted) kept.push({ ...frame, text: sport.inDoubt, why: frame.why.length ? frame.why : (doubted?.why ?? []) });
      continue;
    }
    // A decision before a roll follows on from the last play, and must not sweep its words away.
    const last = !frame.text && kept.pop();
    kept.push(last ? { ...last, after: [...last.after, ...frame.after], why: [...last.why, ...frame.why] } : frame);
  }
  plays = kept.slice(-PLAYS_KEPT);
  return plays.at(-1);
}

const reasons = (play) => play.why.map((reason) => el("p", {}, brief(reason)));

$("#open-why").addEventListener("click", () => {
  const [last, ...earlier] = [...plays].reverse();
  $("#why-body").replaceChildren(...(last ? [el("p", { class: "notice" }, el("strong", {}, words(last))), ...reasons(last)] : ["Roll, and the chart says what happens."]));
  redraw($("#earlier"), earlier.length > 0 && el("h3", {}, "Before that"), earlier.map((each) => el("details", {}, el("summary", {}, words(each)), reasons(each))));
  openSheet($("#why"));
});

/** The dice, the chart and the commentary as they stood after these frames. */
export function drawPast(frames, opening, afresh = true) {
  const last = note(frames, afresh);
  const rolled = frames.findLast((frame) => frame.rolled)?.rolled;
  clearMoment();
  showDice(rolled?.table ?? "chart", rolled?.faces);
  showChart(rolled?.table ?? "chart", rolled?.row);
  say(last?.text ?? opening, last?.after);
}

export const crown = (frame, winner) =>
  celebrate(MOMENTS[frame.moment], winner !== null && [face(winner), named(brief(state.teams[winner].name))], true);

/** Play frames out, on the way to the `next` state. `landed` is called once the dice can be read, and `keepScore` before the score changes. */
export async function perform(frames, next, { landed, keepScore } = {}) {
  // A phone may have NumPy to import for the last words, which it does during the last roll.
  if (next.finished && !setup.replay) askedAhead = askChances();
  const skipped = frames.some((frame) => !frame.board);
  if (skipped) {
    drawPast(frames, next.opening, false);
    drawBoard(next.board);
  }
  for (const frame of frames) {
    if (!skipped) await happen(frame, next, landed, keepScore, frame === frames.at(-1));
    const ends = next.finished && frame.move === next.moves;
    const fuss = ends ? crown(frame, next.winner) : !skipped && !isSimple() && celebrate(MOMENTS[frame.moment]);
    if (fuss > 1) await pause(300 * fuss);
  }
  const told = frames.slice(-3).flatMap(({ rolled, text, after }) =>
    [rolled ? `Rolled ${rolled.faces.map(faceWords).join(" and ")}.` : "", text, ...after]);
  const board = frames.at(-1)?.board ?? next.board;
  $("#spoken").textContent = `${told.join(" ")} ${scoreWords(board)}. ${board.needed}.`;
  if (isSimple()) return;
  if (skipped || frames.some((frame) => frame.sum || frame.after.length || sport.scoreChangers.includes(frame.moment))) {
    readAloud(next.finished && frames.at(-1).move === next.moves ? board.needed : scoreWords(board));
  }
}

async function happen(frame, next, landed, keepScore, last) {
  const { rolled } = frame;
  if (rolled) {
    clearMoment();
    redraw($("#scene"));
    say("");
    showChart(rolled.table);
    if (!next.real_dice) sound("dice");
    await showDice(rolled.table, rolled.faces, !next.real_dice);
    showChart(rolled.table, rolled.row);
    landed?.();
  }
  if (frame.text) say(frame.text);
  if (frame.play) await sport.act(frame);
  if (!isSimple()) await keepScore?.(frame);
  const told = note([frame]);
  if (told && (frame.text || frame.after.length || last)) say(told.text, told.after);
  drawBoard(frame.board);
  if (last && next.chance && !setup.replay) drawChance(frame.move, next.chance.first, next.chance.error);
  if (isSimple()) await tell(frame, next);
}

const askChances = () => askAndWait(address("chances")).catch(() => ({}));

/** Give the graph the chance after every move. A review has them already. */
export async function loadChances(known) {
  const { chances, best_play: best, tally } = known ?? (await (askedAhead ?? askChances()));
  askedAhead = undefined;
  if (chances) line = chances;
  if (!setup.replay) redraw($("#last-words"), tally && el("b", { id: "record" }, tally), best && el("p", {}, el("strong", {}, "Play of the game. "), brief(best)));
  return chances;
}
