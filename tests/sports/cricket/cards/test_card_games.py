"""Playing with cards: the engine reads the printed card, and the fast paths agree with it."""

import json
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

import numpy as np
import pytest

from dicesports.analysis.best_play.computer import decide
from dicesports.analysis.winning import evaluator
from dicesports.cards import games, library, set_files
from dicesports.cards.charts import ROLLS
from dicesports.cards.games import Changes
from dicesports.core import notation
from dicesports.core.game import Game
from dicesports.core.match import table_in_play
from dicesports.errors import DiceSportsError
from dicesports.rulefile.loading import from_mapping, from_text, load
from dicesports.sports.cricket.cards import replay
from dicesports.sports.cricket.cards.elevens import CardBowler, Eleven
from dicesports.sports.cricket.cards.replay import Season
from dicesports.sports.cricket.cards.rules import FieldingCaptain
from dicesports.sports.cricket.cards.simulator import RESULTS, CardMatches, Tallies, fair_dice
from dicesports.wording.narrator import call
from dicesports.wording.why import explain_roll

# 111 is a six, 112 a four, 113 two, 114 a single, 115 to 126 no run, 131 run out, 132 bowled and
# 133 caught.
BATTER = (1, 1, 0, 1, 1, 8, 1, 1, 1, 201)
# 112 is lbw, 123 to 663 a leg bye, 665 a wide and 666 a no-ball.
BOWLER = (1, 1, 1, 1, 1, 1, 1, 1, 205, 1, 1, 1)


def written(eleven):
    bowlers = [each._asdict() for each in eleven.bowlers]
    return json.loads(json.dumps(eleven._asdict() | {"bowlers": bowlers}))


def between(first, second, **settings):
    rules = load("cricket-cards", settings)
    sides = rules.document["cards"]["sides"]
    own = [side | written(eleven) for side, eleven in zip(sides, (first, second), strict=True)]
    return games.with_side_documents(rules, own)


def known(**settings):
    bowlers = tuple(CardBowler(position, BOWLER, (1, 1, 1)) for position in range(7, 12))
    eleven = Eleven((BATTER,) * 11, bowlers, 5, False)
    return Game(between(eleven, eleven, **settings))


def test_an_over_scored_by_hand():
    game = known()
    notation.enter(
        game,
        """bowler=9 112            # four
        666 665                    # wide
        666 666   132              # no-ball, and bowled off the free hit
        attack 113   block 111     # four, then a single
        666 123   131              # leg bye, and the opener is run out
        bowler=7 666 112           # the other opener is lbw
        attack 115  attack 116""",
    )
    (innings,) = game.book.innings
    assert (innings.runs, innings.wickets, innings.balls) == (12, 3, 9)
    assert innings.extras == {"wide": 1, "no-ball": 1, "leg bye": 1}
    batters = [(each.runs, each.balls, each.how, each.bowler) for each in innings.batters[:4]]
    assert batters == [
        (9, 6, "run out", None),
        (0, 2, "lbw", 7),
        (0, 0, None, None),
        (0, 2, "caught", 7),
    ]
    assert [(at, b.runs, b.wickets) for at, b in innings.bowlers.items()] == [(9, 11, 0), (7, 0, 2)]


@pytest.mark.parametrize(
    ("shot", "runs", "wickets"),
    [
        ("", [6, 4, 2, 1, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 1, 1, 1]),
        ("block", [1, 1, 1, 1, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 1, 0]),
        ("attack", [6, 6, 4, 1, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 1, 1, 1, 1]),
    ],
)
def test_what_a_shot_makes_of_each_row(shot, runs, wickets):
    rules, scored = known().rules, []
    for roll in (111, 112, 113, 114, 115, 116, 131, 132, 133):
        notation.enter(game := Game(rules), f"bowler=9 {shot} {roll}")
        scored.append((game.book.innings[0].runs, game.book.innings[0].wickets))
    assert scored == list(zip(runs, wickets, strict=True))


