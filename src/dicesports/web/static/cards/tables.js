// Tables that sort by any heading, and show only their first rows until asked.
import { $$, el } from "../tools.js";

const number = (cell) => Number.parseFloat(cell.textContent.replaceAll(",", ""));

function prepare(table) {
  const [body] = table.tBodies;
  const heads = $$("thead th", table);
  let most = Number(table.dataset.most) || Infinity;
  const cut = () => [...body.rows].forEach((row, at) => (row.hidden = at >= most));

  function sortBy(head, at) {
    const words = head.matches(".words");
    const rising = head.hasAttribute("aria-sort") ? head.getAttribute("aria-sort") === "descending" : words;
    for (const each of heads) each.removeAttribute("aria-sort");
    head.setAttribute("aria-sort", rising ? "ascending" : "descending");
    const order = (a, b) => (words ? a.textContent.localeCompare(b.textContent) : number(a) - number(b)) * (rising ? 1 : -1);
    // A figure that wasn't kept goes last either way.
    const lacks = (cell) => Number(!words && Number.isNaN(number(cell)));
    const cells = [...body.rows].map((row) => row.cells[at]);
    cells.sort((a, b) => lacks(a) - lacks(b) || order(a, b) || 0);
    body.append(...cells.map((cell) => cell.parentNode));
    cut();
  }

  heads.forEach((head, at) => head.replaceChildren(el("button", { type: "button", onclick: () => sortBy(head, at) }, head.textContent)));
  if (body.rows.length <= most + 2) most = Infinity;
  else {
    const showAll = ({ target }) => {
      most = Infinity;
      cut();
      table.parentNode.focus({ preventScroll: true });
      target.parentNode.remove();
    };
    table.parentNode.after(el("p", {}, el("button", { type: "button", class: "button small", onclick: showAll }, `Show all ${body.rows.length}`)));
  }
  cut();
}

for (const table of $$("table[data-most]")) prepare(table);
