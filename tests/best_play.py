"""For the solver's tests: odd house rules, and best play found slowly from the engine's step."""

import random
from functools import cache, partial

import numpy as np

from dicesports.core.match import after_innings, options, passes, start, step, table_in_play
from dicesports.rulefile.loading import from_mapping, load


def house(chart, settings, batters=(), bowlers=(), tables=None, plays=None):
    """Rules whose tables are lists of plays, a face to each, and whose players are their lives."""

    def table(rows):
        return {"dice": f"d{len(rows)}"} | {str(face): row for face, row in enumerate(rows, 1)}

    def player(position, given):
        return {"positions": position} | (given if isinstance(given, dict) else {"lives": given})

    document = {
        "sport": "cricket",
        "settings": settings,
        "chart": table(chart),
        "tables": {name: table(rows) for name, rows in (tables or {}).items()},
        "plays": plays,
        "batters": [player(at, each) for at, each in enumerate(batters, 1)],
        "bowlers": [player(11 - at, each) for at, each in enumerate(bowlers)],
    }
    return from_mapping({key: value for key, value in document.items() if value})


ODD_PLAYS = {
    "scramble": {"like": "no-ball", "runs": 1},
    "mix-up": {"like": "run out", "runs": 1},
    "stranded": {"like": "run out", "extras": {"wide": 1}},
    "collapse": {"like": "out", "wickets": 2},
}

# Too long for a brute force, and between them they have every kind of play and setting.
LONGER = {
    "owzthat, 6 overs": lambda: load("owzthat", {"overs": 6, "tie": "tiebreak"}),
    "owzthat, two innings": lambda: load(
        "owzthat", {"overs": 2, "innings": 2, "wickets": 3, "head_start_second": 9}
    ),
    "owzthat, five-ball overs": lambda: load("owzthat", {"overs": 3, "balls": 5, "wickets": 3}),
    "ten-ball overs without limit": lambda: house(
        ["1", "2", "out", "dot"], {"wickets": 2, "balls": 10}, [1], [1, 0]
    ),
    "free hits": lambda: house(
        ["1", "4", "no-ball", "scramble", "wide", "out", "out", "mix-up", "dot"],
        {"overs": 2, "wickets": 4, "free_hit": "yes"},
        [2, 1, 1],
        [1, 0],
        plays=ODD_PLAYS,
    ),
    "no limit on overs": lambda: house(
        ["1", "2", "out", "wide", "dot"], {"wickets": 2}, [1, 0, 1], [1, 2, 0]
    ),
    "no bowlers": lambda: house(
        ["1", "4", "mix-up", "dot", "collapse", "scramble", "2"],
        {"overs": 3, "wickets": 4},
        [3, {"table": "rabbit", "lives": 1}, 0, 2],
        tables={"rabbit": ["out", "1", "roll chart"]},
        plays=ODD_PLAYS,
    ),
    "every bowler has lives": lambda: house(
        ["1", "6", "roll appeal", "dot", "dot", "bye", "2"],
        {"overs": 7, "wickets": 3, "head_start_first": 4},
        [1],
        [3, 1, 2],
        tables={"appeal": ["stranded", "lbw", "roll chart", "caught", "not out"]},
        plays=ODD_PLAYS,
    ),
    "dice with no common multiple": lambda: house(
        ["1", "2", "roll first"] * 33 + ["out", "4"],
        {"overs": 2, "wickets": 2},
        [1, 1],
        [1, 0],
        tables={"first": ["3"] * 60 + ["roll second"] * 43, "second": ["out"] * 9 + ["6"] * 2},
    ),
}
LONGER = {name: cache(make) for name, make in LONGER.items()}


def moves_from(rules, position):
    """Each move with its chance, which is None for a decision."""
    if choices := options(rules, position):
        return [(choice, None) for choice in choices]
    table = table_in_play(rules, position)
    return [(each.roll, each.weight / table.cup.ways) for each in table.outcomes]


def backed_up(position, chances, values):
    """What a position is worth to side 0, given what each move from it is worth."""
    if chances[0] is None:
        return min(values) if position.mover else max(values)
    return sum(chance * value for chance, value in zip(chances, values, strict=True))


def with_lead(position, lead):
    """The side batting has this lead, and the side behind has no runs."""
    ahead = position.batting if lead > 0 else 1 - position.batting
    return position._replace(totals=(0, abs(lead)) if ahead else (abs(lead), 0))