def test_the_keeper_is_the_fielding_sides():
    eleven = known().rules.cards[0]
    rules = between(eleven._replace(keeper=2), eleven._replace(keeper=6))
    assert [rules.keepers_at(batting)[-1] for batting in (0, 1)] == [6, 2]


@pytest.mark.parametrize("name", ["ipl-2025", "wt20-2023"])
def test_shipped_teams_take_the_field_with_their_printed_cards(name):
    card_set = set_files.checked(library.load(name), name)
    assert len(card_set.teams) == 10 and "Cricsheet" in card_set.credit
    rules = load("cricket-cards")
    for team in card_set.teams[::4]:
        side = games.side_for(rules, f"{name}/{team.id}")
        batting = games.with_sides(rules, side, side).for_side(0)
        opener, bowler = (team.by_id[ids[0]] for ids in side.line_up[:2])
        place = side.line_up.batters.index(bowler.id) + 1
        cards = {"batter 1": opener.cards["batting"], f"bowler {place}": bowler.cards["bowling"]}
        for table, card in cards.items():
            for roll in ROLLS:
                digits = "".join(map(str, roll))
                (printed,) = (row for span, row in card.items() if span[:3] <= digits <= span[-3:])
                shown = batting.tables[table].cell(roll).play.name
                assert shown == printed.replace("bowler's card", "roll bowler")
        assert opener.figures["runs"] > team.by_id[side.line_up.batters[-1]].figures.get("runs", 0)


@pytest.mark.parametrize(("overs", "quota"), [(1, 1), (7, 2), (20, 4), (50, 10)])
def test_whatever_a_person_picks_the_overs_can_be_finished_within_the_quota(overs, quota):
    dice = Random(overs)
    for count in (5, 5, 6, 8):
        uses = [tuple(dice.choices([0, 5, 90], k=3)) for _ in range(count)]
        captain = FieldingCaptain([CardBowler(1, BOWLER, use) for use in uses], overs)
        assert captain.rest([0] * count, None) == captain.plan
        bowled, picks = [0] * count, [None]
        for _ in range(overs):
            picks.append(dice.choice(captain.ranked(bowled, picks[-1])))
            bowled[picks[-1]] += 1
            assert picks[-1] != picks[-2] and max(bowled) <= quota


def test_the_captain_uses_bowlers_when_they_really_bowled():
    opens, spins, closes, part_time = (120, 60, 60), (0, 240, 0), (0, 120, 120), (0, 20, 0)
    uses = [opens, opens, spins, spins, closes, part_time]
    plan = FieldingCaptain([CardBowler(1, BOWLER, use) for use in uses], 20).plan
    assert Counter(plan) == dict.fromkeys(range(5), 4)
    assert set(plan[:4]) == {0, 1} and plan[16:].count(4) == 2 and not {2, 3} & set(plan[16:])


@pytest.mark.parametrize(
    ("rolls", "message"),
    [
        ("bowler=1", "not one of the side's bowlers"),
        ("bowler=7 " + "115 " * 6 + "bowler=7", "running"),
    ],
)
def test_a_wrong_bowler_is_refused_with_the_right_ones_named(rolls, message):
    with pytest.raises(DiceSportsError, match=rf"{message}.*11 \("):
        notation.enter(known(), rolls)


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ('[settings]\novers = "none"', "limited-overs"),
        ("[[bowlers]]\npositions = [1, 2]", "its own bowlers"),
        ("[[batters]]\npositions = [1]\nlives = 1", "no lives"),
    ],
)
def test_rules_that_cards_cannot_play_are_refused(more, message):
    with pytest.raises(DiceSportsError, match=message):
        from_text(f'extends = "cricket-cards"\n{more}')


