"""A class as a pupil has it. The link lets a device join, and see and add its own scores only."""

from typing import Any

import numpy as np
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from dicesports.club.storage.classes import Class, Pupil
from dicesports.club.storage.database import StorageError
from dicesports.errors import DiceSportsError
from dicesports.lesson import classes
from dicesports.lesson.innings import play_one
from dicesports.web.access import guest_of, store_of
from dicesports.web.pages import address, form, json_body, redirect, render
from dicesports.web.routes.lesson.choosing import about, once_in


def _place(request: Request) -> tuple[Class, Pupil | None]:
    queries = store_of(request).classes
    group = queries.with_code(request.path_params["code"].strip().casefold())
    if not group:
        raise HTTPException(404, "There is no class at this address. Check it with your teacher.")
    return group, queries.pupil_at(group.id, guest_of(request))


def _member(request: Request) -> tuple[Class, Pupil]:
    group, pupil = _place(request)
    if not pupil:
        raise HTTPException(403, "You are not in this class. Open its link again to join.")
    return group, pupil


def _state(request: Request, group: Class, pupil: Pupil) -> dict[str, Any]:
    scores = store_of(request).classes.scores_of(pupil)
    return {"closed": group.closed, "runs": [each.runs for each in scores]}


def _device(request: Request) -> str:
    """It goes into the form, and comes back different if the browser has dropped its cookie."""
    return guest_of(request)[:8]


def class_page(request: Request, fault: str = "", name: str = "") -> Response:
    group, pupil = _place(request)
    page = about(group.rules) | {"group": group}
    if not pupil:
        page |= {"fault": fault, "name": name, "device": _device(request)}
        return render(request, "lesson/join.html", 400 if fault else 200, **page)
    setup = {"url": address(request, f"/join/{group.code}"), "state": _state(request, group, pupil)}
    return render(request, "lesson/pupil.html", **page, pupil=pupil, setup=setup)


def join(request: Request) -> Response:
    (group, _), given = _place(request), form(request)
    name = given.get("name", "")
    if given.get("device", _device(request)) != _device(request):
        return class_page(request, "Allow this site's cookies, and then try again.", name)
    try:
        classes.join(store_of(request), group.id, name, guest_of(request))
    except StorageError:
        raise
    except DiceSportsError as error:
        return class_page(request, str(error), name)
    return redirect(request, f"/join/{group.code}")


def own_state(request: Request) -> Response:
    return JSONResponse({"state": _state(request, *_member(request))})


def add_score(request: Request) -> Response:
    """With `runs`, it is a score from a paper game. Without, the server rolls."""
    (group, pupil), asked = _member(request), json_body(request)
    once, store = once_in(asked), store_of(request)
    innings = None if "runs" in asked else play_one(group.rules, np.random.default_rng())
    runs = innings.runs if innings else classes.read_score(group.rules, asked["runs"])
    kept, added = classes.add_own_score(
        store, group.id, pupil, runs, "rolled" if innings else "typed", once
    )
    shown = innings._asdict() if innings and added else None
    state = _state(request, group, pupil)
    return JSONResponse({"added": added, "runs": kept, "innings": shown, "state": state})


routes = [
    Route("/join/{code}", class_page),
    Route("/join/{code}", join, methods=["POST"]),
    Route("/join/{code}/state", own_state),
    Route("/join/{code}/scores", add_score, methods=["POST"]),
]
