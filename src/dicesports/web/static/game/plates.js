// A player's name plate, under the field.
import { el, named, plural } from "../kit.js";

export const lives = (count) =>
  count > 0 && el("span", { class: "lives", role: "img", "aria-label": plural(count, "life", "lives") }, "♥\uFE0E".repeat(count));

export const plate = (player, side, role) =>
  el("div", { class: `plate side-${side}${role ? " up" : ""}` },
    el("span", { class: "who" }, named(player.name)),
    role && el("span", { class: "unseen" }, `, ${role}, `),
    lives(player.lives),
    el("b", {}, player.figures));
