import json
import random
import textwrap
import tracemalloc
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import replace
from itertools import islice
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from seeded import play, rules_of

from dicesports.club.competitions import competitions
from dicesports.core.game import Game
from dicesports.core.teams import Team
from dicesports.core.transcript import Transcript
from dicesports.errors import DiceSportsError
from dicesports.export.copies import IsAFixture, take_game
from dicesports.export.house_rules import keep_rules
from dicesports.export.link import SentRules, game_fragment, read_link, rules_fragment
from dicesports.home import house_rules_folder
from dicesports.play import fixtures
from dicesports.play.active_game import ActiveGame
from dicesports.play.new_game import begin, new_transcript
from dicesports.rulefile.catalogue import shipped_games
from dicesports.rulefile.loading import from_mapping, from_text, load
from dicesports.wording.narrator import call

TEAMS = (Team("=1+1", ("عمران", "", "大谷")), Team("<b>"))
GAMES = [*shipped_games(), "everything-cricket", "everything-baseball"]
FIXED = {"uid": "ab" * 16, "created": "2026-01-01T00:00:00+00:00"}
SOUND = replace(Transcript.of(play(load("owzthat"), 1, TEAMS)), **FIXED)
LINK = game_fragment(SOUND)


def forged(plain):
    """A link with a true check, written from the format's description."""
    plain = plain if isinstance(plain, bytes) else json.dumps(plain).encode()
    body = urlsafe_b64encode(zlib.compress(plain)[2:-4]).rstrip(b"=")
    return f"#dice1.{len(body) + 8}.{body.decode()}{zlib.crc32(body):08x}"


def inside(link):
    return json.loads(zlib.decompress(urlsafe_b64decode(link.split(".")[-1][:-8] + "=="), -15))


def same(one, other):
    plain = {"seed": "", "rules": None}
    return (replace(one, **plain), one.rules.text) == (replace(other, **plain), other.rules.text)


@pytest.mark.parametrize("name", GAMES)
def test_every_game_and_its_rules_travel_whole(name):
    sent = Transcript.of(play(rules_of(name), 1, TEAMS))
    link = game_fragment(sent)
    assert same(read_link(link).transcript, sent)
    assert sent.seed not in json.dumps(inside(link))
    assert "extends" not in inside(link)["rules"]
    retitled = from_mapping(sent.rules.document | {"title": "Ours"})
    rules = read_link(rules_fragment("ours", retitled))
    assert [keep_rules(rules) for _ in range(2)] == [("ours", "added"), ("ours", "known")]
    kept = Transcript(load("ours"), sent.teams, sent.log).replay()
    assert kept.position.totals == sent.replay().position.totals


@pytest.mark.parametrize("name", shipped_games())
def test_rules_that_ship_are_known_by_their_title(name):
    assert keep_rules(SentRules("theirs", load(name))) == (name, "known")


def test_a_third_sport_travels(skittles, store):
    transcript = new_transcript(load("skittles-bold"), seed=1)
    active = ActiveGame(store, begin(store, transcript), call)
    active.roll("game", take_defaults=True)
    assert same(read_link(game_fragment(active.transcript)).transcript, active.transcript)


@pytest.mark.parametrize(
    "message",
    [
        f"Your turn, Gran! https://example.org/dice/{LINK}. Love, Asha",
        f"#dice night: (http://localhost:6464/{LINK})thanks",
        textwrap.indent(textwrap.fill(f"https://example.org/{LINK}", 72), "> "),
        f"https://mail.example/?url={quote('https://example.org/' + LINK, safe='')}&data=1",
    ],
    ids=["sentence", "hashtag", "quoted mail", "wrapped"],
)
def test_a_link_is_found_in_any_text(message):
    assert same(read_link(message).transcript, SOUND)


def test_a_link_cut_anywhere_is_called_cut_off():
    for length in range(len("#dice"), len(LINK)):
        for after in ("", "… sent from my phone", " and so on" * 300):
            with pytest.raises(DiceSportsError, match="cut off"):
                read_link(LINK[:length] + after)


