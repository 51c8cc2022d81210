// What the game page asks of a sport. Its field.js, if it has one, exports any of these.
import { $ } from "../tools.js";

const own = $("#sport-script");

export const sport = {
  /** Draw the field and the name plates from a board. */
  draw: (board) => ($("#plates").textContent = board.stage),
  /** Show on the field the options that are selected, and not yet taken. */
  preview() {},
  /** Act out a frame's `play` on the field. */
  act() {},
  /** Something to show beside an option's label. */
  badge() {},
  /** For each moment worth a banner: its words, a fuss from 1 to 3, and the crowd's noise. */
  moments: {},
  /** The moments after which the score is read aloud, although no runs were scored. */
  scoreChangers: [],
  /** What is said while a choice could undo the roll. */
  inDoubt: "Wait! That could still change.",
  /** For simple mode: the `picture` of a frame, a few `words`, and the `outs` made. Runs are added to it. */
  scene() {},
  /** For simple mode: how many of the side batting are out, and how many more may be. */
  outs() {},
  ...(own && (await import(own.href))),
};
