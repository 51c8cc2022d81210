# mypy: ignore-errors
"""How a game stands, in a scorer's words.

A side may be called Lions or Asha, so no verb here changes with the number of its subject.
"""

from dicesports.core.game import Game
from dicesports.core.position import Result, Tiebreak
from dicesports.core.schedule import TIEBREAK_ROLLS
from dicesports.sports.baseball.engine.book import BaseballBook
from dicesports.sports.baseball.engine.half import Situation as HalfSituation
from dicesports.sports.baseball.engine.half import has_outs
from dicesports.sports.cricket.engine.book import CricketBook, overs, per_over
from dicesports.sports.cricket.engine.situation import Situation
from dicesports.text import ordinal, plural


def headline(game: Game) -> str:
    """The result or, in an unfinished game, what is needed or who leads."""
    result = game.position.result
    if result is None:
        return _state_of_play(game)
    if result.winner is None:
        return "Match tied"
    winner, loser = game.teams[result.winner].name, game.teams[1 - result.winner].name
    if result.by == "concession":
        return f"{winner} won: {loser} conceded"
    if isinstance(game.book, BaseballBook):
        return f"{winner} beat {loser} {_baseball_margin(game, game.book)}"
    return _cricket_result(game, game.book, result, winner)


def score_line(game: Game, side: int) -> str:
    """A side's score in short: `57`, `120/3 (14.2)` or `100 & 80/4`."""
    if isinstance(game.book, BaseballBook):
        return str(game.position.totals[side])
    innings = [each for each in game.book.innings if each.side == side]
    scores = [str(each.runs) if each.all_out else f"{each.runs}/{each.wickets}" for each in innings]
    line = (
        " & ".join(scores) if len(scores) <= 3 else f"{sum(each.runs for each in innings)} in all"
    )
    if game.rules.overs and len(innings) == 1:
        line += f" ({overs(innings[0].balls)})"
    if start := game.rules.head_start[side]:
        return f"{line} + {start}" if line else f"{start} start"
    return line or "yet to bat"


def tiebreak_scores(game: Game, side: int) -> list[int]:
    """A side's runs in each tie-break, the one under way included."""
    if not isinstance(game.book, CricketBook):
        return []
    runs = [pair[side] for pair in game.book.tiebreaks]
    now = game.position.tiebreak
    return [*runs, now.runs[side]] if now and (now.rolls or not game.finished) else runs


def full_score(game: Game, side: int) -> str:
    """The short score with the latest tie-break: `57 (tie-break 12)`."""
    line, runs = score_line(game, side), tiebreak_scores(game, side)
    if not runs:
        return line
    which = f"{ordinal(len(runs))} " if len(runs) > 1 else ""
    return f"{line} ({which}tie-break {runs[-1]})"


def inning_name(turn: int) -> str:
    return f"{'bottom' if turn % 2 else 'top'} of the {ordinal(turn // 2 + 1)}"


def balls_left(game: Game) -> int | None:
    situation = game.position.situation
    if game.rules.overs is None or not isinstance(situation, Situation):
        return None
    return 6 * game.rules.overs - situation.balls


def required_rate(game: Game) -> float | None:
    wanted, balls = game.position.need, balls_left(game)
    return per_over(wanted, balls) if wanted and balls else None


def no_hitter(game: Game, side: int) -> bool:
    """Whether a side pitched a whole game, of nine innings or more, without giving up a hit."""
    result = game.position.result
    if not isinstance(game.book, BaseballBook) or result is None or result.by == "concession":
        return False
    batting = game.book.sides[1 - side]
    return batting.hits == 0 and batting.outs >= 27


def walk_off(game: Game) -> bool:
    if not isinstance(game.book, BaseballBook) or not game.book.sides[1].halves:
        return False
    entries = game.book.sides[1].halves[-1].entries
    return bool(entries) and entries[-1].played.walk_off


def _cricket_result(game: Game, book: CricketBook, result: Result, winner: str) -> str:
    amount = result.amount or 0
    if result.by == "tiebreak":
        high, low = sorted(book.tiebreaks[-1], reverse=True)
        which = f"{ordinal(len(book.tiebreaks))} " if len(book.tiebreaks) > 1 else ""
        return f"Match tied; {winner} won the {which}tie-break {high}-{low}"
    if result.by == "innings" and game.rules.innings == 1:
        return f"{winner} won by {plural(amount, 'run')} of a head start, without batting"
    if result.by == "innings":
        return f"{winner} won by an innings and {plural(amount, 'run')}"
    return f"{winner} won by {plural(amount, 'wicket' if result.by == 'wickets' else 'run')}"


def _baseball_margin(game: Game, book: BaseballBook) -> str:
    high, low = sorted(game.position.totals, reverse=True)
    words = f"{high}-{low}"
    if (played := len(book.sides[0].halves)) > game.rules.innings:
        words += f" in {played} innings"
    if walk_off(game):
        words += f" on a walk-off {book.sides[1].halves[-1].entries[-1].played.kind}"
    for side in (0, 1):
        if no_hitter(game, side):
            words += f"; {game.teams[side].name} pitched a no-hitter"
    return words


def _state_of_play(game: Game) -> str:
    position = game.position
    if position.tiebreak:
        return _tiebreak_state(game, position.tiebreak)
    batting = game.teams[position.batting].name
    wanted, situation = position.need, position.situation
    lead = position.totals[position.batting] - position.totals[1 - position.batting]
    if isinstance(situation, HalfSituation):
        when = inning_name(position.turn)
        if has_outs(game.rules) and position.begun:
            when += f", {situation.outs} out"
        if wanted:
            return f"{batting} needing {plural(wanted, 'run')} to win, {when}"
        high, low = sorted(position.totals, reverse=True)
        leader = game.teams[position.totals.index(high)].name
        return f"{leader} ahead {high}-{low}, {when}" if lead else f"Tied {high}-{low}, {when}"
    in_hand = f"{plural(game.rules.wickets - situation.wickets, 'wicket')} in hand"
    balls = balls_left(game)
    if wanted:
        off = f" from {plural(balls, 'ball')}" if balls else ""
        return f"{batting} needing {plural(wanted, 'run')} to win{off}, {in_hand}"
    left = f"{in_hand}, {plural(balls, 'ball')} left" if balls else in_hand
    if position.turn == 0 and not any(game.rules.head_start):
        return f"{batting} setting a total, {left}"
    if not lead:
        return f"The scores are level, {batting} batting with {left}"
    return f"{batting} {'ahead' if lead > 0 else 'behind'} by {plural(abs(lead), 'run')}, {left}"


def _tiebreak_state(game: Game, tiebreak: Tiebreak) -> str:
    side = game.position.batting
    name = game.teams[side].name
    rolls = plural(TIEBREAK_ROLLS - tiebreak.rolls % TIEBREAK_ROLLS, "roll")
    if side == 0:
        return f"Tie-break: {name} on {tiebreak.runs[0]}, with {rolls} left"
    wanted = tiebreak.runs[0] - tiebreak.runs[1] + 1
    if wanted > 0:
        return f"Tie-break: {name} needing {plural(wanted, 'run')} to win from {rolls}"
    return f"Tie-break: {name} already ahead, with {rolls} left"
