// Keeping the score: the scorebook behind Scores, and "I'll keep score", where a child adds up and makes the entries.
import { $, ask, complain, el, named, plural, recall, redraw, remember, sleep } from "../tools.js";
import { brief } from "./names.js";
import { address, keeper, setup, state } from "./setup.js";
import { readAloud, sound } from "./sound.js";

const PRAISE = ["That's it!", "Spot on!", "Well added!", "Exactly right!"];
const KEPT = `kept.${setup.uid}`;
const [MARKS, WHOLE_BOOK] = [2, 3];
const [sheet, opener] = [$("#card"), $("#open-card")];
const laptop = matchMedia("(min-aspect-ratio: 6/5) and (min-width: 40rem) and (min-height: 32rem)");
// A review has its findings in that place.
const hasRoom = () => laptop.matches && !setup.replay;
let wanted = recall("book", true);
let interrupt;
let loading;
let drawnAt;

async function read(page) {
  loading ??= import("../book/book.js").then((book) => (book.listen(interrupt), book));
  drawnAt = state.revision;
  const book = await loading;
  await book.turnTo(page);
  return book;
}

/** The book stands beside the field on a laptop. Nothing is fetched while it is shut. */
export function drawBook() {
  sheet.classList.toggle("beside", hasRoom() && wanted);
  opener.setAttribute("aria-expanded", hasRoom() && wanted);
  // The page says so itself when the table can't be reached.
  if (sheet.getClientRects().length && drawnAt !== state.revision) read().catch(() => (drawnAt = null));
}

/** `hold` runs some work with the game held still, and then puts the table back as it was. */
export function setUpBook(hold) {
  interrupt = hold;
  // The steps' dialogs are not modal, so the browser leaves Escape to the page.
  $(".dock").addEventListener("keydown", ({ key, target }) => key === "Escape" && target.closest("dialog")?.close());
  laptop.addEventListener("change", drawBook);
  opener.addEventListener("click", () => {
    if (!hasRoom()) return read("").then((book) => book.open()).catch(complain);
    remember("book", (wanted = !wanted));
    return drawBook();
  });
}

/** More help follows each slip. */
function helping({ had, added }, slips) {
  if (slips > 2) return [`It makes ${had + added}. Put that in, and on we go.`];
  if (added > 12) return [`Nearly. Add the tens first: ${had} + ${added - (added % 10)}, and then ${added % 10} more.`];
  const steps = Array.from({ length: added }, (_, step) => (slips > 1 && step + 1 < added ? String(had + step + 1) : "?"));
  return [
    `${slips > 1 ? "Let's count together." : "Good try."} Start at ${had} and count on ${added}.`,
    el("span", { class: "steps" }, el("b", {}, String(had)), steps.map((step) => [" ", el("span", {}, step)])),
  ];
}

/** Ends when the total is right, or the question is closed. Gives whether it was right first time. */
export async function askForTotal(sum) {
  const [dialog, answer, help] = [$("#sum"), $("#sum-answer"), $("#sum-help")];
  let [slips, made] = [0, false];

  async function check(event) {
    event.preventDefault();
    if (made || !answer.value.trim()) return;
    if (Number(answer.value) === sum.had + sum.added) {
      made = true;
      help.replaceChildren(el("strong", {}, PRAISE[sum.had % PRAISE.length]));
      sound("right");
      await sleep(650);
      // It may have been closed meanwhile, and opened for another sum.
      if (dialog.onsubmit === check) dialog.close();
      return;
    }
    slips += 1;
    help.replaceChildren(...helping(sum, slips));
    readAloud(help.firstChild.textContent);
    answer.value = "";
    answer.focus();
  }

  dialog.onsubmit = check;
  $("#sum-keys").onclick = ({ target }) => {
    if (target.type === "button") answer.value = target.value && (answer.value + target.value).slice(0, 7);
  };
  answer.value = "";
  help.textContent = $("#sum-story").textContent = brief(sum.prompt ?? `${sum.team} had ${sum.had}, and scored ${plural(sum.added, "run")}. How many now?`);
  $("#sum-asked").textContent = `${sum.had} + ${sum.added} =`;
  readAloud(help.textContent);
  dialog.show();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return made && !slips;
}

/** Ask for each entry of a play. The answers count towards the child's card, and never change the game. */
export async function keepScore(frame, side) {
  const { id, step } = keeper(side);
  const made = [];
  try {
    const { questions = [] } = step >= MARKS && frame.play ? await ask(address(`book/${frame.move}`, step === WHOLE_BOOK ? { whole: "" } : {})) : {};
    for (const each of questions) made.push(await (each.options ? (await import("../book/book.js")).askForEntry(each) : askForTotal(each)));
  } catch (error) {
    complain(error);
  }
  if (step && frame.sum) made.push(await askForTotal(frame.sum));
  // A move that is undone and made again takes the place of the first.
  if (step) remember(KEPT, { ...recall(KEPT, {}), [frame.move]: [id, made.filter(Boolean).length, made.length] });
}

/** Everyone who kept some of the score has a card of their own. */
export function offerCards() {
  const kept = Object.entries(recall(KEPT, {})).filter(([move]) => move <= state.moves).map(([, each]) => each);
  redraw($("#own-cards"), setup.here.map(({ id, name }) => {
    // Someone who had no id yet has since become the first person here.
    const own = kept.filter(([by]) => (by || setup.here[0].id) === id);
    const [right, of] = [1, 2].map((at) => own.reduce((total, each) => total + each[at], 0));
    const whose = name && setup.here.length > 1 ? [named(brief(name)), "'s card"] : "My card";
    return of > 0 && el("a", { class: "button small gold", href: address("book/kept", { by: name, right, of }) }, el("span", {}, whose));
  }));
}
