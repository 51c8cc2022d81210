# mypy: ignore-errors
"""The scoreboard under the commentary: the score, what is needed, and who is in."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import cell_len, set_cell_size

from dicesports.cli.output import width
from dicesports.cli.playing.pictures import big_dice, diamond
from dicesports.core.events import Rolled
from dicesports.core.game import Game
from dicesports.sports.baseball.engine import half
from dicesports.sports.baseball.engine.book import BaseballBook
from dicesports.sports.baseball.engine.running import occupied
from dicesports.sports.baseball.wording.play_by_play import BASE_NAMES
from dicesports.sports.baseball.wording.scorecard import line_score
from dicesports.sports.cricket.engine import situation as cricket
from dicesports.sports.cricket.engine.book import Bowling, CricketBook, InningsBook, mark, overs
from dicesports.sports.cricket.wording.result import required_rate
from dicesports.text import plural
from dicesports.wording.result import full_score, headline
from dicesports.wording.scorecard import rate

_NAME_ROOM = 16
_INNINGS_SHOWN = 9


def short(name: str) -> str:
    return name if cell_len(name) <= _NAME_ROOM else set_cell_size(name, _NAME_ROOM - 1) + "…"


def scoreboard(game: Game, with_dice: bool) -> tuple[list[str], list[str]]:
    """The lines that say how things stand, and those that picture it."""
    scores = (f"{short(team.name)} {full_score(game, at)}" for at, team in enumerate(game.teams))
    needed = headline(game)
    if asking := required_rate(game):
        needed += f" ({rate(asking)} an over)"
    columns = [_dice(game)] if with_dice else []
    situation = game.position.situation
    if isinstance(situation, half.Situation):
        assert isinstance(game.book, BaseballBook)
        columns += [diamond(situation.bases), _at_the_plate(game, game.book, situation)]
    elif not game.position.tiebreak:
        assert isinstance(game.book, CricketBook)
        columns.append([""] * with_dice + _at_the_crease(game, game.book, situation))
    pictures = _side_by_side([each for each in columns if each])
    if isinstance(game.book, BaseballBook) and not half.has_outs(game.rules):
        pictures += _innings(game, game.book)
    return ["   ".join(scores), f"{needed}."], pictures


def _innings(game: Game, book: BaseballBook) -> list[str]:
    """The latest innings of the line score, where a hitless one has its dot."""
    line = line_score(game, book)
    names, *columns = zip(line.head, *line.rows, strict=True)
    innings = [column for column in columns if column[0].isdecimal()]
    first = max(0, len(book.sides[0].halves) - _INNINGS_SHOWN)
    return _side_by_side([["", *map(short, names[1:])], *innings[first : first + _INNINGS_SHOWN]])


def _side_by_side(columns: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(cell_len, column)) for column in columns]
    lines = (
        "   ".join(map(set_cell_size, row, widths)) for row in zip_longest(*columns, fillvalue="")
    )
    return [set_cell_size(line, width()).rstrip() for line in lines]


def _dice(game: Game) -> list[str]:
    events = (event for step in game.last_steps() for event in step.events)
    last = next((event for event in events if isinstance(event, Rolled)), None)
    table = game.rules.tables[last.table] if last else game.rules.chart
    return big_dice(table.cup, last.roll if last else None)


def _lives(count: int) -> str:
    return f"  {plural(count, 'life', 'lives')}" if count else ""


def _at_the_crease(game: Game, book: CricketBook, now: cricket.Situation) -> list[str]:
    side = game.position.batting
    begun = game.position.begun
    innings = book.innings[-1] if begun else InningsBook.opened(side, None, game.rules.wickets)
    batters = ("*", now.striker, now.striker_lives), (" ", now.partner, now.partner_lives)
    lines = []
    for sign, position, lives in batters:
        figures = innings.batters[position - 1]
        name = short(game.teams[side].player(position))
        lines.append(f"{sign}{name}  {figures.runs} ({figures.balls}){_lives(lives)}")
    if (bowler := cricket.bowler_of(game.rules, now)) and now.attack and now.attack.on is not None:
        lines.append(f" Bowling: {bowler_line(game, bowler)}")
    if innings.this_over:
        which = "Last" if innings.this_over[-1].ends_over else "This"
        lines.append(f" {which} over: {' '.join(map(mark, innings.this_over[-12:]))}")
    return lines


def bowler_line(game: Game, position: int) -> str:
    """A bowler's name, overs, maidens, runs, wickets and lives."""
    now, book = game.position.situation, game.book
    assert isinstance(now, cricket.Situation) and now.attack and isinstance(book, CricketBook)
    spell = book.innings[-1].bowlers.get(position) if game.position.begun else None
    spell = spell or Bowling(position)
    name = short(game.teams[1 - game.position.batting].player(position))
    lives = now.attack.lives[[each.position for each in game.rules.bowlers].index(position)]
    figures = f"{overs(spell.balls)}-{spell.maidens}-{spell.runs}-{spell.wickets}"
    return f"{name}  {figures}{_lives(lives)}"


def _at_the_plate(game: Game, book: BaseballBook, now: half.Situation) -> list[str]:
    side = game.position.batting
    team, batting = game.teams[side], book.sides[side]
    batter = batting.batters[batting.due_up - 1]
    today = f" ({batter.hits} for {batter.at_bats})" if batter.at_bats else ""
    lines = [f"At bat: {short(team.player(batter.position))}{today}"]
    if half.has_outs(game.rules):
        count = f"   Count: {now.balls}-{now.strikes}" if now.balls or now.strikes else ""
        lines.append(f"Outs: {'●' * now.outs}{'○' * (3 - now.outs)}{count}")
    for base in occupied(now.bases):
        runner = batting.halves[-1].on_base[base]
        lines.append(f"On {BASE_NAMES[base]}: {short(team.player(runner.position))}")
    return lines
