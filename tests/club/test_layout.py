import re
from pathlib import Path

import dicesports

SOURCE = Path(dicesports.__file__).parent


def test_only_storage_touches_the_database():
    telling = re.compile(r"sqlite3|store\.database|\b(SELECT|INSERT|UPDATE|DELETE FROM|PRAGMA) ")
    outside = (path for path in SOURCE.rglob("*.py") if path.parent.name != "storage")
    assert [path.name for path in outside if telling.search(path.read_text("utf-8"))] == []
