// The cricket ground.
import { $, $$, el, named, plural, svg } from "../../tools.js";
import { figure, fly, leave, move, oneOf, plate, reset, run, stand, swing } from "../../game/figures.js";
import { sound, SOUNDS, tone } from "../../game/sound.js";

const ENDS = [[258, 156], [142, 170]];
const BAT_AT = [250, 146];
const KEEPER = [312, 156];
const RING = [[205, 92], [292, 100], [120, 98], [130, 224], [286, 222], [346, 128]];
const DEEP = [[40, 118], [330, 70], [66, 214]];
// Where the nine fielders stand in each setting. Each keeps their place in the list as they move.
const FIELDS = {
  usual: [...RING, ...DEEP],
  close: [[212, 118], [282, 116], [168, 114], [176, 206], [276, 204], [334, 140], [104, 116], [312, 122], [318, 190]],
  deep: [[200, 62], [290, 66], [106, 70], [128, 250], [290, 246], [372, 136], [30, 128], [350, 88], [48, 214]],
  off: [[205, 92], [292, 100], [120, 98], [160, 66], [286, 222], [346, 128], [40, 118], [330, 70], [66, 214]],
  leg: [[205, 92], [340, 206], [120, 98], [130, 224], [286, 222], [346, 128], [40, 118], [210, 256], [66, 214]],
};
// How far the bat swings for the shots that we know by name.
const SWINGS = { block: 20, push: 65, slog: 200 };
const PAVILION = [270, 100];
const ROPE = [[0, 128], [60, 50], [190, 18], [330, 46], [400, 172], [345, 246], [52, 240]];
const BAT = "M-9-15l-2.4-.8-1.4 4-1.8.2-4 11 5 1.8 4-11-.8-1.4z";

export const moments = {
  "hat-trick": ["Hat-trick!", 3, "fanfare"],
  century: ["Century!", 3, "fanfare"],
  fifty: ["Fifty!", 2, "cheer"],
  wicket: ["Out!", 1, "groan"],
  six: ["Six!", 2, "cheer"],
  four: ["Four!", 1, "clap"],
  "free-hit": ["Free hit!", 1, "clap"],
  declaration: ["Declared!", 1, "clap"],
  "follow-on": ["Follow on!", 1, "clap"],
  draw: ["A draw!", 1, "clap"],
};
export const scoreChangers = ["wicket"];
export const inDoubt = "Wait! A life could still change that.";
SOUNDS.stumps = () => [0, 0.05, 0.13].forEach((delay) => tone(delay, 0.07, 900 - delay * 2000, 0.4));

/** A heart for each life. A late option gives no count, and is always one life. */
export const badge = ({ lives = 1 }) =>
  lives > 0 && el("span", { class: "lives", role: "img", "aria-label": plural(lives, "life", "lives") }, "♥\uFE0E".repeat(lives));

export function scene({ play, moment, text }) {
  if (moment === "life") return { picture: "life", words: "Another go! Roll again." };
  // Any other roll that leads to a second table gets the plain picture.
  if (moment === "appeal" && !text.startsWith("Roll again")) return { picture: "appeal", words: "Is it out? Roll again!" };
  if (!play) return null;
  if (play.declared) return { picture: "running", words: "Declared! The batters walk off." };
  if (play.out) return { picture: play.out === "caught" ? "caught" : "wicket", words: play.out === "caught" ? "Caught! Out!" : "Out!", outs: 1 };
  if (play.extra) return { picture: "wide" };
  if (play.runs >= 6) return { picture: "six" };
  if (play.runs) return { picture: play.runs === 4 ? "four" : "running" };
  return { picture: "blocked", words: /not out/i.test(text) ? "Not out!" : "No runs." };
}

export const outs = (board) => board.wickets !== undefined && [board.wickets, board.wickets_left];

let batters = [];
let bowler;
let field;

