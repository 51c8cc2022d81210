// The computer plays a round or a season, a batch at a time.
import { $, $$, ask, toast } from "./tools.js";

for (const button of $$("[data-play-on]")) {
  button.addEventListener("click", async () => {
    const bar = $("#playing");
    for (const each of $$("[data-play-on]")) each.disabled = true;
    bar.hidden = false;
    try {
      for (let more = true; more; ) {
        const found = await ask(button.dataset.playOn, {});
        Object.assign(bar, { max: found.needed, value: found.played });
        ({ more } = found);
      }
      location.reload();
    } catch (error) {
      toast(error.message);
      for (const each of $$("[data-play-on]")) each.disabled = false;
    }
  });
}
