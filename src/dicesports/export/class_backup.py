"""Classes in a backup, with their pupils and scores."""

import re
from typing import cast, get_args

from dicesports import limits
from dicesports.club.storage.classes import Source
from dicesports.club.storage.store import Store
from dicesports.core.rules import Rules
from dicesports.export.envelope import Json, typed
from dicesports.export.game_file import moment, uid
from dicesports.text import clean_name


def classes_to_back_up(store: Store) -> list[Json]:
    """Each names its rules by their id here, and a score names its pupil by name."""
    classes, kept = store.classes, ("name", "runs", "source", "created", "uid")
    return [
        {key: getattr(group, key) for key in ("uid", "name", "created", "code", "closed")}
        | {
            "rules": group.rules_id,
            "pupils": [{"name": p.name, "guest": p.guest} for p in classes.pupils(group.id)],
            "scores": [{key: getattr(s, key) for key in kept} for s in classes.scores(group.id)],
        }
        for group in reversed(classes.all())
    ]


def restore_class(store: Store, given: Json, rules: Rules) -> bool:
    """Add whatever of the class is not here, and say if there was any. Call it while writing."""
    classes, own_uid = store.classes, uid(given["uid"])
    if not (before := classes.with_uid(own_uid)):
        name, created = clean_name(given["name"]), moment(given["created"])
        code = given["code"] if re.fullmatch(r"[a-z]{7,40}", given["code"]) else ""
        class_id = classes.add(own_uid, name, created, store.rules_id(rules), code)
        classes.set_closed(class_id, typed(given["closed"], bool))
    else:
        class_id = before.id
    pupils = {}
    for pupil in given["pupils"]:
        name, guest = clean_name(pupil["name"]), pupil["guest"]
        # A device that has since joined under another name stays with that one.
        free = guest is not None and not classes.pupil_at(class_id, typed(guest, str))
        ours = classes.pupil_named(class_id, name)
        pupils[pupil["name"]] = ours or classes.add_pupil(class_id, name, guest if free else None)
    for score in given["scores"]:
        runs, source = typed(score["runs"], int), score["source"]
        if not 0 <= runs <= 3 * limits.CHARTED_RUNS or source not in get_args(Source):
            raise ValueError
        if not classes.score_with_uid(class_id, uid(score["uid"])):
            scorer, created = (
                pupils[score["name"]] if score["name"] else None,
                moment(score["created"]),
            )
            classes.add_score(class_id, scorer, runs, cast(Source, source), created, score["uid"])
    return classes.load(class_id) != before
