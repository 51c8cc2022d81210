"""Starting a game: the home page, the picker, a game's options, and its rules."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from hashlib import sha256
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, NamedTuple

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from dicesports.analysis import winning
from dicesports.club.people import Person
from dicesports.club.storage.passes import issue
from dicesports.club.storage.store import Listed, Store
from dicesports.core.rules import Rules
from dicesports.core.teams import CARDS
from dicesports.core.transcript import Away, Transcript
from dicesports.errors import DiceSportsError
from dicesports.jobs import WHILE_WATCHED, Job
from dicesports.play import new_game
from dicesports.play.screen import Screen, has_cards, shelves
from dicesports.registry import SPORTS
from dicesports.rulefile.catalogue import house_games, main_games, own_games
from dicesports.rulefile.loading import listing, with_settings
from dicesports.text import listed, percent, plural, sentence
from dicesports.web.access import guest_of, is_owner, readable, rules_named, shipped_rules, store_of
from dicesports.web.forms import (
    body,
    form,
    json_body,
    rules_in,
    settings_in,
    sides_in,
    teams_picked,
)
from dicesports.web.host import host_of
from dicesports.web.pages import redirect, render, templates_for
from dicesports.web.routes.jobs import answer_when_done, is_followed, share_solving
from dicesports.wording.how_to_play import guide, has_strategy_card

if TYPE_CHECKING:
    from dicesports.analysis.strategy_card import StrategyCard

# The teams that the computer plays, for each answer to "Who is playing?".
_COMPUTERS = {"computer": (1,), "computer-first": (0,), "watch": (0, 1)}
_WAITING_SHOWN = 3
_ERRANDS = {"send": "Send to", "play": "Your turn against", "wait": "Waiting for"}
MAKING_A_CARD = "Working out the strategy card."


def who_is_playing(request: Request) -> dict[str, Any]:
    """What starters.html needs: the people who are playing, and how the first of them stands."""
    people = store_of(request).people
    pair = [each for each in people.all() if each.name][:2] if is_owner(request) else []
    tallies, words = people.tallies(pair[0].id) if pair else {}, {}
    if 0 in tallies:
        words["computer"] = tallies[0].words("The computer")
    if pair and pair[-1].id in tallies:
        words["two"] = tallies[pair[-1].id].words(pair[-1].name, pair[0].name)
    return {"pair": pair, "tallies": words}


def first_games() -> dict[str, Rules]:
    """Each sport's quick game if it has one, and otherwise the game of its own name."""
    main = main_games()
    names = (f"{sport}-quick" if f"{sport}-quick" in main else sport for sport in SPORTS)
    return {name: shipped_rules(main[name]) for name in names}


class Waiting(NamedTuple):
    """Something on the home page that is waiting to be played."""

    href: str
    # What a tap does, and then a line of detail.
    title: str
    words: str
    # Whether a tap sends a form to `href`.
    posts: bool = False


def _carry_on(game: Listed) -> Waiting:
    # Each name is isolated, so that one written right to left keeps to its own score.
    scores = ", ".join(map("\u2068{}\u2069 {}".format, game.teams, game.scores))
    if game.errand:
        href = f"/games/{game.id}{'/send' * (game.errand == 'send')}"
        return Waiting(href, f"{_ERRANDS[game.errand]} \u2068{game.away}\u2069", scores)
    return Waiting(f"/games/{game.id}", f"Carry on: {game.competition or game.title}", scores)


def _next_games(store: Store, guest: str) -> Iterator[Waiting]:
    managed = () if guest else store.competitions.managed(_WAITING_SHOWN)
    for season in map(store.competitions.load, managed):
        if (due := next(iter(season.mine), None)) and not due.game:
            against = season.names(due)[due.home == season.terms.mine]
            title, words = f"Next game: {season.name}", f"{due.label}, v \u2068{against}\u2069"
            yield Waiting(f"/competitions/{season.id}/next", title, words, posts=True)


def _waiting(store: Store, guest: str) -> list[Waiting]:
    """Someone far away who is waiting comes first. Older games must not crowd out other kinds."""
    unfinished = store.history(_WAITING_SHOWN, owner=guest, finished=False)
    games = (_carry_on(game) for game in unfinished if not game.away)
    send, play, wait = (map(_carry_on, store.far_away(guest, errand)) for errand in _ERRANDS)
    kinds = send, play, islice(games, 1), _next_games(store, guest), wait, games
    return list(islice(chain(*kinds), _WAITING_SHOWN))


