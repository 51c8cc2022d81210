// Keeping house rules: saved as a file, or until then as a draft on this device.
import { $, ask, el, named, recall, remember, root } from "../tools.js";

// Each tab has a draft of its own, and is offered the others.
const id = String(Math.random()).slice(2);

function draftsOf(game) {
  const drafts = recall(`draft.${game}`, {});
  // The first release kept a single draft, changed or not.
  if ("text" in drafts) return drafts.text === drafts.from ? {} : { first: drafts };
  return drafts;
}

/** Keep a draft, { from, text, title }, in place of this tab's or another's. Null discards it. */
export function keepDraft(game, draft, key = id) {
  remember(`draft.${game}`, { ...draftsOf(game), [key]: draft ? { ...draft, when: Date.now() } : undefined });
}

/** Load the page again with one of the drafts, or with none. */
function reopen(key) {
  history.replaceState({ draft: key }, "");
  location.reload();
}

function offer(game, key, { title, when }) {
  const time = when ? ` on ${new Date(when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}` : "";
  const discard = () => {
    keepDraft(game, null, key);
    notice.remove();
  };
  const notice = el("div", { class: "notice stack" },
    el("p", {}, "Changes made to ", named(title ?? "this game"), `${time} were not saved.`),
    el("p", { class: "row" },
      el("button", { type: "button", class: "button small", onclick: () => reopen(key) }, "Carry on with them"),
      el("button", { type: "button", class: "button small danger", onclick: discard }, "Discard them")));
  return notice;
}

/** Say which drafts there are, and give the one that this tab had before it was loaded again. */
export function resumeDraft(game) {
  const key = history.state?.draft;
  const { [key]: own, ...others } = draftsOf(game);
  // A duplicated tab starts with the same key, so every load takes a new one.
  history.replaceState({ draft: id }, "");
  $("#drafts").replaceChildren(...Object.entries(others).map(([other, draft]) => offer(game, other, draft)));
  if (own) {
    keepDraft(game, own);
    keepDraft(game, null, key);
    $("#drafts").prepend(el("p", { id: "resumed", class: "notice" }, "These are the changes that you had not saved. “Start again” drops them."));
  }
  return own;
}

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

/** Save { game, text, seen }, asking before a file is replaced or removed. Gives its name. */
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
