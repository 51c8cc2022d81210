"""Reading statistics from zips, folders and tables, as people really save them."""

import io
import zipfile

import pytest
from openpyxl import Workbook

from dicesports import limits
from dicesports.cards import averages, importing
from dicesports.cards.sources import from_bytes, open_source
from dicesports.errors import DiceSportsError
from dicesports.jobs import finish
from dicesports.sports.cricket.cards.making.averages import VOCABULARY

HEADINGS = {"innings": "i inns", "not_outs": "no notouts", "runs": "r runs", "wickets": "w wkts"}
CLEAN = "Player,Inns,NO,Runs\nAsha Rao,12,2,1234\nJosé Díaz,9,0,85\n"
FIGURES = [("Asha Rao", 12, 2, 1234), ("José Díaz", 9, 0, 85)]


def club(content, name="club.csv"):
    source = from_bytes(content.encode() if isinstance(content, str) else content, name)
    reading = finish(importing.read(source, "cricket", {}))
    return finish(averages.gather(source, reading.tables, VOCABULARY, "", ""))


def figures(content):
    found = [(each.name, each.figures) for each in club(content).members]
    return [(name, f["innings"], f["innings"] - f["outs"], f["runs"]) for name, f in found]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


SHEET = [["Averages 2025"], [], [None, "Player", "Inns", "NO", "Runs"]]
SHEET += [[None, *row] for row in FIGURES]
SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";").replace("1234", "1.234"),
    "tabs": CLEAN.replace(",", "\t").replace("1234", "1,234"),
    "a separator line": "sep=|\n" + CLEAN.replace(",", "|"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "UTF-16": CLEAN.encode("utf-16"),
    "no last line end": CLEAN.rstrip(),
    "a title and gaps": "Ashford CC, 2025\n,,,\n" + CLEAN.replace("\n", "\n\n"),
    "other headings": CLEAN.replace("Player,Inns,NO,Runs", " NAME ,I,Not outs,runs"),
    "totals and notes": CLEAN + "Extras,,,40\nTotal,21,2,1359\n,21,2,1359\n* not out\n",
    "a header on each page": CLEAN.replace("José", "Player,Inns,NO,Runs\nJosé"),
    "names with no heading": CLEAN.replace("Player", ""),
    "names under a title": CLEAN.replace("Player", "Batting"),
    "marks": CLEAN.replace("Rao", "Rao (c)").replace("Díaz", "Díaz†"),
    "decimals": CLEAN.replace(",12,", ",12.0,").replace(",85", ',"85,00"'),
    "numbered": "No.,Player,Inns,NO,Runs\n1,Asha Rao,12,2,1234\n2,José Díaz,9,0,85\n",
    "names last": "NO,I,R,Name\n2,12,1234,Asha Rao\n0,9,8.5E+01,José Díaz\n",
    "two columns of names": "Last,First,I,NO,R\nRao,Asha,12,2,1234\nDíaz,José,9,0,85\n",
    "another table below": CLEAN + "\nPlayer,Catches,Stumpings\nAsha Rao,4,1\n",
    "lined up": "Our season\nPlayer      Inns  NO   Runs\nAsha Rao      12   2  1,234\n"
    "José Díaz      9   -     85\n",
    "a web page": "<table><tr><th colspan=4>2025<tr><th>Player<th>Inns<th>NO<th>Runs"
    "<tr><td><a>Asha</a> Rao<td>12<td>2<td>1234<tr><td>Jos&eacute; Díaz<td>9<td><td>85</table>",
    "the same table twice": zipped({"a.csv": CLEAN, "a copy.csv": CLEAN}),
    "a workbook": workbook(Batting=SHEET),
    "a workbook in a zip": zipped({"a.xlsx": workbook(Batting=SHEET)}, zipfile.ZIP_STORED),
    "a Mac's zip": zipped({"x/club.csv": CLEAN, "__MACOSX/x/._club.csv": b"\0\5\x16\7"}),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(how):
    assert figures(SAVED[how]) == FIGURES


def test_what_is_left_out_is_named():
    (note,) = club(CLEAN + "Bo Lee,-,-,-\nTotal,21,2,1319\n").notes
    assert "Left out: 'Bo Lee - - -' (line 4) and 'Total 21 2 1319' (line 5)." in note


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("85", "eighty"), "club.csv, line 3: 'Runs' must be a number"),
        (CLEAN.replace("85", "-85"), "from 0 up, not '-85'"),
        (CLEAN.replace("85", "8.5"), "must be a whole number"),
        (CLEAN.replace("85", "85.000"), "could be 85 or 85000"),
        (CLEAN.replace("1234", "1,234"), "line 2: There are more cells than headings"),
        (CLEAN[:-6], "cut off or damaged at line 3"),
        (CLEAN.replace("José", '"José'), "quotation mark that is never closed"),
        (CLEAN.replace("Asha", "A" * 70), "line 2: The player name"),
        (b"%PDF-1.7\n\x81\0\1", "not a text file"),
        (workbook(Batting=SHEET)[:-40], "cut off or damaged"),
    ],
    ids=range(10),
)
def test_a_fault_is_named_with_its_place(text, message):
    with pytest.raises(DiceSportsError, match=message):
        figures(text)


