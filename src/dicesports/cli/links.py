"""Giving a link from `export`, and taking one in `import`."""

import json
import os
import re
from pathlib import Path
from typing import BinaryIO

from dicesports import limits
from dicesports.cli.output import Json, line, say, write_file
from dicesports.club.storage.store import Store
from dicesports.errors import DiceSportsError
from dicesports.export.copies import IsAFixture, take_game
from dicesports.export.game_file import SentGame
from dicesports.export.link import SentRules, holds_link, read_link, rules_fragment
from dicesports.rulefile.catalogue import find
from dicesports.rulefile.loading import file_stem, load
from dicesports.text import listed, plural, quoted

# The keys that `import --json` has for any file, each with nothing counted.
_NOTHING = dict.fromkeys(("games", "teams", "competitions", "house_rules", "updated", "known"), 0)


def _home(address: str | None) -> str:
    if address is None:
        from dicesports.hosts.server.server import USUAL_PORT

        return f"http://localhost:{USUAL_PORT}/"
    if not re.fullmatch(r"https?://[^\s#?/][^\s#?]*", address):
        raise DiceSportsError(
            f"--address is the app's home page, such as https://example.org/dice/,"
            f" not {quoted(address)}."
        )
    return address.removesuffix("index.html").rstrip("/") + "/"


def of_rules(game: str) -> str:
    """The fragment of a link to them."""
    from dicesports.export.house_rules import text_to_send

    rules = load(path := find(game))
    return rules_fragment(file_stem(path.name), rules, text_to_send(game, rules))


def give(fragment: str, address: str | None, output: Path | None, force: bool) -> Json:
    link = _home(address) + fragment
    if output:
        return {"link": link} | write_file(output, force, lambda: (f"{link}\n", ()))
    line(link)
    return {"link": link, "files": [], "warnings": []}


def is_link(argument: str) -> bool:
    # Unlike Path.exists, this doesn't mind a name that is too long for any file.
    is_file = os.path.exists(argument)  # noqa: PTH110
    return (holds_link(argument) or "://" in argument) and not is_file


def message_in(file: BinaryIO) -> str:
    """The text of a file with a link in it. A team's name in a backup could look like a link."""
    data = file.read(limits.MB)
    text = data.decode(json.detect_encoding(data), "replace")
    return text if holds_link(text) and not text.lstrip().startswith("{") else ""


def take(text: str, keep_both: bool, force: bool) -> Json:
    sent = read_link(text)
    if isinstance(sent, SentGame):
        found = _take_game(sent, force)
    else:
        found = _take_rules(sent, keep_both, force)
    return {"id": None, "problems": [], "notes": []} | _NOTHING | found


def _take_game(sent: SentGame, force: bool) -> Json:
    with Store() as store:
        try:
            game_id, how, seen, other, taken_back = take_game(store, sent, fixtures=force)
        except IsAFixture as error:
            raise DiceSportsError(f"{error} To count its rolls there, add --force.") from None
    rolls = sum(not isinstance(move, str) for move in sent.game.log[seen:])
    news = [f"{plural(taken_back, 'roll')} taken back"] if taken_back else []
    if rolls or not news:
        news.append(plural(rolls, "more roll"))
    words = {
        "added": f"Imported as game {game_id}.",
        "updated": f"Brought up to date: game {game_id}, with {listed(news)}.",
        "known": f"That game is here already, as game {game_id}.",
        "apart": f"You both played on. Yours is still game {other}, and theirs is game {game_id}.",
    }
    say(words[how])
    return {"id": game_id, how if how in _NOTHING else "games": 1, "apart_from": other}


def _take_rules(sent: SentRules, keep_both: bool, force: bool) -> Json:
    from dicesports.export.house_rules import keep_rules

    name, how = keep_rules(sent, "both" if keep_both else "replace" if force else "ask")
    words = {
        "added": f"Kept as the house rules {quoted(name)}.",
        "updated": f"Replaced the house rules {quoted(name)}.",
        "known": f"Those rules are here already, as {quoted(name)}.",
    }
    say(words[how])
    return {"name": name, "known" if how == "known" else "house_rules": 1}
