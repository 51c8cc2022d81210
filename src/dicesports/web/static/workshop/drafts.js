// Unsaved changes, kept on this device. Each tab has its own, and is offered the others.
import { $, el, named, recall, remember } from "../tools.js";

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
export function reopen(key) {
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
