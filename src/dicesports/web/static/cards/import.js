// Making a set from a chosen file.
import { $, ask, el, root } from "../tools.js";

const form = $("#import");
const { file, name } = form.elements;
const [said, button] = [$("#imported"), $("button", form)];
let suggested = "";

file.addEventListener("change", () => {
  said.replaceChildren();
  if (name.value !== suggested) return;
  const words = file.files[0]?.name.replace(/(\.json)?\.\w+$/, "").toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  name.value = suggested = words.join("-").slice(0, name.maxLength);
});

async function send(replace) {
  const [chosen] = file.files;
  const query = new URLSearchParams([...new FormData(form)].map(([key, value]) => [key, value.name ?? value]));
  if (replace) query.set("replace", "");
  said.replaceChildren(el("label", { class: "stack" }, `Reading ${chosen.name}…`, el("progress")));
  try {
    const { url } = await ask(`${root}/cards/import?${query}`, chosen, { megabytes: Number(form.dataset.megabytes) });
    said.replaceChildren();
    location.assign(url);
  } catch (error) {
    said.replaceChildren(el("p", { class: "notice bad" }, error.message));
    if (error.status === 409 && confirm(`${error.message} Replace it? Games and competitions keep the old cards.`)) await send(true);
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  button.disabled = true;
  await send(false);
  button.disabled = false;
});
