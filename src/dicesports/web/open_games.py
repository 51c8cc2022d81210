"""A game that is open in a browser. It is held once, however many devices show it."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from dicesports.analysis.winning import Chance, Status, evaluator
from dicesports.club.storage.store import Stale, Store
from dicesports.core.events import Step
from dicesports.core.game import Game
from dicesports.jobs import Job, Steps
from dicesports.play.active_game import ActiveGame, Sides
from dicesports.play.screen import Json
from dicesports.views.choices import state
from dicesports.views.frames import board, frame
from dicesports.web.access import Seat
from dicesports.web.host import Host

Action = Callable[[ActiveGame[Json], Sides], list[Json] | None]

_CHANGES_KEPT = 4
_FRAMES_KEPT = 60


class OpenGame:
    """A game in progress, with its last few changes as frames for a page to animate."""

    def __init__(self, store: Store, host: Host, game_id: int) -> None:
        self.active = ActiveGame(store, game_id, self._frame)
        self._host, self._lock = host, host.new_lock()
        self._skipping = False
        # The frames that led to each of the last few revisions.
        self._changes: deque[tuple[int, list[Json]]] = deque(maxlen=_CHANGES_KEPT)
        # The state for each set of sides, as the game last stood.
        self._states: dict[tuple[int, ...], Json] = {}
        # The latest chance that a viewer has asked for, and its revision.
        self._chance: tuple[Chance | None, int | None] = None, None
        self._estimating = False

    @contextmanager
    def current(self) -> Iterator[ActiveGame[Json]]:
        with self._lock:
            self.active.refresh()
            yield self.active

    def sides(self, seat: Seat) -> tuple[int, ...]:
        transcript = self.active.transcript
        sides = map(transcript.side_of, seat.players)
        return tuple(side for side in sides if side != transcript.away_side)

    def view(self, seat: Seat, since: int | None, with_chance: bool) -> Json:
        """The state, with the frames since that revision if they are all to hand."""
        with self._lock:
            changes = [each for each in self._changes if since is not None and each[0] > since]
            whole = since is not None and len(changes) == self.active.revision - since
            frames = [each | {"revision": at} for at, told in changes for each in told]
            return {
                "since": since if whole else None,
                "frames": frames if whole else [],
                "state": self._state(self.sides(seat), with_chance),
            }

    def act(self, seat: Seat, revision: int, action: Action, skipping: bool = False) -> int | None:
        """Act, and give the new revision. None if the game had moved on from this one."""
        with self._lock, suppress(Stale):
            # Saving checks the revision too, so the usual move needs no look at the store first.
            active = self.active
            if active.revision != revision:
                active.refresh()
            if active.revision == revision:
                self._skipping = skipping
                frames = action(active, self.sides(seat))
                # An undo has no frames, so pages jump straight to the new state.
                if frames is not None and active.revision != revision:
                    self._changes.append((active.revision, frames[-_FRAMES_KEPT:]))
                return active.revision
        return None

    def _frame(self, game: Game, step: Step) -> Json:
        return frame(game, step, whole=not self._skipping)

    def _state(self, sides: tuple[int, ...], with_chance: bool) -> Json:
        active, status = self.active, Status()
        # To ask this begins a quick solve, and on a phone it imports NumPy.
        if with_chance or active.needs_solver:
            status = evaluator(active.game.rules).start(self._host.jobs)
        held_up = active.needs_solver and not (status.exact or status.too_big)
        found = self._states.get(sides)
        if not found or (found["revision"], found["held_up"]) != (active.revision, held_up):
            last = (dict(self._changes).get(active.revision) or [{}])[-1]
            shown = last.get("board") or board(active.game)
            found = self._states[sides] = state(active, sides, held_up, shown)
        # Without the chance, a page that does show it waits for it.
        odds = {"chance": None, "chance_left_out": False, "estimating": not held_up}
        return found | (self._odds(status) if with_chance else odds) | {"solving": status.solving}

    def _odds(self, status: Status) -> Json:
        """An estimate can cost ten times as much as a move, so all but the first follow later."""
        game, revision, (chance, known_at) = self.active.game, self.active.revision, self._chance
        later = bool(status.too_big) and known_at not in (None, revision) and not game.finished
        if later and not self._estimating:
            self._estimating = True
            self._host.jobs.add(Job(self._estimate))
        if not later and known_at != revision:
            chance = evaluator(game.rules).live_chance(game.position)
            # One that only waits for the solver is looked for again.
            self._chance = chance, revision if chance or status.too_big else None
        return {
            "chance": chance._asdict() if chance and not later else None,
            "chance_left_out": bool(status.too_big and not chance),
            "estimating": later,
        }

    def _estimate(self) -> Steps[None]:
        """It is of the latest position, so a busy host skips those that play has passed."""
        try:
            yield 0
            with self._lock:
                revision, game = self.active.revision, self.active.game.copy()
            self._chance = (yield from evaluator(game.rules).finding_live(game.position)), revision
        finally:
            # If play has moved on meanwhile, the next look begins another.
            self._estimating = False
        self._host.announce(self.active.id)
