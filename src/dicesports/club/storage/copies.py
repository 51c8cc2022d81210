"""Copies of one game. When two people play on separately, each way that it went is a copy.

Copies have uids that begin alike, so that they still know each other on another device.
"""

from hashlib import sha256
from itertools import count

from dicesports.club.storage.store import Store

_SHARED_DIGITS, _OWN_DIGITS = 24, 8


def copies_of(store: Store, uid: str, owner: str) -> list[int]:
    """The ids of this owner's copies, the oldest first."""
    shared = uid[:_SHARED_DIGITS]
    query = "SELECT id FROM games WHERE uid BETWEEN ? AND ? AND +owner = ? ORDER BY id"
    return [row["id"] for row in store.database.rows(query, shared, f"{shared}g", owner)]


def uid_for_copy(store: Store, uid: str, mark: str) -> str:
    """A uid that no game here has. The same `mark` gives the same one on any device."""
    endings = (sha256(f"{mark} {n}".encode()).hexdigest()[:_OWN_DIGITS] for n in count())
    uids = (uid[:_SHARED_DIGITS] + ending for ending in endings)
    return next(each for each in uids if store.find(each) is None)
