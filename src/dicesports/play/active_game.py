"""A game in progress. Both front ends play through this, and it saves before it answers."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from math import inf
from typing import Generic, TypeVar

from dicesports.club.competitions import competitions
from dicesports.club.storage.store import Saved, Stale, Store
from dicesports.core import notation
from dicesports.core.events import Step
from dicesports.core.game import Game
from dicesports.core.moves import CONCEDE, Move
from dicesports.core.seeded_dice import CHOICES, next_roll
from dicesports.core.transcript import Computers, Transcript
from dicesports.errors import IllegalMove
from dicesports.play.due import (
    Until,
    computers_decisions,
    late_options,
    reaches,
    unasked,
    undo_point,
    undo_with_options,
    what_is_due,
)
from dicesports.play.screen import Due, topic_of
from dicesports.play.selection import Ahead, Selection, Tap, ends_tap, passed_over

# The sides that the caller plays. On one device that is both.
Sides = Collection[int]
BOTH = (0, 1)
Told = TypeVar("Told", covariant=True)


class ActiveGame(Generic[Told]):
    """What people may do in a game, with the computer's moves played in between.

    Each action gives what `tell` made of its steps and is saved whole, or else raises and changes
    nothing. `tell` sees the game just after each step. When another window has moved first, an
    action raises Stale, having first caught up with it. One thread at a time may use it.
    """

    id: int
    revision: int
    owner: str
    transcript: Transcript
    game: Game
    _selected: Selection
    # Whether the last action stopped only because it had made its `most_moves`.
    was_cut_short = False

    def __init__(self, store: Store, game_id: int, tell: Callable[[Game, Step], Told]) -> None:
        self.store = store
        self._tell = tell
        self._told: list[Told] = []
        self._tap = Tap()
        self._due: tuple[object, object, Due | None] = None, None, None
        self._take(store.load(game_id))

    def refresh(self) -> bool:
        """Catch up with moves made elsewhere, and say whether there were any."""
        moved = self.store.revision(self.id) != self.revision
        if moved:
            self._take(self.store.load(self.id))
        return moved

    @property
    def computers(self) -> Computers:
        return self.transcript.computers_at(self.game.position)

    @property
    def due(self) -> Due | None:
        """What is wanted next, or None when the game is over."""
        due = self._what_is_due()
        if due and due.before_roll:
            return due._replace(usual=self._selection.option(self.game.position))
        return due

    def ahead(self, sides: Sides = BOTH) -> Ahead | None:
        """What looks ahead to the next roll. None if something must be answered first."""
        due = self._what_is_due()
        if (
            due is None
            or due.shown == "outright"
            or self.transcript.is_elsewhere(self.game.position)
        ):
            return None
        return Ahead(self._selection, self.computers, sides)

    @property
    def typing(self) -> bool:
        """Whether the next roll is made with real dice. The computer's are always on screen."""
        return self.transcript.real_dice and not self.computers[self.game.position.batting]

    @property
    def needs_solver(self) -> bool:
        """Whether an action may wait for best play to be worked out."""
        perfect = "perfect" in self.transcript.computers
        return perfect and self.game.rules.has_decisions and not self.game.finished

    def late_options(self, sides: Sides = BOTH) -> list[str]:
        """The options that `decide` will still take for the roll just made, though it was kept."""
        found = late_options(self.transcript, self.game)
        return [option for option, (side, _) in found.items() if side in sides]

    def open_choice(self, sides: Sides = BOTH) -> Game | None:
        """The game at the choice that a hint would be about: the one due, or else a late one."""
        due = self.due
        if due and due.kind not in ("toss", "roll") and due.side in sides:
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
        point = undo_point(self.transcript, self.game)
        return point is not None and point[0] in sides

    def roll(
        self,
        until: Until = "roll",
        sides: Sides = BOTH,
        take_defaults: bool = False,
        tap: Tap | None = None,
        most_moves: float = inf,
    ) -> list[Told]:
        """Roll on-screen dice, and play on until then or until a person has a real decision.

        Each choice before the roll takes the option that the `tap` picked, or else the one that is
        selected. Playing on stops for a choice put on the field, unless it may `take_defaults`.
        """
        with self._action(tap):
            self._check_may_roll(sides)
            if self.typing:
                raise IllegalMove("This game is played with real dice: enter what you rolled.")
            while True:
                steps = self._choose_until(sides)
                if not (self.game.options or any(map(ends_tap, steps))):
                    steps += self._play([next_roll(self.game, self.transcript.seed)])
                    steps += self._settle()
                if any(reaches(self.game.rules.sport, step, until) for step in steps):
                    break
                if not self._rolls_on(sides, take_defaults):
                    break
                if len(self._told) >= most_moves:
                    self.was_cut_short = True
                    break
        return self._told

    def enter(self, text: str, sides: Sides = BOTH, tap: Tap | None = None) -> list[Told]:
        """Play what was rolled with real dice, written in the rolls notation."""
        with self._action(tap):
            if not self.transcript.real_dice:
                raise IllegalMove("This game is played with on-screen dice.")
            self._check_started()
            for option in self.late_options(sides):
                spelt = "[-_ ]".join(map(re.escape, option.split("-")))
                if re.match(rf"\s*{spelt}\b", text, re.IGNORECASE):
                    self._reopen(option, sides)
            self._play(computers_decisions(self.transcript, self.game))
            self.game.written.clear()
            for step in notation.steps(self.game, text, lambda: self._selected_option(sides)):
                self._check_side(step.side, sides)
                self._note(step)
                at = len(self.game.log) - 1
                if at in self.game.written and not passed_over(self.game.rules, step):
                    self._note_chosen(at)
                self._play(computers_decisions(self.transcript, self.game))
            self._settle()
        return self._told

    def decide(
        self, option: str, sides: Sides = BOTH, by_default: bool = False, tap: Tap | None = None
    ) -> list[Told]:
        """Take an option of the choice that is due, a late one, or one that comes before the roll.

        A review doesn't hold a person to an option that was taken for them `by_default`.
        """
        with self._action(tap):
            self._reopen(option, sides)
            due, asked = self.due, self._tap
            if due and due.shown != "outright" and option not in due.options:
                played = any(map(ends_tap, self._choose_until(sides, option)))
                due = None if played else self.due
            if due is None or option not in due.options:
                raise asked.refusal(option, due.options if due else ())
            self._check_side(due.side, sides)
            if due.kind == "toss":
                self.transcript = self.transcript.after_toss(CHOICES[due.options.index(option)])
                self.game = self.transcript.replay()
            else:
                [step] = self._play([option])
                if not (by_default or passed_over(self.game.rules, step)):
                    self._note_chosen(len(self.game.log) - 1)
                self._settle()
        return self._told

    def check_may_concede(self, sides: Sides = BOTH) -> None:
        self._check_started()
        batting = self.game.position.batting
        if self.computers[batting] or batting not in sides:
            raise IllegalMove("Only the side batting may concede.")

    def concede(self, sides: Sides = BOTH) -> list[Told]:
        with self._action():
            self.check_may_concede(sides)
            self._play([CONCEDE])
        return self._told

    def undo(self, sides: Sides = BOTH) -> None:
        """Take back the last roll or decision that a person entered."""
        with self._action():
            point = undo_point(self.transcript, self.game)
            if point is None:
                if self.transcript.away and self.transcript.real_dice and self.game.rolls:
                    raise IllegalMove("What has been sent can't be taken back.")
                on_screen = self.game.rolls or not self.transcript.real_dice
                raise IllegalMove(
                    "On-screen dice can't be taken back." if on_screen else "Nothing to undo."
                )
            if point[0] not in sides:
                raise IllegalMove("Only the side that entered it can take it back.")
            if self.game.finished and competitions.later_games(self.store, self.id):
                undone = competitions.resting_on(self.store, self.id)
                raise IllegalMove(f"{undone} Delete the later games first.")
            kept = undo_with_options(self.transcript, self.game, point[1], sides)
            was_roll = not isinstance(self.game.log[point[1]], str)
            options = map(str, self.game.log[kept : point[1]] if was_roll else ())
            self._rewind(self.game.rewound(kept))
            self._selected = Selection(self.game, options)

    def _what_is_due(self) -> Due | None:
        """One tap asks this many times, and the usual option can take some thought."""
        transcript, position = self.transcript, self.game.position
        if self._due[0] is not transcript or self._due[1] is not position:
            self._due = transcript, position, what_is_due(transcript, self.game)
        return self._due[2]

    def _settle(self) -> list[Step]:
        return self._play(unasked(self.transcript, self.game))

    def _selected_option(self, sides: Sides) -> str:
        """The option that this tap takes at the choice due. The caller plays it next."""
        self._check_answered()
        position = self.game.position
        self._check_side(position.mover, sides)
        option, judged = self._tap.take(self._selection, self.computers, position.batting in sides)
        if judged:
            self._note_chosen(len(self.game.log))
        return option

    def _choose_until(self, sides: Sides, option: str | None = None) -> list[Step]:
        """Take the selected options up to the roll, a play with none, or this option's choice."""
        steps = self._settle()
        while option not in self.game.options and not any(map(ends_tap, steps)):
            due = self.due
            if not (due and due.before_roll and due.side in sides):
                break
            steps += self._play([self._selected_option(sides)]) + self._settle()
        return steps

    def _reopen(self, option: str, sides: Sides) -> None:
        if option not in self.game.options and option in self.late_options(sides):
            self._rewind(self._before_keeping(option))

    def _before_keeping(self, option: str) -> Game:
        return self.game.rewound(late_options(self.transcript, self.game)[option][1])

    def _rolls_on(self, sides: Sides, take_defaults: bool) -> bool:
        due = self.due
        if due is None or due.shown == "outright" or (due.shown == "field" and not take_defaults):
            return False
        return not self.typing and all(side in sides for side in self._people_due(due))

    def _people_due(self, due: Due) -> list[int]:
        """The sides played by people that have a part in the next roll."""
        sides = dict.fromkeys((due.side, self.game.position.batting))
        return [side for side in sides if not self.computers[side]]

    def _check_started(self) -> Due:
        due = self._what_is_due()
        if due is None:
            raise IllegalMove("The game is already over.")
        if self.transcript.is_elsewhere(self.game.position):
            raise IllegalMove(f"It is the turn of {self.game.teams[due.side].name}.")
        if due.kind == "toss":
            name = self.game.teams[due.side].name
            raise IllegalMove(f"{name} won the toss, and must first choose to bat or field.")
        return due

    def _check_answered(self) -> Due:
        due = self._check_started()
        if due.shown == "outright":
            topic = topic_of(self.game.rules, self.game.position)
            raise IllegalMove(f"{self.game.teams[due.side].name} must first choose {topic}.")
        return due

    def _check_may_roll(self, sides: Sides) -> None:
        due = self._check_answered()
        if not sides:
            raise IllegalMove("A spectator can't roll.")
        for side in self._people_due(due):
            self._check_side(side, sides)

    def _check_side(self, side: int, sides: Sides) -> None:
        name = self.game.teams[side].name
        if self.computers[side]:
            raise IllegalMove(f"It is the turn of {name}, and the computer makes its own moves.")
        if side not in sides:
            raise IllegalMove(f"It is the turn of {name}.")

    @property
    def _selection(self) -> Selection:
        if self._selected.game is not self.game:
            self._selected = Selection(self.game)
        return self._selected

    def _take(self, saved: Saved) -> None:
        self.id, self.revision, self.owner, self.transcript, self.game = saved
        self._selected = Selection(self.game)
        if self.transcript.chosen is None:
            self.transcript = replace(
                self.transcript, chosen=tuple(self.transcript.own_decisions(self.game))
            )

    @contextmanager
    def _action(self, tap: Tap | None = None) -> Iterator[None]:
        transcript, game, moves = self.transcript, self.game, len(self.game.log)
        self._told, self._tap, self.was_cut_short = [], tap or Tap(), False
        try:
            yield
            self.transcript = replace(self.transcript, log=self.game.log_text)
            if self.transcript != transcript:
                save = partial(self.store.save, self.id, self.revision, self.transcript, self.game)
                self.revision = self.store.batched(save)
        except Stale:
            self._take(self.store.load(self.id))
            raise
        except BaseException:
            self.transcript = transcript
            self.game = game if len(game.log) == moves else transcript.replay()
            raise

    def _note(self, step: Step) -> Step:
        self.store.check_length(self.game)
        if not isinstance(step.move, str):
            self._tap.check_all_taken()
        if ends_tap(step):
            self._tap = Tap()
            self._selection.move_on()
        self._told.append(self._tell(self.game, step))
        return step

    def _play(self, moves: Iterable[Move]) -> list[Step]:
        return [self._note(self.game.play(move)) for move in moves]

    def _rewind(self, game: Game) -> None:
        self.game = game
        self.transcript = self.transcript.rewound(len(game.log))

    def _note_chosen(self, at: int) -> None:
        """The move at this place in the log is a person's own decision."""
        chosen = (*(self.transcript.chosen or ()), at)
        self.transcript = replace(self.transcript, chosen=chosen)
