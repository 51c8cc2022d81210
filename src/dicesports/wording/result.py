"""How a game stands, in a scorer's words.

A side may be called Lions or Asha, so no verb here changes with the number of its subject.
"""

from dicesports.core.game import Game
from dicesports.core.position import Result, Tiebreak
from dicesports.core.schedule import TIEBREAK_ORDER
from dicesports.text import ordinal, plural
from dicesports.wording.parts import G, GameWords

# The database tells a draw from a tie by these words, so they must not change.
DRAWN = "Match drawn"


class ResultWords(GameWords[G]):
    module = "wording.result"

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


def headline(game: Game) -> str:
    """The result or, in an unfinished game, what is needed or who leads."""
    position, result = game.position, game.position.result
    if result is None and position.tiebreak:
        return _tiebreak_state(game, position.tiebreak)
    if result is None:
        return ResultWords.about(game).state_of_play()
    if result.winner is None:
        return DRAWN if result.by == "draw" else "Match tied"
    winner, loser = game.teams[result.winner].name, game.teams[1 - result.winner].name
    if result.by == "concession":
        return f"{winner} won: {loser} conceded"
    if result.by == "tiebreak":
        high, low = sorted(game.book.tiebreaks[-1], reverse=True)
        which = _tiebreak_name(len(game.book.tiebreaks))
        return f"Match tied; {winner} won the {which} {high}-{low}"
    return ResultWords.about(game).win(result, winner, loser)


def score_line(game: Game, side: int) -> str:
    return ResultWords.about(game).score(side)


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
