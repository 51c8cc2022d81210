"""Real players: listing, importing and deleting sets, each team's cards, and replays."""

import secrets
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from dicesports import limits
from dicesports.cards import importing, library
from dicesports.cards.averages import teamless_notes
from dicesports.cards.sets import CardSet, CardTeam
from dicesports.cards.sources import from_bytes
from dicesports.cards.sport import Cards, Replay
from dicesports.club.competitions import card_entrants, card_players
from dicesports.errors import DiceSportsError
from dicesports.export.spreadsheet import reports_csv
from dicesports.jobs import WHILE_WATCHED, Job, SharedJobs, Steps, part
from dicesports.registry import SPORTS
from dicesports.text import listed, plural, printable, quoted
from dicesports.views import replay as views
from dicesports.views.cards import faces, file_name, summary, team_cards, teams_report
from dicesports.web.access import OwnersRoute, store_of
from dicesports.web.card_picker import line_up_answer, set_named, sets_for
from dicesports.web.forms import form, paper_for, whole_number
from dicesports.web.pages import address, download, redirect, render
from dicesports.web.routes.jobs import answer_when_done, share_solving, waiting_for

_SEASONS, _USUAL_SEASONS = (1, 10, 100, 1_000), 10
_SEEDS = 10**6
_replays = SharedJobs[tuple[Replay, CardSet]](most=6)


def index(request: Request) -> Response:
    sets, problems = sets_for(request)
    broken = set(library.own_sets()) - {each.name for each in sets} if problems else ()
    return render(
        request,
        "cards/sets.html",
        sets=list(map(summary, sets)),
        problems=problems,
        broken=sorted(broken),
        sources={sport: Cards.of(sport).sources for sport in SPORTS if Cards.of(sport).game},
        limits=limits,
    )


def one_set(request: Request) -> Response:
    card_set = set_named(request, request.path_params["set"])
    about = {"card_set": card_set, "about": summary(card_set), "teams": teams_report(card_set)}
    can_replay = Cards.of(card_set.sport).can_replay(card_set)
    leagues = list(card_entrants.real_leagues(card_set))
    return render(request, "cards/set.html", can_replay=can_replay, leagues=leagues, **about)


def import_set(request: Request) -> Response:
    """With `preview`, it says how each column of a table is read, and saves nothing."""
    given, replace = request.query_params, "replace" in request.query_params
    file = printable(given.get("file", "")[:200]) or "The file"
    data = request.state.upload.read()
    corrections = dict(each.rpartition("=")[::2] for each in given.getlist("column"))

    def read() -> Steps[importing.Reading]:
        source = from_bytes(data, file, given.get("encoding", ""))
        try:
            return (yield from importing.read(source, given.get("sport", ""), corrections))
        except DiceSportsError as error:
            raise DiceSportsError(str(error).replace("with --sport", "under Sport")) from error

    def preview() -> Steps[dict[str, Any]]:
        reading = yield from part(read(), 0, 0.9)
        tables = [each.described() for each in reading.tables]
        found: dict[str, Any] = {"sport": reading.sport, "tables": tables}
        found |= {"notes": reading.source.notes, "meanings": {}, "teamless": []}
        if reading.tables:
            yield 0.9
            vocabulary = Cards.of(reading.sport).importer().vocabulary
            found["meanings"] = vocabulary.choices
            found["teamless"] = teamless_notes(reading.tables, vocabulary)
        return found

    def make(name: str) -> Steps[str]:
        reading = yield from part(read(), 0, 0.1)
        making = importing.make(reading, name, given.get("season", ""), given.get("team", ""))
        made = yield from part(making, 0.1, 0.98)
        yield 0.98
        library.save(made, replace=replace)
        return name

    def made(request: Request, name: str) -> Response:
        return JSONResponse({"url": address(request, f"/cards/{name}?made")})

    if "preview" in given:
        return answer_when_done(
            request, Job(preview), f"Reading {file}.", lambda _, found: JSONResponse(found)
        )
    try:
        name = library.free_name(given.get("name", ""), replace=replace)
    except library.NameTaken:
        taken = f"You already have a set called {quoted(library.spelt(given['name']))}."
        raise HTTPException(409, taken) from None
    return answer_when_done(request, Job(lambda: make(name)), "Making the cards.", made)