@pytest.mark.parametrize("damage", [{"batters": [[216]] * 11}, {"bowlers": []}, {"keeper": 12}])
def test_damaged_cards_in_a_saved_game_are_refused(damage):
    document = load("cricket-cards").document
    first, second = document["cards"]["sides"]
    with pytest.raises(DiceSportsError):
        from_mapping({**document, "cards": {"version": 1, "sides": [first | damage, second]}})


def test_a_chosen_bowler_opens_even_without_a_card_and_must_be_in_the_eleven():
    rules, _ = games.set_up(load("cricket-cards"), changes=[Changes(), Changes(defence=["1"])])
    assert Game(rules).options[0] == "bowler=1"
    with pytest.raises(DiceSportsError, match="not in the eleven"):
        games.set_up(rules, changes=[Changes(defence=["Livingstone"])])


def test_the_computer_attacks_when_it_must_and_the_chance_is_labelled():
    game = known(overs=1)
    notation.enter(game, "111 " * 6 + "bowler=7")
    assert decide(game.rules, game.position, "perfect") == "attack"
    assert decide(game.rules, game.position, "easy") == "normal"
    game = Game(load("cricket-cards", {"overs": 1}))
    notation.enter(game, "block 111 " * 3 + "446 " * 3 + "446 " * 5)
    assert game.position.need == 4 and game.position.situation.balls == 5
    chances = evaluator(game.rules).options(game.position)
    assert chances["attack"] > chances["normal"] > chances["block"] > 0
    assert evaluator(game.rules).chance(game.position).error > 0


class Recorded:
    """Dice that remember each game's rolls."""

    def __init__(self):
        self.dice, self.rolls = fair_dice(np.random.default_rng(4)), defaultdict(list)

    def __call__(self, going):
        first, second = self.dice(going)
        for game, one, other in zip(going.tolist(), first, second, strict=True):
            self.rolls[game].append((ROLLS[one], ROLLS[other]))
        return first, second

    def finish(self, game, number, choose):
        for first, second in self.rolls[number]:
            while game.options:
                game.play(choose(game))
            for kind, roll in (("batter", first), ("bowler", second)):
                if table_in_play(game.rules, game.position).name.startswith(kind):
                    game.play(roll)
        assert game.finished
        return game


