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
from dicesports.core.dice import spelling
from dicesports.core.events import Step
from dicesports.core.game import Game
from dicesports.core.moves import CONCEDE, Move
from dicesports.core.toss import CHOICES
from dicesports.core.transcript import Transcript
from dicesports.errors import DiceSportsError, IllegalMove
from dicesports.play import turns, undo
from dicesports.play.turns import Turn, Until

Told = TypeVar("Told", covariant=True)
# The sides that the caller plays. On one device that is both.
Sides = Collection[int]
BOTH = (0, 1)
_FIRST_LIFE = re.compile(r"\s*((?:bowler[-_ ])?life)\b", re.IGNORECASE)


class ActiveGame(Generic[Told]):
    """Each action gives what `tell` made of its steps, or raises and changes nothing.

    `tell` sees the game just after each step. When another window has moved first, an action
    raises Stale, and the sitting has by then caught up. One thread at a time may use it.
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
    def turn(self) -> Turn | None:
        """What is wanted next, or None when the game is over."""
        return turns.whose_turn(self.transcript, self.game)

    @property
    def typing(self) -> bool:
        """Whether the next roll is made with real dice. The computer's are always on screen."""
        return (
            self.transcript.real_dice and not self.transcript.computers[self.game.position.batting]
        )

    @property
    def needs_solver(self) -> bool:
        """Whether an action may wait for best play to be worked out."""
        rules = self.transcript.rules
        return (
            rules.has_decisions
            and "perfect" in self.transcript.computers
            and not self.game.finished
        )

    def late_lives(self, sides: Sides = BOTH) -> list[str]:
        """The lives that `decide` will still take for the roll just made."""
        found = undo.late_lives(self.transcript, self.game)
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
        point = undo.undo_point(self.transcript, self.game)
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
                steps = self._rota() + self._play([turns.next_roll(self.transcript, self.game)])
                steps += self._settle()
                if any(turns.reaches(step, until) for step in steps):
                    break
                if not self._rolls_on(sides, rota):
                    break
        return self._told

    def enter(self, text: str, sides: Sides = BOTH) -> list[Told]:
        """Play what was rolled with real dice, written in the rolls notation."""
        with self._action():
            if not self.transcript.real_dice:
                raise IllegalMove("This game is played with on-screen dice.")
            self._check_started()
            if life := _FIRST_LIFE.match(text):
                self._reopen(spelling(life[1]), sides)
            self._play(turns.computers_decisions(self.transcript, self.game))
            self.game.written.clear()
            for step in notation.steps(self.game, text):
                before = step.before
                self._check_side(before.batting if step.move == CONCEDE else before.mover, sides)
                self._note(step)
                if len(self.game.log) - 1 in self.game.written:
                    self._note_chosen()
                self._play(turns.computers_decisions(self.transcript, self.game))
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
                self.transcript = self.transcript.after_toss(CHOICES[turn.options.index(option)])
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
        return self._play(turns.unasked(self.transcript, self.game))

    def _rota(self) -> list[Step]:
        return self._settle() + self._play(self.game.options[:1])

    def _reopen(self, life: str, sides: Sides) -> None:
        if life in self.late_lives(sides):
            self._rewind(self._before_keeping(life))

    def _rewind(self, game: Game) -> None:
        self.game = game
        kept = tuple(at for at in self.transcript.chosen or () if at < len(game.log))
        self.transcript = replace(self.transcript, chosen=kept)

    def _note_chosen(self) -> None:
        """The move just played was a person's own decision."""
        chosen = (*(self.transcript.chosen or ()), len(self.game.log) - 1)
        self.transcript = replace(self.transcript, chosen=chosen)

    def _before_keeping(self, life: str) -> Game:
        return self.game.rewound(undo.late_lives(self.transcript, self.game)[life][1])

    def _rolls_on(self, sides: Sides, rota: bool) -> bool:
        turn = self.turn
        if turn is None or turn.kind == "life" or (turn.kind == "bowler" and not rota):
            return False
        return not self.typing and all(side in sides for side in self._people_due(turn))

    def _people_due(self, turn: Turn) -> list[int]:
        due = dict.fromkeys((turn.side, self.game.position.batting))
        return [side for side in due if not self.transcript.computers[side]]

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
        if self.transcript.computers[side]:
            raise IllegalMove(f"It is the turn of {name}, and the computer makes its own moves.")
        if side not in sides:
            raise IllegalMove(f"It is the turn of {name}.")
