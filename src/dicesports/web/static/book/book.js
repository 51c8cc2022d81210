// The scorebook on the game page: reading it, watching a play again, and making its entries.
import { $, $$, ask, complain, el, openSheet, root, sleep, Unreachable } from "../tools.js";
import { hurry, unhurry } from "../game/figures.js";
import { address, setup, state } from "../game/setup.js";
import { drawBoard, drawPast, perform } from "../game/show.js";
import { readAloud, sound } from "../game/sound.js";

// The dice of a play may have been rolled a few decisions before it was settled.
const LOOK_BACK = 4;
const [sheet, body] = [$("#card"), $("#card-body")];
const moveOf = (mark) => Number(mark.hash.slice(1));
// The page that the reader has turned to. With none, the book follows the play.
let page = "";
let reading = Promise.resolve();
let watching = false;

/** Ends when a style sheet has arrived, or has failed to. */
const style = (path) => new Promise((onload) =>
  document.head.append(el("link", { rel: "stylesheet", href: `${root}/static/${path}`, onload, onerror: onload })));
await Promise.all(["book/book.css", ...($("#sport-script") ? [`sports/${setup.sport}/book.css`] : [])].map(style));

/** The elements in some markup that the server has made. */
const parsed = (markup) => [...new DOMParser().parseFromString(markup, "text/html").body.children];
const button = (words, onclick, kind = "") => el("button", { type: "button", class: `button ${kind}`, onclick }, words);

// The panel takes the place of the controls, to ask for one entry in the book or to explain one.
const [picture, help] = [el("div", { id: "entry-picture" }), el("p", { id: "entry-help", role: "status" })];
const panel = el("dialog", { id: "entry", "aria-labelledby": "entry-prompt" });
$(".dock").prepend(panel);

/** Ends when the panel is closed. */
function openPanel(drawing, prompt, options, beside) {
  picture.replaceChildren(...drawing);
  help.replaceChildren();
  panel.replaceChildren(el("div", {}, picture, el("p", { id: "entry-prompt" }, prompt), beside, help, el("div", { id: "entry-options" }, options)));
  panel.show();
  options[0].focus({ preventScroll: true });
  return new Promise((resolve) => panel.addEventListener("close", resolve, { once: true }));
}

function merge(parent, part) {
  const old = document.getElementById(part.id);
  if (!old) parent.append(part);
  else if (!part.hasAttribute("data-more")) old.replaceWith(part);
  else for (const child of Array.from(part.children)) merge(old, child);
}

/** It asks only for what has been written since it last looked. */
async function read() {
  const answer = await fetch(address("book", { page, since: $("#book")?.dataset.since ?? "" })).catch(() => null);
  if (!answer?.ok) throw new Unreachable("The scorebook can't be reached just now.");
  const [book] = parsed(await answer.text());
  const hadFocus = body.contains(document.activeElement);
  merge(body, book);
  $("#book").dataset.since = book.dataset.since;
  if (hadFocus && !body.contains(document.activeElement)) $("#book [aria-current]")?.focus();
  const marks = $$(".mark", body);
  const latest = marks.reduce((most, mark) => Math.max(most, moveOf(mark)), 0);
  // The arrow keys go from mark to mark, so that Tab needn't stop at them all.
  for (const mark of marks) mark.tabIndex = mark.classList.toggle("latest", moveOf(mark) === latest) ? 0 : -1;
  showLatest();
}

function showLatest() {
  $(".latest", body)?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

export function open() {
  openSheet(sheet);
  showLatest();
}

/** Bring the book up to date, at another page if one is given. */
export function turnTo(wanted = page) {
  page = wanted;
  return (reading = reading.then(read, read));
}

/** Explain a mark, and make its play again on the field. */
async function watch(mark) {
  const move = moveOf(mark);
  const from = Math.max(move - LOOK_BACK, 0);
  const { frames } = await ask(address("frames", { from, count: move - from }));
  let playing = Promise.resolve();

  function play() {
    hurry();
    playing = playing.then(async () => {
      unhurry();
      drawPast(frames.slice(0, -1), state.opening);
      drawBoard(frames.at(-2)?.board ?? setup.start);
      await perform([{ ...frames.at(-1), moment: "" }], { ...state, finished: false, real_dice: false });
    });
  }

  const options = [button("Back", () => panel.close(), "primary"), button("Watch again", play)];
  const closed = openPanel($$("svg", mark.cloneNode(true)), $(".unseen", mark).textContent, options);
  help.textContent = mark.title;
  watching = true;
  play();
  await closed;
  watching = false;
  hurry();
  await playing;
  unhurry();
}

/** `interrupt` runs some work with the game held still, and then puts the table back as it was. */
export function listen(interrupt) {
  body.addEventListener("click", async (event) => {
    const link = event.target.closest("[data-page], .mark");
    if (!link) return;
    event.preventDefault();
    if ("page" in link.dataset) return turnTo(link.dataset.page).catch(complain);
    const covered = sheet.open;
    if (watching) panel.close();
    sheet.close();
    await interrupt(() => watch(link));
    if (covered) openSheet(sheet);
    if (!watching) link.focus();
  });
  body.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    const marks = $$(".mark", body);
    if (!step || !marks.includes(event.target)) return;
    event.preventDefault();
    marks[marks.indexOf(event.target) + step]?.focus();
  });
}

/** A wrong entry gets the hint, and the next the reason. Gives whether it was right first time. */
export async function askForEntry({ prompt, options, answer, hint, why, pictures }) {
  let [slips, made] = [0, false];
  const say = (words) => readAloud((help.textContent = words));

  function tell() {
    slips = 2;
    say(why);
    buttons[options.indexOf(answer)].classList.add("gold");
  }

  async function enter(option, pressed) {
    if (made || pressed.hasAttribute("aria-disabled")) return;
    if (option !== answer) {
      pressed.setAttribute("aria-disabled", true);
      return (slips += 1) > 1 ? tell() : say(`Not quite. ${hint}`);
    }
    made = true;
    picture.replaceChildren(...parsed(pictures[1]));
    help.textContent = "That's it!";
    sound("right");
    await sleep(650);
    if (pressed.isConnected) panel.close();
  }

  const buttons = options.map((option) => button(option, ({ currentTarget }) => enter(option, currentTarget)));
  readAloud(prompt);
  await openPanel(parsed(pictures[0]), prompt, buttons, button("Tell me", () => made || tell(), "small"));
  return made && !slips;
}
