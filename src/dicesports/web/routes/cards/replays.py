"""A season's replay. It is played in the background, and its page asks until it is ready."""

import secrets
import time
from collections.abc import Generator, Iterator

from cachetools import LRUCache
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from dicesports.cards.replays import Replay
from dicesports.cards.sets import CardSet
from dicesports.cards.sport import Cards
from dicesports.errors import DiceSportsError
from dicesports.export.spreadsheet import reports_csv
from dicesports.text import listed
from dicesports.views import scatter
from dicesports.views.replay import replay_view
from dicesports.web.access import whole_number
from dicesports.web.host import host_of
from dicesports.web.pages import download, render
from dicesports.web.routes.cards.picking import set_named

_SEASONS, _USUAL_SEASONS = (1, 10, 100, 1_000), 10
_SEEDS = 10**6
# A replay that nobody has asked after for this many seconds rests until someone does.
_PATIENCE = 5
_KEPT = 6


class _Replaying:
    def __init__(self, card_set: CardSet, seasons: int, seed: int) -> None:
        self.card_set, self._seasons, self._seed = card_set, seasons, seed
        self.share, self.asked_at, self.running = 0.0, 0.0, False
        self.replay: Replay | None = None
        self.fault = ""
        self._steps = self._play()

    def _play(self) -> Generator[float, None, None]:
        cards = Cards.of(self.card_set.sport)
        self.replay = yield from cards.replay(self.card_set, self._seasons, self._seed)

    def while_wanted(self) -> Iterator[None]:
        try:
            for self.share in self._steps:  # noqa: B020
                if time.monotonic() > self.asked_at + _PATIENCE:
                    return
                yield
        except Exception as error:
            # The page must hear of any fault, or it would wait for ever.
            is_ours = isinstance(error, DiceSportsError)
            self.fault = str(error) if is_ours else "Something went wrong in the replay."
            if not is_ours:
                raise
        finally:
            self.running = False


_replays: LRUCache[tuple[str, int, int], _Replaying] = LRUCache(_KEPT)


def _asked_for(request: Request, card_set: CardSet, seasons: int, seed: int) -> _Replaying:
    with request.app.state.replaying:
        found = _replays.get(key := (card_set.name, seasons, seed))
        # A set that has been replaced is replayed afresh.
        if found is None or (found.card_set is not card_set and found.card_set != card_set):
            found = _replays[key] = _Replaying(card_set, seasons, seed)
        found.asked_at = time.monotonic()
        if not (found.running or found.replay or found.fault):
            found.running = True
            host_of(request).background(found.while_wanted())
    return found


def replay_page(request: Request) -> Response:
    card_set, given = set_named(request, request.path_params["set"]), request.query_params
    seasons = whole_number(given.get("seasons", _USUAL_SEASONS), "The number of replays")
    if seasons not in _SEASONS:
        offered = listed((f"{each:,}" for each in _SEASONS), "or")
        raise DiceSportsError(f"This page replays a season {offered} times, not {seasons:,}.")
    seed = whole_number(given.get("seed", 1), "The seed")
    job = _asked_for(request, card_set, seasons, seed)
    if "progress" in given:
        return JSONResponse({"solving": None if job.replay or job.fault else job.share})
    team = next((each.id for each in card_set.teams if each.id == given.get("team")), "")
    view = replay_view(card_set, job.replay, seasons, team) if job.replay else None
    if view and "csv" in given:
        tables = reports_csv([*view.teams, *view.players])
        return download(tables, f"{card_set.name} replayed.csv", "text/csv")
    return render(
        request,
        "cards/replay.html",
        card_set=card_set,
        view=view,
        plots=[scatter.plot(each) for each in view.scatters if each.points] if view else [],
        frame=scatter,
        fault=job.fault,
        seasons=seasons,
        offered=_SEASONS,
        seed=seed,
        next_seed=secrets.randbelow(_SEEDS),
        team=team,
    )


routes = [Route("/cards/{set}/replay", replay_page)]
