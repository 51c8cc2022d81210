"""Matches in Cricsheet's format, written out or played by a model that knows nothing of cards."""

import json
from itertools import permutations
from random import Random


def side(team):
    return [f"{team} {number}" for number in range(1, 12)]


def ball(batter, partner, bowler, runs=0, out=None, who=None, fielder=None, **extras):
    total = runs + sum(extras.values())
    found = {"batter": batter, "non_striker": partner, "bowler": bowler}
    found["runs"] = {"batter": runs, "extras": total - runs, "total": total}
    if extras:
        found["extras"] = extras
    if out:
        found["wickets"] = [{"kind": out, "player_out": who or batter}]
        found["wickets"][0] |= {"fielders": [{"name": fielder}]} if fielder else {}
    return found


def innings(team, *overs, **more):
    bowled = [{"over": at, "deliveries": balls} for at, balls in enumerate(overs)]
    return {"team": team, "overs": bowled, **more}


def match(*played, teams=("Red", "Blue"), overs=2, ids=None, **info):
    players = info.pop("players", None) or {team: side(team) for team in teams}
    people = {name: name.replace(" ", "").lower() for names in players.values() for name in names}
    usual = {"balls_per_over": 6, "dates": ["2023-05-01"], "gender": "male", "match_type": "T20"}
    usual |= {"season": 2023, "teams": list(teams), "players": players}
    usual |= {"outcome": {"winner": teams[0]}, "registry": {"people": people | (ids or {})}}
    usual |= {"overs": overs} if overs else {}
    return {"meta": {"data_version": "1.1.0"}, "info": usual | info, "innings": list(played)}


def write(folder, matches):
    folder.mkdir(exist_ok=True)
    for number, each in enumerate(matches):
        (folder / f"{number}.json").write_text(json.dumps(each), encoding="utf-8")
    return folder


def league(overs, balls=6, teams=4, rounds=2, seed=1):
    """Batters differ, pitches differ, and sides hit out at the end, as in real cricket."""
    dice, names = Random(seed), [f"Team{letter}" for letter in "ABCDEFGH"[:teams]]
    power = {name: dice.uniform(0.4, 1.8) for team in names for name in side(team)}
    found = []
    for first, second in [*permutations(names, 2)] * rounds:
        model = dice, power, dice.uniform(0.8, 1.2), overs, balls
        one, total = _played(first, second, None, *model)
        two, reply = _played(second, first, total + 1, *model)
        two["target"] = {"overs": overs, "runs": total + 1}
        outcome = {"winner": second if reply > total else first}
        info = {"outcome": outcome if reply != total else {"result": "tie"}}
        info |= {"balls_per_over": balls, "match_type": "T20" if overs <= 20 else "ODI"}
        found.append(match(one, two, teams=(first, second), overs=overs, **info))
    return found


def _played(team, other, target, dice, power, pitch, overs, balls):
    striker, partner, *waiting = side(team)
    bowled, total, slow = [], 0, (20 / overs) ** 0.6
    for over in range(overs):
        bowled.append([])
        bowler, late = side(other)[6 + over % 5], 1.6 if over >= 0.8 * overs else 0.9
        while sum("extras" not in each for each in bowled[-1]) < balls:
            hit, tail = power[striker] * pitch * late * slow, 1 + (len(waiting) < 4)
            weights = (38, 36, 7, 11 * hit, 5 * hit, 4 * late * slow * tail, 3)
            (what,) = dice.choices((0, 1, 2, 4, 6, "out", "wide"), weights)
            kinds = {"out": {"out": "caught"}, "wide": {"wides": 1}}
            bowled[-1].append(ball(striker, partner, bowler, **kinds.get(what, {"runs": what})))
            total += bowled[-1][-1]["runs"]["total"]
            if (target and total >= target) or (what == "out" and not waiting):
                return innings(team, *bowled), total
            if what == "out":
                striker = waiting.pop(0)
            elif what == 1:
                striker, partner = partner, striker
        striker, partner = partner, striker
    return innings(team, *bowled), total
