"""A game in words: its result, its commentary and its moves as a review tells them.

The words depend only on the log, so a replay says the same. A side may be called Lions or Asha, so
no verb here changes with the number of its subject.
"""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Generic, NamedTuple, Self

from dicesports.core.dice import Roll, written
from dicesports.core.events import InningsEnded, Referred, Rolled, Step, TiebreakEnded, TiebreakRoll
from dicesports.core.game import G, Game
from dicesports.core.moves import CONCEDE, KEEP
from dicesports.core.position import Position, Result, Tiebreak
from dicesports.core.schedule import TIEBREAK_ORDER, TIEBREAK_ROLLS
from dicesports.core.tables import Play
from dicesports.registry import Part
from dicesports.text import ordinal, plural, sentence
from dicesports.wording.phrases import TIEBREAK_LENGTH

# The database tells a draw from a tie by these words, so they must not change.
DRAWN = "Match drawn"


class Remark(NamedTuple):
    text: str
    # The kind of moment that it tells of, such as "win", which a screen may celebrate.
    moment: str = ""
    # Whether it tells what followed from the roll, on a line of its own.
    follows: bool = False


class Call(NamedTuple):
    """All the commentary on one step."""

    step: Step
    # What the roll did. It is empty while a choice could still undo the roll.
    text: str
    # What that led to, such as the end of the innings or the result.
    after: tuple[str, ...]
    # The biggest of its remarks' moments, or empty.
    moment: str

    @property
    def rolled(self) -> Rolled | None:
        return self.step.event(Rolled)

    @property
    def roll(self) -> Roll:
        """The roll that the step made, let stand or undid. Empty for any other step."""
        if not isinstance(self.step.move, str):
            return self.step.move
        due = self.step.before.choice
        return due.rolled or () if due else ()


class ToldPlay(NamedTuple):
    """One play, with all the rolls and decisions that settled it, as moves `start` to `end`."""

    start: int
    end: int
    what: str


