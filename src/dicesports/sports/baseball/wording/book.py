"""The scorecard's diamonds, one for each turn at bat, and questions for a child who keeps it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain

from dicesports.core.teams import Team
from dicesports.sports.baseball.engine.fielders import LETTERS, fielding, mark, numbers
from dicesports.sports.baseball.engine.half import ends_appearance
from dicesports.sports.baseball.engine.half_book import Entry, HalfBook, Runner
from dicesports.sports.baseball.engine.plays import BATTER, HITS, HOME, OUT, PLAYERS, STEALS, Run
from dicesports.sports.baseball.export.plays import kinds_of_play
from dicesports.sports.baseball.sport import Baseball, BaseballGame
from dicesports.sports.baseball.wording.narrator import how_fielded, why_runner
from dicesports.sports.baseball.wording.play_by_play import BASE_NAMES, relay, tell
from dicesports.sports.baseball.wording.terms import BASEBALL, batting_team, pitcher_name
from dicesports.text import ordinal, sentence
from dicesports.wording.book import Json, Question, WrittenBook, among

FIGURES = {"AB": "at_bats", "R": "runs", "H": "hits", "RBI": "rbi"}
_POSITIONS = "1 pitcher, 2 catcher, 3 first, 4 second, 5 third, 6 short, 7 left, 8 center, 9 right"
# A mark that has fielders in it is shown in the key by a common one.
_EXAMPLES = {"ground out": "6-3", "error": "E6", "fly out": "F8", "pop out": "P4", "line out": "L6"}
MARKS = [(shown, kind) for kind, shown in (LETTERS | _EXAMPLES).items()]
_KINDS = {letters: kind for kind, letters in LETTERS.items()} | {"U": "unassisted"}
_ENDS = {1: "1st", 2: "2nd", 3: "3rd", HOME: "Home", OUT: "Out"}
# What runners do while the batter waits.
_ON_A_PITCH = (*STEALS, "wild pitch")
_NOT_HIT = ("walk", "strikeout", "single", "hit by pitch")
_HINTS = {
    **dict.fromkeys(HITS, "A hit is marked by its bases. All four make a home run."),
    "walk": "Scorers call a walk a base on balls.",
    "intentional walk": "It is an intentional base on balls.",
    "strikeout": "Scorers use the last letter of “struck”.",
}


@dataclass
class Diamond:
    move: int
    place: int
    mark: str
    words: str
    meaning: str
    # The last base that the runner got to safely, and the number of the out if they were put out.
    reached: int = BATTER
    out: int = 0
    rbi: int = 0
    # What is written beside the path from a base, such as a steal.
    notes: dict[int, str] = field(default_factory=dict)
    # Whether a substitute, a reliever or the next inning is ruled off here.
    new_batter: bool = False
    new_pitcher: bool = False
    last: bool = False

    def note(self, base: int, written: str, means: str) -> None:
        self.notes[base] = f"{self.notes.get(base, '')} {written}".strip()
        self.meaning += f" {written} {means}."

    def sum_up(self) -> None:
        if self.out:
            self.words += f" This is the {ordinal(self.out)} out."
            self.meaning += " The ring has the number of the out."
        elif self.reached == HOME:
            self.words += " The runner scored."
            self.meaning += " A filled diamond is a run."
        elif self.reached:
            self.words += f" The runner got as far as {BASE_NAMES[self.reached]}."
        self.meaning += " Each dot is a run batted in." * bool(self.rbi)


Diamonds = dict[Runner, Diamond]


def column(inning: int | str) -> Json:
    return {"inning": inning, "diamonds": [], "runs": "", "hits": ""}


def key(rules: Baseball) -> list[tuple[str, str]]:
    """The marks that these rules can need, and what they mean."""
    also = {"strike": ["strikeout"], "foul": ["strikeout"], "ball": ["walk"]}
    also |= {plain: ["ground out", "fly out", "pop out"] for plain in ("out", "side out")}
    needed = {each for kind in kinds_of_play(rules) for each in also.get(kind, [kind])}
    needed |= {"extra runner"} if rules.extra_runner else set()
    return [(shown, kind) for shown, kind in MARKS if kind in needed]


class BaseballPages(WrittenBook[BaseballGame]):
    def titles(self) -> list[str]:
        sides = zip(self.game.teams, self.game.book.sides, strict=True)
        return [team.name for team, side in sides if side.halves]

    def latest(self) -> int:
        return (len(self.game.book.turn_runs) - 1) % 2

    def page(self, number: int, since: int = 0) -> Json:
        game, side = self.game, self.game.book.sides[number]
        team, real = batting_team(game, number), game.rules.real_batters(number)
        places: list[list[Json]] = [[] for _ in range(PLAYERS)]
        for each in side.batters:
            role = real[each.position - 1].role if real else ""
            figures = [getattr(each, figure) for figure in FIGURES.values()]
            line = {"name": team.player(each.position), "role": role, "figures": figures}
            places[each.place - 1].append(line)
        lines = (line["figures"] for place in places for line in place)
        ended = (half for half in side.halves if half.entries and half.entries[-1].move <= since)
        return {
            "head": list(FIGURES),
            "places": places,
            "totals": list(map(sum, zip(*lines, strict=True))),
            "columns": [
                *chain(*(self._columns(number, each) for each in side.halves[len([*ended]) :]))
            ],
            "to_come": [] if since else list(range(len(side.halves) + 1, game.rules.innings + 1)),
        }

    def _columns(self, side: int, half: HalfBook) -> Iterator[Json]:
        """An inning has another column each time the side bats around, and its runs in the last."""
        turns = [*map(vars, self._diamonds(side, half, self.game.book.moves).values())]
        for at in range(0, len(turns) or 1, PLAYERS):
            runs, hits = (half.runs, half.hits) if at + PLAYERS >= len(turns) else ("", "")
            yield column(half.inning) | {
                "diamonds": turns[at : at + PLAYERS],
                "runs": runs,
                "hits": hits,
            }

    def _diamonds(self, side: int, half: HalfBook, moves: int) -> Diamonds:
        """As they stood after so many moves, in the order that they were begun."""
        team, found = batting_team(self.game, side), Diamonds()
        if runner := half.extra_runner:
            words = f"{team.player(runner.position)} starts on second."
            move = half.entries[0].move if half.entries else moves
            found[runner] = Diamond(move, runner.place, "XR", words, "XR is the extra runner.", 2)
        for entry in (each for each in half.entries if each.move <= moves):
            if ends_appearance(entry.played):
                found[entry.batter] = self._begin(side, team, entry)
            _follow(found, entry, team)
            if entry.played.retires_side and found:
                [*found.values()][-1].last = True
        for diamond in found.values():
            diamond.sum_up()
        return found

    def _begin(self, side: int, team: Team, entry: Entry) -> Diamond:
        batter, words, own = entry.batter, f"{tell(entry, team)}.", self.game.book.sides[side]
        diamond = Diamond(entry.move, batter.place, mark(entry), words, _meaning(entry))
        if batter.appearance < own.came_in.get(batter.position, -PLAYERS) + PLAYERS:
            diamond.new_batter = True
            diamond.meaning += " The line beside it shows that a substitute came in to bat."
        if batter.appearance == own.pitchers[entry.pitcher].came_in > 0:
            name, diamond.new_pitcher = pitcher_name(self.game, 1 - side, entry.pitcher), True
            diamond.meaning += f" The line above it shows that {name} came in to pitch."
        return diamond

    def questions(self, move: int, whole: bool) -> Iterator[Question]:
        for side, half in reversed(self.game.book.halves()):
            if entry := next((each for each in half.entries if each.move == move), None):
                before, after = (self._diamonds(side, half, each) for each in (move - 1, move))
                team = batting_team(self.game, side)
                yield from _ask_for_mark(entry, team, before, after, whole)
                yield from _ask_for_runners(entry, team, before, after) if whole else ()
                return


def _follow(found: dict[Runner, Diamond], entry: Entry, team: Team) -> None:
    """Write a play into the diamond of everyone who had a part in it."""
    played = entry.played
    if entry.batter in found:
        found[entry.batter].rbi += entry.rbi
    if entry.continues:
        hit = entry
        while hit.follows:
            hit = hit.follows
        if (now := mark(hit, entry.continues)) != found[entry.batter].mark:
            own = found[entry.batter]
            own.mark, own.meaning = now, _meaning(hit, entry.continues)
            own.words += f" {tell(entry, team)}."
    for run, runner in zip(played.runners, entry.runners, strict=True):
        found[runner].reached = max(run)
        if kind := _own_move(entry, run, runner):
            found[runner].note(run.start, LETTERS[kind], f"is for {kind}")
    everyone = dict(zip((run.start for run in played.runners), entry.runners, strict=True))
    for number, out in enumerate(fielding(entry).outs, played.outs_before + 1):
        diamond = found[everyone[out.start]]
        diamond.out = number if played.kind != "side out" else 0
        if out.start != BATTER:
            diamond.note(out.start, numbers(out.fielders), f"is the out: {relay(out.fielders)}")


def _own_move(entry: Entry, run: Run, runner: Runner) -> str:
    """The kind of a runner's move that the batter had no part in, if this is one."""
    if entry.played.kind == "wild pitch":
        return entry.played.kind if run.end > run.start else ""
    return STEALS[run.end == OUT] if runner in dict(entry.steals) else ""