def home(request: Request) -> Response:
    store = store_of(request)
    return render(
        request,
        "home.html",
        waiting=_waiting(store, guest_of(request)),
        has_games=bool(store.history(1)),
        first_games=first_games(),
        title=sentence(listed(f"dice {sport}" for sport in SPORTS)),
        **who_is_playing(request),
    )


def picker(request: Request) -> Response:
    main, real = main_games(), request.query_params.get("only") == "players"
    own = own_games() if is_owner(request) and not real else {}
    sound = dict(readable(own))
    games = {name: listing(path) for name, path in (main | house_games()).items()}
    featured, *others = shelves({name: games[name] for name in main}).values()
    published = {name: shipped_rules(main[name]) for name in featured}
    with_cards = {name: games[name] for name in main if has_cards(name)}
    return render(
        request,
        "picker.html",
        real=real,
        published=published,
        leading=with_cards if real else published | sound,
        variants=[(name, games[name]) for name in chain(*others, house_games()) if not real],
        with_cards=with_cards,
        broken=[name for name in own if name not in sound],
        **who_is_playing(request),
    )


def options(request: Request) -> Response:
    return _options_page(request, request.path_params["game"], request.query_params)


def _options_page(
    request: Request, name: str, given: Mapping[str, str], fault: str = ""
) -> Response:
    rules = rules_named(request, name)
    saved = store_of(request).teams.saved(rules.sport) if is_owner(request) else []
    squads = [(each.name, each.team.players) for each in saved]
    given = dict(given)
    for player, side in enumerate(sides_in(request, given, rules.sport)):
        given[f"players-{player}"] = "\n".join(side.players)
    page = {"name": name, "rules": rules, "given": given, "squads": squads, "fault": fault}
    if CARDS in rules.document:
        from dicesports.web.card_picker import picker as team_picker

        page["picker"] = team_picker(request, rules, given)
    return render(request, "options.html", 400 if fault else 200, **page, **who_is_playing(request))


def _people_in(request: Request, given: Mapping[str, str]) -> dict[int, Person]:
    """Who plays the team named first (0) and second (1). A guest's game counts for nobody."""
    here = store_of(request).people.all() if is_owner(request) else []
    named = {str(each.id): each for each in here if each.name}
    wanted = filter(None, map(named.get, dict.fromkeys(given.get("people", "").split())))
    # Someone far away whose name was typed is not the second person here.
    players = (0,) if given.get("who") == "link" and given.get("team-1") else (0, 1)
    computers = _COMPUTERS.get(given.get("who", ""), ())
    return dict(zip((each for each in players if each not in computers), wanted, strict=False))


def _transcript(request: Request, rules: Rules, given: Mapping[str, str]) -> Transcript:
    level, computers = given.get("level", "medium"), _COMPUTERS.get(given.get("who", ""), ())
    # A person's team takes their name, unless it has one of its own.
    for player, person in _people_in(request, given).items():
        if not (given.get(f"team-{player}", "").strip() or CARDS in rules.document):
            given = {**given, f"team-{player}": person.name}
    return new_game.new_transcript(
        rules,
        sides_in(request, given, rules.sport),
        computers=(level if 0 in computers else None, level if 1 in computers else None),
        real_dice=given.get("dice") == "real",
        toss=given.get("toss") == "yes",
    )


def _favoured(request: Request, rules: Rules, given: Mapping[str, str]) -> tuple[int, float] | None:
    """The team that is due a head start, and its chance. The form comes before people's helps."""
    if given.get("favoured"):
        return int(given["favoured"] == "1"), winning.read_chance(given.get("chance", ""))
    people = _people_in(request, given).items()
    lift = sum(each.helps.head_start * (-1 if player else 1) for player, each in people)
    return (int(lift < 0), (50 + abs(lift)) / 100) if lift and not any(rules.head_start) else None


