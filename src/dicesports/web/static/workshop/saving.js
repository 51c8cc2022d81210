// Saving house rules, and asking first wherever that would replace or remove a file.
import { $, ask, el, root } from "../tools.js";
import { reopen } from "./drafts.js";

/** Gives the place of the answer that was tapped. Closing the question stops the save. */
function choose(question, ...answers) {
  const dialog = $("#question");
  $("#asked").textContent = question;
  $("#answers").replaceChildren(...answers.map((words, value) => el("button", { class: "button", value }, words)));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve, reject) => {
    dialog.onclose = () => (dialog.returnValue ? resolve(Number(dialog.returnValue)) : reject(new Error("Your changes are still here.")));
  });
}

/** Save { game, text, seen }, and give the name that it was saved under. */
export async function store(asked) {
  const found = await ask(`${root}/workshop/save`, { rename: null, ...asked });
  if (found.renamed) {
    const answer = await choose(`Rename ${asked.game} to ${found.name}, or keep ${asked.game} as it was and save this beside it?`, "Rename it", "Keep both");
    return store({ ...asked, rename: answer === 0 });
  }
  if ("changed" in found) {
    const question = `${asked.game} has been changed somewhere else since you opened it. To keep both, give yours another name.`;
    if (await choose(question, "Open the saved one", "Replace it with mine")) return store({ ...asked, seen: found.changed });
    reopen(null);
    throw new Error("Your changes are kept as a draft.");
  }
  if (!found.taken) return found.name;
  await choose(`You already have house rules called ${found.name}. To keep both, give these another name.`, "Replace them");
  return store({ ...asked, replace: true });
}
