"""Rosters as people keep them, and what importing one does to the saved teams."""

import io
import sys
import zipfile
from itertools import combinations

import pytest
from openpyxl import Workbook

from dicesports.cli.main import main
from dicesports.club.teams import rosters, teams
from dicesports.club.teams.rosters import Roster, read, read_file
from dicesports.club.teams.teams import Draft, merged
from dicesports.errors import DiceSportsError
from dicesports.files import decode

THREE = ["Ann Lee", "Bo Xi", "Cy Dube"]
NINE = [f"Player {letter}" for letter in "ABCDEFGHI"]


@pytest.mark.parametrize(
    "text",
    [
        "Rk,Name,G\n1,Ann Lee*,9\n2,Bo Xi#,9\nRk,Name,G\n3,Cy Dube (40-man),9\n,Team Totals,27",
        "Name,G\nAnn Lee*\\leean01,9\nBo Xi (10-day IL),9\nCy Dube,9\nRank in 15 AL teams,2",
        "No,Name,G\n1,Ann Lee,9\n2,Bo Xi,9\n3,Cy Dube,9\nTotal,3,27",
        "Batter,Bowler,R\nAnn Lee (c),Di,4\n†Bo Xi,Ed,0\nCy Dube,Di,1\nExtras,,2\nTOTAL,,7",
        "Sunday 3rd XI\n\n1. Ann Lee (c)\n2. Bo Xi (c & wk) †\n3. Cy Dube - vice-captain\n4.",
        "The Otters\nSaturday, 12 May\n1) *Ann Lee\n2) +Bo Xi\n3) Cy Dube [WK]\nUmpire: Di",
        "Otters v Herons\nAnn Lee\nBo Xi\n12th man: Cy Dube",
        "Otters CC\n\nAnn Lee\nBo Xi\nCy Dube",
        "Ann Lee\n\nBo Xi\nCy Dube",
        "Ann Lee\n2. Bo Xi\n3. Cy Dube",
        "Batsmen\nAnn Lee\nBowlers:\nBo Xi\n-----\nReserves\nCy Dube",
        "Hitter\nAnn Lee\nBo Xi\nCy Dube",
        "Batting order\nAnn Lee, Bo Xi, Cy Dube",
        "Name\n1. Ann Lee\n2. Bo Xi\n3. Cy Dube",
        "7 Ann Lee\n23 Bo Xi\n4 Cy Dube",
        "#7 Ann Lee\nBo Xi #23\nCy Dube",
        "1\nAnn Lee\n2\nBo Xi\n3\nCy Dube",
        "1,Ann Lee,SS\n2,Bo Xi,C\n3,Cy Dube,1B/DH",
        "Ann Lee,Batter\nBo Xi,Bowler\nCy Dube,Batter",
        "Name,Side\nAnn Lee,L\nBo Xi,R\nCy Dube,S",
        "Name;Side\nAnn Lee;Left-handed\nBo Xi;RHB\nCy Dube;",
        "Name,Year\nAnn Lee,Jr.\nBo Xi,Sr.\nCy Dube,So.",
        "Name,Order\nCy Dube,sub\nBo Xi,2\nAnn Lee,1",
        "```\n| No | Name |\n|---|---|\n| 1 | **Ann Lee** |\n| 2 | Bo Xi |\n| 3 | Cy Dube |\n```",
    ],
)
def test_only_the_names_are_read(text):
    assert read(text).rosters == [Roster("", THREE)]


@pytest.mark.parametrize(
    "names",
    [
        ["50 Pence", "007", "Sam Ward, Jr.", "Dara Flynn"],
        ["Al Roy, III", "21 Jump", "99", "Sam (2)", "Sunday Mba", "Ravi V Rao", "CHEN XI", "🦊"],
        ["A", "B", "C"],
    ],
)
@pytest.mark.parametrize("layout", ["lines", "numbered", "one line"])
def test_odd_names_stay_as_typed(names, layout):
    numbered = [f"{place}. {name}" for place, name in enumerate(names, 1)]
    text = {"lines": "\n".join(names), "numbered": "\n".join(numbered)}.get(layout)
    assert read(text or ", ".join(names)) == ([Roster("", names)], [], "")


def test_a_suffix_needs_no_quotation_marks(run):
    assert read("Player,Team\nSam Ward, Jr.,Owls").rosters == [Roster("Owls", ["Sam Ward, Jr."])]
    made = run("team new Owls --json --players 'Sam Ward, Jr., Bo'").json
    assert made["players"][:2] == ["Sam Ward, Jr.", "Bo"]
    assert made["made_up"] == made["players"][2:]


def test_a_side_column_can_still_name_teams():
    assert [r.team for r in read("Name,Side\nAnn,A\nBo,B").rosters] == ["A", "B"]
    assert read("Name,Side,Team\nAnn,L,Owls").rosters == [Roster("Owls", ["Ann"])]