def delete(request: Request) -> Response:
    """A second tap finds the set gone, which is what was wanted."""
    if (name := request.path_params["set"]) in library.all_sets():
        library.delete(name)
    return redirect(request, "/cards")


def _team(request: Request) -> tuple[CardSet, CardTeam]:
    """An id may have any character in it, so it is in the query."""
    card_set = set_named(request, request.path_params["set"])
    asked = request.query_params.get("team", "")
    if team := next((each for each in card_set.teams if each.id == asked), None):
        return card_set, team
    raise HTTPException(404, f"{card_set.name} has no team {quoted(asked)}.")


def cards_page(request: Request, warnings: Sequence[str] = ()) -> Response:
    card_set, team = _team(request)
    return render(
        request,
        "cards/team.html",
        card_set=card_set,
        about=summary(card_set),
        team=team,
        faces=faces(library.usual_side(card_set, team)),
        how=Cards.of(card_set.sport).how_to_play,
        paper=paper_for(request),
        warnings=warnings,
    )


def print_cards(request: Request) -> Response:
    card_set, team = _team(request)
    everyone = request.query_params.get("players") == "all"
    pdf, warnings = team_cards(card_set, team, paper_for(request), everyone)
    if warnings and "anyway" not in request.query_params:
        return cards_page(request, warnings)
    return download(pdf, file_name(card_set, team), "application/pdf", inline=True)


def line_up(request: Request) -> Response:
    return line_up_answer(library.usual_side(*_team(request)), request.query_params)


def rename_player(request: Request) -> Response:
    (card_set, team), given = _team(request), form(request)
    player = library.player_in(team, given.get("player", ""))
    card_players.rename(store_of(request), card_set, player, given.get("name", ""))
    return redirect(request, f"/cards/{quote(card_set.name)}/team?{request.url.query}")


def _replay_job(card_set: CardSet, seasons: int, seed: int) -> Job[tuple[Replay, CardSet]]:
    """A replaced set is a new object. The result holds the old one, so its id is its own."""

    def begin() -> Steps[tuple[Replay, CardSet]]:
        return (yield from Cards.of(card_set.sport).replay(card_set, seasons, seed)), card_set

    key = card_set.name, id(card_set), seasons, seed
    return _replays.get(key, lambda: Job(begin, WHILE_WATCHED))


def replay_page(request: Request) -> Response:
    card_set, given = set_named(request, request.path_params["set"]), request.query_params
    seasons = whole_number(given.get("seasons", _USUAL_SEASONS), "The number of replays")
    if seasons not in _SEASONS:
        offered = listed((f"{each:,}" for each in _SEASONS), "or")
        raise DiceSportsError(f"This page replays a season {offered} times, not {seasons:,}.")
    typed = given.get("seed", "1").strip()
    seed = whole_number(typed.removeprefix("-"), "The seed") * (-1 if typed[:1] == "-" else 1)
    job = _replay_job(card_set, seasons, seed)
    if "progress" in given:
        return share_solving(request, job)
    waiting = waiting_for(request, job, f"Playing {plural(seasons, 'season')}.")
    fault = job.error if isinstance(job.error, DiceSportsError) else None
    team = next((each.id for each in card_set.teams if each.id == given.get("team")), "")
    view = None
    if not (waiting or fault):
        view = views.ReplayView(card_set, job.result()[0], seasons, team)
    if view and "csv" in given:
        tables = reports_csv([*view.teams, *view.players])
        return download(tables, f"{card_set.name} replayed.csv", "text/csv")
    return render(
        request,
        "cards/replay.html",
        card_set=card_set,
        view=view,
        plots=[views.plot(each) for each in view.scatters if each.points] if view else [],
        frame=views,
        waiting=waiting,
        fault=str(fault or ""),
        seasons=seasons,
        offered=_SEASONS,
        seed=seed,
        next_seed=secrets.randbelow(_SEEDS),
        team=team,
    )


routes = [
    Route("/cards", index),
    OwnersRoute("/cards/import", import_set, methods=["POST"]),
    Route("/cards/{set}", one_set),
    OwnersRoute("/cards/{set}/delete", delete, methods=["POST"]),
    Route("/cards/{set}/team", cards_page),
    OwnersRoute("/cards/{set}/rename", rename_player, methods=["POST"]),
    Route("/cards/{set}/print", print_cards),
    Route("/cards/{set}/line-up", line_up),
    Route("/cards/{set}/replay", replay_page),
]
