// A setting that is a number or none has a button that empties it.
document.addEventListener("click", ({ target }) => {
  const box = target.closest("[data-none]")?.previousElementSibling;
  if (!box?.value) return;
  box.value = "";
  for (const kind of ["input", "change"]) box.dispatchEvent(new Event(kind, { bubbles: true }));
});
