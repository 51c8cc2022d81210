// The cricket ground.
import { $, $$, el, named, plural } from "../../tools.js";
import { figure, fly, leave, oneOf, plate, run, stand, swing } from "../../game/figures.js";
import { move, reset } from "../../game/motion.js";
import { sound, SOUNDS, tone } from "../../game/sound.js";

const ENDS = [[258, 156], [142, 170]];
const BAT_AT = [250, 146];
const KEEPER = [312, 156];
const RING = [[205, 92], [292, 100], [120, 98], [130, 224], [286, 222], [346, 128]];
const DEEP = [[40, 118], [330, 70], [66, 214]];
const ROPE = [[0, 128], [60, 50], [190, 18], [330, 46], [400, 172], [345, 246], [52, 240]];
const BAT = "M-9-15l-2.4-.8-1.4 4-1.8.2-4 11 5 1.8 4-11-.8-1.4z";

export const moments = {
  "hat-trick": ["Hat-trick!", 3, "fanfare"],
  century: ["Century!", 3, "fanfare"],
  fifty: ["Fifty!", 2, "cheer"],
  wicket: ["Out!", 1, "groan"],
  six: ["Six!", 2, "cheer"],
  four: ["Four!", 1, "clap"],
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
  if (play.out) return { picture: play.out === "caught" ? "caught" : "wicket", words: play.out === "caught" ? "Caught! Out!" : "Out!", outs: 1 };
  if (play.extra) return { picture: "wide" };
  if (play.runs >= 6) return { picture: "six" };
  if (play.runs) return { picture: play.runs === 4 ? "four" : "running" };
  return { picture: "blocked", words: /not out/i.test(text) ? "Not out!" : "No runs." };
}

export const outs = (board) => board.wickets !== undefined && [board.wickets, board.wickets_left];

let batters = [];
let bowler;

export function draw(board) {
  reset($("#field"));
  const fielding = 1 - board.batting;
  const inPlay = board.batters.length ? board.batters : [{ striker: true }, {}];
  batters = [true, false].map((striker, end) => {
    const batter = inPlay.find((each) => Boolean(each.striker) === striker);
    return batter && figure(ENDS[end], board.batting, { number: batter.number, bat: BAT, size: 1.15 });
  });
  bowler = figure([72, 146], fielding, { number: board.bowler?.number, size: 1.1 });
  const fielders = [KEEPER, ...RING, ...DEEP].map((spot) => figure(spot, fielding, { size: 0.68 }));
  stand([...batters.filter(Boolean), bowler, ...fielders]);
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

function balls({ over, to_come: toCome }) {
  const kinds = { W: "wicket", 4: "four", 6: "six" };
  return [
    over.map(({ mark }) => el("li", { class: kinds[mark.at(-1)] ?? "" }, mark)),
    Array.from({ length: toCome }, () => el("li", { class: "to-come", "aria-hidden": "true" })),
  ];
}

export async function act(frame) {
  const { runs, extra, out } = frame.play;
  await run(bowler, [[116, 142]], 240, { easing: "ease-in" });
  const pitched = extra === "wide" ? [250, 186] : BAT_AT;
  await fly([122, 120], pitched, 200);
  swing(batters[0], 80);
  if (out) return dismiss(out, frame);
  if (!runs) return fly(pitched, extra ? KEEPER : [228, 160], 200);
  sound("bat");
  if (runs === 4) return fly(BAT_AT, oneOf(ROPE, frame), 560);
  if (runs >= 6) {
    const [x, y] = oneOf(ROPE, frame);
    return fly(BAT_AT, [200 + (x - 200) * 1.15, 150 + (y - 150) * 1.2], 760, 2.6);
  }
  const crossings = (end) => Array.from({ length: runs }, (_, made) => [ENDS[(end + made + 1) % 2][0], ENDS[end][1]]);
  return Promise.all([
    fly(BAT_AT, oneOf(runs > 1 ? DEEP : RING, frame), 380),
    ...batters.map((batter, end) => run(batter, crossings(end), 200 + 240 * runs, { easing: "linear" })),
  ]);
}

async function dismiss(how, frame) {
  if (how === "caught") {
    sound("bat");
    const [x, y] = oneOf([...RING, ...DEEP], frame);
    await fly(BAT_AT, [x, y - 12], 600, 2);
  } else if (how !== "lbw") {
    await fly(BAT_AT, [282, 144], 70);
    sound("stumps");
    await Promise.all($$("#stumps path").map((stump, at) =>
      move(stump, [{}, { rotate: `${[35, 80, 130, 400][at]}deg`, translate: `${6 + at * 7}px ${-at * at * 3}px` }], 420, { easing: "ease-out" })));
  }
  await Promise.all([run(batters[0], [[270, 100]], 450), leave(batters[0], 100)]);
}
