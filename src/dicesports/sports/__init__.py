"""A folder for each sport, whose `SPORT` names its parts."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sport:
    """Each part names a class as `MODULE:CLASS`, so a command loads only the parts that it uses.

    A part that is left out gets the plain answers of its base class. The first five must load
    without NumPy, for the phone's first roll.
    """

    # The engine, and the plays that a rules file may name. It is the only part required.
    rulebook: str
    # How to play, the words for plays and conditions, and the lesson on chance.
    guide: str | None = None
    # Results, commentary, "Why?" and a review's words.
    narrator: str | None = None
    # The scorecard, and the scorebook as JSON.
    scorer: str | None = None
    # Pauses, questions, the scoreboard, menus and the terminal's pictures.
    screen: str | None = None
    # The traditional scorebook, and the questions for a child who keeps it.
    book: str | None = None
    # Players' figures, averages, records and standings.
    statistician: str | None = None
    # CSV, paper and outside formats.
    exporter: str | None = None
    # Best play, simulators, rates and tuning.
    analysis: str | None = None
    # Real players as cards.
    cards: str | None = None
    # The questions of the course that teaches the sport.
    course: str | None = None
