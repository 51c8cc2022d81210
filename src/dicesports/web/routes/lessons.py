"""A lesson's game, its worksheet, and the experiment, whose results live in the page."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any, NamedTuple
from urllib.parse import urlencode

import numpy as np
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from dicesports import limits
from dicesports.core.rules import Rules
from dicesports.core.teams import card_sides
from dicesports.errors import DiceSportsError
from dicesports.lesson import curve
from dicesports.lesson.worksheet import worksheet
from dicesports.play.screen import Screen
from dicesports.rulefile.loading import with_settings
from dicesports.text import quoted
from dicesports.web.access import (
    USUAL_GAME,
    OwnersRoute,
    games_for,
    guest_of,
    is_owner,
    rules_named,
    seat_at,
    store_of,
)
from dicesports.web.forms import is_page, json_body, paper_for, settings_in, whole_number
from dicesports.web.pages import address, download, render
from dicesports.web.routes.jobs import progress_page
from dicesports.wording.guide import lesson_of

WORKING = "Working out the curve for these rules."


class LessonGame(NamedTuple):
    rules: Rules
    # The fields that find the game again: its name, or a saved game's number and pass.
    game: dict[str, str]
    settings: dict[str, str]

    @property
    def query(self) -> str:
        return urlencode(self.game | {f"set-{key}": value for key, value in self.settings.items()})


def game_in(request: Request, given: Mapping[str, str]) -> LessonGame:
    """A `game` by name or the rules of a `saved` one, with any settings changed."""
    if given.get("game") or "saved" not in given:
        game = {"game": given.get("game") or USUAL_GAME}
        rules = rules_named(request, game["game"])
    else:
        token = seat_at(request, game_id := whole_number(given["saved"], "The game")).token
        game = {"saved": str(game_id)} | ({"pass": token} if token else {})
        rules = store_of(request).transcript(game_id).rules
    asked = settings_in(given, rules).items()
    settings = {key: value for key, value in asked if value != str(rules.settings[key])}
    return LessonGame(with_settings(rules, settings), game, settings)


def lesson_context(rules: Rules) -> dict[str, Any]:
    """What every page of a lesson is told of its game.

    It shows any real teams, and each setting that bears on a turn and is not the sport's usual one.
    """
    labels, lesson = Screen.of(rules.sport).value_labels, lesson_of(rules)
    roles = zip(card_sides(rules), ("batting", "fielding"), strict=False)
    shown = [f"{side.dated} {role}" for side, role in roles] + [
        f"{setting.about}: {labels.get(str(value), value)}"
        for key, setting in rules.offered.items()
        if key not in lesson.match_settings and (value := rules.settings[key]) != setting.default
    ]
    return {"rules": rules, "lesson": lesson, "shown": shown}


def wait_for_curve(request: Request, rules: Rules) -> Response | None:
    return progress_page(request, curve.curve_job(rules), WORKING)


def lesson_page(request: Request, warnings: Sequence[str] = ()) -> Response:
    chosen, classes = game_in(request, request.query_params), store_of(request).classes
    return render(
        request,
        "lesson/choosing.html",
        **lesson_context(chosen.rules),
        chosen=chosen,
        games=games_for(request),
        classes=classes.all() if is_owner(request) else classes.joined_by(guest_of(request)),
        paper=paper_for(request),
        warnings=warnings,
    )


def print_worksheet(request: Request) -> Response:
    """It has the answers, so it is not for a pupil's device."""
    rules = game_in(request, request.query_params).rules
    if is_page(request) and (wait := wait_for_curve(request, rules)):
        return wait
    pdf, warnings = worksheet(rules, paper_for(request))
    if warnings and "anyway" not in request.query_params:
        return lesson_page(request, warnings)
    return download(pdf, f"{rules.name}-worksheet.pdf", "application/pdf", inline=True)


def _digest(rules: Rules) -> str:
    """Results are filed under it, so that those of different rules can't meet."""
    return sha256(rules.text.encode()).hexdigest()[:32]


def experiment_page(request: Request) -> Response:
    chosen = game_in(request, request.query_params)
    rules = chosen.rules
    if wait := wait_for_curve(request, rules):
        return wait
    # A pupil can't look up here what the teacher has yet to show, even by a like game.
    joined = store_of(request).classes.joined_by(guest_of(request))
    hidden = any(each.curve_hidden and each.rules.sport == rules.sport for each in joined)
    setup = {
        "url": address(request, f"/experiment/innings?{chosen.query}"),
        "rules": _digest(rules),
        "curve": curve.as_json(rules, hidden),
        "most": limits.INNINGS_AN_EXPERIMENT,
        "file": " ".join([rules.name, *map("=".join, chosen.settings.items())]),
    }
    page = {"chosen": chosen, "setup": setup, "origin": curve.origin(rules)}
    return render(request, "lesson/experiment.html", **lesson_context(rules), **page)


def play_innings(request: Request) -> Response:
    rules, asked = game_in(request, request.query_params).rules, json_body(request)
    if asked.get("rules", _digest(rules)) != _digest(rules):
        raise HTTPException(
            409, "These rules have been changed. Reload the page to try the new ones."
        )
    count, most = asked.get("count"), limits.INNINGS_AT_ONCE
    if type(count) is not int or not 1 <= count <= most:
        raise DiceSportsError(
            f"The count must be a number from 1 to {most:,}, not {quoted(count)}."
        )
    if count > 1:
        return JSONResponse({"runs": curve.play_many(rules, count, np.random.default_rng())})
    innings = curve.play_one(rules, np.random.default_rng())
    return JSONResponse({"runs": [innings.runs], "innings": innings._asdict()})


routes = [
    Route("/lesson", lesson_page),
    OwnersRoute("/worksheet", print_worksheet),
    Route("/experiment", experiment_page),
    Route("/experiment/innings", play_innings, methods=["POST"]),
]
