import pytest

from dicesports.club.teams.rosters import Roster, read
from dicesports.errors import DiceSportsError

TWO = ["Zoë Ng", "Ben Ali"]


@pytest.mark.parametrize(
    "text",
    [
        "Zoë Ng\n\nBen Ali\n",
        "1. Zoë Ng\n2) Ben Ali",
        "- Zoë Ng\n- Ben Ali",
        "Zoë Ng, Ben Ali",
        "7\tZoë Ng\n12\tBen Ali",
        "Our team\n\nNAME\nZoë Ng\nBen Ali",
        "Spring roster;;\n;;\nNo;Player Name;Age\n7;Zoë Ng;9\n;;\n12;Ben Ali;8\n",
        "sep=;\r\nOrder;Player\r\n2;Ben Ali\r\n1;Zoë Ng\r\n",
        'Last name,First name,Notes\nNg,Zoë,"quick, keen"\nAli,Ben,',
    ],
)
def test_a_roster_however_it_was_saved(text):
    assert read(text).rosters == [Roster("", TWO)]


def test_several_teams_with_merged_cells():
    text = 'Team,Colour,Player\nLions,gold,"Ng, Zoë"\n,,Ben\n,,Di\nTigers,,Cy'
    assert read(text).rosters == [
        Roster("Lions", ["Ng, Zoë", "Ben", "Di"], "gold"),
        Roster("Tigers", ["Cy"]),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ng,Zoë\nAli,Ben", "Line 1 has 'Ng' and 'Zoë'"),
        ("Name,Player\nA,B", "'Name' and 'Player' could each be"),
        ("Team,Player\nLions,Ng, Zoë", "line 2: There are more cells"),
        ("Player,Order\nA,1\nB,1", "line 3: Two players have place 1"),
        ("Player,Order\nA,top", "must be a number"),
        ("Ann\nann", "Two players are called"),
        ('Player\n"Ann\nBen', "never closed"),
        ("Player\n" + "x" * 61, "limit of 60"),
        ("Team,Player\n", "no players"),
    ],
)
def test_an_ambiguous_roster_names_its_cause(text, cause):
    with pytest.raises(DiceSportsError, match=cause):
        read(text)


def test_a_fault_in_the_last_team_changes_nothing(run):
    ran = run("team import -", typed="Team,Player,Colour\nLions,Ann,red\nTigers,Bo,plaid")
    assert (ran.status, run("team list --json").json) == (2, {"teams": []})


def test_a_saved_team_plays_in_any_game_of_its_sport_in_its_order(run):
    run("team import - --team Lions", typed="Ann\nBo\nCy".encode("utf-16"))
    run("team edit lions --order Cy --drop Bo --add Di")
    book = run("score owzthat --team LIONS --json", typed="4").json
    names = [each["name"] for each in book["innings"][0]["batters"]]
    assert (book["teams"][0], names[:2], names[-1], len(set(names))) == (
        "Lions",
        ["Cy", "Ann"],
        "Di",
        11,
    )
    assert run("score baseball --team Lions --json").json["batters"][0][0]["name"] == "No. 1"


@pytest.mark.parametrize(
    ("saved", "twin"), [("Owls", "\uff2fwls"), ("\uff2fwls", "owls"), ("Owls", "Owls.")]
)
def test_no_command_makes_a_twin_of_a_saved_team(run, store, saved, twin):
    run(f"team new {saved}")
    run("team new Bees")
    for line in (f"team new {twin}", f"team edit Bees --rename {twin}"):
        assert f"already a cricket team called '{saved}'" in run(line).err
    assert "is entered twice" in run(f"league new Cup cricket {saved} {twin}").err
    run(f"league new Cup cricket {twin} Bees")
    assert [each.name for each in store.competitions.load(1).entrants] == [saved, "Bees"]
    assert store.teams.saved_names() == ["Bees", saved]
    assert run(f"team edit {saved} --rename {twin}").status == 0
