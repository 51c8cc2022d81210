"""What one seat may do next: its state, the question, each option with its risk, and the hint."""

from copy import copy
from typing import NamedTuple

from dicesports.analysis.winning import Evaluator
from dicesports.core.events import Chosen
from dicesports.core.game import Game
from dicesports.core.match import options, table_in_play
from dicesports.core.position import Position
from dicesports.core.transcript import Transcript
from dicesports.jobs import Steps, part
from dicesports.play.active_game import ActiveGame, Sides
from dicesports.play.screen import Due, Json, Screen, manner_of, topic_of
from dicesports.play.selection import Ahead, End, Fork
from dicesports.text import sentence
from dicesports.views.frames import table_key
from dicesports.wording import narrator
from dicesports.wording.how_to_play import option_label, own_risk, play_risk, table_risk


class Question(NamedTuple):
    team: str
    words: str
    options: list[Json]


def state(active: ActiveGame[Json], sides: Sides, held_up: bool, board: Json) -> Json:
    """It is `held_up` while the computer waits for the solver. It has no seed or future roll."""
    game, transcript, due = active.game, active.transcript, active.due
    result = game.position.result
    table = table_in_play(game.rules, game.position).name
    mine = [side for side in sides if not transcript.computers[side]]
    beside, has_fork = _choosing(active, sides, held_up)
    # A late option is enough for a hint, and finding its choice would replay the whole game.
    late, labels = active.late_options(sides), Screen.of(game.rules.sport).late_labels
    errand = transcript.errand(game.position)
    # Like the computer, a stand-in for someone far away bats unasked.
    levels, batting = list(transcript.computers), game.position.batting
    if errand == "play" and batting == transcript.away_side:
        levels[batting] = "stand-in"
    return {
        "board": board,
        "revision": active.revision,
        "moves": len(game.log),
        "rolls": game.rolls,
        "finished": game.finished,
        "winner": result.winner if result else None,
        "teams": [
            {"name": team.name, "computer": level, "yours": mine == [side]}
            for side, (team, level) in enumerate(zip(game.teams, levels, strict=True))
        ],
        "opening": _opening(transcript),
        "table": table_key(game.rules, game.rules.for_side(game.position.batting), table),
        "held_up": held_up,
        "choosing": beside,
        "playing": bool(sides),
        "sides": mine,
        "away": transcript.away and {"name": transcript.away.team, "errand": errand},
        "turn": due and _due(game, due, sides),
        "may_roll": active.may_roll(sides),
        "typing": active.typing,
        "late": [{"option": each, "label": labels.get(each, sentence(each))} for each in late],
        "may_hint": game.rules.has_decisions
        and (has_fork or bool(late) or active.open_choice(sides) is not None),
        "may_undo": active.can_undo(sides),
        "real_dice": transcript.real_dice,
        "may_concede": bool(due and due.kind != "toss" and game.position.batting in mine)
        and errand in (None, "play"),
    }


def _choosing(active: ActiveGame[Json], sides: Sides, held_up: bool) -> tuple[Json | None, bool]:
    """The options beside Roll, and whether any of them is this seat's to choose."""
    game = active.game
    if game.finished or not (game.rules.choices or game.position.choice):
        return None, False
    # Looking ahead asks the computer for its decisions, which it may not know yet.
    ahead = None if held_up else active.ahead(sides)
    if ahead is None:
        return {"places": places(game), "next": None}, False
    tree = ahead.tree(game.position)
    shown = {"places": places(game), "next": node(ahead, tree, game.position)}
    return shown, isinstance(tree, Fork)


def _opening(transcript: Transcript) -> str:
    toss, (first, second) = transcript.toss, (team.name for team in transcript.teams)
    if toss is None:
        return f"{first} to bat first."
    high, low = sorted(toss.rolls[-1], reverse=True)
    won = f"{(first, second)[toss.winner]} won the toss, {high} to {low}"
    return f"{won}, and chose to {toss.choice}." if toss.choice else f"{won}."


def _due(game: Game, due: Due, sides: Sides) -> Json:
    found = due._asdict() | {"question": "", "options": []}
    if due.kind == "roll":
        return found
    team, words, options = question(game, due)
    if due.side in sides:
        return found | {"question": f"{team}: {words}", "options": options}
    topic = "whether to bat" if due.kind == "toss" else topic_of(game.rules, game.position)
    return found | {"question": f"Waiting for {team} to choose {topic}…"}


