"""A game in progress. Both front ends play through this, and it saves before it answers."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Generic, TypeVar

from dicesports import limits
from dicesports.club.competitions import competitions
from dicesports.club.storage.store import Saved, Stale, Store
from dicesports.core import notation
from dicesports.core.events import Step
from dicesports.core.game import Game
from dicesports.core.moves import CONCEDE, Move
from dicesports.core.seeded_dice import next_roll
from dicesports.core.toss import CHOICES
from dicesports.core.transcript import Transcript
from dicesports.errors import DiceSportsError, IllegalMove
from dicesports.play import undo
from dicesports.play.due import (
    Due,
    Pauses,
    Until,
    computers_decisions,
    reaches,
    unasked,
    what_is_due,
)

Told = TypeVar("Told", covariant=True)
# The sides that the caller plays. On one device that is both.
Sides = Collection[int]
BOTH = (0, 1)


class ActiveGame(Generic[Told]):
    """Each action gives what `tell` made of its steps, or raises and changes nothing.

    `tell` sees the game just after each step. When another window has moved first, an action
    raises Stale, having first caught up with it. One thread at a time may use it.
    """

    id: int
    revision: int
    owner: str
    transcript: Transcript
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
    def due(self) -> Due | None:
        """What is wanted next, or None when the game is over."""
        return what_is_due(self.transcript, self.game)

    @property
    def typing(self) -> bool:
        """Whether the next roll is made with real dice. The computer's are always on screen."""
        return (
            self.transcript.real_dice and not self.transcript.computers[self.game.position.batting]
        )

    @property
    def needs_solver(self) -> bool:
        """Whether an action may wait for best play to be worked out."""
        perfect = "perfect" in self.transcript.computers
        return perfect and self.game.rules.has_decisions and not self.game.finished

    def late_options(self, sides: Sides = BOTH) -> list[str]:
        """The options that `decide` will still take for the roll just made, though it was kept."""
        found = undo.late_options(self.transcript, self.game)
        return [option for option, (side, _) in found.items() if side in sides]

    def open_choice(self, sides: Sides = BOTH) -> Game | None:
        """The game at the choice that a hint would be about: the one due, or else a late one."""
        due = self.due
        if due and (due.about_roll or due.before_roll) and due.side in sides:
            return self.game
        late = self.late_options(sides)
        return self._before_keeping(late[0]) if late else None

    def may_roll(self, sides: Sides = BOTH) -> bool:
        try:
            self._check_may_roll(sides)
        except IllegalMove:
            return False
        return True

    def can_undo(self, sides: Sides = BOTH) -> bool:
        point = undo.undo_point(self.transcript, self.game)
        return point is not None and point[0] in sides

    def roll(
        self, until: Until = "roll", sides: Sides = BOTH, take_defaults: bool = False
    ) -> list[Told]:
        """Roll on-screen dice, and play on until then or until a person has a real decision.

        If a choice comes before the roll, its first option is taken. With `take_defaults`,
        later choices of that kind are made in the same way without stopping.
        """
        with self._action():
            self._check_may_roll(sides)
            if self.typing:
                raise IllegalMove("This game is played with real dice: enter what you rolled.")
            while True:
                steps = self._settle()
                while self.game.options:
                    steps += self._play(self.game.options[:1]) + self._settle()
                if not self.game.finished:
                    steps += (
                        self._play([next_roll(self.game, self.transcript.seed)]) + self._settle()
                    )
                if any(reaches(self.game.rules.sport, step, until) for step in steps):
                    break
                if not self._rolls_on(sides, take_defaults):
                    break
        return self._told

    def enter(self, text: str, sides: Sides = BOTH) -> list[Told]:
        """Play what was rolled with real dice, written in the rolls notation."""
        with self._action():
            if not self.transcript.real_dice:
                raise IllegalMove("This game is played with on-screen dice.")
            self._check_started()
            for option in self.late_options(sides):
                spelt = "[-_ ]".join(map(re.escape, option.split("-")))
                if re.match(rf"\s*{spelt}\b", text, re.IGNORECASE):
                    self._reopen(option, sides)
            self._play(computers_decisions(self.transcript, self.game))
            self.game.written.clear()
            for step in notation.steps(self.game, text):
                self._check_side(step.side, sides)
                self._note(step)
                if len(self.game.log) - 1 in self.game.written:
                    self._note_chosen()
                self._play(computers_decisions(self.transcript, self.game))
            self._settle()
        return self._told

    def decide(self, option: str, sides: Sides = BOTH, by_default: bool = False) -> list[Told]:
        """Take an option of the choice that is due, or a late one.

        A review doesn't hold a person to an option that was taken for them `by_default`.
        """
        with self._action():
            self._reopen(option, sides)
            due = self.due
            if due is None or option not in due.options:
                raise IllegalMove("That can't be chosen now.")
            self._check_side(due.side, sides)
            if due.kind == "toss":
                self.transcript = self.transcript.after_toss(CHOICES[due.options.index(option)])
                self.game = self.transcript.replay()
            else:
                self._play([option])
                if not by_default:
                    self._note_chosen()
                self._settle()
        return self._told

    def check_may_concede(self, sides: Sides = BOTH) -> None:
        self._check_started()
        batting = self.game.position.batting
        if self.transcript.computers[batting] or batting not in sides:
            raise IllegalMove("Only the side batting may concede.")

    def concede(self, sides: Sides = BOTH) -> list[Told]:
        with self._action():
            self.check_may_concede(sides)
            self._play([CONCEDE])
        return self._told

    def undo(self, sides: Sides = BOTH) -> None:
        """Take back the last roll or decision that a person entered."""
        with self._action():
            point = undo.undo_point(self.transcript, self.game)
            if point is None:
                on_screen = self.game.rolls or not self.transcript.real_dice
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
        self.id, self.revision, self.owner, self.transcript, self.game = saved
        if self.transcript.chosen is None:
            self.transcript = replace(
                self.transcript, chosen=tuple(self.transcript.own_decisions(self.game))
            )

    @contextmanager
    def _action(self) -> Iterator[None]:
        transcript, game, moves = self.transcript, self.game, len(self.game.log)
        self._told = []
        try:
            yield
            self.transcript = replace(self.transcript, log=self.game.log_text)
            if self.transcript != transcript:
                self.revision = self.store.save(self.id, self.revision, self.transcript, self.game)
        except Stale:
            self._take(self.store.load(self.id))
            raise
        except BaseException:
            self.transcript = transcript
            self.game = game if len(game.log) == moves else transcript.replay()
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
        return self._play(unasked(self.transcript, self.game))

    def _reopen(self, option: str, sides: Sides) -> None:
        if option not in self.game.options and option in self.late_options(sides):
            self._rewind(self._before_keeping(option))

    def _rewind(self, game: Game) -> None:
        self.game = game
        kept = tuple(at for at in self.transcript.chosen or () if at < len(game.log))
        self.transcript = replace(self.transcript, chosen=kept)

    def _note_chosen(self) -> None:
        """The move just played was a person's own decision."""
        chosen = (*(self.transcript.chosen or ()), len(self.game.log) - 1)
        self.transcript = replace(self.transcript, chosen=chosen)

    def _before_keeping(self, option: str) -> Game:
        return self.game.rewound(undo.late_options(self.transcript, self.game)[option][1])

    def _rolls_on(self, sides: Sides, take_defaults: bool) -> bool:
        due = self.due
        if due is None or due.about_roll or (due.before_roll and not take_defaults):
            return False
        return not self.typing and all(side in sides for side in self._people_due(due))

    def _people_due(self, due: Due) -> list[int]:
        sides = dict.fromkeys((due.side, self.game.position.batting))
        return [side for side in sides if not self.transcript.computers[side]]

    def _check_started(self) -> Due:
        due = self.due
        if due is None:
            raise IllegalMove("The game is already over.")
        if due.kind == "toss":
            name = self.game.teams[due.side].name
            raise IllegalMove(f"{name} won the toss, and must first choose to bat or field.")
        return due

    def _check_may_roll(self, sides: Sides) -> None:
        due = self._check_started()
        if due.about_roll:
            topic = Pauses.of(self.game.rules.sport).topic(due.kind)
            raise IllegalMove(f"{self.game.teams[due.side].name} must first choose {topic}.")
        if not sides:
            raise IllegalMove("A spectator can't roll.")
        for side in self._people_due(due):
            self._check_side(side, sides)

    def _check_side(self, side: int, sides: Sides) -> None:
        name = self.game.teams[side].name
        if self.transcript.computers[side]:
            raise IllegalMove(f"It is the turn of {name}, and the computer makes its own moves.")
        if side not in sides:
            raise IllegalMove(f"It is the turn of {name}.")