def test_a_slip_in_a_teams_name_does_not_split_it():
    text = "Team,Name\nOwls,Ann Lee\nOwls.,Bo Xi\nＯｗｌｓ,Cy Dube"
    assert read(text).rosters == [Roster("Owls", THREE)]


def test_what_was_left_out_is_named():
    assert read("Spring\nName,G\nAnn,1\nTotals,1").notes == [
        "Left out 'Spring' (line 1) and 'Totals 1' (line 4)."
    ]


WESTERN = "José Zoë Søren Þóra O’Neil Jürgen Åsa Seán Inês Šime Weiß Iñaki Di† É Ann Bo Li"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_three_short_names_are_read_in_the_usual_encodings(encoding):
    others = [] if encoding == "cp1252" else ["Łucja", "Иван", "山田", "தமிழ்", "🦊"]
    for names in combinations(WESTERN.split() + others, 3):
        assert decode("\r\n".join(names).encode(encoding), "It") == "\n".join(names)


def test_a_guess_is_named_and_another_can_be_chosen(run):
    command, typed = "team import - --team T --dry-run --json", "Jiří".encode("cp1250")
    guessed, chosen = run(command, typed=typed), run(f"{command} --encoding cp1250", typed=typed)
    assert "Windows-1252" in guessed.err and "--encoding cp1250" in guessed.err
    assert (chosen.json["teams"][0]["players"][0], chosen.err) == ("Jiří", "")
    assert run(command, typed="Jiří").err == ""
    assert "is not in 'utf-8'" in run(f"{command} --encoding utf-8", typed=typed).err
    for wrong in ("klingon", "hex"):
        assert "There is no encoding" in run(f"{command} --encoding {wrong}", typed=typed).err


def test_a_rules_file_is_read_in_the_encoding_that_is_named(run, tmp_path):
    (path := tmp_path / "a.toml").write_bytes(
        'extends = "cricket"\ntitle = "Jiří"'.encode("cp1250")
    )
    assert "Jiří" in run("rules --encoding cp1250", path).out
    assert "Jiøí" in run("rules", path).out


def workbook(hidden="", **sheets):
    book, saved = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def zipped(parts):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in parts.items():
            packed.writestr(name, content)
    return saved.getvalue()


def with_part(name, content):
    with zipfile.ZipFile(io.BytesIO(workbook())) as packed:
        return zipped({each: packed.read(each) for each in packed.namelist()} | {name: content})


def test_a_workbook_is_read(run):
    rows = [["Spring"], [], [None, "Team", "Player", "Order"], [None, "Owls", "Bo", 2.0]]
    typed = workbook(Notes=[["Bring tea"]], Squad=[*rows, [None, None, "Ann", 1]])
    found = run("team import - --json", typed=typed).json
    assert [(each["name"], each["players"][:2]) for each in found["teams"]] == [
        ("Owls", ["Ann", "Bo"])
    ]
    assert "the sheet 'Notes'" in found["notes"][0]


def test_each_sheet_on_show_is_a_team():
    data = workbook("Old", Owls=[[None, "Ann"], [None, 7]], Old=[["Di"]], Bees=[["Ng, Cy"]])
    assert read_file(data, "It").rosters == [
        Roster("Owls", ["Ann", "7"]),
        Roster("Bees", ["Ng, Cy"]),
    ]


SHEET = "xl/worksheets/sheet1.xml"
CELLS = (
    '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>'
    "{}</sheetData></worksheet>"
)
FAR_DOWN = CELLS.format('<row r="999999999"><c><v>1</v></c></row>')
FAR_ACROSS = CELLS.format(
    '<row><c r="XFD1"><v>1</v></c></row>' + "<row><c><v>1</v></c></row>" * 200
)
OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99)
UNREADABLE = {
    "is not a text file": lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "as CSV or .xlsx": lambda: OFFICE + "Workbook\0".encode("utf-16-le"),
    "as an Excel workbook": lambda: zipped({"word/document.xml": ""}),
    "can't be opened": lambda: with_part(SHEET, "<worksheet"),
    "3 MB of sheets": lambda: with_part(SHEET, " " * 4 * 2**20),
    "1 MB besides": lambda: with_part("xl/styles.xml", " " * 2 * 2**20),
    "2,000,000 cells": lambda: with_part(SHEET, FAR_ACROSS),
    "no players": workbook,
    "'Owls' on two sheets": lambda: workbook(
        **dict.fromkeys("AB", (["Team", "Name"], ["Owls", "Al"]))
    ),
}


@pytest.mark.parametrize("words", UNREADABLE)
def test_a_file_that_is_no_roster_is_refused(run, words):
    ran = run("team import - --team T", typed=UNREADABLE[words]())
    assert ran.status == 2 and words in ran.err