def question(game: Game, due: Due) -> Question:
    own = Screen() if due.kind == "toss" else Screen.of(game.rules.sport)
    words = "bat or field?" if due.kind == "toss" else own.question(game)
    return Question(
        game.teams[due.side].name, words, [own.option(game, each) for each in due.options]
    )


def hint_rows(game: Game, chances: dict[str, float]) -> list[Json]:
    best, own = max(chances.values()), Screen.of(game.rules.sport)
    on_field = manner_of(game.rules, game.position).shown == "field"
    return [
        {
            "option": option,
            "words": sentence(narrator.choice(game, game.position, option))
            if on_field
            else own.option(game, option)["label"],
            "chance": chance,
            "best": chance > best - 1e-7,
        }
        for option, chance in chances.items()
    ]


def game_at(game: Game, position: Position) -> Game:
    """The game as it will stand after some decisions. It is only to be read."""
    later = copy(game)
    later.position = position
    return later


def places(game: Game) -> list[Json]:
    """Every choice of the rules file has a place, open or not, so that no button ever moves."""
    batting = game.position.batting
    return [
        {
            "kind": choice.name,
            "title": choice.title,
            "side": batting ^ choice.by_fielding,
            "options": [
                {
                    "option": each.word,
                    "label": option_label(each),
                    "about": each.about,
                    "risk": own_risk(choice, each),
                }
                for each in choice.options
            ],
        }
        for choice in game.rules.choices
    ]


def node(ahead: Ahead, tree: Fork | End, last_taken: Position, beside: bool = False) -> Json:
    """`last_taken` is the position after the last option that this seat took, if it took any."""
    if isinstance(tree, End):
        with_risk = beside or bool(ahead.selection.game.rules.choices)
        return _end(ahead, tree, last_taken, with_risk and not tree.position.tiebreak)
    beside = beside or tree.manner.shown == "beside"
    game = game_at(ahead.selection.game, tree.position)
    own, kind = Screen.of(game.rules.sport), kind_of(tree)
    return {
        "kind": kind,
        "title": own.title(game, kind),
        "question": f"{game.teams[tree.position.mover].name}: {own.question(game)}",
        "side": tree.position.mover,
        "shown": tree.manner.shown,
        "quiet": tree.manner.quiet,
        "selected": tree.selected,
        "options": [own.option(game, each) for each in options(game.rules, tree.position)],
        "after": {
            option: node(ahead, after, tree.taken[option], beside)
            for option, after in tree.after.items()
        },
    }


def kind_of(fork: Fork) -> str:
    assert fork.position.choice
    return fork.position.choice.kind


def _end(ahead: Ahead, end: End, last_taken: Position, with_risk: bool) -> Json:
    game = ahead.selection.game
    rules, batting = game.rules, game.position.batting
    bats = batting in ahead.sides and not ahead.computers[batting]
    # A batter sees the field that the computer will set. A fielder can only guess at the shot.
    known = end.position if bats or end.how == "play" else last_taken
    likely, steps = (end, []) if end.how == "play" else ahead.guess(known)
    own, table = rules.for_side(batting), table_in_play(rules, likely.position).name
    chosen = likely.step and likely.step.event(Chosen)
    if likely.step:
        risk = play_risk(own, chosen.play) if chosen and chosen.play else ""
    else:
        risk = table_risk(own, table, likely.position.situation) if with_risk else ""
    guessed = [each for each in steps if each.before.mover == batting and not bats]
    against = ""
    if guessed and likely.how == "roll":
        last = guessed[-1]
        against = Screen.of(rules.sport).option(game_at(game, last.before), str(last.move))["label"]
    return {
        "ends": end.how,
        "table": table_key(rules, own, table),
        "risk": risk,
        "against": against,
        "in_force": getattr(known.situation, "chosen", ()),
    }


def hints(chances: Evaluator, game: Game, forks: list[Fork]) -> Steps[list[Json]]:
    """Each option's chance at each of these choices."""
    own, found = Screen.of(game.rules.sport), []
    for done, fork in enumerate(forks):
        then, kind = game_at(game, fork.position), kind_of(fork)
        share = done / len(forks), (done + 1) / len(forks)
        rows = hint_rows(then, (yield from part(chances.weighing(fork.position), *share)))
        team = game.teams[fork.position.mover].name
        found.append({"kind": kind, "title": own.title(then, kind), "team": team, "options": rows})
    return found