def begin(request: Request) -> Response:
    given = form(request)
    name = given.get("quick") or given.get("game", "")

    def with_head_start(_: Request, found: winning.HeadStart) -> Response:
        return _begun(request, _transcript(request, with_settings(rules, found.settings), given))

    try:
        rules = rules_in(request, name, given)
        quick = Screen.of(rules.sport).quick_settings if "quick" in given else {}
        rules = with_settings(rules, {**settings_in(given, rules), **quick})
        transcript = _transcript(request, rules, given)
        if favoured := _favoured(request, rules, given):
            job = Job(lambda: winning.finding_head_start(rules, *favoured), WHILE_WATCHED)
            return answer_when_done(request, job, "Working out the head start.", with_head_start)
    except DiceSportsError as error:
        return _options_page(request, name, given, str(error))
    return _begun(request, transcript)


def _begun(request: Request, transcript: Transcript) -> Response:
    given, store, guest = form(request), store_of(request), guest_of(request)
    if given.get("who") == "link":
        transcript = replace(transcript, away=Away(transcript.teams[transcript.side_of(1)].name))
    with store.writing():
        # The same form, sent again before anything has been rolled, leads to the same game.
        uid = sha256(guest.encode() + body(request)).hexdigest()[:32]
        game_id = store.find(uid) if given.get("once") else None
        if game_id is None and given.get("once"):
            transcript = replace(transcript, uid=uid)
        if game_id is None or store.revision(game_id):
            game_id = new_game.begin(store, transcript, guest, draft=True)
            for player, person in _people_in(request, given).items():
                team = transcript.teams[transcript.side_of(player)]
                store.people.give_side(game_id, team.name, person.id)
        if given.get("who") != "devices" or not host_of(request).sharing:
            return redirect(request, f"/games/{game_id}")
        issue(store, game_id, 1)
    return redirect(request, f"/games/{game_id}/invite")


def size_head_start(request: Request) -> Response:
    given = request.query_params
    rules = rules_in(request, request.path_params["game"], given)
    rules = with_settings(rules, settings_in(given, rules))
    side, wanted = int(given.get("side") == "1"), winning.read_chance(given.get("chance", ""))
    job = Job(lambda: winning.finding_head_start(rules, side, wanted), WHILE_WATCHED)
    return answer_when_done(request, job, "Working it out.", _sized)


def _sized(request: Request, found: winning.HeadStart) -> Response:
    how = f", estimated to ±{percent(found.error)}" if found.error else ""
    words = f"{plural(found.runs, 'run')} gives a {percent(found.chance)} chance of winning{how}."
    return JSONResponse({"solving": None, "settings": found.settings, "words": words})


def how_to_play(request: Request) -> Response:
    name = request.path_params["game"]
    rules = rules_in(request, name, request.query_params)
    given = settings_in(request.query_params, rules)
    changed = [
        (f"set-{key}", each) for key, each in given.items() if each != str(rules.settings[key])
    ]
    rules = with_settings(rules, given) if changed else rules
    changed += teams_picked(request.query_params)
    return rules_page(request, rules, name=name, changed=changed, **who_is_playing(request))


def rules_page(request: Request, rules: Rules, **context: object) -> Response:
    """The page or, with `?strategy`, the card's part of it."""
    wanted = has_strategy_card(rules)
    if "strategy" not in request.query_params:
        return render(request, "rules.html", rules=rules, how=guide(rules), card=wanted, **context)
    if not wanted:
        return share_solving(request, None)
    from dicesports.analysis.strategy_card import card_job

    job = card_job(rules)
    if not (job.done or is_followed(request)):
        return share_solving(request, job)
    return answer_when_done(request, job, MAKING_A_CARD, _strategy_card)


def _strategy_card(request: Request, card: "StrategyCard") -> Response:
    template = templates_for(host_of(request)).get_template("strategy.html")
    return JSONResponse({"solving": None, "html": template.render(card=card)})


def set_helps(request: Request) -> Response:
    """It is here so that a phone has it at once. A guest reaches only its own person, as 0."""
    store, guest = store_of(request), guest_of(request)
    with store.writing():
        person = store.people.load(request.path_params["id"], guest)
        helps = person.helps.changed(json_body(request))
        store.people.save(person._replace(helps=helps), guest)
    return JSONResponse(helps._asdict())


routes = [
    Route("/", home),
    Route("/new", picker),
    Route("/games", begin, methods=["POST"]),
    Route("/new/{game}", options),
    Route("/new/{game}/head-start", size_head_start),
    Route("/rules/{game}", how_to_play),
    Route("/people/{id:int}/helps", set_helps, methods=["POST"]),
]
