// Opening a link: one that was pasted, or the one in this page's own address.
// Both go as a form, which the phone app holds until it is ready.
import { $, toast } from "../tools.js";

const form = $("#paste");
const field = $("textarea", form);
const followed = () => location.hash.startsWith("#dice");
// A form is limited to a megabyte, and no link is a tenth of that.
const LONGEST = 100_000;

function open(text) {
  field.value = text.slice(0, LONGEST);
  $("button.primary", form).click();
}

function openFollowed() {
  if (!followed()) return;
  $("#opening")?.removeAttribute("hidden");
  open(location.hash);
}

// Until now a reload had to find the link again. From now on, Back must not.
form.addEventListener("submit", () => followed() && history.replaceState(null, "", location.pathname));
// The sheet would hide the progress of a first visit's download.
addEventListener("submit", () => form.closest("dialog")?.close(), { capture: true });
addEventListener("hashchange", openFollowed);
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  $("#opening")?.setAttribute("hidden", "");
  form.reset();
});

if (navigator.clipboard?.readText) {
  $("#from-clipboard").hidden = false;
  $("#from-clipboard").addEventListener("click", async () => {
    const text = await navigator.clipboard.readText().catch(() => "");
    if (text.trim()) return open(text);
    toast("Nothing could be read from the clipboard. Paste the link into the box.");
    field.focus();
  });
}
openFollowed();
