"""A game in progress. Both front ends play through this, and it saves before it answers."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Generic, TypeVar

from dicesports import limits
from dicesports.club import competitions
from dicesports.club.store import Saved, Stale, Store
from dicesports.errors import DiceSportsError, IllegalMove
from dicesports.match import notation
from dicesports.match.game import Game, Step
from dicesports.match.record import Record
from dicesports.match.toss import CHOICES
from dicesports.rules.dice import spelling
from dicesports.rules.moves import CONCEDE, Move
from dicesports.table import rewinding, turns
from dicesports.table.turns import Turn, Until

Told = TypeVar("Told", covariant=True)
# The sides that the caller plays. On one device that is both.
Sides = Collection[int]
BOTH = (0, 1)
_FIRST_LIFE = re.compile(r"\s*((?:bowler[-_ ])?life)\b", re.IGNORECASE)


class Sitting(Generic[Told]):
    """Each action gives what `tell` made of its steps, or raises and changes nothing.

    `tell` sees the game just after each step. When another window has moved first, an action
    raises Stale, and the sitting has by then caught up. One thread at a time may use it.
    """

    id: int
    revision: int
    owner: str
    record: Record
    game: Game

    def __init__(self, store: Store, game_id: int, tell: Callable[[Game, Step], Told]) -> None:
        self.store = store
        self._tell = tell
        self._told: list[Told] = []
        self._take(store.load(game_id))

    def refresh(self) -> bool:
        """Catch up with moves made elsewhere, and say whether there were any."""
        moved = self.store.revision(self.id) != self.revision
        if moved:
            self._take(self.store.load(self.id))
        return moved

    @property
    def turn(self) -> Turn | None:
        """What is wanted next, or None when the game is over."""
        return turns.whose_turn(self.record, self.game)

    @property
    def typing(self) -> bool:
        """Whether the next roll is made with real dice. The computer's are always on screen."""
        return self.record.real_dice and not self.record.computers[self.game.position.batting]

    @property
    def needs_solver(self) -> bool:
        """Whether an action may wait for best play to be worked out."""
        rules = self.record.rules
        return rules.has_decisions and "perfect" in self.record.computers and not self.game.finished

    def late_lives(self, sides: Sides = BOTH) -> list[str]:
        """The lives that `decide` will still take for the roll just made."""
        found = rewinding.late_lives(self.record, self.game)
        return [life for life, (side, _) in reversed(found.items()) if side in sides]

    def open_decision(self, sides: Sides = BOTH) -> Game | None:
        """The game at the decision that a hint would be about: this turn's, or a late life's."""
        turn = self.turn
        if turn and turn.kind in ("life", "bowler") and turn.side in sides:
            return self.game
        lives = self.late_lives(sides)
        return self._before_keeping(lives[0]) if lives else None

    def may_roll(self, sides: Sides = BOTH) -> bool:
        try:
            self._check_may_roll(sides)
        except IllegalMove:
            return False
        return True

    def can_undo(self, sides: Sides = BOTH) -> bool:
        point = rewinding.undo_point(self.record, self.game)
        return point is not None and point[0] in sides

    def roll(self, until: Until = "roll", sides: Sides = BOTH, rota: bool = False) -> list[Told]:
        """Roll on-screen dice, and play on until then or until a person has a real decision.

        If a bowler is due to be picked, the next on the rota bowls. With `rota`, later picks
        are made in the same way without stopping.
        """
        with self._action():
            self._check_may_roll(sides)
            if self.typing:
                raise IllegalMove("This game is played with real dice: enter what you rolled.")
            while True:
                steps = self._rota() + self._play([turns.next_roll(self.record, self.game)])
                steps += self._settle()
                if any(turns.reaches(step, until) for step in steps):
                    break
                if not self._rolls_on(sides, rota):
                    break
        return self._told

    def enter(self, text: str, sides: Sides = BOTH) -> list[Told]:
        """Play what was rolled with real dice, written in the rolls notation."""
        with self._action():
            if not self.record.real_dice:
                raise IllegalMove("This game is played with on-screen dice.")
            self._check_started()
            if life := _FIRST_LIFE.match(text):
                self._reopen(spelling(life[1]), sides)
            self._play(turns.computers_decisions(self.record, self.game))
            self.game.written.clear()
            for step in notation.steps(self.game, text):
                before = step.before
                self._check_side(before.batting if step.move == CONCEDE else before.mover, sides)
                self._note(step)
                if len(self.game.log) - 1 in self.game.written:
                    self._note_chosen()
                self._play(turns.computers_decisions(self.record, self.game))
            self._settle()
        return self._told

    def decide(self, option: str, sides: Sides = BOTH, by_default: bool = False) -> list[Told]:
        """Take one of the turn's options or a late life.

        A review doesn't hold a person to an option that was taken for them `by_default`.
        """
        with self._action():
            self._reopen(option, sides)
            turn = self.turn
            if turn is None or option not in turn.options:
                raise IllegalMove("That can't be chosen now.")
            self._check_side(turn.side, sides)
            if turn.kind == "toss":
                self.record = self.record.after_toss(CHOICES[turn.options.index(option)])
                self.game = self.record.replay()
            else:
                self._play([option])
                if not by_default:
                    self._note_chosen()
                self._settle()
        return self._told

    def check_may_concede(self, sides: Sides = BOTH) -> None:
        self._check_started()
        batting = self.game.position.batting
        if self.record.computers[batting] or batting not in sides:
            raise IllegalMove("Only the side batting may concede.")

    def concede(self, sides: Sides = BOTH) -> list[Told]:
        with self._action():
            self.check_may_concede(sides)
            self._play([CONCEDE])
        return self._told

    def undo(self, sides: Sides = BOTH) -> None:
        """Take back the last roll or decision that a person entered."""
        with self._action():
            point = rewinding.undo_point(self.record, self.game)
            if point is None:
                on_screen = self.game.rolls or not self.record.real_dice
                raise IllegalMove(
                    "On-screen dice can't be taken back." if on_screen else "Nothing to undo."
                )
            if point[0] not in sides:
                raise IllegalMove("Only the side that entered it can take it back.")
            if self.game.finished and competitions.later_games(self.store, self.id):
                undone = competitions.resting_on(self.store, self.id)
                raise IllegalMove(f"{undone} Delete the later games first.")
            self._rewind(self.game.rewound(point[1]))

    def _take(self, saved: Saved) -> None:
        self.id, self.revision, self.owner, self.record, self.game = saved
        if self.record.chosen is None:
            self.record = replace(self.record, chosen=tuple(self.record.own_decisions(self.game)))

    @contextmanager
    def _action(self) -> Iterator[None]:
        record, game, moves = self.record, self.game, len(self.game.log)
        self._told = []
        try:
            yield
            self.record = replace(self.record, log=self.game.log_text)
            if self.record != record:
                self.revision = self.store.save(self.id, self.revision, self.record, self.game)
        except Stale:
            self._take(self.store.load(self.id))
            raise
        except BaseException:
            self.record = record
            self.game = game if len(game.log) == moves else record.replay()
            raise

    def _note(self, step: Step) -> Step:
        if len(self.game.log) > limits.MOVES_A_SAVED_GAME:
            raise DiceSportsError(
                f"This game has reached the limit of {limits.MOVES_A_SAVED_GAME:,} moves."
            )
        self._told.append(self._tell(self.game, step))
        return step

    def _play(self, moves: Iterable[Move]) -> list[Step]:
        return [self._note(self.game.play(move)) for move in moves]

    def _settle(self) -> list[Step]:
        return self._play(turns.unasked(self.record, self.game))

    def _rota(self) -> list[Step]:
        return self._settle() + self._play(self.game.options[:1])

    def _reopen(self, life: str, sides: Sides) -> None:
        if life in self.late_lives(sides):
            self._rewind(self._before_keeping(life))

    def _rewind(self, game: Game) -> None:
        self.game = game
        kept = tuple(at for at in self.record.chosen or () if at < len(game.log))
        self.record = replace(self.record, chosen=kept)

    def _note_chosen(self) -> None:
        """The move just played was a person's own decision."""
        chosen = (*(self.record.chosen or ()), len(self.game.log) - 1)
        self.record = replace(self.record, chosen=chosen)

    def _before_keeping(self, life: str) -> Game:
        return self.game.rewound(rewinding.late_lives(self.record, self.game)[life][1])

    def _rolls_on(self, sides: Sides, rota: bool) -> bool:
        turn = self.turn
        if turn is None or turn.kind == "life" or (turn.kind == "bowler" and not rota):
            return False
        return not self.typing and all(side in sides for side in self._people_due(turn))

    def _people_due(self, turn: Turn) -> list[int]:
        due = dict.fromkeys((turn.side, self.game.position.batting))
        return [side for side in due if not self.record.computers[side]]

    def _check_started(self) -> Turn:
        turn = self.turn
        if turn is None:
            raise IllegalMove("The game is already over.")
        if turn.kind == "toss":
            name = self.game.teams[turn.side].name
            raise IllegalMove(f"{name} won the toss, and must first choose to bat or field.")
        return turn

    def _check_may_roll(self, sides: Sides) -> None:
        turn = self._check_started()
        if turn.kind == "life":
            name = self.game.teams[turn.side].name
            raise IllegalMove(f"{name} must first choose whether to spend a life.")
        if not sides:
            raise IllegalMove("A spectator can't roll.")
        for side in self._people_due(turn):
            self._check_side(side, sides)

    def _check_side(self, side: int, sides: Sides) -> None:
        name = self.game.teams[side].name
        if self.record.computers[side]:
            raise IllegalMove(f"It is the turn of {name}, and the computer makes its own moves.")
        if side not in sides:
            raise IllegalMove(f"It is the turn of {name}.")
