// The strategy card, which is put in its place once it has been worked out.
import { $, whenSolved } from "./tools.js";

const box = $("#strategy");
const url = new URL(location.href);
url.searchParams.set("strategy", "");
try {
  const { html } = await whenSolved(url, (share) => ($("progress", box).value = share));
  // A page with nothing but the wait on it goes on to what was asked for.
  if (html) box.innerHTML = html;
  else location.reload();
} catch (error) {
  box.textContent = `The card could not be fetched. ${error.message}`;
}
