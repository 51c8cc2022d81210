"""The cells of a CSV file, whatever separates them."""

import csv
import io
import re

from dicesports.errors import DiceSportsError
from dicesports.lists.workbook import Lines

SEPARATORS = "\t;,|"


def separators_of(text: str) -> tuple[str, str]:
    """Those that may be in use, and the text without Excel's line that names one."""
    if hint := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):
        return hint[1], "\n" + text[hint.end() :]
    return SEPARATORS, text


def splits(text: str, source: str) -> list[Lines]:
    """The text as each possible separator divides it. The caller knows which makes most sense."""
    separators, text = separators_of(text)
    found = []
    for separator in separators:
        try:
            found.append(_split(text, separator))
        except (csv.Error, ValueError):
            continue
    if not found:
        raise DiceSportsError(f"{source} has a quotation mark that is never closed.")
    return found


def _split(text: str, separator: str) -> Lines:
    if text.count('"') % 2 and re.search(rf'(^|[{SEPARATORS}])"[^"]*\Z', text, re.MULTILINE):
        raise csv.Error
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t")
    # An apostrophe is how a name such as =1+1 is kept from running in a spreadsheet.
    rows = (
        (reader.line_num, [re.sub(r"^'(?=[=+@-])", "", c.strip()) for c in row]) for row in reader
    )
    return [(number, cells) for number, cells in rows if any(cells)]
