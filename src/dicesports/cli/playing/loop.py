"""The game's loop: show the board, read a command, tell what happened."""

from contextlib import nullcontext

from dicesports.cli.card import print_card
from dicesports.cli.output import line, print_table, say, width
from dicesports.cli.playing import chances, keyboard, prompts, ticker
from dicesports.cli.playing.scoreboard import scoreboard
from dicesports.cli.playing.screen import Screen
from dicesports.cli.solving import wait_for_solver
from dicesports.club.store import Stale, Store
from dicesports.errors import IllegalMove, RollsError
from dicesports.match.game import Game
from dicesports.match.position import table_in_play
from dicesports.rules.moves import BOWLER_LIFE, KEEP, pick
from dicesports.table.sitting import Sitting
from dicesports.table.turns import Turn, Until
from dicesports.words import quoted

_UNTIL: dict[str, Until] = {"roll": "roll", "over": "over", "innings": "innings", "game": "game"}
_PLAYING_ON_PACE = 0.04
_WATCHING_PACE = 0.2


def play_saved(store: Store, game_id: int, odds: bool = True, pace: float | None = None) -> Game:
    """Play until the game ends or the player stops. `pace` is seconds between lines."""
    sitting = Sitting(store, game_id, ticker.tell)
    interactive, watching = keyboard.is_interactive(), all(sitting.record.computers)
    if pace is None:
        pace = (_WATCHING_PACE if watching else _PLAYING_ON_PACE) * interactive
    screen = Screen(interactive and not sitting.record.real_dice and not watching, pace)
    try:
        with keyboard.single_keys() if screen.by_key else nullcontext():
            _Loop(sitting, screen, odds).run()
    except KeyboardInterrupt:
        line()
    if sitting.game.finished:
        line()
        print_card(sitting.game)
        say(f"Saved as game {game_id}. See where it turned: dicesports review {game_id}")
    else:
        say(f"Saved as game {game_id}. Carry on with: dicesports resume {game_id}")
    return sitting.game


