"""Reading each side's players from a game's rules."""

from collections.abc import Collection, Mapping, Sequence

from dicesports import limits
from dicesports.cards.charts import WAYS, Counts, is_whole
from dicesports.cards.section import fields_of, read_sides, refusal
from dicesports.core.teams import CARDS, CardSide
from dicesports.rulefile.nodes import Node
from dicesports.sports.baseball.cards.charts import (
    BATTING_ROWS,
    DRIVE_ROWS,
    GAME,
    MOST_ON_BENCH,
    MOST_ON_STAFF,
    ON_CARDS,
    PITCHING_ROWS,
    STEAL_NUMBERS,
    BatterCard,
    PitcherCard,
    Squad,
    reaches_base,
)
from dicesports.sports.baseball.engine.plays import PLAYERS

# The least and the most often that a line-up may reach base. Beyond them a game might never end.
_REACHING = 0.05, 0.9


def read_squads(given: Mapping[str, Node], plays: Collection[str]) -> tuple[Squad, ...]:
    """`plays` are those that the file knows."""
    nodes, node = read_sides(given, "baseball"), given[CARDS]
    headings = map(CardSide.of, given[CARDS].value["sides"])
    before = len(node.source.problems.found)
    if missing := [each for each in ON_CARDS if each not in plays]:
        node.fault(f"Cards need the play '{missing[0]}'.", f'Begin with extends = "{GAME}".')
    for key in given.keys() & {"batters", "pitchers"}:
        given[key].fault(f"In a game with cards, the {key} are the teams' own.", "Delete these.")
    squads = tuple(_squad(*each) for each in zip(nodes, headings, strict=True))
    if len(node.source.problems.found) == before:
        for own, other in (squads, squads[::-1]):
            if fault := lopsided(own, other):
                node.fault(fault, "Choose other teams.")
    if len(node.source.problems.found) > before:
        raise node.source.problems.error()
    return squads


def lopsided(batting: Squad, fielding: Squad) -> str:
    """What is wrong, if some nine of these batters nearly always or hardly ever reach base."""
    for pitcher in fielding.staff:
        reach = sorted(reaches_base(each, pitcher) for each in batting.batters)
        low, high = sum(reach[:PLAYERS]) / PLAYERS, sum(reach[-PLAYERS:]) / PLAYERS
        if low < _REACHING[0] or high > _REACHING[1]:
            how = "hardly ever" if low < _REACHING[0] else "nearly always"
            return f"{batting.name} would {how} reach base against {pitcher.name}."
    return ""


def _squad(node: Node, heading: CardSide) -> Squad:
    fields = fields_of(node, ("batters", "bench", "staff"))
    listed, staff = fields["batters"].each(), fields["staff"].each()
    most = PLAYERS + MOST_ON_BENCH + MOST_ON_STAFF
    if not (
        len(heading.order) == PLAYERS <= len(listed) <= most and 0 < len(staff) <= MOST_ON_STAFF
    ):
        sizes = f"from {PLAYERS} to {most} batters, and from 1 to {MOST_ON_STAFF} pitchers"
        raise refusal(node, f"A side has {sizes}.")
    names = [*heading.order, *[""] * len(listed)]
    batters = tuple(map(_batter, listed, names))
    bench = fields["bench"].number(0, min(MOST_ON_BENCH, len(batters) - PLAYERS))
    starter = _pitcher(staff[0], 0, PLAYERS)
    # Where the starter bats, each reliever has a batting card too, after those of the bench.
    numbers = (PLAYERS + bench + 1, len(batters)) if starter.bats else (0, 0)
    relievers = (_pitcher(each, *numbers) for each in staff[1:])
    return Squad(heading.team, heading.name, batters, bench, (starter, *relievers))


def _batter(node: Node, name: str) -> BatterCard:
    needed = ("batting", "drive", "steal", *["name"] * (not name))
    fields = fields_of(node, needed, role="", runs=0)
    return BatterCard(
        name or fields["name"].text(limits.NAME),
        fields["role"].text(limits.NAME),
        _counts(fields["batting"], BATTING_ROWS),
        _counts(fields["drive"], DRIVE_ROWS),
        fields["steal"].number(STEAL_NUMBERS[0], STEAL_NUMBERS[-1]),
        fields["runs"].number(0, 100),
    )


def _pitcher(node: Node, first: int, last: int) -> PitcherCard:
    fields = fields_of(node, ("name", "pitching", "innings"), bats=0)
    return PitcherCard(
        fields["name"].text(limits.NAME),
        _counts(fields["pitching"], PITCHING_ROWS),
        fields["innings"].number(1, limits.INNINGS),
        fields["bats"].number(first, last),
    )


def _counts(node: Node, rows: Sequence[str]) -> Counts:
    words = node.text(100).split()
    counts = tuple(int(word) for word in words if word.isdecimal())
    if len(counts) != len(words) or not is_whole(rows, counts):
        node.fault(
            f"'{node.key}' must be {len(rows)} whole numbers that add up to {WAYS}.",
            f"They are the throws for: {', '.join(rows)}.",
        )
    return counts