class Narrator(Part, Generic[G]):
    """For commentary and for the answers to "Why?", the game stands just after the step."""

    part = "narrator"
    # The moments that the sport's remarks can have, the biggest first. In every sport, "appeal"
    # is a roll that is to be settled on another table.
    moments: ClassVar[tuple[str, ...]] = ("win", "tie", "run", "appeal", "innings")
    # What the sport adds when a tie-break is announced, and after each of its rolls.
    tiebreak_clause = ""
    tiebreak_sentence = ""

    def __init__(self, game: G) -> None:
        self.game = game

    @classmethod
    def about(cls, game: G) -> Self:
        return cls.of(game.rules.sport, game)

    def score(self, side: int) -> str:
        """A side's score in short."""
        return str(self.game.position.totals[side])

    def win(self, result: Result, winner: str, loser: str) -> str:
        """A win that came from neither a tie-break nor a concession."""
        return f"{winner} won by {plural(result.amount or 0, result.by.removesuffix('s'))}"

    def turn_name(self, turn: int) -> str:
        """A turn, in words that can follow "the"."""
        team = self.game.teams[self.game.position.schedule.side(turn)]
        return f"{innings_name(self.game, turn)} of {team.name}"

    def progress(self) -> str:
        """How far an unfinished game has got."""
        return self.turn_name(self.game.position.turn)

    def state_of_play(self) -> str:
        """What is needed or who leads, in an unfinished game that is not in a tie-break."""
        teams, position, when = self.game.teams, self.game.position, self.progress()
        if wanted := position.need:
            return f"{teams[position.batting].name} needing {plural(wanted, 'run')} to win, {when}"
        high, low = sorted(position.totals, reverse=True)
        leader = teams[position.totals.index(high)].name
        return f"{f'{leader} ahead' if high > low else 'Tied'} {high}-{low}, {when}"

    def outcome(self, steps: Sequence[Step]) -> str:
        """What the steps of a play came to, or "" if it goes on. Plays are asked for in order."""
        runs = _runs_scored(steps[-1])
        return "" if runs is None else _score(self.game, steps[-1], runs)

    def when(self, position: Position) -> str:
        """The part of an innings that a move from this position belongs to."""
        return sentence(self.turn_name(position.turn))

    def option(self, position: Position, option: str) -> str:
        """Any option but keeping a roll, in words that can follow "chose to"."""
        return f"play {option}"

    def stage(self, turn: int) -> str:
        """The label where a turn begins on a graph of the game, or "" for none."""
        return self.game.teams[self.game.position.schedule.side(turn)].name

    def remarks(self, step: Step) -> Iterator[Remark]:
        """What a roll or a decision did. The scores in a tie-break are told elsewhere."""
        if _is_decision(step):
            yield Remark(self.decided(step, str(step.move)))
        if (runs := _runs_scored(step)) is not None:
            yield Remark(_runs_for(runs, self.game, step), "run" if runs else "")
        if referred := step.event(Referred):
            yield self.roll_again(referred)

    def decided(self, step: Step, option: str) -> str:
        name = self.game.teams[step.before.mover].name
        return f"{name} chose to {choice(self.game, step.before, option)}."

    def roll_again(self, event: Referred) -> Remark:
        """A roll that is to be settled on another table."""
        tables = self.game.rules.for_side(self.game.position.batting).tables
        return Remark(f"Roll again: {tables[event.table].title}.", "appeal")

    def summary(self, turn: int) -> str:
        """What a finished turn came to."""
        name = self.turn_name(turn)
        return f"End of the {name}: {plural(self.game.book.turn_runs[turn], 'run')}."

    def between_turns(self, turn: int) -> Iterator[str]:
        """The lines that follow a turn, when the game goes on."""
        text, position = self.summary(turn), self.game.position
        if position.tiebreak:
            text += f" The scores are level! It goes to a tie-break: {TIEBREAK_LENGTH} each."
        elif wanted := position.need:
            text += f" {self.game.teams[position.batting].name} will need {wanted} to win."
        yield text

    def final_moment(self, result: Result) -> str:
        """The kind of moment that the result is."""
        return "tie" if result.winner is None else "win"

    def explain_play(self, step: Step) -> Iterator[str]:
        """What a roll or a decision did, once the row of the table has been explained."""
        teams, side = self.game.teams, step.before.batting
        if (runs := _runs_scored(step)) is not None:
            name, total = teams[side].name, step.after.totals[side]
            yield f"That adds {plural(runs, 'run')} to the score of {name}, making {total}."
        elif _is_decision(step):
            yield f"The rules gave {teams[step.before.mover].name} a choice here."

    def in_a_real_game(self, step: Step) -> Iterator[str]:
        """How the sport differs from the dice here. Each follows the words "In a real game,"."""
        yield from ()

    def explain_undecided(self, play: Play) -> Iterator[str]:
        """A roll, giving this play, that a choice may still undo."""
        name = self.game.teams[self.game.position.mover].name
        yield f"The roll doesn't count yet, because {name} must first make a choice."

    def explain_innings_over(self) -> Iterator[str]:
        """Why the last turn ended, unless `explain_play` has said so."""
        yield from ()

    def explain_next_turn(self, batted: int) -> Iterator[str]:
        """Who bats now, after this side's turn."""
        position = self.game.position
        name = self.game.teams[position.batting].name
        if position.batting == batted:
            yield f"It is the turn of {name} to bat again."
        else:
            yield f"Now the teams swap, and it is the turn of {name} to bat."
        if wanted := position.need:
            runs = plural(wanted, "run")
            yield f"{name} must score {runs} to win. With one fewer, the scores would be level."

    def explain_win(self, result: Result, winner: str, loser: str) -> str:
        """A win that came from neither a tie-break nor a concession."""
        position, schedule = self.game.position, self.game.position.schedule
        if result.winner == schedule.side(schedule.last_turn(position.turn)):
            chased = position.batting == result.winner
            ending = "everyone walks off at once" if chased else "the game ends here"
            return f"With {winner} ahead and no turns left for {loser}, {ending}."
        high, low = sorted(position.totals, reverse=True)
        totals = f"{winner} finished with {high} and {loser} with {low}."
        return f"{totals} {high} take away {low} is {high - low}."


def headline(game: Game) -> str:
    """The result or, in an unfinished game, what is needed or who leads."""
    position, result = game.position, game.position.result
    if result is None and position.tiebreak:
        return _tiebreak_state(game, position.tiebreak)
    if result is None:
        return Narrator.about(game).state_of_play()
    if result.winner is None:
        return DRAWN if result.by == "draw" else "Match tied"
    winner, loser = game.teams[result.winner].name, game.teams[1 - result.winner].name
    if result.by == "concession":
        return f"{winner} won: {loser} conceded"
    if result.by == "tiebreak":
        high, low = sorted(game.book.tiebreaks[-1], reverse=True)
        which = _tiebreak_name(len(game.book.tiebreaks))
        return f"Match tied; {winner} won the {which} {high}-{low}"
    return Narrator.about(game).win(result, winner, loser)


def score_line(game: Game, side: int) -> str:
    return Narrator.about(game).score(side)


def tiebreak_scores(game: Game, side: int) -> list[int]:
    """A side's runs in each tie-break, the one under way included."""
    runs = [pair[side] for pair in game.book.tiebreaks]
    now = game.position.tiebreak
    return [*runs, now.runs[side]] if now and (now.rolls or not game.finished) else runs


def full_score(game: Game, side: int) -> str:
    """The short score with the latest tie-break: `57 (tie-break 12)`."""
    line, runs = score_line(game, side), tiebreak_scores(game, side)
    return f"{line} ({_tiebreak_name(len(runs))} {runs[-1]})" if runs else line


