"""A saved game in each format that it can be taken away in."""

import json
from typing import NamedTuple

from dicesports.core.game import Game
from dicesports.core.transcript import Transcript
from dicesports.errors import DiceSportsError
from dicesports.export import game_file
from dicesports.export.paper import length
from dicesports.export.plays import day_played
from dicesports.export.rows import play_rows
from dicesports.export.spreadsheet import to_csv
from dicesports.sports.baseball.export import retrosheet
from dicesports.sports.cricket.export import cricsheet
from dicesports.text import listed, quoted

# Each format, and how its file's name ends.
FORMATS = {
    "pdf": ".pdf",
    "json": ".json",
    "csv": ".csv",
    "cricsheet": ".cricsheet.json",
    "retrosheet": "",
}


class Exported(NamedTuple):
    # One file, or several by name.
    content: bytes | dict[str, bytes]
    warnings: tuple[str, ...] = ()


def refusal(game: Game, kind: str) -> str | None:
    if kind not in FORMATS:
        return f"There is no format {quoted(kind)}. Choose {listed(FORMATS, 'or')}."
    if kind == "pdf":
        return length.refusal(game)
    if kind == "cricsheet":
        return cricsheet.refusal(game)
    return retrosheet.refusal(game) if kind == "retrosheet" else None


def export(
    transcript: Transcript, game: Game, kind: str, paper: str = "a4", number: int = 0
) -> Exported:
    """`number` is Retrosheet's for the game, from `retrosheet_folder.game_number`."""
    if why := refusal(game, kind):
        raise DiceSportsError(why)
    if kind == "pdf":
        from dicesports.export.paper.scorecard import scorecard

        pdf, warnings = scorecard(transcript, game, paper)
        return Exported(pdf, tuple(warnings))
    if kind == "json":
        return Exported(game_file.write(transcript, game))
    if kind == "csv":
        return Exported(to_csv(play_rows(game)))
    if kind == "retrosheet":
        return Exported(retrosheet.files(game, day_played(transcript), number))
    occasion = cricsheet.Occasion(
        day_played(transcript), transcript.toss.winner if transcript.toss else None
    )
    match = json.dumps(cricsheet.match(game, occasion), indent=2, ensure_ascii=False)
    return Exported(f"{match}\n".encode())