@given(st.integers(0, len(LINK) - 1), st.integers(0, 40), st.text("aZ09_-.#% é", max_size=6))
def test_a_damaged_link_is_refused_or_gives_the_very_same_game(place, lost, put):
    try:
        found = read_link(LINK[:place] + put + LINK[place + lost :])
    except DiceSportsError:
        return
    assert same(found.transcript, SOUND)


def test_any_one_wrong_letter_is_called_damage():
    for place in range(LINK.rindex(".") + 1, len(LINK)):
        with pytest.raises(DiceSportsError, match="damaged"):
            read_link(LINK[:place] + "01"[LINK[place] == "0"] + LINK[place + 1 :])


def test_a_forged_link_is_refused_or_gives_a_game_that_loads(store):
    chance = random.Random(1)
    odd = [None, True, -1, 10**30, 0.5, float("nan"), "", "x", "\ud800", [], [[]], {}, {"a": 1}]
    for _ in range(300):
        content = node = inside(LINK)
        content["game"]["toss"] = {"rolls": [[1, 2]], "choice": "field"}
        while True:
            key = chance.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (node[key] and isinstance(node[key], dict | list)) or chance.random() < 0.2:
                break
            node = node[key]
        node[key] = chance.choice(odd)
        try:
            sent = read_link(forged(content))
        except DiceSportsError:
            continue
        assert store.load(take_game(store, sent).id).game.log[: len(sent.game.log)] == sent.game.log


def changed(**fields):
    content = inside(LINK)
    return forged(content | {"game": content["game"] | fields})


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("https://example.org/dice/", "no game or house rule"),
        ("#dice3.anything", "newer dicesports"),
        ("#dice1.60001." + "a" * 60_001, "60,000 characters"),
        (forged(b"[" * 100_000), "nested past the limit of 32"),
        (forged([1]), "not what it should be"),
        (changed(log="9"), "does not replay. Move 1"),
        (changed(log="1 " * 20_001), "20,000 moves"),
        (forged({"name": "x", "rules": {"extends": "../x.toml"}}), "its rules"),
    ],
    ids=lambda value: value[:24],
)
def test_each_refusal_gives_its_reason(text, reason):
    with pytest.raises(DiceSportsError, match=reason):
        read_link(text)


def test_no_link_is_made_that_would_unpack_past_the_limit():
    with pytest.raises(DiceSportsError, match="too big for a link"):
        rules_fragment("ours", load("cricket"), "# la\n" * 60_000)