def test_the_replay_and_the_engine_agree_on_the_same_dice():
    season, dice = Season(library.load("wt20-2023")), Recorded()
    whole, tallies = season.line_ups(1, np.random.default_rng(2)), Tallies(season.deck)
    sides = [(orders[::3], bowlers[::3]) for orders, bowlers in whole]
    totals = season.play(sides, dice, tallies)
    batting, bowling, free_hits = Counter(), Counter(), 0
    for number in range(totals.shape[1]):
        orders, plans = ([each[part][number].tolist() for each in sides] for part in (0, 1))
        attacks = [[*dict.fromkeys(plan)] for plan in plans]
        elevens = [
            Eleven(
                tuple(season.batting[each] for each in order),
                tuple(
                    CardBowler(at, season.bowling[n], (0, 0, 0)) for at, n in enumerate(attack, 1)
                ),
                11,
                True,
            )
            for order, attack in zip(orders, attacks[::-1], strict=True)
        ]

        def choose(game, plans=plans, attacks=attacks):
            turn, now = game.position.turn, game.position.situation
            bowler = attacks[turn].index(plans[turn][now.balls // 6]) + 1
            return "normal" if "normal" in game.options else f"bowler={bowler}"

        game = dice.finish(Game(between(*elevens)), number, choose)
        assert game.position.totals == tuple(totals[:, number])
        for innings, order, attack in zip(game.book.innings, orders, attacks, strict=True):
            free_hits += innings.extras["no-ball"]
            for player, each in zip(order, innings.batters, strict=True):
                batting.update({(player, "4 runs"): each.fours, (player, each.how): 1})
            for each in innings.bowlers.values():
                bowling[attack[each.position - 1]] += each.balls + each.wides + each.no_balls
    assert free_hits > 4
    for row in ("4 runs", "bowled", "caught", "lbw", "run out"):
        found = tallies.batting[:, RESULTS.index(row)].tolist()
        assert found == [batting[player, row] for player in range(len(found))]
    assert tallies.bowling.sum(axis=1).tolist() == [bowling[n] for n in range(len(season.players))]


@pytest.mark.parametrize(
    ("settings", "so_far"),
    [
        ({"overs": 8}, ""),
        ({"overs": 6, "wickets": 2, "balls": 5, "free_hit": "no"}, "bowler=7 111 466 attack"),
        ({"overs": 3, "innings": 2, "head_start_second": 9}, "111 666 666 666"),
        ({"overs": 3}, "111 666 666"),
    ],
)
def test_the_simulator_and_the_engine_agree_from_any_position(settings, so_far):
    begun, dice = Game(load("cricket-cards", settings)), Recorded()
    for _ in notation.steps(begun, so_far):
        pass
    matches = CardMatches(begun.rules, ("medium", "medium"), np.random.default_rng(0))
    matches.cards_dice = lambda numbers: lambda going: dice(numbers[going])
    block = matches.play(6, begun.position)
    ended = [
        dice.finish(
            begun.rewound(len(begun.log)), n, lambda g: decide(g.rules, g.position, "medium")
        )
        for n in range(6)
    ]
    assert block.totals.tolist() == [list(each.position.totals) for each in ended]
    assert block.rolls == sum(each.rolls - begun.rolls for each in ended)


def test_playing_time_is_shared_as_the_season_shared_it():
    team = library.load("ipl-2025").teams[0]
    places = [each.details.get("places", [0] * 11) for each in team.players]
    orders = replay.batting_orders(places)
    assert all(len(set(order)) == 11 for order in orders)
    had = Counter((player, place) for order in orders for place, player in enumerate(order))
    assert [[had[player, place] for place in range(11)] for player in range(len(places))] == places
    phases = [each.details["phases"] for each in team.players if "phases" in each.details]
    overs = Counter(each for plan in replay.bowling_plans(phases, 14, 20) for each in plan)
    shares = np.array(phases) / np.sum(phases, axis=0)
    assert [overs[n] for n in range(len(phases))] == pytest.approx(14 * shares @ [6, 10, 4], abs=2)


def test_every_row_of_every_shot_has_its_reason():
    rules = load("cricket-cards").for_side(0)
    for name in ("batter 1", "batter 1 block", "batter 1 attack", "bowler 9"):
        table = rules.tables[name]
        for roll in {cell.row: roll for roll, cell in table.cells.items()}.values():
            assert table.title in explain_roll(rules, table, roll)


def test_the_commentary_tells_a_shot_only_where_it_counted():
    game = known()
    steps = notation.steps(game, "bowler=9 112 block 666 122 attack 112")
    plain, referred, six, attacked = filter(None, (call(game, step).text for step in steps))
    assert plain.startswith("FOUR") and "normal" not in plain
    assert game.teams[1].player(9) in referred
    assert six.startswith("SIX") and "block" not in six
    assert attacked.startswith("SIX") and "over the rope" in attacked


def test_a_womens_match_is_exported_with_its_own_keepers_and_bowlers(run):
    teams = "--team wt20-2023/India --team wt20-2023/England"
    rolls = "bowler=10 466 " + "446 " * 11
    assert run(f"score cricket-cards {teams} --set overs=1 --save", typed=rolls).status == 0
    assert run("export 1 --format cricsheet -o out.json").status == 0
    written = json.loads(Path("out.json").read_text("utf-8"))
    first = written["innings"][0]["overs"][0]["deliveries"][0]
    assert written["info"]["gender"] == "female"
    assert first["bowler"] == written["info"]["players"]["England"][9]
    assert first["wickets"][0]["fielders"] == [{"name": "AE Jones"}]
