// Changing a squad's order, and adding to it.
import { $, $$ } from "./tools.js";

const list = $("#squad");

function label() {
  [...list.children].forEach((row, at) => {
    $("[name=player]", row).setAttribute("aria-label", `Player ${at + 1}`);
    $("button", row).setAttribute("aria-label", `Move player ${at + 1} up`);
  });
}

list.addEventListener("click", ({ target }) => {
  const row = target.closest("button")?.parentNode;
  if (row?.previousElementSibling) row.after(row.previousElementSibling);
  label();
});

$("#add").addEventListener("click", () => {
  const row = list.lastElementChild.cloneNode(true);
  for (const input of $$("input", row)) input.value = "";
  list.append(row);
  label();
  $("[name=player]", row).focus();
});
label();