def test_a_bomb_is_never_unpacked():
    bomb = forged(b" " * 30_000_000)
    tracemalloc.start()
    with pytest.raises(DiceSportsError, match="256 KB"):
        read_link(bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000


def test_all_forty_overs_with_named_players_and_every_choice_fit_a_qr_code():
    chance = random.Random(1)
    names = ("".join(chance.choices("abcdefghijklmnopqrstuvwxyz", k=14)) for _ in range(24))
    teams = [Team(next(names), tuple(islice(names, 11))) for _ in range(2)]
    game = Game(load("owzthat"), teams)
    while not game.finished:
        # The chase scores slowly and nobody is out, so both innings run their length.
        faces = [[1, 2, 3, 4, 6, 6, 6], [1, 2, 3, 4]][game.position.batting]
        game.play(chance.choice(game.options) if game.options else (chance.choice(faces),))
    chosen = tuple(at for at, move in enumerate(game.log) if isinstance(move, str))
    assert game.rolls >= 240
    size = len(game_fragment(replace(Transcript.of(game), chosen=chosen)))
    assert size < 2_953 - 200


START = new_transcript(load("cricket"), real_dice=True)


def opened(store, log, base=START, **how):
    return take_game(store, read_link(game_fragment(replace(base, log=log))), **how)


def logs(store):
    return [store.transcript(each.id).log for each in reversed(store.history())]


def test_a_link_carries_on_its_game_and_old_links_change_nothing(store):
    assert opened(store, "4")[:4] == (1, "added", 0, None)
    assert opened(store, "4 6 2")[:4] == (1, "updated", 1, None)
    assert [opened(store, log).how for log in ("4 6 2", "4", "")] == ["known"] * 3
    assert (logs(store), store.revision(1)) == (["4 6 2"], 1)


def test_a_link_that_carries_a_game_on_says_which_choices_were_a_persons(store):
    base = new_transcript(load("cricket-captain"), real_dice=True)
    opened(store, "field=close", replace(base, chosen=(0,)))
    assert opened(store, "field=close slog 4", replace(base, chosen=(0, 1))).how == "updated"
    assert store.transcript(1).chosen == (0, 1)


def test_when_both_play_on_each_way_is_kept_once_and_carries_on(store):
    opened(store, "4 1")
    assert opened(store, "4 2")[:4] == (2, "apart", 1, 1)
    assert opened(store, "4 2").how == "known"
    assert opened(store, "4 2 6")[:4] == (2, "updated", 2, None)
    assert opened(store, "4 1 3")[:4] == (1, "updated", 2, None)
    assert logs(store) == ["4 1 3", "4 2 6"]
    # The second copy goes back to someone who has it under the first one's uid.
    second = store.transcript(2)
    assert opened(store, "4 2 6", owner="gran").id == 3
    assert opened(store, "4 2 6 6", second, owner="gran")[:4] == (3, "updated", 3, None)


def test_a_life_spent_on_the_last_roll_sent_carries_on_the_same_game(store):
    active = ActiveGame(store, begin(store, new_transcript(load("owzthat"), real_dice=True)), call)
    active.enter("1")
    sent = active.transcript
    active.decide(active.late_options()[0])
    active.enter("6")
    assert sent.log.endswith("keep")
    assert not active.transcript.log.startswith(sent.log)
    said = [
        opened(store, each.log, sent, owner="g").how for each in (sent, active.transcript, sent)
    ]
    assert said == ["added", "updated", "known"]


@pytest.mark.parametrize("choice", ["bat", "field"])
def test_a_toss_can_be_settled_elsewhere(store, choice):
    rules = load("cricket", {"head_start_first": 5})
    waiting = new_transcript(rules, toss=True, seed=1)
    begin(store, waiting)
    assert opened(store, "4", waiting.after_toss(choice)).how == "updated"
    assert same(store.transcript(1), replace(waiting.after_toss(choice), log="4"))
    assert opened(store, "", waiting).how == "known"


def test_a_link_brings_moves_and_cannot_change_the_sides_rules_or_dice(store):
    waiting = new_transcript(load("cricket"), toss=True, seed=1)
    begin(store, waiting)
    tossed = waiting.after_toss("bat")
    assert opened(store, "", replace(tossed, rules=load("cricket-t20"))).how == "apart"
    assert opened(store, "", replace(tossed, teams=(Team("A"), Team("B")))).how == "apart"
    assert opened(store, "4", replace(tossed, real_dice=True, computers=("easy", None))).id == 1
    assert same(store.transcript(1), replace(tossed, log="4"))


def test_a_guests_link_reaches_only_that_guests_games(store):
    opened(store, "4 6")
    assert opened(store, "4", owner="ann")[:4] == (2, "added", 0, None)
    assert opened(store, "4 6 6", owner="bob")[:4] == (3, "added", 0, None)
    assert opened(store, "4 1", store.transcript(3), owner="ann")[:4] == (2, "updated", 1, None)
    assert opened(store, "4 6 6 6", store.transcript(3))[:4] == (1, "updated", 2, None)
    assert logs(store) == ["4 6 6 6", "4 1", "4 6 6"]
    assert [store.owner_of(each) for each in (1, 2, 3)] == ["", "ann", "bob"]


def test_a_fixture_changes_only_by_consent_and_its_result_stands(store):
    season = competitions.create(store, "Cup", load("cricket"), ["Lions", "Tigers"])
    game_id = fixtures.start(store, season.id)
    ours = store.transcript(game_id)
    ours = ours.after_toss("bat") if ours.toss and not ours.toss.choice else ours
    result, other = (play(ours.rules, seed).log_text for seed in (1, 2))
    with pytest.raises(IsAFixture, match="Cup"):
        opened(store, result, ours)
    assert opened(store, result, ours, owner="guest", fixtures=True).how == "added"
    assert store.revision(game_id) == 0
    assert opened(store, result, ours, fixtures=True)[:2] == (game_id, "updated")
    apart = opened(store, other, ours, fixtures=True)
    assert (apart.how, store.listed(apart.id).competition) == ("apart", None)
    assert (store.transcript(game_id).log, store.listed(game_id).competition) == (result, "Cup")


def house(runs, name="ours"):
    text = f'extends = "cricket"\ntitle = "Ours"\n[chart]\n1 = "{runs} runs"'
    return rules_fragment(name, from_text(text))


def test_house_rules_never_replace_others_unasked(run, home):
    assert run("import --json", house(7)).json["name"] == "ours"
    before = (home / "rules" / "ours.toml").read_bytes()
    assert "--keep-both" in run("import", house(8)).err
    for _ in range(2):
        assert run("import --keep-both --json", house(8)).json["name"] == "ours-2"
    assert (home / "rules" / "ours.toml").read_bytes() == before
    assert "Replaced" in run("import --force", house(9)).out
    scores = [run("score --json", name, typed="1").json["totals"][0] for name in ("ours", "ours-2")]
    assert scores == [9, 8]
    assert "here already" in run("import", run("export --rules ours-2").out).out


def test_a_third_set_of_house_rules_by_one_name_is_kept_too(run):
    names = [run("import --keep-both --json", house(runs)).json["name"] for runs in (7, 8, 9)]
    assert names == ["ours", "ours-2", "ours-3"]
    assert [run("score --json", name, typed="1").json["totals"][0] for name in names] == [7, 8, 9]


COMMENTED = """# Gran's rules
extends = "cricket"
title = "Ours"

[chart]
1 = "7 runs"  # over the shed
"""


def test_house_rules_arrive_as_they_were_typed(run, tmp_path):
    (tmp_path / "ours.toml").write_text(COMMENTED)
    (tmp_path / "more.toml").write_text('extends = "ours.toml"\ntitle = "More"  # for Sundays')
    links = [run("export --rules", name).out for name in ("ours.toml", "more.toml")]
    for link in links:
        assert run("import", link).status == 0
    assert (house_rules_folder() / "ours.toml").read_text() == COMMENTED
    more = (house_rules_folder() / "more.toml").read_text()
    assert "# for Sundays" in more and "ours.toml" not in more
    assert run("score more --json", typed="1").json["totals"][0] == 7


@pytest.mark.parametrize(("text", "comments"), [(COMMENTED, 2), ("[ # not TOML", 0)])
def test_a_links_text_cannot_change_the_rules_that_were_shown(run, text, comments):
    run("import", house(9))
    run("import --keep-both", rules_fragment("ours", read_link(house(8)).rules, text))
    assert run("score ours-2 --json", typed="1").json["totals"][0] == 8
    assert (house_rules_folder() / "ours-2.toml").read_text().count("# ") == comments
    assert load("ours-2").title == "Ours (2)"


@pytest.mark.parametrize("name", ["../../x", "cricket", "con", "", ".", "a/b\\c\0", "é" * 300])
def test_any_name_gives_one_file_in_the_rules_folder(name, home):
    kept = keep_rules(read_link(house(7, name)))
    assert list(home.parent.rglob("*.toml")) == [home / "rules" / f"{kept.name}.toml"]
    assert load(kept.name).title == "Ours"


def test_the_commands_give_and_take_a_link(run, tmp_path, monkeypatch):
    run("score cricket --save", typed="4 3")
    link = run("export 1 --address https://example.org/dice").out.strip()
    assert link.startswith("https://example.org/dice/#dice1.")
    assert run("export 1 --format link -o link.txt").status == 0
    assert "--force" in run("export 1 --format link -o link.txt").err
    assert [run(each).status for each in ("export", "export 1 --rules cricket")] == [2, 2]
    monkeypatch.setenv("DICESPORTS_HOME", str(tmp_path / "gran"))
    assert "cut off" in run("import", link[:-1]).err
    assert run("import --json", f"Look: {link}!").json["games"] == 1
    assert run("import link.txt --json").json["known"] == 1
    assert run("show 1 --json").json["totals"] == [7, 0]


def test_house_rules_are_kept_by_a_python_without_hard_links(monkeypatch):
    monkeypatch.delattr("os.link")
    assert load(keep_rules(read_link(house(7))).name).title == "Ours"
