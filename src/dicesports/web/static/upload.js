// Sending a chosen file, with the other fields of its form, and saying what came of it.
import { $, $$, ask, el } from "./kit.js";

for (const input of $$("[data-upload]")) {
  input.addEventListener("change", async () => {
    const [file] = input.files;
    const said = $("#uploaded");
    const fields = ["name", "sport"].filter((name) => input.form.elements[name]);
    const query = new URLSearchParams(fields.map((name) => [name, input.form.elements[name].value]));
    query.set(fields.length ? "file" : "name", file.name);
    try {
      const { words, url } = await ask(`${input.dataset.upload}?${query}`, file);
      said.replaceChildren(el("p", { class: "notice good" }, words, " ", el("a", { href: url }, "Have a look")));
    } catch (error) {
      said.replaceChildren(el("p", { class: "notice bad" }, error.message));
    }
    input.value = "";
  });
}