def scores_title(game: Game) -> str:
    """The game's title and both sides' scores, to head a scorecard or a report."""
    scores = (f"{team.name} {full_score(game, side)}" for side, team in enumerate(game.teams))
    return f"{game.rules.title}: {', '.join(scores)}"


def innings_name(game: Game, turn: int) -> str:
    """Which of its side's innings a turn is: `2nd innings`."""
    sides = [game.position.schedule.side(each) for each in range(turn + 1)]
    return f"{ordinal(sides.count(sides[-1]))} innings"


def _tiebreak_name(number: int) -> str:
    return f"{ordinal(number)} tie-break" if number > 1 else "tie-break"


def _tiebreak_state(game: Game, tiebreak: Tiebreak) -> str:
    side = game.position.batting
    name = game.teams[side].name
    rolls = plural(TIEBREAK_ORDER[tiebreak.rolls :].count(side), "roll")
    if side != TIEBREAK_ORDER[-1]:
        return f"Tie-break: {name} on {tiebreak.runs[side]}, with {rolls} left"
    if (wanted := tiebreak.runs[1 - side] - tiebreak.runs[side] + 1) > 0:
        return f"Tie-break: {name} needing {plural(wanted, 'run')} to win from {rolls}"
    return f"Tie-break: {name} already ahead, with {rolls} left"


def plays(game: Game, steps: Sequence[Step]) -> Iterator[ToldPlay]:
    own, start = Narrator.about(game), 0
    for end, step in enumerate(steps, 1):
        if step.move == CONCEDE:
            what = f"{game.teams[step.before.batting].name} concede"
        elif scored := step.event(TiebreakRoll):
            what = _score(game, step, scored.runs)
        else:
            what = own.outcome(steps[start:end])
        if what:
            yield ToldPlay(start, end, what)
        # A decision made before the dice are rolled is no part of the play that follows.
        if what or (step.before.choice and not step.before.choice.rolled):
            start = end


def when(game: Game, position: Position) -> str:
    if tiebreak := position.tiebreak:
        made = TIEBREAK_ORDER[: tiebreak.rolls].count(position.batting)
        return f"Tie-break, roll {made + 1} of {TIEBREAK_ROLLS}"
    return Narrator.about(game).when(position)


def choice(game: Game, position: Position, option: str) -> str:
    """A decision in words that can follow "chose to"."""
    if option == KEEP:
        return f"keep the roll ({awaiting_choice(position)})"
    return Narrator.about(game).option(position, option)


def stages(game: Game, steps: Sequence[Step]) -> list[tuple[int, str]]:
    """Labels for a graph's axis, each with the number of moves made before it."""
    own, starts = Narrator.about(game), dict[int | None, int]()
    for made, step in enumerate(steps):
        starts.setdefault(None if step.before.tiebreak else step.before.turn, made)
    labels = ((at, "Tie-break" if turn is None else own.stage(turn)) for turn, at in starts.items())
    return [(at, label) for at, label in labels if label]


def awaiting_choice(position: Position) -> str:
    """The roll that the choice now due could undo, in words."""
    return written((position.choice and position.choice.rolled) or ()).replace("-", " ")


def _is_decision(step: Step) -> bool:
    """Whether the step took an option other than keeping a roll."""
    return isinstance(step.move, str) and step.move not in (KEEP, CONCEDE)


def _runs_scored(step: Step) -> int | None:
    """The runs from a play of an innings, or None if this step didn't complete one."""
    before, move, after, _ = step
    runs = sum(after.totals) - sum(before.totals)
    goes_on = (after.choice and after.choice.rolled) or step.event(Referred)
    no_play = before.tiebreak or move == CONCEDE or (_is_decision(step) and not runs)
    return None if goes_on or no_play else runs


def _score(game: Game, step: Step, runs: int) -> str:
    return f"{game.teams[step.before.batting].name} score {runs or 'nothing'}"


def call(game: Game, step: Step) -> Call:
    """`game` stands just after the step."""
    own = Narrator.about(game)
    said = list(own.remarks(step))
    for event in step.events:
        if isinstance(event, TiebreakRoll):
            said.append(Remark(_runs_for(event.runs, game, step)))
        elif isinstance(event, TiebreakEnded) and not game.finished:
            again = f"Level again, on {event.runs[0]} each! Another tie-break."
            said.append(Remark(again, "innings", follows=True))
        elif isinstance(event, InningsEnded) and not game.finished:
            said += [Remark(text, "innings", True) for text in own.between_turns(event.turn)]
    if result := step.after.result:
        said.append(Remark(f"{headline(game)}!", own.final_moment(result), follows=True))
    moments = {each.moment for each in said}
    return Call(
        step,
        " ".join(each.text for each in said if not each.follows),
        tuple(each.text for each in said if each.follows),
        next((moment for moment in own.moments if moment in moments), ""),
    )


def _runs_for(runs: int, game: Game, step: Step) -> str:
    name = game.teams[step.before.batting].name
    return f"{plural(runs, 'run') if runs else 'No run'} for {name}."