class BruteForce:
    """Side 0's chance at every position of a match, swept until nothing changes.

    It shares only the engine with the solvers. A position is known by its place, which is all of it
    but the totals, and by the batting side's lead. A lead of `safe_lead` is taken as won, to end
    no-balls.
    """

    def __init__(self, rules, safe_lead):
        self.rules, self.safe_lead = rules, safe_lead
        self._places, self._place_numbers, self._moves = [], {}, {}
        self._ending = cache(lambda ended: cache(partial(self._after_innings, ended)))
        keys = [self._key(start(rules))]
        self._numbers = numbers = {keys[0]: 0}
        # By who moves, which is side 0, side 1 or the dice: the positions, where each one's edges
        # begin, and each edge's target and chance.
        graph = {mover: ([], [], [], []) for mover in (0, 1, None)}
        for at, key in enumerate(keys):
            if isinstance(key, float):
                continue
            place, lead = key
            mover, highest, moves = self._moves.get(place) or self._moves_at(place)
            rows, firsts, targets, chances = graph[mover]
            rows.append(at)
            firsts.append(len(targets))
            for move, chance, runs, onward, ending in moves:
                if onward is not None and lead + runs <= highest:
                    after = onward, lead + runs
                elif ending and lead + runs <= highest:
                    after = ending(lead + runs)
                else:
                    after = self._key(step(rules, with_lead(self._places[place], lead), move)[0])
                if after not in numbers:
                    numbers[after] = len(keys)
                    keys.append(after)
                targets.append(numbers[after])
                chances.append(chance or 1.0)
        self._values = np.array([key if isinstance(key, float) else 0.0 for key in keys])
        self._sweep(graph)

    def final(self, position):
        """The chance, if the match is as good as over."""
        if position.result:
            return {0: 1.0, 1: 0.0, None: 0.5}[position.result.winner]
        first, second = position.totals
        return float(first > second) if abs(first - second) >= self.safe_lead else None

    def place(self, position):
        return position._replace(totals=(0, 0), begun=False)

    def moves(self, position):
        return moves_from(self.rules, position)

    def value(self, position):
        return self._values[self._numbers[self._key(position)]]

    def chances(self):
        """Each position that isn't final, with its chance."""
        keys = zip(self._numbers, self._values.tolist(), strict=True)
        live = ((*key, value) for key, value in keys if isinstance(key, tuple))
        return [(with_lead(self._places[place], lead), value) for place, lead, value in live]

    def _key(self, position):
        if (chance := self.final(position)) is not None:
            return chance
        return self._number(position), position.lead

    def _number(self, position):
        place = self.place(position)
        number = self._place_numbers.setdefault(place, len(self._places))
        if number == len(self._places):
            self._places.append(place)
        return number

    def _after_innings(self, ended, lead):
        return self._key(after_innings(self.rules, with_lead(ended, lead)))

    def _moves_at(self, place):
        """Who moves, the highest lead at which play goes on, and each move with its chance.

        A move does the same to an innings at every such lead, so it is played once. It then has
        its runs, and either the place that it leads to or what follows its ending at each lead.
        """
        before, moves = self._places[place], []
        for move, chance in self.moves(before):
            runs, onward, ending = 0, None, None
            if not before.tiebreak:
                own = self.rules.for_side(before.batting)
                situation, runs, ends_innings, events = own.step(before.situation, move)
                if ends_innings:
                    ending = self._ending(before._replace(situation=situation))
                elif not passes(events):
                    onward = self._number(before._replace(situation=situation))
            moves.append((move, chance, runs, onward, ending))
        highest = min(before.schedule.winning_lead(before.turn) or np.inf, self.safe_lead) - 1
        self._moves[place] = before.mover if before.choice else None, highest, moves
        return self._moves[place]

    def _sweep(self, graph):
        combine = {0: np.maximum, 1: np.minimum, None: np.add}
        parts = [(combine[mover], *map(np.array, each)) for mover, each in graph.items() if each[0]]
        values, before = self._values, np.inf
        while np.abs(values - before).max() > 1e-14:
            before = values.copy()
            for function, rows, firsts, targets, chances in parts:
                values[rows] = function.reduceat(chances * values.take(targets), firsts)


def wander(rules, seed):
    """The positions of a game with fair dice, picks at random, and a life spent now and then."""
    chance, position = random.Random(seed), start(rules)
    while not position.result:
        yield position
        moves, weights = zip(*moves_from(rules, position), strict=True)
        if weights[0] is None:
            weights = [12 if move == "keep" else 1 for move in moves]
        position = step(rules, position, chance.choices(moves, weights)[0])[0]