export function draw(board) {
  reset($("#field"));
  const fielding = 1 - board.batting;
  const inPlay = board.batters.length ? board.batters : [{ striker: true }, {}];
  batters = [true, false].map((striker, end) => {
    const batter = inPlay.find((each) => Boolean(each.striker) === striker);
    return batter && figure(ENDS[end], board.batting, { number: batter.number, bat: BAT, size: 1.15 });
  });
  bowler = figure([72, 146], fielding, { number: board.bowler?.number, size: 1.1 });
  const before = field;
  field = FIELDS[board.field] ?? FIELDS.usual;
  const fielders = [...field, KEEPER].map((spot) => figure(spot, fielding, { size: 0.68 }));
  stand([...batters.filter(Boolean), bowler, ...fielders]);
  if (before && before !== field) before.forEach((spot, at) => run({ ...fielders[at], spot }, [field[at]], 500));
  $("#signs").replaceChildren(board.free_hit ? svg("text", { x: 200, y: 124 }, "FREE HIT") : "");
  $("#plates").replaceChildren(
    ...board.batters.map((each) => plate(each, board.batting, each.striker ? "on strike" : "", badge(each))),
    el("div", { class: "over" },
      board.bowler
        ? el("span", { class: "who" }, el("span", { class: "unseen" }, "Bowling: "), named(board.bowler.name),
          ` ${board.bowler.figures}`, badge(board.bowler))
        : null,
      el("span", { class: "stage-name" }, board.stage),
      board.over && el("ol", { "aria-label": "This over" }, balls(board))));
}

export function preview(board, selected) {
  const name = Object.entries(board.fields ?? {}).find(([word]) => selected.includes(word))?.[1];
  if (name && FIELDS[name] !== field) draw({ ...board, field: name });
}

function balls({ over, to_come: toCome }) {
  const kinds = { W: "wicket", 4: "four", 6: "six" };
  return [
    over.map(({ mark }) => el("li", { class: kinds[mark.at(-1)] ?? "" }, mark)),
    Array.from({ length: toCome }, () => el("li", { class: "to-come", "aria-hidden": "true" })),
  ];
}

const walkOff = (batter) => Promise.all([run(batter, [PAVILION], 450), leave(batter, 100)]);

export async function act(frame) {
  if (frame.play.declared) return Promise.all(batters.map(walkOff));
  await bowl(frame);
  if (frame.play.retires) await leave(batters[0], 100);
}

async function bowl(frame) {
  const { runs, extra, out, chosen = [] } = frame.play;
  await run(bowler, [[116, 142]], 240, { easing: "ease-in" });
  const pitched = extra === "wide" ? [250, 186] : BAT_AT;
  await fly([122, 120], pitched, 200);
  swing(batters[0], chosen.map((word) => SWINGS[word]).find(Number.isFinite) ?? 80);
  if (out) return dismiss(out, frame);
  if (!runs) return fly(pitched, extra ? KEEPER : [228, 160], 200);
  if (extra !== "bye" && extra !== "leg bye") sound("bat");
  if (runs === 4) return fly(BAT_AT, oneOf(ROPE, frame), 560);
  if (runs >= 6) {
    const [x, y] = oneOf(ROPE, frame);
    return fly(BAT_AT, [200 + (x - 200) * 1.15, 150 + (y - 150) * 1.2], 760, 2.6);
  }
  const crossings = (end) => Array.from({ length: runs }, (_, made) => [ENDS[(end + made + 1) % 2][0], ENDS[end][1]]);
  return Promise.all([
    fly(BAT_AT, extra === "bye" ? [380, 170] : oneOf(runs > 1 ? DEEP : field.slice(0, RING.length), frame), 380),
    ...batters.map((batter, end) => run(batter, crossings(end), 200 + 240 * runs, { easing: "linear" })),
  ]);
}

/** The batter is left short of the crease. Gives where the ball comes back from. */
async function strand(how, frame) {
  const [ball, short] = how === "stumped" ? [KEEPER, 226] : [oneOf(field.slice(0, RING.length), frame), 206];
  if (how !== "stumped") sound("bat");
  await Promise.all([fly(BAT_AT, ball, 420), run(batters[0], [[short, ENDS[0][1]]], 420)]);
  batters[0] &&= { ...batters[0], spot: [short, ENDS[0][1]] };
  return ball;
}

async function dismiss(how, frame) {
  if (how === "lbw") {
    await fly(BAT_AT, [244, 160], 400);
  } else if (how === "caught") {
    sound("bat");
    const [x, y] = oneOf(field, frame);
    await fly(BAT_AT, [x, y - 12], 600, 2);
  } else {
    const stranded = how === "stumped" || how === "run out";
    await fly(stranded ? await strand(how, frame) : BAT_AT, [282, 144], stranded ? 300 : 70);
    sound("stumps");
    await Promise.all($$("#stumps path").map((stump, at) =>
      move(stump, [{}, { rotate: `${[35, 80, 130, 400][at]}deg`, translate: `${6 + at * 7}px ${-at * at * 3}px` }], 420, { easing: "ease-out" })));
  }
  await walkOff(batters[0]);
}
