// The pictures of simple mode. Each is a symbol in faces.svg, game/pictures.svg or in a sport's pictures.svg.
import { svg } from "../../tools.js";
import { setup, state } from "../setup.js";

/** A picture, wearing a side's colour if it is given one. */
export const picture = (name, side) =>
  svg("svg", { class: `drawing${side === undefined ? "" : ` side-${side}`}`, viewBox: "0 0 100 100", "data-picture": name, "aria-hidden": "true" },
    svg("use", { href: `#picture-${name}` }));

/** The face that stands for a side. One with no person goes by its name, so that neither the toss nor a rematch changes it. */
export function face(side) {
  const { teams } = state;
  const [own, other] = [side, 1 - side].map((each) => setup.people[teams[each].name]?.face);
  const spare = ["cat", "bear"].filter((each) => each !== other);
  const animal = own ?? spare.at(teams[side].name > teams[1 - side].name ? -1 : 0);
  return picture(teams[side].computer && teams[side].computer !== "stand-in" ? "robot" : animal, side);
}

const [WIDE, HIGH] = [200, 64];
// Stars are laid in fives or tens, in the first of these grids that holds them.
const GRIDS = [[5, 1], [5, 2], [10, 3], [15, 4], [20, 5]];
const BUNDLE = 100;
const BUNDLES_DRAWN = 4;

const star = (x, y, size, kind) => svg("use", { href: "#picture-star", class: kind, x, y, width: size, height: size });

/** A star for each run, and a big one for the hundreds. `most` keeps both sides' stars the same size. */
export function stars(count, most = count, fresh = 0) {
  const [bundles, ones] = [Math.floor(count / BUNDLE), count % BUNDLE];
  const [columns, rows] = GRIDS.find(([across, down]) => across * down >= most) ?? GRIDS.at(-1);
  const left = most >= BUNDLE ? HIGH : 0;
  const size = Math.min((WIDE - left) / columns, HIGH / rows);
  const [x, y] = [left + (WIDE - left - size * columns) / 2, (HIGH - size * rows) / 2];
  const pile = Math.min(bundles, BUNDLES_DRAWN);
  return svg("svg", { class: "stars", viewBox: `0 0 ${WIDE} ${HIGH}`, "aria-hidden": "true" },
    Array.from({ length: pile }, (_, at) => star((pile - 1 - at) * 3, 3 - (pile - 1 - at) * 2, HIGH - 6, "bundle")),
    bundles > 0 && svg("text", { x: 29, y: 40 }, String(bundles * BUNDLE)),
    Array.from({ length: ones }, (_, at) =>
      star(x + (at % columns) * size, y + Math.floor(at / columns) * size, size, at >= ones - fresh ? "one fresh" : "one")));
}
