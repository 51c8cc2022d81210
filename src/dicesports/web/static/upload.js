// Importing a backup or a game's file, and saying what came of it.
import { askAndWait } from "./progress.js";
import { $, el, root } from "./tools.js";

const [input, said] = [$("#import"), $("#uploaded")];

input.addEventListener("change", async () => {
  const [file] = input.files;
  if (!file) return;
  const query = new URLSearchParams({ name: file.name });
  said.replaceChildren(el("p", { class: "note" }, `Reading ${file.name}…`));
  try {
    const { words, url, problems = [], notes = [] } = await askAndWait(`${root}/import?${query}`, file, said);
    said.replaceChildren(el("div", { class: "stack" },
      el("p", { class: "notice good" }, words, " ", el("a", { href: url }, "Have a look")),
      notes.length > 0 && el("div", { class: "notice stack" }, notes.map((each) => el("p", {}, each))),
      problems.length > 0 && el("div", { class: "notice bad" }, problems.map((each) => el("p", {}, each)))));
  } catch (error) {
    said.replaceChildren(el("p", { class: "notice bad" }, error.message));
  }
  input.value = "";
});
