# mypy: ignore-errors
"""How a game stands, and what one seat may do next. It holds no seed and no future roll."""

from collections.abc import Collection

from dicesports.analysis.winning import is_solved, too_big, win_chance
from dicesports.core.game import Game
from dicesports.core.moves import KEEP
from dicesports.core.position import table_in_play
from dicesports.core.rules import Rules
from dicesports.core.tables import look_up
from dicesports.core.transcript import Transcript
from dicesports.play.active_game import ActiveGame
from dicesports.play.due import Due
from dicesports.sports.cricket import solver
from dicesports.sports.cricket.engine.choices import LIFE, picked
from dicesports.sports.cricket.engine.situation import Situation
from dicesports.text import plural, sentence
from dicesports.views.scoreboard import Json, board
from dicesports.wording import moments
from dicesports.wording.charts import charts, face_words, result_words


def equipment(rules: Rules) -> Json:
    """The dice and the charts, which never change during a game."""
    return {
        chart.name: {
            "title": chart.title,
            "ordered": rules.tables[chart.name].cup.ordered,
            "dice": [
                {"name": die.name, "faces": die.faces} for die in rules.tables[chart.name].cup.dice
            ],
            "rows": [(row.rolls, row.result) for row in chart.rows],
        }
        for chart in charts(rules)
    }


def solving(rules: Rules) -> float | None:
    """The share solved while best play is being worked out, which this starts."""
    if not rules.has_decisions or too_big(rules) or is_solved(rules):
        return None
    solver.begin(rules)
    return solver.progress(rules)


def state(active: ActiveGame[Json], sides: Collection[int]) -> Json:
    game, transcript, turn = active.game, active.transcript, active.due
    chance = win_chance(game.rules, game.position)
    progress = solving(game.rules)
    result = game.position.result
    mine = [side for side in sides if not transcript.computers[side]]
    return {
        "revision": active.revision,
        "moves": len(game.log),
        "rolls": game.rolls,
        "finished": game.finished,
        "winner": result.winner if result else None,
        "teams": [
            {"name": team.name, "computer": level, "yours": mine == [side]}
            for side, (team, level) in enumerate(zip(game.teams, transcript.computers, strict=True))
        ],
        "board": board(game),
        "opening": _opening(transcript),
        "table": table_in_play(game.rules, game.position).name,
        "chance": chance and chance._asdict(),
        "solving": progress,
        "held_up": progress is not None and active.needs_solver,
        "playing": bool(sides),
        "turn": turn and _turn(game, turn, sides),
        "may_roll": active.may_roll(sides),
        "typing": active.typing,
        "late": [
            {"option": life, "label": "Batter's life" if life == LIFE else "Bowler's life"}
            for life in active.late_options(sides)
        ],
        "may_hint": game.rules.has_decisions and active.open_decision(sides) is not None,
        "may_undo": active.can_undo(sides),
        "real_dice": transcript.real_dice,
        "may_concede": bool(turn and turn.kind != "toss" and game.position.batting in mine),
    }


def _opening(transcript: Transcript) -> str:
    toss, (first, second) = transcript.toss, (team.name for team in transcript.teams)
    if toss is None:
        return f"{first} to bat first."
    high, low = sorted(toss.rolls[-1], reverse=True)
    won = f"{(first, second)[toss.winner]} won the toss, {high} to {low}"
    return f"{won}, and chose to {toss.choice}." if toss.choice else f"{won}."


def _turn(game: Game, turn: Due, sides: Collection[int]) -> Json:
    name = game.teams[turn.side].name
    found = {"kind": turn.kind, "side": turn.side, "person": turn.person, "usual": turn.usual}
    if turn.kind == "roll":
        return found | {"question": "", "options": []}
    if turn.side not in sides:
        about = {"toss": "whether to bat", "life": "whether to spend a life"}
        waiting = f"Waiting for {name} to choose {about.get(turn.kind, 'a bowler')}…"
        return found | {"question": waiting, "options": []}
    options = [_option(game, turn, option) for option in turn.options]
    return found | {"question": _question(game, turn, name), "options": options}


def _question(game: Game, turn: Due, name: str) -> str:
    now = game.position.situation
    if turn.kind == "life" and isinstance(now, Situation) and now.rolled:
        means = result_words(game.rules, look_up(game.rules.tables[now.table], now.rolled).play)
        if means.startswith("roll again"):
            means = "an appeal"
        return f"{name}: that would be {means}. Spend a life?"
    return f"{name}: bat or field?" if turn.kind == "toss" else f"{name}: who bowls?"


def _option(game: Game, turn: Due, option: str) -> Json:
    now = game.position.situation
    found = {"option": option, "label": sentence(option), "note": "", "lives": 0}
    if turn.kind == "toss" or not isinstance(now, Situation):
        return found
    if (place := picked(option)) and now.attack:
        at = [bowler.position for bowler in game.rules.bowlers].index(place)
        most = game.rules.overs_each
        left = f"{plural(most - now.attack.overs[at], 'over')} left" if most else ""
        name = game.teams[turn.side].player(place)
        return found | {"label": name, "note": left, "lives": now.attack.lives[at]}
    if option == KEEP:
        return found | {"label": f"Keep the {'/'.join(map(face_words, now.rolled or ()))}"}
    return found | {"label": "Roll again", "lives": 1}


def hint_rows(game: Game, chances: dict[str, float]) -> list[Json]:
    best = max(chances.values())
    return [
        {
            "option": option,
            "words": sentence(moments.choice(game, game.position, option)),
            "chance": chance,
            "best": chance > best - 1e-7,
        }
        for option, chance in chances.items()
    ]
