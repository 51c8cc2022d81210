// A batting order as a list of boxes that can be moved up, over the textarea that is sent.
import { $$, el } from "./tools.js";

/** Gives a function that fills the list with other names. */
export function lineUp(area) {
  const list = el("ol", { class: "line-up" });
  const boxes = () => $$("input", list);
  const store = () => (area.value = boxes().map((box) => box.value).join("\n"));

  function moveUp(at) {
    const [above, box] = boxes().slice(at - 1, at + 1);
    // A player with no name is known by their number, which must move with them.
    [above.value, box.value] = [box.value || box.placeholder, above.value || above.placeholder];
    store();
    (above.nextElementSibling ?? above).focus();
  }

  function paste(event, at) {
    const names = event.clipboardData.getData("text").trim().split(/\s*[\r\n]+\s*/);
    if (names.length < 2) return;
    event.preventDefault();
    boxes().slice(at, at + names.length).forEach((box, step) => (box.value = names[step]));
    store();
  }

  function fill(names) {
    const rows = Array.from({ length: Number(area.dataset.lineUp) }, (_, at) =>
      el("li", {},
        el("input", {
          value: names[at] ?? "", placeholder: `No. ${at + 1}`, "aria-label": `Batter ${at + 1}`,
          maxlength: 60, dir: "auto", oninput: store, onpaste: (event) => paste(event, at),
        }),
        at > 0 && el("button", {
          type: "button", class: "button small", "aria-label": `Move batter ${at + 1} up`,
          onclick: () => moveUp(at),
        }, "↑")));
    list.replaceChildren(...rows);
    store();
  }

  fill(area.value.split("\n"));
  area.hidden = true;
  area.after(list);
  return fill;
}
