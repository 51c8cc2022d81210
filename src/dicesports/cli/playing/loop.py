"""The game's loop: show the board, read a command, tell what happened."""

import sys
from collections import defaultdict
from contextlib import nullcontext, redirect_stdout
from itertools import chain
from typing import get_args

from dicesports.analysis.winning import evaluator
from dicesports.cli.output import asked_json, is_interactive, line, say, wait_for_solver
from dicesports.cli.playing.display import Display, single_keys
from dicesports.cli.playing.prompts import Prompt, command_for
from dicesports.cli.playing.scoreboard import print_hint, scoreboard, scores, tell, view_of
from dicesports.cli.reports import print_blocks, print_report
from dicesports.club.storage.store import Stale, Store
from dicesports.core.game import Game
from dicesports.core.match import table_in_play
from dicesports.core.moves import Move, move_word
from dicesports.errors import IllegalMove, RollsError
from dicesports.play.active_game import ActiveGame
from dicesports.play.due import Until
from dicesports.play.new_game import begin_rematch
from dicesports.play.screen import Due
from dicesports.play.selection import Tap
from dicesports.reports import Paragraph, tabulate
from dicesports.text import percent, plural, quoted
from dicesports.wording.scorer import whole_card

_UNTIL: dict[str, Until] = {word: word for word in get_args(Until)}
_PLAYING_ON_PACE = 0.04
_WATCHING_PACE = 0.2


def play_saved(store: Store, game_id: int, odds: bool = True, pace: float | None = None) -> Game:
    """Play until the game ends or the player stops. `pace` is seconds between lines.

    A person at a terminal is left looking at the ending, and may go on to a rematch. Gives the last
    game played. With --json, the game is shown on standard error and nobody is kept at the end.
    """
    # The terminal sends no links, so it plays both sides.
    store.set_away(game_id, None)
    with redirect_stdout(sys.stderr if asked_json.get() else sys.stdout):
        return _Loop(ActiveGame(store, game_id, tell), odds, pace).run()