def _meaning(entry: Entry, counts_as: str = "") -> str:
    kind, written = counts_as or entry.played.kind, mark(entry, counts_as)
    if kind in ("strikeout", *HITS) or not (fielded := how_fielded(entry, counts_as)):
        return f"{written} is the mark for this. {BASEBALL[kind]}"
    letters = re.findall("[A-Z]+", written)
    return " ".join([fielded, *(f"{each} is for {_KINDS[each]}." for each in letters)])


def _ask_for_mark(
    entry: Entry, team: Team, before: Diamonds, after: Diamonds, whole: bool
) -> Iterator[Question]:
    played, made = entry.played, fielding(entry)
    hint = _HINTS.get(played.kind, f"Look for the first letters of “{played.kind}”.")
    for run, runner in zip(played.runners, entry.runners, strict=True):
        name = team.player(runner.position)
        if run.start == BATTER:
            answer, prompt = mark(entry), f"Which mark does {name} get?"
            others = [LETTERS[each] for each in (HITS if played.kind in HITS else _NOT_HIT)]
            if played.kind not in HITS and str(made.fielder) in answer:
                prompt = f"{sentence(played.kind)}: {relay(made.route)}. Which mark?"
                hint = f"The fielders are {_POSITIONS}."
                # The wrong marks have the next fielders' numbers, or no fielder at all.
                near = (str((made.fielder + step) % 9 + 1) for step in (0, -2))
                others = [*(answer.replace(str(made.fielder), each, 1) for each in near), "K"]
            drawn = replace(after[runner], reached=BATTER, out=0) if whole else after[runner]
            pictures = None, vars(drawn)
            yield Question(prompt, among(answer, others), answer, hint, _meaning(entry), pictures)
        elif kind := _own_move(entry, run, runner):
            answer, options = LETTERS[kind], sorted(LETTERS[each] for each in _ON_A_PITCH)
            why = f"{answer} is for {kind}. {BASEBALL[kind]}"
            both = vars(before[runner]), vars((before if whole else after)[runner])
            yield Question(f"What goes by the path of {name}?", options, answer, hint, why, both)


