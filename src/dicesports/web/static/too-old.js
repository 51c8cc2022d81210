// Says so when the browser is too old. It is no module and has no new syntax, so that any can run it.
if (!window.HTMLDialogElement || !Array.prototype.findLast || !CSS.supports("height", "1dvh")) {
  document.getElementById("too-old").hidden = false;
}
