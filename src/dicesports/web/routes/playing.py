"""The table: its page, the moves made at it, and the stream that keeps every device in step."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import get_args

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from dicesports.analysis.review.review import win_line
from dicesports.analysis.winning import hint, too_big
from dicesports.club.competitions import competitions
from dicesports.club.storage.passes import hold, latest_rematch
from dicesports.errors import DiceSportsError, IllegalMove
from dicesports.play.due import Until
from dicesports.text import quoted
from dicesports.views.colours import kits
from dicesports.views.frames import replayed
from dicesports.views.game_state import equipment, hint_rows, solving
from dicesports.views.scoreboard import Json, board
from dicesports.web.access import Seat, is_owner, seat_at, store_of, whole_number
from dicesports.web.live import Action, Live, Tables
from dicesports.web.pages import address, json_body, render

_RECENT_MOVES = 40
_FRAMES_A_PAGE = 200
_HEARTBEAT_SECONDS = 15


def open_game(request: Request) -> tuple[Live, Seat]:
    game_id = request.path_params["id"]
    seat = seat_at(request, game_id)
    return request.app.state.tables.get(game_id), seat


def table(request: Request) -> Response:
    live, seat = open_game(request)
    store, replay = store_of(request), request.url.path.endswith("/replay")
    if seat.token and seat.players and not is_owner(request):
        hold(store, seat.token, request.state.guest)
    with live.current() as active:
        game, transcript = active.game, active.transcript
        setup = {
            "url": address(request, f"/games/{active.id}"),
            "query": seat.query,
            "sport": game.rules.sport,
            "replay": replay,
            "tables": equipment(game.rules),
            "colours": kits(store, active.id, transcript),
            "start": board(game.rewound(0)),
            "recent": [] if replay else _recent(live),
            "state": _view(request, live, seat)["state"],
        }
    part_of = competitions.fixture_of(store, active.id) if is_owner(request) else None
    return render(request, "game.html", game=game, setup=setup, seat=seat, part_of=part_of)


def _recent(live: Live) -> list[Json]:
    game = live.active.game
    return replayed(game, max(len(game.log) - _RECENT_MOVES, 0), _RECENT_MOVES)


def _view(request: Request, live: Live, seat: Seat, since: int | None = None) -> Json:
    view = live.view(seat, since)
    # This is where the holder of a pass follows the host to.
    later = latest_rematch(store_of(request), seat.token) if seat.token else None
    view["state"]["rematch"] = later and address(request, f"/games/{later[0]}?pass={later[1]}")
    return view


def _since(request: Request) -> int | None:
    since = request.query_params.get("since")
    return whole_number(since, "The revision") if since else None


def current(request: Request) -> Response:
    return JSONResponse(_view(request, *open_game(request), _since(request)))


def move(request: Request) -> Response:
    """A move names the revision that it follows. A repeat changes nothing, and gets the state."""
    live, seat = open_game(request)
    asked = json_body(request)
    if not seat.players:
        raise HTTPException(403, "This link is for watching. It can't make a move.")
    revision = whole_number(asked.get("revision"), "The revision")
    if live.active.needs_solver and solving(live.active.game.rules) is not None:
        raise IllegalMove("The computer is still working out best play.")
    skipping = asked.get("until", "roll") != "roll"
    made = live.act(seat, revision, _action(asked), skipping)
    if made:
        request.app.state.tables.announce(live.active.id)
    return JSONResponse(_view(request, live, seat, revision) | {"made": made})


def _action(asked: Json) -> Action:
    action, until = asked.get("action"), asked.get("until", "roll")
    if action == "roll" and until in get_args(Until):
        return lambda active, sides: active.roll(until, sides, rota=until != "roll")
    if action == "enter":
        return lambda active, sides: active.enter(str(asked.get("rolled"))[:1_000], sides)
    if action == "decide":
        option, by_default = str(asked.get("option")), asked.get("by_default") is True
        return lambda active, sides: active.decide(option, sides, by_default)
    if action == "concede":
        return lambda active, sides: active.concede(sides)
    if action == "undo":
        return lambda active, sides: active.undo(sides)
    raise DiceSportsError(f"There is no move {quoted(until if action == 'roll' else action)}.")


async def events(request: Request) -> Response:
    tables: Tables = request.app.state.tables
    game_id, first = request.path_params["id"], _since(request)
    await run_in_threadpool(open_game, request)

    def look(since: int | None) -> Json:
        # The seat is found afresh each time, so that a withdrawn link sees no more.
        return _view(request, *open_game(request), since)

    async def stream() -> AsyncIterator[str]:
        since, sent = first, None
        with tables.listening(game_id) as changed:
            while not tables.closed and (is_owner(request) or request.app.state.network.addresses):
                changed.clear()
                try:
                    view = await run_in_threadpool(look, since)
                except (DiceSportsError, HTTPException):
                    return
                yield "data: null\n\n" if view["state"] == sent else f"data: {json.dumps(view)}\n\n"
                since, sent = view["state"]["revision"], view["state"]
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), _HEARTBEAT_SECONDS)

    return StreamingResponse(stream(), media_type="text/event-stream")


def frames(request: Request) -> Response:
    live, _ = open_game(request)
    first = request.query_params.get("from")
    with live.current() as active:
        if first is None:
            return JSONResponse({"frames": _recent(live)})
        page = replayed(active.game, whole_number(first, "The move"), _FRAMES_A_PAGE)
    return JSONResponse({"frames": page})


def chances(request: Request) -> Response:
    live, _ = open_game(request)
    with live.current() as active:
        return JSONResponse({"chances": win_line(active.game)})


def advice(request: Request) -> Response:
    live, seat = open_game(request)
    with live.current() as active:
        deciding = active.open_decision(live.sides(seat))
        if (progress := solving(active.game.rules)) is not None:
            return JSONResponse({"solving": progress})
        rows = hint_rows(deciding, hint(deciding.rules, deciding.position)) if deciding else []
        simulated = too_big(active.game.rules) is not None
        return JSONResponse({"solving": None, "options": rows, "simulated": simulated})


routes = [
    Route("/games/{id:int}", table),
    Route("/games/{id:int}/replay", table),
    Route("/games/{id:int}/state", current),
    Route("/games/{id:int}/moves", move, methods=["POST"]),
    Route("/games/{id:int}/events", events),
    Route("/games/{id:int}/frames", frames),
    Route("/games/{id:int}/chances", chances),
    Route("/games/{id:int}/hint", advice),
]
