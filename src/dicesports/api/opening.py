"""Reading a saved game or a game file, without changing either."""

from os import PathLike
from pathlib import Path
from typing import SupportsInt

from dicesports import limits
from dicesports.api.arguments import whole
from dicesports.club.storage.store import Store
from dicesports.core.game import Game
from dicesports.core.transcript import Computers, Transcript
from dicesports.errors import DiceSportsError
from dicesports.export import game_file
from dicesports.export.envelope import GAME, spool, unseal, whole_or_refused
from dicesports.files import read_text
from dicesports.rulefile.loading import from_mapping


def opened(saved: SupportsInt | str | PathLike[str]) -> tuple[Game, Computers]:
    """The game's `written` has the decisions that the sides answer for."""
    if isinstance(saved, PathLike) or (isinstance(saved, str) and not saved.isdecimal()):
        transcript, game = _from_file(Path(saved))
    else:
        number = whole(int(saved) if isinstance(saved, str) else saved, "A game's id")
        with Store() as store:
            *_, transcript, game = store.load(number)
    game.written = transcript.own_decisions(game)
    return game, transcript.computers


def _from_file(path: Path) -> tuple[Transcript, Game]:
    with spool() as games:
        document, _ = unseal(read_text(path, limits.BACKUP_FILE), str(path), games)
    if document["format"] != GAME:
        raise DiceSportsError(f"{path} is a backup. Restore it with: dicesports import {path}")
    with whole_or_refused(str(path)):
        return game_file.read(document["game"], from_mapping(document["rules"], name="its rules"))