def test_a_folder_and_its_zip_are_alike(tmp_path):
    files = {"db/core/People.CSV": "id;Runs\r\nada01;3\r\n", "db/.hidden": "", "db/a.json": "[1]"}
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content.encode())
    for source in (open_source(tmp_path), from_bytes(zipped(files), "db.zip")):
        assert source.files == ("db/a.json", "db/core/People.CSV")
        rows = finish(source.rows(source.find("people.csv"), {"id": "id", "runs": "runs"}))
        assert [(row.text("id"), row.whole_number("runs")) for row in rows] == [("ada01", 3)]
        assert source.json("db/a.json") == [1]


def test_a_databases_file_that_is_cut_off_or_lacks_a_column():
    source = from_bytes(zipped({"a.csv": "id,r,w\nx,1,2\ny,1", "b.json": '{\n"a": ['}), "db.zip")
    with pytest.raises(DiceSportsError, match=r"a\.csv in db\.zip is cut off or damaged at line 3"):
        finish(source.rows("a.csv", HEADINGS))
    with pytest.raises(DiceSportsError, match="has no column for i"):
        finish(source.rows("a.csv", HEADINGS, ["runs", "innings"]))
    with pytest.raises(DiceSportsError, match=r"b\.json in db\.zip is cut off"):
        source.json("b.json")


def test_a_damaged_zip():
    whole = zipped({"club.csv": CLEAN}, zipfile.ZIP_STORED)
    for data in (whole[:-30], whole.replace(b"Asha", b"Ashe")):
        with pytest.raises(DiceSportsError, match="cut off or damaged"):
            club(data, "club.zip")
    with pytest.raises(DiceSportsError, match="Unpack it"):
        club(zipped({"club.csv": CLEAN}, zipfile.ZIP_BZIP2))


@pytest.mark.parametrize("limit", ["SOURCE_FILE", "FILE_IN_A_SOURCE", "UNPACKED_SOURCE"])
def test_a_zip_past_a_limit(limit, monkeypatch):
    monkeypatch.setattr(limits, limit, len(CLEAN) - 1)
    with pytest.raises(DiceSportsError, match="past the limit"):
        club(zipped({"club.csv": CLEAN}))


def test_too_many_files(monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "FILES_IN_A_SOURCE", 2)
    for name in "abc":
        (tmp_path / name).touch()
    with pytest.raises(DiceSportsError, match="limit of 2 files"):
        open_source(tmp_path)
    with pytest.raises(DiceSportsError, match="limit of 2 files"):
        from_bytes(zipped(dict.fromkeys("abc", "")), "many.zip")