def _ask_for_runners(
    entry: Entry, team: Team, before: Diamonds, after: Diamonds
) -> Iterator[Question]:
    played = entry.played
    for run, runner in zip(played.runners, entry.runners, strict=True):
        name, now = team.player(runner.position), after[runner]
        was = before.get(runner) or replace(now, reached=BATTER, out=0)
        pictures = vars(was), vars(now)
        if run.start == BATTER and now.out:
            options = [str(each) for each in range(1, max(now.out, 3) + 1)]
            hint = "Count the outs in this half-inning, and this one too."
            why = f"{name} made the {ordinal(now.out)} out, so a ringed {now.out} goes in the box."
            yield Question(f"Which out is {name}?", options, str(now.out), hint, why, pictures)
        # Nobody moves up on the last out, and nobody is asked about who stands still on a steal.
        elif run.end == OUT or not played.retires_side:
            if run.start == run.end and not ends_appearance(played):
                continue
            start = f"was on {BASE_NAMES[run.start]}" if run.start else "batted"
            hint, why = BASEBALL[played.kind], f"{tell(entry, team)}."
            if run.start and ends_appearance(played) and played.kind != "home run":
                by_force = not played.outs and run.end <= run.start + 1
                hint = BASEBALL["force"] if by_force else "The commentary tells of all who moved."
                why = why_runner(played, run, name)
            prompt = f"{name} {start}. Where to now?"
            yield Question(prompt, [*_ENDS.values()], _ENDS[run.end], hint, why, pictures)
