"""The workshop. The page holds a rules file's text, and each request gives back the next."""

from collections.abc import Mapping

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from dicesports import limits, saving
from dicesports.analysis import rates
from dicesports.analysis.describing import describe
from dicesports.analysis.tuning import tuner
from dicesports.analysis.tuning.target import target_from
from dicesports.errors import DiceSportsError, RulesError
from dicesports.files import decode, read_text
from dicesports.match import house
from dicesports.match.loading import from_text, load
from dicesports.match.revising import Draft, draft_from, draft_of, file_for, revised
from dicesports.rules.catalogue import own_games, shipped_games
from dicesports.rules.editing import in_table, rows, slots
from dicesports.web.access import readable, require_owner, rules_named
from dicesports.web.forms import settings_in
from dicesports.web.pages import body, json_body, redirect, render
from dicesports.web.scene.bench import bench, problems
from dicesports.web.scene.board import Json
from dicesports.words import clean_name, quoted

_FILE = "Your rules"


def index(request: Request) -> Response:
    require_owner(request)
    own = own_games()
    shipped, sound = dict(readable(shipped_games())), dict(readable(own))
    return render(request, "workshop.html", shipped=shipped, own=own, sound=sound)


def open_bench(request: Request) -> Response:
    require_owner(request)
    name = request.path_params["game"]
    if name in shipped_games():
        rules = load(name)
        text = file_for(
            revised(Draft(rules, base=name), {"title": f"Our {rules.title}", "about": ""})
        )
    elif path := own_games().get(name):
        text = read_text(path, limits.RULES_FILE)
        try:
            draft_of(text)
        except RulesError:
            # It may extend another of the user's files, which the page's text can't.
            for _, rules in readable({name: path}):
                text = file_for(draft_from(str(path), rules))
    else:
        raise HTTPException(404, f"There is no game called {quoted(name)}.")
    setup = {"game": name, "text": text, "own": name in own_games()}
    return render(request, "bench.html", setup=setup)


def _answer(request: Request, asked: Json, draft: Draft, text: str) -> Json:
    try:
        original = rules_named(request, str(asked.get("game")))
    except (DiceSportsError, HTTPException):
        original = None
    if not original or original.sport != draft.rules.sport:
        original = load(draft.base or draft.rules.sport)
    return {"text": text} | bench(draft, original)


def _changes(draft: Draft, asked: Json) -> Mapping[str, object]:
    rules = draft.rules
    if "play" in asked:
        table = rules.tables.get(str(asked.get("table")))
        found = [each for each in slots(table) if each.key == asked.get("slot")] if table else []
        if not (table and found):
            raise DiceSportsError("That row is no longer on the chart.")
        return in_table(table.name, rows(table.cup, [(found[0], str(asked["play"]))]))
    if "setting" in asked:
        given = settings_in({f"set-{asked['setting']}": str(asked.get("value"))}, rules)
        return {
            "settings": {
                key: int(v) if v.isdecimal() and len(v) < 9 else v for key, v in given.items()
            }
        }
    return {"title": clean_name(str(asked["title"]), "game's name")} if "title" in asked else {}


def edit(request: Request) -> Response:
    require_owner(request)
    asked = json_body(request)
    text = str(asked.get("text"))
    try:
        draft = draft_of(text, _FILE)
    except RulesError as error:
        return JSONResponse({"text": text, "problems": problems(error.problems, lines=True)})
    if changes := _changes(draft, asked):
        try:
            text = file_for(revised(draft, changes))
        except RulesError as error:
            return JSONResponse({"refused": " ".join(problems(error.problems, lines=False))})
        draft = draft_of(text, _FILE)
    return JSONResponse(_answer(request, asked, draft, text))


def _number(asked: Json, key: str) -> float | None:
    try:
        return float(str(asked[key])) if asked.get(key) else None
    except ValueError:
        raise DiceSportsError(f"The {key} must be a number, not {quoted(asked[key])}.") from None


def tune(request: Request) -> Response:
    require_owner(request)
    asked = json_body(request)
    draft = draft_of(str(asked.get("text")), _FILE)
    real = rates.competition(str(asked["like"]), draft.rules.sport) if asked.get("like") else None
    aim = target_from(real, _number(asked, "mean"), None, _number(asked, "minutes"))
    if not any(aim):
        raise DiceSportsError("Choose something to aim at: real rates, a mean score or a length.")
    dice, _, read = str(asked.get("dice") or "").partition(" ")
    locks = map(str, asked["locks"]) if isinstance(asked.get("locks"), list) else ()
    tuned = tuner.tune(draft, aim, tuner.Dice(dice or None, read or None), locks)
    text = file_for(tuned.draft)
    before = tuned.found if draft.problems else describe(draft.rules)
    report = {"goals": tuner.outcome_rows(tuned, before), "verdict": tuner.verdict(tuned)}
    return JSONResponse(_answer(request, asked, draft_of(text, _FILE), text) | report)


def upload(request: Request) -> Response:
    """Only turns a file into text, however it was saved. `edit` then reads it."""
    require_owner(request)
    return JSONResponse({"text": decode(body(request), "That file")})


def save(request: Request) -> Response:
    require_owner(request)
    asked = json_body(request)
    text = str(asked.get("text"))
    rules = from_text(text, _FILE)
    own = own_games().get(str(asked.get("game")))
    unrenamed = own and all(was.title == rules.title for _, was in readable({"": own}))
    path = own if own and unrenamed else house.place_for(rules.title)
    name = path.stem.casefold()
    if path.exists() and path != own and not asked.get("replace"):
        return JSONResponse({"name": name, "taken": True})
    saving.save(path, text.encode(errors="replace"), replace=True)
    return JSONResponse({"name": name, "taken": False})


def delete(request: Request) -> Response:
    require_owner(request)
    if path := own_games().get(request.path_params["game"]):
        path.unlink(missing_ok=True)
    return redirect("/workshop")


routes = [
    Route("/workshop", index),
    Route("/workshop/edit", edit, methods=["POST"]),
    Route("/workshop/tune", tune, methods=["POST"]),
    Route("/workshop/upload", upload, methods=["POST"]),
    Route("/workshop/save", save, methods=["POST"]),
    Route("/workshop/{game}", open_bench),
    Route("/workshop/{game}/delete", delete, methods=["POST"]),
]
