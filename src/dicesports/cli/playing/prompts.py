"""What a player is asked, which key or word does what, and the options for the next roll."""

from string import ascii_lowercase

from dicesports.cli.playing.display import Display, short
from dicesports.cli.playing.scoreboard import view_of
from dicesports.core.dice import spelling, written
from dicesports.core.game import Game
from dicesports.core.match import table_in_play
from dicesports.play.active_game import ActiveGame
from dicesports.play.screen import Due, Json
from dicesports.play.selection import Tap, path
from dicesports.reports import Paragraph
from dicesports.text import listed
from dicesports.views.choices import game_at, node, question
from dicesports.wording.charts import face_words
from dicesports.wording.how_to_play import option_label, own_risk, with_about

# Each command's key. Typed on a line, the key or the word will do.
KEYS = {
    "over": "o",
    "innings": "i",
    "game": "g",
    "rota": "a",
    "bat": "b",
    "field": "f",
    "hint": "h",
    "card": "c",
    "win": "w",
    "undo": "u",
    "concede": "x",
    "rematch": "m",
    "help": "?",
    "quit": "q",
}
_ALSO = {"r": "roll", "": "roll"}
_COMMANDS = {word: word for word in (*KEYS, "roll")} | _ALSO | {v: k for k, v in KEYS.items()}
# The letters of no command, without those that a sport may use for a choice about a roll.
_SPARE_KEYS = set(ascii_lowercase) - {*_COMMANDS, *"klny"}


def command_for(typed: str) -> str | None:
    return _COMMANDS.get(typed.strip().casefold())