class _Loop:
    def __init__(self, sitting: Sitting[ticker.Told], screen: Screen, odds: bool) -> None:
        self.sitting = sitting
        self.screen = screen
        self.odds = odds
        self.rota = False
        self.notice = ""

    def run(self) -> None:
        self._introduce()
        if self.sitting.needs_solver:
            wait_for_solver(self.sitting.game.rules)
        while turn := self.sitting.turn:
            try:
                if all(self.sitting.record.computers):
                    self._show(self.sitting.roll("over" if self.screen.pace else "innings"))
                elif not self._obey(turn, self._ask(turn)):
                    return
            except Stale as error:
                self.notice = f"{error} This is how it stands now."
            except (IllegalMove, RollsError) as error:
                self.notice = str(error).replace("Line 1, column", "At column")

    def _introduce(self) -> None:
        record, game = self.sitting.record, self.sitting.game
        names = [
            f"{team.name} (computer, {level})" if level else team.name
            for team, level in zip(game.teams, record.computers, strict=True)
        ]
        say(f"{game.rules.title}: {' v '.join(names)}", "bold")
        if record.toss and not game.log:
            first, second = (team.name for team in game.teams)
            rounds = "; ".join(f"{first} [{a}], {second} [{b}]" for a, b in record.toss.rolls)
            chose = f", and choose to {record.toss.choice}" if record.toss.choice else ""
            say(f"The toss: {rounds}. {game.teams[record.toss.winner].name} win it{chose}.")

    def _ask(self, turn: Turn) -> str | None:
        board = []
        if turn.kind != "toss":
            game = self.sitting.game
            (score, needed), pictures = scoreboard(game, self.screen.redraws)
            board = [("─" * width(), "dim"), (score, "bold"), (needed, "")]
            board += [(row, "") for row in pictures]
            board += [(chances.chance_line(game), "cyan")] if self.odds else []
        board += [(self.notice, "bold yellow")] if self.notice else []
        self.notice = ""
        asked = prompts.question(self.sitting, turn, self.screen.by_key)
        return self.screen.ask([*board, *((row, "" if turn.options else "dim") for row in asked)])

    def _show(self, told: list[ticker.Told]) -> None:
        self.screen.tick(ticker.lines(told))

    def _obey(self, turn: Turn, typed: str | None) -> bool:
        """Act on a key or a line. False means stop."""
        if typed is None:
            return False
        sitting = self.sitting
        command = None if self._is_a_face(turn, typed) else prompts.command_for(typed)
        if command == "quit":
            return False
        if sitting.refresh():
            raise Stale
        if command in _UNTIL:
            self._go_on(turn, _UNTIL[command], typed)
        elif command in turn.options and turn.kind == "toss":
            self._decide_toss(turn, command)
        elif command in ("life", "keep"):
            self._life(turn, command, typed)
        elif command:
            self._aside(turn, command)
        elif sitting.record.real_dice:
            self._show(sitting.enter(typed))
        elif option := self._bowler(turn, typed):
            self._show(sitting.decide(option))
        else:
            self.notice = f"{'That key' if self.screen.by_key else quoted(typed)} does nothing"
            self.notice += " here. ? lists the keys."
        return True

    def _is_a_face(self, turn: Turn, typed: str) -> bool:
        """A house rule's die may show a word or a letter that is also a command."""
        game = self.sitting.game
        rolling = self.sitting.typing and turn.kind in ("roll", "bowler")
        return rolling and typed.casefold() in table_in_play(game.rules, game.position).cup.faces

    def _bowler(self, turn: Turn, typed: str) -> str | None:
        keys = prompts.choices(turn)
        spelt = typed.casefold().replace(" ", "").removeprefix("bowler=")
        written = pick(int(spelt)) if spelt.isdecimal() and len(spelt) < 3 else None
        return written if written in turn.options else keys.get(typed.casefold())

    def _go_on(self, turn: Turn, until: Until, typed: str) -> None:
        if turn.kind == "life" and typed == " ":
            # Someone tapping out rolls must not run through a real decision unawares.
            self.notice = "This one needs your decision."
            return
        if turn.kind == "toss":
            self._decide_toss(turn, turn.usual)
        elif turn.kind == "life":
            self._show(self.sitting.decide(turn.usual))
        if turn.kind in ("toss", "life"):
            after = self.sitting.turn
            if until == "roll" or not after or after.kind == "life" or self.sitting.typing:
                return
        self._show(self.sitting.roll(until, rota=self.rota))

    def _decide_toss(self, turn: Turn, choice: str) -> None:
        name = self.sitting.game.teams[turn.side].name
        self.sitting.decide(choice)
        say(f"{name} choose to {choice}.")

    def _life(self, turn: Turn, command: str, typed: str) -> None:
        lives = [*turn.options[1:] * (turn.kind == "life"), *self.sitting.late_lives()]
        if command == "keep" and turn.kind == "life":
            self._show(self.sitting.decide(KEEP))
        elif command == "life" and lives:
            life = BOWLER_LIFE if typed == "L" and BOWLER_LIFE in lives else lives[0]
            self._show(self.sitting.decide(life))
        else:
            self.notice = "There is no life to spend on that roll."

    def _aside(self, turn: Turn, command: str) -> None:
        sitting = self.sitting
        if command == "card":
            line()
            print_card(sitting.game)
        elif command == "help":
            print_table(("", ""), prompts.help_rows(sitting, self.screen.by_key), words=2)
        elif command == "win":
            self.odds = not self.odds
        elif command == "undo":
            sitting.undo()
            say("Taken back.", "yellow")
        elif command == "concede":
            self._concede()
        elif command == "hint" and (deciding := sitting.open_decision()):
            chances.print_hint(deciding)
        elif command == "rota" and sitting.game.rules.bowlers:
            self.rota = not self.rota
            self.notice = f"Playing on will {'not ' * self.rota}stop for the choice of bowler."
        else:
            self.notice = "There is nothing like that to decide now."

    def _concede(self) -> None:
        game = self.sitting.game
        side = game.position.batting
        self.sitting.check_may_concede()
        chance = chances.chance_of(game, side)
        odds = f" Their chance of winning is {chance}." if chance else ""
        asked = f"Do {game.teams[side].name} concede?{odds}  y concede · n play on"
        if (self.screen.ask([(asked, "bold")]) or "").casefold() in ("y", "yes"):
            self._show(self.sitting.concede())
