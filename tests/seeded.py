"""Seeded games, some under rules that use every kind of play."""

import random
import re
from dataclasses import replace
from functools import cache

from dicesports.core.game import Game
from dicesports.core.match import table_in_play
from dicesports.rulefile.loading import from_text, load

EVERY_BASEBALL_PLAY = """
extends = "baseball"
title = "Everything Baseball"

[settings]
advance = "bases"

[dice]
spinner = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23,
           24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36]

[chart]
dice = "spinner"
"1-3" = "single"
4 = "double"
5 = "triple"
6 = "home run"
"7-8" = "walk"
9 = "hit by pitch"
10 = "error"
11 = "two-base muff"
12 = "strikeout"
13 = "double play"
14 = "fielder's choice"
15 = "sacrifice fly"
16 = "sacrifice bunt"
17 = "wild pitch"
18 = "lined into two"
19 = "round the horn"
20 = "thrown out stretching"
21 = "strike him out, throw him out"
22 = "cut down the leader"
23 = "caught napping"
24 = "foul out"
25 = "pop out"
26 = "out"
"27-30" = "ball"
"31-33" = "strike"
"34-35" = "foul"
36 = "roll deep drive"

[tables."deep drive"]
dice = 1
"1-4" = "fly out"
5 = "double"
6 = "home run"

[plays."two-base muff"]
like = "error"
runners = 2

[plays."lined into two"]
like = "line out"
runners = { lead = "out" }

[plays."round the horn"]
like = "ground out"
runners = { first = "out", second = "out", third = 1 }

[plays."thrown out stretching"]
like = "single"
runners = { first = 1, second = "out", third = 1 }

[plays."strike him out, throw him out"]
like = "strikeout"
runners = { first = "out", third = 1 }

[plays."cut down the leader"]
like = "fielder's choice"
runners = { lead = "out", all = 1 }

[plays."caught napping"]
like = "wild pitch"
runners = { lead = "out", all = 1 }
"""

# The same with no count to keep, but with pitchers and a choice for every way to run.
EVERY_MANAGERS_PLAY = f"""{re.sub('"(ball|strike|foul)"', '"fly out"', EVERY_BASEBALL_PLAY)}
[[pitchers]]
role = "starter"
innings = 3
[[pitchers]]
[[pitchers]]
[[pitchers]]
role = "closer"

[choices.running]
by = "batting"
hold = {{}}
send.when.runners = "1+"
send.when.after = ["single", "triple", "error", "fly out", "walk", "extra base"]
send.then = "roll throw"

[choices.defense]
by = "fielding"
pitch = {{}}
walk = {{ when = {{ on = "second", empty = "first" }}, then = "intentional walk" }}

[choices.offense]
by = "batting"
swing = {{}}
steal = {{ when = {{ runners = "1+" }}, then = "roll steal" }}
bunt = {{ when = {{ outs = 0 }}, then = "roll bunt" }}

[tables.throw]
dice = 1
"1-3" = "extra base"
4 = "thrown out"
5 = "all go"
6 = "trail runner goes"

[tables.steal]
dice = 1
"1-3" = "stolen base"
4 = "caught stealing"
5 = "double steal"
6 = "decoy"

[tables.bunt]
dice = 1
1 = "single"
2 = "error"
3 = "fielder's choice"
"4-5" = "sacrifice bunt"
6 = "pop out"

[plays]
"all go" = {{ like = "extra base", runners = 1 }}
"trail runner goes" = {{ like = "extra base", runners = {{ first = 1 }} }}
"double steal" = {{ like = "stolen base", runners = {{ all = 1, first = 2 }} }}
decoy = {{ like = "caught stealing", runners = {{ first = "out", third = 1 }} }}
"""

EVERY_CRICKET_PLAY = """
extends = "owzthat"
title = "Everything Cricket"

[settings]
overs = 5
tie = "tiebreak"

[tables.umpire]
bowled = "roll mishap"

[tables.mishap]
dice = 2
read = "sum"
2 = "hit wicket"
3 = "collision"
4 = "stumped off a wide"
5 = "four off a no-ball"
6 = "bye"
7 = "run out going for two"
8 = "leg bye"
9 = "wide"
rest = "out"

[plays.collision]
wickets = 2

[plays."stumped off a wide"]
like = "stumped"
extras = { wide = 1 }

[plays."four off a no-ball"]
like = "no-ball"
runs = 4

[plays."run out going for two"]
like = "run out"
runs = 1
"""

_OWN = {
    "everything-managed": EVERY_MANAGERS_PLAY,
    "everything-baseball": EVERY_BASEBALL_PLAY,
    "everything-cricket": EVERY_CRICKET_PLAY,
}


def rules_of(name, **settings):
    return replace(_read(name, **settings)) if name in _OWN else load(name, settings)


@cache
def _read(name, **settings):
    return from_text(_OWN[name], name, settings)


def play(rules, seed, teams=(), moves=None, keep_book=True):
    """A game with every roll and decision made at random, to its end or for so many moves."""
    chance, game = random.Random(seed), Game(rules, teams, keep_book=keep_book)
    while not game.finished and len(game.log) != moves:
        if options := game.options:
            game.play(chance.choice(options))
        else:
            cup = table_in_play(rules, game.position).cup
            game.play(cup.throw(chance.randrange(cup.ways)))
    return game


def never_rolled(games):
    """The plays on the chart that came up in none of these games, which share their rules."""
    chart = games[0].rules.chart
    left = {outcome.play.name for outcome in chart.outcomes}
    for game in games:
        for before, move, *_ in game.steps():
            if not isinstance(move, str) and table_in_play(game.rules, before).name == chart.name:
                left.discard((chart.cells.get(move) or chart.cells[tuple(sorted(move))]).play.name)
            if not left:
                return left
    return left