class Prompt:
    """What is asked now. A key selects an option for the next roll, and the roll takes it.

    `picked` holds the options selected so far, by their kind of choice.
    """

    def __init__(
        self, active: ActiveGame[object], due: Due, screen: Display, picked: dict[str, str]
    ) -> None:
        self._active, self._game, self._view = active, active.game, view_of(active.game)
        self._due, self._screen, self._picked = due, screen, picked
        # The game at each choice before the roll, and those choices as the game page is sent them.
        self.games_ahead: list[Game] = []
        self._choices: list[Json] = []
        self._in_force: list[str] = []
        if ahead := active.ahead():
            tree = ahead.tree(self._game.position)
            forks = [fork for fork, _ in path(tree, picked.values())[0]]
            self.games_ahead = [
                game_at(self._game, fork.position) for fork in forks if fork.manner.shown != "field"
            ]
            *self._choices, end = self._path(node(ahead, tree, self._game.position))
            self._in_force = end["in_force"]
        self._beside = [each for each in self._choices if each["shown"] == "beside"]

    def lines(self) -> list[Paragraph]:
        lines = self._lasting()
        for choice in self._beside:
            lines += self._listed(choice)
        for key, choice in self._folded().items():
            now = "" if choice["quiet"] else f" ({_named(choice, choice['selected'])['label']})"
            lines.append(Paragraph(f"{key} {choice['title'].lower()}{now}", "dim"))
        if self._due.shown in ("field", "outright"):
            return [*lines, *map(Paragraph, self._question())]
        return [*lines, Paragraph(self._main_keys(), "dim")]

    def help_rows(self) -> list[tuple[str, str]]:
        rules, transcript = self._game.rules, self._active.transcript
        rows = [("Space" if self._screen.by_key else "Enter", "Roll the on-screen dice")]
        rows += [(key, f"Play to the end of the {name}") for key, name in self._view.skips.items()]
        rows.append(("g", "Play to the end of the game, stopping for your decisions"))
        choices = self._view.choice_help(rules)
        if transcript.real_dice:
            choices.pop("a", None)
            rows = [("4 1 2", "Enter one roll or several"), *rows * any(transcript.computers)]
            rows.append(("u", "Undo the last thing entered"))
        if rules.choices and self._active.typing:
            word = rules.choices[-1].options[-1].name
            rows.append((f"{word} 4", "Type an option before its roll, unless > marks it already"))
        elif rules.choices:
            rows.append(("1 2 3", "Select an option for the next roll"))
        return [
            *rows,
            *choices.items(),
            ("c", "Show the scorecard"),
            ("w", "Hide or show the win chance"),
            ("x", "Concede, for the side batting"),
            ("q", "Stop for now. The game is saved after every roll"),
        ]

    def tap(self, in_view: bool) -> Tap:
        taken = (each["taken"] for each in self._beside)
        return Tap([option for option in taken if option in self._picked.values()], in_view)

    def select(self, typed: str) -> bool:
        """Select the option with this key or word, and say whether there is one."""
        for choice in self._beside:
            for option in choice["after"]:
                if spelling(typed) in (self._digits().get(option), option, _name(option)):
                    self._picked[choice["kind"]] = option
                    return True
        return False

    def folded_for(self, typed: str) -> Json | None:
        """The folded choice that a key opens, or that a word is an option of."""
        for key, choice in self._folded().items():
            if typed.casefold() == key or _named(choice, spelling(typed)):
                return choice
        return None

    def unfold(self, choice: Json, typed: str) -> str | None:
        """The option to take, once any warning has been heeded."""
        taken, others = _named(choice, spelling(typed)), choice["options"][choice["quiet"] :]
        if not taken and len(others) == 1 and "warning" in others[0]:
            taken = others[0]
        if not taken:
            keyed = dict(zip(f"123456789{ascii_lowercase}", choice["options"], strict=False))
            rows = [f"  {key}  {each['label']}  {each['note']}" for key, each in keyed.items()]
            asked = [f"{choice['question']} Any other key goes back.", *rows]
            answer = self._screen.ask([Paragraph(row.rstrip()) for row in asked]) or ""
            taken = keyed.get(answer.casefold()) or _named(choice, spelling(answer))
        if "warning" in taken:
            warning = f"{choice['question']} {taken['warning']}  y {taken['label'].lower()}"
            taken = taken if self._screen.confirm(warning) else {}
        return taken.get("option")

    def _question(self) -> list[str]:
        """For a choice that is put outright or on the field."""
        game, due, view = self._game, self._due, self._view
        team, words, _ = question(game, due)
        if due.kind == "toss":
            return [f"{short(team)}, {words}  b bat · f field · Enter bats"]
        if asked := view.own_question(game, due):
            return asked
        usual = "Roll to take the first" if due.before_roll else "Choose one"
        options = [
            f"  {key if self._screen.by_key else option}  {view.option_line(game, option)}"
            for key, option in view.keys(due.options).items()
        ]
        return [f"{short(team)}, {words} {usual}.", *options, self._main_keys()]

    def _main_keys(self) -> str:
        game, late = self._game, self._active.late_options()
        if self._active.typing:
            batting = short(game.teams[game.position.batting].name)
            keys = [f"{batting}, type your roll ({_like(game)})"]
        else:
            skips = (f"{key} {name}" for key, name in self._view.skips.items())
            keys = [f"{'Space' if self._screen.by_key else 'Enter'} roll", *skips, "g game"]
        keys += self._view.late_keys([*self._due.options, *late], late)
        keys += ["u undo"] * self._active.can_undo()
        return " · ".join([*keys, "? more"])

    def _path(self, choice: Json) -> list[Json]:
        """The choices from this one on, each with the option `taken`, and then where they end."""
        if "after" not in choice:
            return [choice]
        picked = self._picked.get(choice["kind"])
        taken = picked if picked in choice["after"] else choice["selected"]
        return [choice | {"taken": taken}, *self._path(choice["after"][taken])]

    def _listed(self, choice: Json) -> list[Paragraph]:
        """Someone who types the rolls types an option's name too, and needs no digit."""
        lines = [Paragraph(f"{short(self._game.teams[choice['side']].name)}: {choice['title']}")]
        width = max(len(each["label"]) for each in choice["options"])
        for each in choice["options"]:
            option, is_taken = each["option"], each["option"] == choice["taken"]
            name = f"{self._digits().get(option, ' ')}  {each['label']:<{width}}"
            name = f"{_name(option):<{width}}" if self._active.typing else name
            row = f"{'>' if is_taken else ' '} {name}  {self._risk(choice, option)}"
            lines.append(Paragraph(row, "bold" * is_taken))
        return lines

    def _risk(self, choice: Json, word: str) -> str:
        end = self._path(choice["after"][word])[-1]
        risk, rule = str(end["risk"]), self._game.rules.choice_rule(choice["kind"])
        if end["against"]:
            risk = f"Against {end['against'].lower()}: {risk[:1].lower()}{risk[1:]}"
        option = rule and rule.taken([word])
        return with_about(option, own_risk(rule, option) or risk) if rule and option else risk

    def _lasting(self) -> list[Paragraph]:
        """The options that last and are already taken, such as the field."""
        words, open_now = set(self._in_force), [each["kind"] for each in self._beside]
        if self._view.names_options:
            words -= set(getattr(self._game.position.situation, "chosen", ()))
        return [
            Paragraph(f"{choice.title}: {option_label(option).lower()}")
            for choice in self._game.rules.choices
            if choice.lasts and choice.name not in open_now and (option := choice.taken(words))
        ]

    def _digits(self) -> dict[str, str]:
        """An option keeps its digit for the whole game. The last choice is made most, and leads."""
        choices = reversed(self._game.rules.choices)
        own = [option.word for choice in choices for option in choice.options]
        open_now = [option for choice in reversed(self._beside) for option in choice["after"]]
        options = dict.fromkeys([*own, *open_now] if len(own) < 10 else open_now)
        return dict(zip(options, "123456789", strict=False))

    def _folded(self) -> dict[str, Json]:
        """The folded choices. Each has the first letter of its title that does nothing else."""
        keyed: dict[str, Json] = {}
        for choice in (each for each in self._choices if each["shown"] == "folded"):
            letters = f"{choice['title'].lower()}dpvzjet"
            free = (key for key in letters if key in _SPARE_KEYS and key not in keyed)
            keyed[next(free)] = choice
        return keyed


def _like(game: Game) -> str:
    cup = table_in_play(game.rules, game.position).cup
    if len(cup.dice) == 1 and not cup.numeric and len(cup.faces) <= 6:
        return listed(map(face_words, cup.faces), "or")
    return f"such as {written(cup.throw(cup.ways // 4))}"


def _named(choice: Json, word: str) -> Json:
    """One of its options, or nothing."""
    return next((each for each in choice["options"] if each["option"] == word), {})


def _name(option: str) -> str:
    return option.rpartition("=")[2]
