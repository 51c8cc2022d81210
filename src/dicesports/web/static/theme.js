// Runs before the first paint, so that a dark page never flashes light.
{
  let chosen = null;
  try {
    chosen = JSON.parse(localStorage.getItem("dicesports.theme"));
  } catch {
    // Storage is off, so the system's choice stands.
  }
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;
  document.documentElement.dataset.theme = chosen ?? (dark ? "dark" : "light");
}
