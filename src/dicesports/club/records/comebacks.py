# mypy: ignore-errors
"""The lowest chance from which each game was won.

Measuring needs NumPy and sometimes the solver, so a game is only marked when it is stored, and
is measured when the record book is next opened.
"""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from dicesports import limits
from dicesports.club.records.entries import Feat
from dicesports.club.storage import ledger
from dicesports.club.storage.database import StorageError
from dicesports.club.storage.store import NoSuchGame, Store
from dicesports.core.game import Game
from dicesports.core.position import Position
from dicesports.core.rules import Rules
from dicesports.rulefile.loading import from_json
from dicesports.sports.baseball.wording.result import inning_name
from dicesports.text import percent, plural

Valuer = Callable[[Position], float]
_BATCH = 200


class Backlog(NamedTuple):
    """Wins that the record book's comebacks don't cover yet."""

    waiting: int
    # Those whose rules are still to be solved, and the names of those rules.
    unsolved: int
    games: list[str]


class _Unsolved(Exception):
    pass


def lowest(game: Game, positions: Sequence[Position]) -> list[Feat] | None:
    """The comeback, if there was one. None until the game's rules have been solved."""
    result = game.position.result
    if result is None or result.winner is None or result.by == "concession":
        return []
    try:
        value = _valuer(game.rules)
    except _Unsolved:
        return None
    if value is None:
        return []
    side = result.winner
    chances = [1 - value(each) if side else value(each) for each in positions]
    low = min(chances)
    # The start is no comeback, even from behind a head start.
    if low >= min(0.5, chances[0]) - 1e-9:
        return []
    when = _when(game.rules, positions[chances.index(low)], side)
    return [Feat("comeback", side, 0, -low, percent(low, 1 if low >= 0.001 else 3), when)]


def keep(db: Connection, game_id: int, found: list[Feat] | None) -> None:
    if found is not None:
        struck = db.execute("DELETE FROM unmeasured WHERE game_id = ?", (game_id,))
        ledger.add_feats(db, game_id, found if struck.rowcount else [])


def catch_up(store: Store, sport: str, seconds: float, solve: Callable[[Rules], object]) -> Backlog:
    """Measure what there is time for. `solve` may start the solver, or wait for it."""
    deadline = time.monotonic() + seconds
    with store.database.reading() as db:
        groups = db.execute(
            "SELECT rules.id, name, document, games FROM rules"
            " JOIN (SELECT rules_id, count(*) games FROM unmeasured GROUP BY rules_id)"
            " ON rules.id = rules_id WHERE sport = ?",
            (sport,),
        ).fetchall()
    waiting, unsolved, names = 0, 0, set()
    for rules_id, name, document, games in groups:
        try:
            if time.monotonic() < deadline:
                solve(from_json(document))
                _valuer(from_json(document))
                # The record book still opens when the disk is full.
                with suppress(StorageError):
                    while time.monotonic() < deadline and (
                        n := _measure(store, rules_id, deadline)
                    ):
                        games -= n
            waiting += max(games, 0)
        except _Unsolved:
            unsolved += games
            names.add(name)
    return Backlog(waiting, unsolved, sorted(names))


def _measure(store: Store, rules_id: int, deadline: float) -> int:
    with store.database.reading() as db:
        query = "SELECT game_id FROM unmeasured WHERE rules_id = ? ORDER BY game_id DESC LIMIT ?"
        game_ids = [row[0] for row in db.execute(query, (rules_id, _BATCH))]
    measured: list[tuple[int, int, list[Feat]]] = []
    for game_id in game_ids:
        try:
            saved = store.load(game_id)
        except (NoSuchGame, StorageError):
            # One damaged game must not hold up the rest.
            continue
        if len(saved.game.log) > limits.REVIEWED_MOVES:
            measured.append((game_id, saved.revision, []))
            continue
        positions = [step.before for step in saved.game.steps()]
        if (found := lowest(saved.game, positions)) is not None:
            measured.append((game_id, saved.revision, found))
        if time.monotonic() > deadline:
            break
    if measured:
        with store.database.writing() as db:
            for game_id, revision, found in measured:
                query = "SELECT 1 FROM games WHERE id = ? AND revision = ?"
                if db.execute(query, (game_id, revision)).fetchone():
                    keep(db, game_id, found)
    return len(measured)


def _valuer(rules: Rules) -> Valuer | None:
    """Side 0's exact chance. None for rules too big to solve, which set no such record."""
    if rules.has_decisions:
        from dicesports.sports.cricket import solver

        try:
            solution = solver.ready(rules)
        except solver.TooBig:
            return None
        if solution is None:
            raise _Unsolved
        return solution.value
    from dicesports.analysis.exact.budget import OverBudget
    from dicesports.analysis.exact.chances import exact

    try:
        solved = exact(rules)
    except OverBudget:
        return None
    return lambda position: solved.split(position).first


def _when(rules: Rules, position: Position, side: int) -> str:
    if position.tiebreak:
        return "in the tie-break"
    own, other = position.totals[side], position.totals[1 - side]
    if rules.sport == "baseball":
        return f"{own}-{other}, {inning_name(position.turn)}"
    down = getattr(position.situation, "wickets", 0)
    if position.turn == 0:
        runs = position.totals[0] - rules.head_start[0]
        return f"{'against' if side else 'at'} {runs}/{down}"
    if position.turn < 2 * rules.innings - 1:
        return f"{plural(abs(own - other), 'run')} {'ahead' if own > other else 'behind'}"
    wanted = position.totals[0] - position.totals[1] + 1
    in_hand = plural(rules.wickets - down, "wicket")
    return f"{'needing' if side else 'they needed'} {wanted}, {in_hand} left"
