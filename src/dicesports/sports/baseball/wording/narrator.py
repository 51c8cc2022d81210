"""Baseball's results, its commentary, its answers to "Why?" and its words for a review."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from dicesports.core.events import Chosen, Referred, Step
from dicesports.core.match import options
from dicesports.core.position import Position, Result
from dicesports.sports.baseball.engine.fielders import fielding, mark
from dicesports.sports.baseball.engine.half import PICK, PINCH_HIT, counts_outs, ends_appearance
from dicesports.sports.baseball.engine.half_book import Entry
from dicesports.sports.baseball.engine.plays import (
    BATTER,
    EXTRA_BASES,
    FLIES,
    HITS,
    HOME,
    OUT,
    PLAYS,
    STEALS,
    Pitch,
    PitcherPicked,
    Played,
    Run,
    Substituted,
    kind_rolled,
)
from dicesports.sports.baseball.engine.situation import Situation
from dicesports.sports.baseball.sport import BaseballGame
from dicesports.sports.baseball.wording.play_by_play import (
    BASE_NAMES,
    is_cut_short,
    kind_told,
    relay,
    runners_told,
    tell,
)
from dicesports.sports.baseball.wording.terms import (
    BASEBALL,
    FIELDERS,
    batting_team,
    by_mercy,
    inning_name,
    no_hitter,
    pitcher_name,
    walk_off,
)
from dicesports.text import ordinal, plural, sentence
from dicesports.wording.narrator import Narrator, Remark
from dicesports.wording.phrases import counted, spelt, vary

# The usual names of options, in words that can follow "chose to".
_OPTIONS = {
    **{verb: verb for verb in ("pitch", "swing", "steal", "bunt", "hold", "stay", "run", "go")},
    "walk": "walk the batter",
    "send": "send the runner",
    "stretch": "stretch the hit",
}
_CALLS = {
    "single": (
        "{} smacks a single to left field.",
        "{} loops a single over second base.",
        "{} slaps a single to right field.",
        "{} beats the throw for a single.",
    ),
    "double": (
        "{} doubles off the wall!",
        "Into the gap! A double for {}.",
        "{} rips a double down the line!",
    ),
    "triple": ("{} slides into third with a triple!", "Into the corner! A triple for {}."),
    "home run": (
        "HOME RUN! {} sends it over the fence.",
        "HOME RUN! Going, going, gone for {}.",
        "HOME RUN! {} hits it into the stands.",
    ),
    "grand slam": ("GRAND SLAM! {} clears the bases.",),
    "walk": ("Ball four. {} walks to first.", "{} waits, and earns a walk."),
    "intentional walk": ("Four fingers go up, and {} is walked on purpose.",),
    "bunt single": ("A perfect bunt! {} beats the throw for a single.",),
    "error": (
        "Dropped by the {by}! {} reaches on an error.",
        "A wild throw by the {by}, and {} is safe on the error.",
    ),
    "strikeout": (
        "{} strikes out swinging.",
        "Strike three! {} never even swung.",
        "{} chases a curveball and strikes out.",
    ),
    "ground out": (
        "{} grounds out to the {by}.",
        "{} bounces one to the {by} and is out at first.",
        "A slow roller to the {by}, and {} is out at first.",
    ),
    "fly out": (
        "{} flies out to the {by}.",
        "Deep, and caught by the {by}! {} is out.",
        "{} lifts an easy fly out to the {by}.",
    ),
    "pop out": ("{} pops out to the {by}.", "Straight up, and the {by} has it. {} pops out."),
    "out": ("{} hits it to the {by}, and is out.", "The {by} is ready, and {} is out."),
    "side out": ("{} hits it to the {by}. Side out!", "The {by} gets {}, and the turn is over."),
    "double play": ("DOUBLE PLAY! {} hits it straight at them.", "{} hits into a DOUBLE PLAY!"),
}
_CUT_SHORT = "{} drives in the winning run, and the game ends there, so it goes down as a {}."
# The inning from which a possible no-hitter is worth a mention.
_WATCHING_FROM = 5
# The batter runs for first on each of these, which forces the runners even if the batter is out.
_ON_THE_GROUND = ("ground out", "fielder's choice", "sacrifice bunt")


class BaseballNarrator(Narrator[BaseballGame]):
    moments = (
        *("no-hitter", "walk-off", "win", "grand slam", "home run"),
        *("double play", "run", "stolen base", "caught stealing", "hit"),
        *("appeal", "innings", "out"),
    )

    def win(self, result: Result, winner: str, loser: str) -> str:
        game, book = self.game, self.game.book
        high, low = sorted(game.position.totals, reverse=True)
        words = f"{winner} beat {loser} {high}-{low}"
        if (played := len(book.sides[0].halves)) > game.rules.innings:
            words += f" in {played} innings"
        elif by_mercy(game):
            words += f" in {plural(played, 'inning')} by the mercy rule"
        if walk_off(game):
            words += f" on a walk-off {_winning_play(game)}"
        for side in (0, 1):
            if no_hitter(game, side):
                words += f"; {game.teams[side].name} pitched a no-hitter"
        return words

    def turn_name(self, turn: int) -> str:
        return inning_name(turn)

    def progress(self) -> str:
        now = self.game.position.situation
        assert isinstance(now, Situation)
        counted = counts_outs(self.game.rules) and self.game.position.begun
        return super().progress() + (f", {now.outs} out" if counted else "")

    def remarks(self, step: Step) -> Iterator[Remark]:
        game, side = self.game, step.before.batting
        for event in step.events:
            if isinstance(event, Played):
                yield from _played(game, side)
            elif isinstance(event, Pitch):
                count = f"The count is {event.balls} and {event.strikes}."
                yield Remark(f"{sentence(event.kind)}. {count}")
            elif isinstance(event, Referred):
                yield self.roll_again(event)
            elif isinstance(event, PitcherPicked):
                # Nothing is said of a pitcher who stays on.
                if event.pitcher not in game.book.sides[side].pitchers:
                    name = pitcher_name(game, 1 - side, event.pitcher)
                    yield Remark(f"{name} takes the mound for {game.teams[1 - side].name}.")
            elif isinstance(event, Substituted) and not event.fielding:
                yield Remark(f"{batting_team(game, side).player(event.player)} comes in to bat.")
            elif isinstance(event, Chosen) and not event.play:
                # Only a change from the usual is news.
                usual = options(game.rules, step.before)[0]
                if event.option != usual:
                    yield Remark(self.decided(step, event.option))

    def between_turns(self, turn: int) -> Iterator[str]:
        game, schedule = self.game, self.game.rules.schedule
        batting = game.book.sides[schedule.side(turn)]
        half = batting.halves[-1]
        runs = plural(half.runs, "run") if half.runs else "no runs"
        hits = plural(half.hits, "hit") if half.hits else "no hits"
        left = f", {len(half.on_base)} left on base" if half.on_base else ""
        yield f"End of the {inning_name(turn)}: {runs}, {hits}{left}."
        if not batting.hits and half.inning >= _WATCHING_FROM:
            pitchers = game.teams[1 - schedule.side(turn)].name
            yield f"Not one hit given up by {pitchers} through the {ordinal(half.inning)}!"
        if turn == schedule.last_turn():
            yield "All tied up, so it goes to extra innings!"
        if game.rules.extra_runner and turn >= schedule.last_turn():
            side = game.position.batting
            runner = game.book.sides[side].extra_runner((turn + 1) // 2 + 1)
            yield f"{batting_team(game, side).player(runner.position)} starts on second."

    def final_moment(self, result: Result) -> str:
        return "no-hitter" if any(no_hitter(self.game, side) for side in (0, 1)) else "win"

    @cached_property
    def _untold(self) -> Iterator[Entry]:
        return (entry for _, half in self.game.book.halves() for entry in half.entries)

    def outcome(self, steps: Sequence[Step]) -> str:
        if not steps[-1].event(Played):
            return ""
        return tell(next(self._untold), batting_team(self.game, steps[-1].before.batting))

    def option(self, position: Position, option: str) -> str:
        from_file = position.choice and self.game.rules.choice_rule(position.choice.kind)
        if position.choice and not from_file and option.startswith(PICK):
            number = int(option.removeprefix(PICK))
            return f"give the ball to {pitcher_name(self.game, 1 - position.batting, number)}"
        if position.choice in self.game.rules.substitutions and option.startswith(PINCH_HIT):
            team = batting_team(self.game, position.batting)
            return f"send up {team.player(int(option.removeprefix(PINCH_HIT)))}"
        choice, _, name = option.replace("-", " ").rpartition("=")
        return f"play the {choice} {name}" if choice else _OPTIONS.get(name, f"play {name}")

    def stage(self, turn: int) -> str:
        inning, bottom = divmod(turn, 2)
        return "" if bottom else ordinal(inning + 1)

    def explain_play(self, step: Step) -> Iterator[str]:
        game, side = self.game, step.before.batting
        for event in step.events:
            if isinstance(event, Played):
                yield from _explain(game, side)
            elif isinstance(event, Pitch):
                yield BASEBALL[event.kind]
            elif isinstance(event, Chosen):
                did = self.decided(step, event.option)
                yield f"{did} That needs no roll." if event.play else did
            elif isinstance(event, PitcherPicked):
                name = pitcher_name(game, 1 - side, event.pitcher)
                yield f"{name} is pitching. A pitcher who has been replaced can't come back."
            elif isinstance(event, Substituted) and not event.fielding:
                yield "A pinch hitter takes another player's place in the order, and keeps it."

    def in_a_real_game(self, step: Step) -> Iterator[str]:
        if not (played := step.event(Played)) or played.walk_off:
            return
        kind, now = played.kind, step.before.situation
        assert isinstance(now, Situation)
        ends = {start: end for start, end in played.runners if not played.retires_side}
        if kind in HITS and ends.get(3) == 3:
            yield "a runner on third nearly always scores on a hit, forced or not."
        if kind in HITS and ends.get(2) in (2, 3):
            yield "a runner on second often gets all the way home on a hit."
        if kind == "fly out" and ends.get(3) == 3:
            yield "the runner on third could touch the base after the catch, and then race home."
        if kind == "ground out" and ends.get(1) == 1:
            yield "the runner on first must run on a ground ball, and would be on second, or out."
        if kind == "side out":
            yield "a team bats until it has made three outs."
        if (kind == "walk" and now.balls < 3) or (kind == "strikeout" and now.strikes < 2):
            yield "that takes several pitches, and the umpire counts each ball and strike."

    def explain_innings_over(self) -> Iterator[str]:
        if self.game.rules.extra_runner and self.game.position.turn >= 2 * self.game.rules.innings:
            yield (
                "In extra innings each team starts with a runner on second, to help break the tie."
                " It is whoever bats just before the first batter."
            )

    def explain_win(self, result: Result, winner: str, loser: str) -> str:
        if not by_mercy(self.game):
            return super().explain_win(result, winner, loser)
        lead = plural(self.game.rules.schedule.mercy or 0, "run")
        return (
            f"The mercy rule ends a game early once a team is {lead} ahead, and the other has had"
            f" its turn. With {winner} that far ahead of {loser}, the game ends here."
        )


def _played(game: BaseballGame, side: int) -> Iterator[Remark]:
    team, half = batting_team(game, side), game.book.sides[side].halves[-1]
    entry = half.entries[-1]
    played, kind, made = entry.played, kind_told(entry), fielding(entry)
    phrase = ""
    if kind in _CALLS:
        phrase = _CUT_SHORT if is_cut_short(played) else vary(game, _CALLS[kind])
        text = phrase.format(
            team.player(entry.batter.position), played.kind, by=FIELDERS[made.fielder]
        )
        if moves := runners_told(entry, team):
            text += f" {'; '.join(moves)}."
    else:
        text = f"{tell(entry, team)}."
    if made.contact == "error" and "{by}" not in phrase:
        text += f" The {FIELDERS[made.fielder]} fumbled it."
    if played.outs > ("{by}" in phrase or made.contact == "strikeout"):
        alone = " makes the play" * (len(made.route) == 1)
        text += f" {sentence(relay(made.route))}{alone}."
    if played.outs and not played.retires_side and counts_outs(game.rules):
        text += f" {sentence(spelt(half.outs))} out."
    if kind in ("grand slam", "home run", "double play"):
        moment = kind
    elif entry.steals and not played.runs:
        moment = STEALS[bool(played.outs)]
    elif played.runs:
        moment = "run"
    else:
        moment = "hit" if played.kind in HITS else "out" if played.outs else ""
    yield Remark(text, moment)
    if played.kind in HITS and game.book.sides[side].hits == 1 and half.inning > _WATCHING_FROM:
        yield Remark("There goes the no-hitter!", follows=True)
    if played.walk_off and walk_off(game):
        yield Remark("It's a walk-off!", "walk-off", follows=True)


def _winning_play(game: BaseballGame) -> str:
    entry = game.book.sides[1].halves[-1].entries[-1]
    kind = entry.continues or entry.played.kind
    if kind == "stolen base":
        return "steal of home"
    return "dash for home" if kind in (*STEALS, *EXTRA_BASES) else kind


def _explain(game: BaseballGame, side: int) -> Iterator[str]:
    entry = game.book.sides[side].halves[-1].entries[-1]
    played, team, all_outs = entry.played, batting_team(game, side), game.rules.outs
    if entry.bunt and played.kind != "sacrifice bunt":
        yield BASEBALL["bunt"]
    # A house play may name a runner who isn't there.
    if played.kind in ("caught stealing", "thrown out") and not played.outs:
        yield "There was no runner for the fielders to put out."
    else:
        yield BASEBALL[played.kind]
    if played.kind != played.play.name and (short := _less_than_rolled(played, all_outs)):
        yield short
    if fielded := how_fielded(entry):
        yield fielded
    if played.kind in (*STEALS, *EXTRA_BASES):
        yield f"{tell(entry, team)}."
        yield from _running_on(entry, team.player(entry.batter.position))
    elif played.kind != "home run":
        names = [team.player(runner.position) for runner in entry.runners]
        runners = [pair for pair in zip(played.runners, names, strict=True) if pair[0].start]
        if any(_is_forced(played, run) and _matters(played, run) for run, _ in runners):
            yield BASEBALL["force"]
        yield from (why_runner(played, run, name) for run, name in runners if _matters(played, run))
    if played.runs:
        yield BASEBALL["run"]
    if played.retires_side:
        stranded = any(run.start and run.end not in (OUT, HOME) for run in played.runners)
        left = " Runners left on base don't score." if stranded else ""
        over = f"That makes {counted(all_outs, 'out')}, so the team's turn is over."
        yield (over if counts_outs(game.rules) else "The bases are cleared.") + left


def how_fielded(entry: Entry, counts_as: str = "") -> str:
    """Who made the out or the error, with the numbers that the book has for them."""
    made = fielding(entry)
    first, *others = (f"the {FIELDERS[each]} ({each})" for each in made.route)
    if made.contact == "error":
        did = "made the error"
    elif not made.outs or (made.contact == "strikeout" and len(made.outs) == 1):
        return ""
    else:
        got = "caught" if made.contact in (*FLIES, "strikeout") else "had"
        thrown = ", who threw it on to ".join(others)
        alone = "" if made.contact in FLIES else ", and made the out alone"
        did = f"{got} the ball{f' and threw it to {thrown}' if thrown else alone}"
    written = (
        f" The scorebook says {mark(entry, counts_as)}." if ends_appearance(entry.played) else ""
    )
    return f"{sentence(first)} {did}.{written}"


def _running_on(entry: Entry, batter: str) -> Iterator[str]:
    if entry.played.kind in STEALS and entry.played.retires_side:
        yield f"{batter} hadn't finished batting, and so bats first next time."
    elif entry.played.kind in STEALS and entry.played.outs:
        yield f"{batter} is still up."
    elif entry.rbi:
        yield f"{batter} hit the ball, and so gets the credit for batting the run in."


def _less_than_rolled(played: Played, all_outs: int) -> str:
    room = f"fewer than {counted(all_outs - 1, 'out')}" if all_outs > 1 else "an out to spare"
    if is_cut_short(played):
        return "The game ended as the winning run scored, so the batter gets only that many bases."
    if played.play.name == "double play" and played.outs < 2:
        usual = played.play.cases == (PLAYS["double play"],)
        runner = "on first, forced to run" if usual else "to put out"
        return f"It wasn't a double play: that needs a runner {runner}, and {room}."
    if played.play.name == "sacrifice fly":
        return f"It wasn't a sacrifice fly: that needs a runner on third, and {room}."
    if played.play.name == "sacrifice bunt":
        return f"It wasn't a sacrifice: that needs a runner who moves up, and {room}."
    return ""


def _matters(played: Played, run: Run) -> bool:
    return run.end == OUT or not played.retires_side


def _is_forced(played: Played, run: Run) -> bool:
    """Whether the batter's running left this runner no choice, and they went no further."""
    behind = {each.start: each.end for each in played.runners if each.start < run.start}
    if kind_rolled(played) in _ON_THE_GROUND:
        return len(behind) == run.start and run.end in (OUT, run.start + 1)
    if behind.get(BATTER, OUT) == OUT:
        return False
    reach = max(behind.values())
    return run.end > run.start and reach >= run.start and run.end == min(reach + 1, HOME)


def why_runner(played: Played, run: Run, name: str) -> str:
    base = BASE_NAMES[run.start]
    if run.end == OUT:
        if _is_forced(played, run):
            return f"{name} was forced to leave {base}, and the ball got to the next base sooner."
        return f"{name} was put out, running from {base}."
    if run.end != run.start:
        to = "home plate" if run.end == HOME else BASE_NAMES[run.end]
        how = "was forced" if _is_forced(played, run) else "had time to run"
        return f"{name} {how} from {base} to {to}."
    if played.walk_off and not played.outs:
        return f"{name} stopped on {base}, because the game was already won."
    if played.outs:
        return f"{name} stayed on {base}: in this game, runners stay put on an out like that."
    return f"{name} stayed on {base}, because nobody behind needed that base. There was no force."
