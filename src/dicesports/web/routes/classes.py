"""A class, as its teacher and its pupils have it.

The teacher has it on the projector, and as a list of scores to put right. Its link lets a pupil's
device join, and see and add its own scores only.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from secrets import token_urlsafe
from typing import Any

import numpy as np
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from dicesports import limits
from dicesports.club.storage.classes import Class, Pupil, Score
from dicesports.club.storage.database import StorageError
from dicesports.errors import DiceSportsError
from dicesports.lesson import classes, curve
from dicesports.text import quoted
from dicesports.web.access import OwnersRoute, guest_of, store_of
from dicesports.web.forms import form, json_body, whole_number
from dicesports.web.host import host_of
from dicesports.web.pages import address, download, redirect, render, shared_address
from dicesports.web.routes.jobs import answer_when_done
from dicesports.web.routes.lessons import WORKING, game_in, lesson_context, wait_for_curve
from dicesports.web.routes.sharing import qr_code

_LATEST = 12


def _class(request: Request) -> Class:
    return store_of(request).classes.load(request.path_params["id"])


def begin(request: Request) -> Response:
    given = form(request)
    name, once = given.get("name", "").strip() or "Our class", given.get("once") or token_urlsafe()
    rules = game_in(request, given).rules

    def create(later: Request, _: object) -> Response:
        return redirect(later, f"/classes/{classes.create(store_of(later), name, rules, once)}")

    return answer_when_done(request, curve.curve_job(rules), WORKING, create)


def _register(request: Request) -> tuple[Class, list[Pupil], list[Score]]:
    store = store_of(request)
    with store.reading():
        group = _class(request)
        return group, store.classes.pupils(group.id), store.classes.scores(group.id)


def _class_state(request: Request) -> dict[str, Any]:
    group, pupils, scores = _register(request)
    played = Counter(each.pupil_id for each in scores)
    return {
        "revision": group.revision,
        "closed": group.closed,
        "curve_hidden": group.curve_hidden,
        "runs": [each.runs for each in scores],
        "pupils": [{"name": each.name, "scores": played[each.id]} for each in pupils],
        "latest": [
            {"id": each.id, "name": each.name, "runs": each.runs}
            for each in reversed(scores[-_LATEST:])
        ],
    }


def projector(request: Request) -> Response:
    group = _class(request)
    if wait := wait_for_curve(request, group.rules):
        return wait
    setup = {
        "link": shared_address(request, f"/join/{group.code}"),
        "url": address(request, f"/classes/{group.id}"),
        "curve": curve.as_json(group.rules, group.curve_hidden),
        "state": _class_state(request),
    }
    return render(
        request,
        "lesson/class.html",
        **lesson_context(group.rules),
        group=group,
        setup=setup,
        origin=curve.origin(group.rules),
        network=host_of(request).sharing,
        qr_code=qr_code,
    )


def latest_state(request: Request) -> Response:
    """With `since`, the state is null while the class is still at that revision."""
    group, since = _class(request), request.query_params.get("since")
    state = None if since == str(group.revision) else _class_state(request)
    return JSONResponse({"state": state, "link": shared_address(request, f"/join/{group.code}")})


def type_score(request: Request) -> Response:
    group, asked = _class(request), json_body(request)
    runs, name = classes.read_score(group.rules, asked.get("runs")), str(asked.get("name") or "")
    classes.add_teachers_scores(store_of(request), group.id, [(name, runs)], _once_in(asked))
    return JSONResponse({"state": _class_state(request)})


def paste_scores(request: Request) -> Response:
    group, given = _class(request), form(request)
    try:
        pasted = classes.read_pasted(group.rules, given.get("scores", ""))
        classes.add_teachers_scores(store_of(request), group.id, pasted.scores, _once_in(given))
    except DiceSportsError as error:
        return scores_page(request, str(error), given.get("scores", ""))
    if pasted.titles or pasted.absent:
        return scores_page(request, read=pasted)
    return redirect(request, f"/classes/{group.id}")


def scores_page(
    request: Request, fault: str = "", pasted: str = "", read: classes.Pasted | None = None
) -> Response:
    group, pupils, scores = _register(request)
    if "csv" in request.query_params:
        return download(classes.scores_csv(scores), f"{group.name}.csv", "text/csv")
    by_pupil = defaultdict(list)
    for score in scores:
        by_pupil[score.pupil_id].append(score)
    return render(
        request,
        "lesson/scores.html",
        400 if fault else 200,
        fault=fault,
        pasted=pasted,
        read=read,
        group=group,
        pupils=sorted(pupils, key=lambda pupil: pupil.name.casefold()),
        scores=by_pupil,
        total=len(scores),
        sources=classes.SOURCES,
        limits=limits,
    )


def remove(request: Request) -> Response:
    group, given, queries = _class(request), form(request), store_of(request).classes
    with store_of(request).writing():
        if "score" in given:
            queries.remove_score(group.id, whole_number(given["score"], "The score"))
        elif "pupil" in given:
            queries.remove_pupil(group.id, whole_number(given["pupil"], "The pupil"))
        else:
            raise DiceSportsError("Name a score or a pupil to remove.")
    page = "" if given.get("from") == "projector" else "/scores"
    return redirect(request, f"/classes/{group.id}{page}")


def close(request: Request) -> Response:
    group = _class(request)
    with store_of(request).writing():
        store_of(request).classes.switch(group.id, closed="reopen" not in form(request))
    return redirect(request, f"/classes/{group.id}")


def show_curve(request: Request) -> Response:
    group, hidden = _class(request), json_body(request).get("shown") is not True
    with store_of(request).writing():
        store_of(request).classes.switch(group.id, curve_hidden=hidden)
    return JSONResponse({"state": _class_state(request)})


def delete(request: Request) -> Response:
    store_of(request).classes.delete(_class(request).id)
    return redirect(request, "/lesson")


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


def _pupil_state(request: Request, group: Class, pupil: Pupil) -> dict[str, Any]:
    scores = store_of(request).classes.scores_of(pupil)
    return {"closed": group.closed, "runs": [each.runs for each in scores]}


def _device(request: Request) -> str:
    """It goes into the form, and comes back different if the browser has dropped its cookie."""
    return guest_of(request)[:8]


def class_page(request: Request, fault: str = "", name: str = "") -> Response:
    group, pupil = _place(request)
    page = lesson_context(group.rules) | {"group": group}
    if not pupil:
        page |= {"fault": fault, "name": name, "device": _device(request)}
        return render(request, "lesson/join.html", 400 if fault else 200, **page)
    setup = {
        "url": address(request, f"/join/{group.code}"),
        "state": _pupil_state(request, group, pupil),
    }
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
    return JSONResponse({"state": _pupil_state(request, *_member(request))})


def add_score(request: Request) -> Response:
    """With `runs`, it is a score from a paper game. Without, the server rolls."""
    (group, pupil), asked = _member(request), json_body(request)
    once, store = _once_in(asked), store_of(request)
    innings = None if "runs" in asked else curve.play_one(group.rules, np.random.default_rng())
    runs = innings.runs if innings else classes.read_score(group.rules, asked["runs"])
    kept, added = classes.add_own_score(
        store, group.id, pupil, runs, "rolled" if innings else "typed", once
    )
    shown = innings._asdict() if innings and added else None
    state = _pupil_state(request, group, pupil)
    return JSONResponse({"added": added, "runs": kept, "innings": shown, "state": state})


def _once_in(given: Mapping[str, Any]) -> str:
    """The mark by which a request that is sent twice is known."""
    once = given.get("once")
    if not (isinstance(once, str) and 0 < len(once) <= 100):
        raise DiceSportsError(f"'once' must be a mark of 1 to 100 characters, not {quoted(once)}.")
    return once


routes = [
    OwnersRoute("/classes", begin, methods=["POST"]),
    OwnersRoute("/classes/{id:int}", projector),
    OwnersRoute("/classes/{id:int}/state", latest_state),
    OwnersRoute("/classes/{id:int}/scores", scores_page),
    OwnersRoute("/classes/{id:int}/scores", type_score, methods=["POST"]),
    OwnersRoute("/classes/{id:int}/paste", paste_scores, methods=["POST"]),
    OwnersRoute("/classes/{id:int}/curve", show_curve, methods=["POST"]),
    OwnersRoute("/classes/{id:int}/remove", remove, methods=["POST"]),
    OwnersRoute("/classes/{id:int}/close", close, methods=["POST"]),
    OwnersRoute("/classes/{id:int}/delete", delete, methods=["POST"]),
    Route("/join/{code}", class_page),
    Route("/join/{code}", join, methods=["POST"]),
    Route("/join/{code}/state", own_state),
    Route("/join/{code}/scores", add_score, methods=["POST"]),
]
