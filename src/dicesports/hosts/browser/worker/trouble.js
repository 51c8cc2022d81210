// What to say when Python can't answer: its files are missing, or its data can't be stored.

function wordsFor(error, storage) {
  const full = [error.name, error.cause?.name].includes("QuotaExceededError");
  if (full) return "This device has no room left, so that was not saved. Everything before it is safe. Free some space, and try again.";
  if (error.cause?.name === "VersionError") return "A newer dicesports stored the games on this device, and this one has left them untouched. Connect to the internet, and open it again to update it.";
  if (storage) return "This browser won't let dicesports store its games, so that was not saved. Leave private browsing, or allow this site to keep data, and try again.";
  console.error(error.message);
  return "Part of dicesports couldn't be loaded. It may still have to be fetched: connect to the internet, and try again. Your games are safe.";
}

export function trouble(request, error, storage) {
  const words = wordsFor(error, storage);
  if (request.mode !== "navigate") return Response.json({ error: words }, { status: 507 });
  const { scope } = self.registration;
  const page = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Rain stopped play · dicesports</title>
<link rel="stylesheet" href="${scope}static/base.css"><link rel="stylesheet" href="${scope}static/parts.css">
<main class="page"><h1>Rain stopped play</h1><p class="notice bad" role="alert">${words}</p><p><a class="button primary" href="${scope}">Try again</a></p></main>`;
  return new Response(page, { status: 507, headers: { "content-type": "text/html; charset=utf-8" } });
}
