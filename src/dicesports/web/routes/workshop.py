"""The workshop. The page holds a rules file's text, and each request gives back the next."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from dicesports import limits, saving
from dicesports.analysis.describing import description_job
from dicesports.analysis.sport import measures_of
from dicesports.analysis.tuning import tuner
from dicesports.analysis.tuning.tuner import target_from
from dicesports.errors import DiceSportsError, RulesError
from dicesports.files import decode, read_text
from dicesports.jobs import WHILE_WATCHED, Job, Steps, part
from dicesports.play.screen import Json
from dicesports.reports import tabulate
from dicesports.rulefile import revising
from dicesports.rulefile.catalogue import own_games
from dicesports.rulefile.editing import in_table, rows, slots, with_lock
from dicesports.rulefile.loading import from_text
from dicesports.rulefile.revising import Draft, draft_from, draft_of, file_for, revised
from dicesports.text import clean_name, listed, quoted
from dicesports.views.workshop import editor_view, problems
from dicesports.web.access import OwnersRoute, games_for, readable, rules_named
from dicesports.web.forms import body, json_body, settings_in
from dicesports.web.host import host_of
from dicesports.web.pages import redirect, render, templates_for
from dicesports.web.routes.jobs import answer_when_done


def index(request: Request) -> Response:
    return render(request, "workshop.html", own=own_games(), sound=games_for(request))


def editor(request: Request) -> Response:
    name = request.path_params["game"]
    if own := own_games().get(name):
        text = _saved_text(own)
    else:
        rules = rules_named(request, name)
        ours = {"title": f"Our {rules.title}", "about": ""}
        text = file_for(revised(Draft(rules, base=name), ours))
    joined = own and text != read_text(own, limits.RULES_FILE)
    setup = {"game": name, "text": text, "own": bool(own)}
    return render(request, "workshop_editor.html", setup=setup, joined=joined)


def _saved_text(path: Path) -> str:
    text = read_text(path, limits.RULES_FILE)
    try:
        draft_of(text)
    except RulesError:
        # It may extend another of the user's files, which the page's text can't.
        for _, rules in readable({"": path}):
            return file_for(draft_from(str(path), rules))
    return text


def _source_name(asked: Json) -> str:
    """What the text is called, which is also its title if it gives none."""
    own = own_games().get(str(asked.get("game")))
    return own.name if own else "Your rules"


def _editor_json(request: Request, asked: Json, draft: Draft) -> Steps[Json]:
    try:
        original = rules_named(request, str(asked.get("game")))
    except (DiceSportsError, HTTPException):
        original = None
    if not original or original.sport != draft.rules.sport:
        original = rules_named(request, draft.base or draft.rules.sport)
    view = yield from editor_view(draft, original, bool(asked.get("defer")))
    parts = _parts(request)
    html = {"tables": parts.tables(view), "settings": parts.settings(draft.rules)}
    if "figures" in view:
        head = ["", "Yours", "Original"]
        rates = tabulate("", head + [view["real_name"]] * bool(view["real_name"]), view["rates"])
        html["figures"] = parts.figures([tabulate("", head, view["figures"]), rates], view["notes"])
    return view | {"text": draft.text, "html": html}


def _parts(request: Request) -> Any:
    return templates_for(host_of(request)).get_template("workshop_parts.html").module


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
    asked = json_body(request)
    text = str(asked.get("text"))
    try:
        draft = draft_of(text, _source_name(asked))
    except RulesError as error:
        lines = [each.line for each in error.problems]
        found = problems(error.problems, lines=True)
        return JSONResponse({"text": text, "problems": found, "lines": lines})
    if "lock" in asked:
        text = with_lock(text, draft.rules, str(asked["lock"]), bool(asked.get("on")))
        draft = draft._replace(text=text)
    if changes := _changes(draft, asked):
        try:
            text = file_for(revised(draft, changes))
        except RulesError as error:
            return JSONResponse({"refused": " ".join(problems(error.problems, lines=False))})
        draft = draft_of(text, _source_name(asked))
    job = Job(lambda: _editor_json(request, asked, draft), WHILE_WATCHED)
    return answer_when_done(request, job, "Playing some games.", lambda _, view: JSONResponse(view))


def _number(asked: Json, key: str) -> float | None:
    try:
        return float(str(asked[key])) if asked.get(key) else None
    except ValueError:
        raise DiceSportsError(f"The {key} must be a number, not {quoted(asked[key])}.") from None


def tune(request: Request) -> Response:
    asked = json_body(request)
    draft = draft_of(str(asked.get("text")), _source_name(asked))
    real = measures_of(draft.rules).real_named(str(asked["like"])) if asked.get("like") else None
    aim = target_from(real, _number(asked, "mean"), None, _number(asked, "minutes"))
    if not any(aim):
        raise DiceSportsError("Choose something to aim at: real rates, a mean score or a length.")
    dice, _, read = str(asked.get("dice") or "").partition(" ")
    locks = list(map(str, asked["locks"])) if isinstance(asked.get("locks"), list) else []

    def steps() -> Steps[Json]:
        tuned = yield from tuner.tune(draft, aim, dice, read, locks, bool(asked.get("second_roll")))
        text = file_for(tuned.draft)
        before = tuned.found
        if not draft.problems:
            before = yield from part(description_job(draft.rules).steps(), 1, 1)
        goals = list(tuned.outcome_rows(before))
        table = tabulate("", ("", "Before", "Target", "Result"), (goal[:4] for goal in goals))
        outcome = _parts(request).figures([table], [tuned.verdict])
        report = {"goals": goals, "verdict": tuned.verdict, "outcome": outcome}
        view = _editor_json(request, asked, draft_of(text, _source_name(asked)))
        return (yield from part(view, 1, 1)) | report

    return answer_when_done(request, Job(steps), "Searching.", lambda _, view: JSONResponse(view))


def upload(request: Request) -> Response:
    """Only turns a file into text, however it was saved. `edit` then reads it."""
    return JSONResponse({"text": decode(body(request), "That file")})


def save(request: Request) -> Response:
    """Saves, or answers with what the page must ask first.

    `seen` is the saved text that the page began from, and `rename` is null until it has asked.
    """
    asked = json_body(request)
    text = str(asked.get("text"))
    rules = from_text(text, _source_name(asked))
    with request.app.state.saving_rules:
        own = own_games().get(str(asked.get("game")))
        unrenamed = own and all(was.title == rules.title for _, was in readable({"": own}))
        path = own if own and unrenamed else revising.place_for(rules.title)
        answer = {"name": path.stem.casefold(), "taken": False}
        moved = own if path != own and asked.get("rename") else None
        if own and path != own and asked.get("rename", False) is None:
            return JSONResponse(answer | {"renamed": True})
        if own and (path == own or moved) and asked.get("seen") not in (None, _saved_text(own)):
            return JSONResponse(answer | {"changed": _saved_text(own)})
        if moved and (others := revising.extending(moved)):
            raise DiceSportsError(
                f"{quoted(moved.stem)} is extended by {listed(map(quoted, others))}, so it must"
                " keep its name. Keep both instead."
            )
        if path.exists() and path != own and not asked.get("replace"):
            return JSONResponse(answer | {"taken": True})
        saving.save(path, text.encode(errors="replace"), replace=True)
        if moved:
            _remove(moved)
    return JSONResponse(answer)


def _remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise DiceSportsError(f"Can't remove {path}: {error.strerror}.") from None


def delete(request: Request) -> Response:
    if path := own_games().get(request.path_params["game"]):
        _remove(path)
    return redirect(request, "/workshop")


routes = [
    OwnersRoute("/workshop", index),
    OwnersRoute("/workshop/edit", edit, methods=["POST"]),
    OwnersRoute("/workshop/tune", tune, methods=["POST"]),
    OwnersRoute("/workshop/upload", upload, methods=["POST"]),
    OwnersRoute("/workshop/save", save, methods=["POST"]),
    OwnersRoute("/workshop/{game}", editor),
    OwnersRoute("/workshop/{game}/delete", delete, methods=["POST"]),
]