def test_the_empty_rows_above_a_cell_count_towards_the_limit(run, monkeypatch):
    monkeypatch.setattr("dicesports.lists.sheets._CELLS", 20_000)
    assert "20,000 cells" in run("team import - --team T", typed=with_part(SHEET, FAR_DOWN)).err


@pytest.mark.parametrize("command", ["score cricket", "check"])
def test_every_command_names_a_file_of_the_wrong_kind(run, tmp_path, command):
    (path := tmp_path / "a.toml").write_bytes(workbook())
    assert "is not a text file" in run(command, path).err


def squad(store):
    return teams.named(store, "Owls")


@pytest.mark.parametrize("flag", ["", "--replace"])
def test_importing_a_short_roster_twice_changes_nothing(run, store, flag):
    command = f"team import - --team Owls --sport baseball {flag}"
    assert "6 names are made up" in run(command, typed="\n".join(THREE)).out
    first = squad(store)
    assert "nothing changes" in run(command, typed="\n".join(THREE)).out
    assert (squad(store), len(first.players)) == (first, 9)
    assert run("team show Owls").out.count("(made up)") == 6


def test_nobody_is_dropped_without_replace(run, store):
    teams.create(store, "Owls", "baseball", NINE)
    command = "team import - --team owls --sport baseball"
    assert "but kept: Player A," in run(command, typed="Ann\nPlayer I").out
    assert squad(store).players == ("Ann", "Player I", *NINE[:8])
    assert "so dropped: Player I," in run(f"{command} --replace", typed="Ann").out
    assert (squad(store).players[0], len(squad(store).made_up)) == ("Ann", 8)


@pytest.mark.parametrize(("answer", "saved"), [("n\n", 0), ("y\n", 1)])
def test_a_terminal_is_shown_the_team_and_asked(store, monkeypatch, tmp_path, answer, saved):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    (path := tmp_path / "a.csv").write_text("Team,Player\nOwls,Ann")
    monkeypatch.setattr(sys, "argv", ["dicesports", "team", "import", str(path)])
    monkeypatch.setattr(sys, "stdin", Terminal(answer))
    monkeypatch.setattr(sys, "stdout", screen := Terminal())
    with pytest.raises(SystemExit):
        main()
    assert "1  Ann" in screen.getvalue().partition("Save?")[0]
    assert len(store.teams.saved()) == saved


def test_a_dry_run_saves_nothing(run, store):
    assert "1  Ann" in run("team import - --team Owls --dry-run", typed="Ann").out
    assert store.teams.saved() == []


def test_a_team_changed_while_the_question_waits_is_left_alone(store):
    made = teams.create(store, "Owls", "baseball", NINE)
    plan = rosters.plan(store, rosters.read("Ann"), "baseball", "Owls")
    changed = teams.set_players(store, made.id, [*NINE, "Late"])
    with pytest.raises(DiceSportsError, match="changed somewhere else"):
        rosters.keep(store, plan)
    assert squad(store) == changed


@pytest.mark.parametrize("saved_first", [1, -1])
def test_full_width_letters_make_no_second_team_or_player(store, saved_first):
    (team, player), listed = [("Owls", "Ann"), ("\uff2fwls", "\uff21nn")][::saved_first]
    made = teams.create(store, team, "baseball", [player, *NINE])
    rosters.keep(store, rosters.plan(store, read("Team,Name\n" + ",".join(listed)), "baseball"))
    assert store.teams.saved() == [made]


def test_two_changes_to_one_squad_are_both_kept():
    was = Draft("Owls", "red", [(1, "A"), (2, "B"), (3, "C"), (4, "D")])
    mine = Draft("Owls", "blue", [(1, "Al"), (2, "B"), (3, "C"), (4, ""), (None, "E")])
    now = Draft("Bees", "red", [(3, "Cy"), (1, "A"), (4, "D"), (5, "F")])
    assert merged(was, mine, now) == ("Bees", "blue", [(3, "Cy"), (1, "Al"), (5, "F"), (None, "E")])


@pytest.mark.parametrize(
    ("name", "sides", "adopts"),
    [
        ("reds", "", False),
        ("Blues", "", False),
        ("Greens", "--team Blues", False),
        ("Owls", "--team Owls", True),
    ],
)
def test_a_new_team_takes_over_its_games_but_no_quick_ones(run, store, name, sides, adopts):
    run(f"score cricket --set wickets=1 --save {sides}", typed="4 5 5")
    made = teams.create(store, name, "cricket")
    with store.database.reading() as db:
        played = [row["team_id"] for row in db.execute("SELECT team_id FROM results")]
    assert (len(played), made.id in played) == (2, adopts)
