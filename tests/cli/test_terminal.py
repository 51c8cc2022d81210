"""The command as a person meets it, at a pseudo-terminal."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys

import pytest
from rich.progress import Progress

from dicesports.rulefile.catalogue import shipped_games

pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals.")
termios = pytest.importorskip("termios")

UP_AND_ERASE = "\x1b[1A\x1b[2K"
ONE_OVER = "play cricket --team Asha --team Dad --set overs=1 --no-odds --pace 0"


class Terminal:
    def __init__(self, command):
        self.keys, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        self.process = subprocess.Popen(
            [sys.executable, "-m", "dicesports", *shlex.split(command)],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=os.environ | {"TERM": "xterm", "COLUMNS": "80", "PYTHONUTF8": "1"},
            # A suite that a shell runs in the background ignores Ctrl-C, and would pass that on.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        os.close(theirs)
        self.written = b""

    def type(self, keys, until=None):
        """Type, and read until these words come or the command ends. Gives the last 24 rows."""
        start = len(self.written)
        os.write(self.keys, keys.encode())
        while not (until and until.encode() in self.written[start:]):
            if not (more := self._read()):
                assert until is None and self.process.wait() == 0, self.text
                break
            self.written += more
        return "\n".join(self.text.split("\n")[-24:])

    def _read(self):
        try:
            return os.read(self.keys, 4096)
        except OSError:
            return b""

    @property
    def text(self):
        """The screen and its scrollback, without what has been erased."""
        rows = []
        for piece in re.split(
            f"(\n|{re.escape(UP_AND_ERASE)})", self.written.decode("utf-8", "ignore")
        ):
            if piece == UP_AND_ERASE:
                rows[-2:] = [""]
            elif piece == "\n" or not rows:
                rows.append(piece.strip())
            else:
                rows[-1] += piece
        return re.sub(r"\x1b\[[\d;]*m|\r", "", "\n".join(rows))


@pytest.fixture
def terminal():
    opened = []

    def start(command, until=None):
        opened.append(Terminal(command))
        opened[-1].type("", until)
        return opened[-1]

    yield start
    for each in opened:
        each.process.kill()
        each.process.wait()
        os.close(each.keys)


def test_the_winning_ball_stays_through_more_taps_and_leads_to_a_rematch(terminal, store):
    table = terminal(f"{ONE_OVER} --no-toss --seed 3", "? more")
    table.type("g", "q quit")
    screen = table.type("  \nrg", "The game is over")
    first = store.load(1).game
    assert re.search(rf"\[{first.log[-1][0]}\] .*\n.* won by .*!\n─+\nAsha .* Dad ", screen)
    assert "How out" not in table.text
    assert "How out" in table.type("c", "Run rate")
    table.type("m", "? more")
    assert "resume 2" in table.type(" q")
    again = store.load(2).game
    assert ([team.name for team in again.teams], again.rolls) == (["Dad", "Asha"], 1)
    assert (store.count(), store.load(1).game.log) == (2, first.log)


def test_a_fixture_has_no_rematch(terminal, run, store):
    run("league new Summer cricket Lions Tigers --set overs=1")
    run("league play Summer --computer away")
    table = terminal("resume --no-odds --pace 0", "\n")
    screen = table.type("g", "q quit")
    assert "c scorecard" in screen and "rematch" not in screen
    table.type("mq")
    assert store.count() == 1


def test_watching_and_json_ask_nothing_and_end_on_the_last_ball(terminal, store):
    watched = terminal(f"{ONE_OVER} --computer both --seed 3").text
    face = store.load(1).game.log[-1][0]
    assert re.search(rf"How out(.|\n)*How it ended:\n.*\[{face}\] .*\nSaved as game 1", watched)
    table = terminal(f"{ONE_OVER} --no-toss --json", "? more")
    table.type("g")
    assert json.loads(table.text[table.text.index("{") :])["finished"]


def test_a_wrong_last_ball_can_be_undone(terminal, store):
    table = terminal(f"{ONE_OVER} --real-dice", "> ")
    assert "Dad won" in table.type("2 6 6 6 6 6 4\n", "u undo · q quit")
    assert "Taken back: 4." in table.type("u\n", "type your roll")
    table.type("q\n")
    assert store.load(1).game.position.totals == (2, 0)


def test_keys_typed_behind_an_arrow_key_are_kept(terminal, store):
    terminal(f"{ONE_OVER} --no-toss", "? more").type("\x1b[C \x1bOA \x1b[1;5C q")
    assert store.load(1).game.rolls == 3


def test_lines_typed_ahead_leave_every_ball_and_refusal_on_screen(terminal):
    table = terminal(f"{ONE_OVER} --real-dice", "> ")
    screen = table.type("4\n9\n3\n2\nq\n")
    assert re.findall(r"^ +0\.\d +(\d+)/0", screen, re.MULTILINE) == ["4", "7", "9"]
    assert "'9' is not a face" in screen


def test_a_bare_play_offers_the_games(terminal, store):
    table = terminal("play --no-odds --no-toss", "Which game?")
    number = re.search(r"(\d+)  baseball-even-odd", table.text)[1]
    assert "Did you mean 'cricket'?" in table.type("criket\n", "Which game?")
    table.type(f"{number}\n", "? more")
    table.type("q")
    terminal("play", "Which game?").type("q\n")
    assert [each.game for each in store.history()] == ["baseball-even-odd"]


def test_a_bare_play_in_a_script_lists_the_games(run):
    ran = run("play")
    assert (ran.status, ran.out) == (2, "")
    assert set(shipped_games()) <= set(ran.err.split())


def test_the_words_suit_a_person_and_a_team(run):
    out = run(f"{ONE_OVER} --seed 3", typed="b\nx\nn\n").out
    assert "Dad won it." in out and "Dad chose to bat." in out and "Concede for Dad?" in out


def test_the_scores_have_a_tie_breaks_runs(run):
    out = run(f"{ONE_OVER} --real-dice", typed=f"{'6 ' * 12} 4 4 1 6 6 6 3\n").out
    assert "Asha 0/0 (1) (tie-break 9)   Dad 0/0 (1) (tie-break 3)" in out


def test_even_odd_has_its_line_score_with_dots(run):
    out = run("play baseball-even-odd --real-dice --no-odds", typed="1/2 2/2 1/2 1/3 1/2\n").out
    assert [row.split() for row in out.splitlines() if re.match(r"(Reds|Blues)  ", row)][-2:] == [
        ["Reds", "•", "0"],
        ["Blues", "1"],
    ]


def test_an_undo_reaches_past_the_computers_rolls_and_says_so(run):
    ran = run(f"{ONE_OVER} --real-dice --computer second --json", typed="4 4 4 4 4 3\n\n\nu\n")
    assert ran.json["totals"] == [20, 0]
    assert "Taken back: 3, and the computer's 2 rolls since." in ran.err


def test_ctrl_c_stops_slow_work_and_writes_nothing(terminal, tmp_path):
    file = tmp_path / "out" / "rows.csv"
    file.parent.mkdir()
    slow = terminal(f"simulate cricket-test -n 20000000 --cores 1 --rows {file}", "Playing")
    slow.process.send_signal(signal.SIGINT)
    slow.type("", "Stopped. Nothing was written.")
    assert slow.process.wait() == 130
    assert not list(file.parent.iterdir())


@pytest.mark.parametrize(
    "command",
    [
        "review 1",
        "simulate cricket -n 200000 --cores 1",
        "tune cricket --mean 50 --force",
        "head-start cricket",
        "export 1 -o game.pdf --force",
        "backup --force",
        "import all.json",
        "league play Summer --all",
        "cards replay wt20-2023 -n 600",
    ],
)
def test_slow_commands_move_a_bar_but_not_for_a_pipe_or_json(run, monkeypatch, command):
    run("score cricket --save", typed="4 4 1 5 2")
    run("league new Summer cricket A B C --set overs=1")
    run("backup -o all.json")
    shares = []
    monkeypatch.setattr(Progress, "update", lambda *_, completed: shares.append(completed))
    monkeypatch.setattr("dicesports.cli.output._is_watched", lambda: True)
    assert run(command).status == 0 and any(0 < share < 1 for share in shares)
    shares.clear()
    as_json = run(f"{command} --json")
    monkeypatch.setattr("dicesports.cli.output._is_watched", sys.stdout.isatty)
    assert as_json.json and (as_json.err, run(command).err, shares) == ("", "", [])


def test_colour_codes_are_no_part_of_a_pasted_name(run):
    ran = run("team import - --team Owls --json", typed="\x1b[1;32mAsha Rao\x1b[0m\nBen Li\n")
    assert ran.json["teams"][0]["players"][:2] == ["Asha Rao", "Ben Li"]


def test_a_refused_line_leaves_the_options_as_they_were(run):
    line = "play cricket-captain --set overs=2 --real-dice --computer first --no-odds"
    out = run(line, typed="2\n").out
    before, after = re.findall(r"Deep +Against.*", out)
    assert "the computer makes its own moves" in out and before == after