class _Loop:
    def __init__(self, active: ActiveGame[list[Paragraph]], odds: bool, pace: float | None) -> None:
        self.active, self.odds = active, odds
        self.view = view_of(active.game)
        self.watching = all(active.transcript.computers)
        if pace is None:
            pace = (_WATCHING_PACE if self.watching else _PLAYING_ON_PACE) * is_interactive()
        playing = is_interactive() and not self.watching
        self.screen = Display(playing and not active.transcript.real_dice, pace)
        self.stays = playing and not (asked_json.get() or active.game.finished)
        self.take_defaults = False
        self.last_lines: list[Paragraph] = []
        # Options are picked for one revision of one game, so they go when it moves on.
        self.picked: dict[tuple[int, int], dict[str, str]] = defaultdict(dict)

    def run(self) -> Game:
        try:
            with single_keys() if self.screen.by_key else nullcontext():
                self._play()
        except KeyboardInterrupt:
            line()
        if self.active.game.finished and not self.stays:
            self._aside("card")
            if is_interactive() and self.last_lines:
                # The card has pushed the last roll off the screen.
                say("How it ended:", "dim")
                self.screen.tick(self.last_lines[:1])
        _say_saved(self.active)
        return self.active.game

    def _play(self) -> None:
        _introduce(self.active)
        if self.active.needs_solver:
            wait_for_solver(self.active.game.rules)
        while (due := self.active.due) or self.stays:
            try:
                if due and self.watching:
                    self._show(self.active.roll("over" if self.screen.pace else "innings"))
                elif not (self._ask(due) if due else self._after_the_game()):
                    return
            except Stale as error:
                self.screen.notice = f"{error} This is how it stands now."
            except (IllegalMove, RollsError) as error:
                self.screen.notice = str(error).replace("Line 1, column", "At column")

    def _after_the_game(self) -> bool:
        """Wait under the last roll, where a key that rolled does nothing. False means stop."""
        active, store = self.active, self.active.store
        friendly = not store.competition_of(active.id)
        keys = ["c scorecard", *["m rematch"] * friendly, *["u undo"] * active.can_undo(), "q quit"]
        typed = self.screen.ask([Paragraph(" · ".join(keys))], scores(active.game))
        command = "quit" if typed is None else command_for(typed)
        if command == "rematch" and friendly:
            _say_saved(active)
            line()
            self.active = ActiveGame(store, begin_rematch(store, active.id), tell)
            _introduce(self.active)
        elif command in ("card", "undo"):
            self._aside(command)
        elif command not in ("roll", "quit"):
            self.screen.notice = "The game is over."
        return command != "quit"

    def _ask(self, due: Due) -> bool:
        """Ask for a key or a line, and act on it. False means stop."""
        active, screen, real_dice = self.active, self.screen, self.active.transcript.real_dice
        board = [] if due.kind == "toss" else scoreboard(active.game, screen.redraws, self.odds)
        self.prompt = Prompt(active, due, screen, self.picked[active.id, active.revision])
        if (typed := screen.ask(self.prompt.lines(), board)) is None:
            return False
        is_a_face = self._is_a_face(due, typed)
        command = None if is_a_face else command_for(typed)
        if command == "quit":
            return False
        if active.refresh():
            raise Stale
        if command in _UNTIL:
            self._go_on(due, _UNTIL[command], typed)
        elif command in due.options and due.kind == "toss":
            self._decide_toss(due, command)
        elif command:
            self._aside(command)
        elif not is_a_face and (folded := self.prompt.folded_for(typed)):
            if option := self.prompt.unfold(folded, typed):
                self._show(active.decide(option, tap=self.prompt.tap(in_view=False)))
        elif not active.typing and self.prompt.select(typed):
            pass
        elif not is_a_face and (option := self.view.option_for(typed, self._open(due), real_dice)):
            self._show(active.decide(option))
        elif real_dice:
            self._show(active.enter(typed, tap=Tap(in_view=True)))
        else:
            what = "That key" if screen.by_key else quoted(typed)
            screen.notice = f"{what} does nothing here. ? lists the keys."
        return True

    def _show(self, told: list[list[Paragraph]]) -> None:
        self.last_lines = told[-1] if told else []
        self.screen.tick(list(chain(*told)))

    def _is_a_face(self, due: Due, typed: str) -> bool:
        """A house rule's die may show a word or a letter that is also a command."""
        game = self.active.game
        rolling = self.active.typing and (due.kind == "roll" or due.before_roll)
        return rolling and typed.casefold() in table_in_play(game.rules, game.position).cup.faces

    def _open(self, due: Due) -> list[str]:
        asked = due.options if due.shown in ("field", "outright") else ()
        return [] if due.kind == "toss" else [*asked, *self.active.late_options()]

    def _go_on(self, due: Due, until: Until, typed: str) -> None:
        if due.shown == "outright":
            if due.kind == "toss":
                self._decide_toss(due, due.usual)
            elif due.about_roll and typed != " ":
                self._show(self.active.decide(due.usual, by_default=True))
            else:
                # Someone tapping out rolls must not run through a real decision unawares.
                self.screen.notice = "This one needs your decision."
                return
            after = self.active.due
            if until == "roll" or not after or after.about_roll or self.active.typing:
                return
        tap = self.prompt.tap(in_view=until == "roll")
        self._show(self.active.roll(until, take_defaults=self.take_defaults, tap=tap))

    def _decide_toss(self, due: Due, choice: str) -> None:
        name = self.active.game.teams[due.side].name
        self.active.decide(choice)
        say(f"{name} chose to {choice}.")

    def _aside(self, command: str) -> None:
        active = self.active
        if command == "card":
            line()
            print_blocks(whole_card(active.game))
        elif command == "help":
            print_report(tabulate("", ("", ""), self.prompt.help_rows(), words=(0, 1)))
        elif command == "win":
            self.odds = not self.odds
        elif command == "undo":
            log = list(active.game.log)
            active.undo()
            say(_taken_back(log[len(active.game.log) :]), "yellow")
        elif command == "concede":
            active.check_may_concede()
            if self.screen.confirm(_concession_question(active.game)):
                self._show(active.concede())
        elif command == "hint" and self.prompt.games_ahead:
            for deciding in self.prompt.games_ahead:
                print_hint(deciding)
        elif command == "hint" and (open_choice := active.open_choice()):
            print_hint(open_choice)
        elif command == "rota" and "a" in self.view.choice_help(active.game.rules):
            self.take_defaults = not self.take_defaults
            will = "will not" if self.take_defaults else "will"
            self.screen.notice = f"Playing on {will} stop for {self.view.stops_for}."
        else:
            self.screen.notice = "There is nothing like that to decide now."


def _introduce(active: ActiveGame[object]) -> None:
    transcript, game = active.transcript, active.game
    names = [
        f"{team.name} (computer, {level})" if level else team.name
        for team, level in zip(game.teams, transcript.computers, strict=True)
    ]
    say(f"{game.rules.title}: {' v '.join(names)}", "bold")
    if transcript.toss and not game.log:
        first, second = (team.name for team in game.teams)
        rounds = "; ".join(f"{first} [{a}], {second} [{b}]" for a, b in transcript.toss.rolls)
        # The past tense suits both a person's name and a team's.
        chose = f", and chose to {transcript.toss.choice}" if transcript.toss.choice else ""
        say(f"The toss: {rounds}. {game.teams[transcript.toss.winner].name} won it{chose}.")


def _say_saved(active: ActiveGame[object]) -> None:
    then = "Carry on with: dicesports resume"
    if active.game.finished:
        then = "See where it turned: dicesports review"
    say(f"Saved as game {active.id}. {then} {active.id}")


def _taken_back(moves: list[Move]) -> str:
    """An undo reaches back past the computer's rolls to a person's entry."""
    since = sum(not isinstance(move, str) for move in moves[1:])
    also = f", and the computer's {plural(since, 'roll')} since" if since else ""
    return f"Taken back: {move_word(moves[0])}{also}."


def _concession_question(game: Game) -> str:
    side, chance = game.position.batting, evaluator(game.rules).live_chance(game.position)
    odds = f" The chance of winning is {percent(chance.of(side))}." if chance else ""
    return f"Concede for {game.teams[side].name}?{odds}  y concede"
