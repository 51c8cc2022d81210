"""How to play a game of baseball, and its words for a play, a condition and a risk."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from dicesports.core.tables import CHART
from dicesports.sports.baseball.engine.half import counts_outs
from dicesports.sports.baseball.engine.plays import (
    BASES,
    BATTER,
    HITS,
    HOME,
    NO_HITTER_INNINGS,
    OUT,
    PITCHES,
    PLAYS,
    BaseballPlay,
    Case,
    Played,
    occupied,
    resolve_play,
)
from dicesports.sports.baseball.engine.rules import LAST_INNING, BaseballRules
from dicesports.sports.baseball.engine.situation import Situation
from dicesports.sports.baseball.wording.terms import BASEBALL, outs_words
from dicesports.text import listed, ordinal, plural, sentence
from dicesports.wording.guide import (
    EXTRA_INNINGS,
    Asked,
    Guide,
    Point,
    RosterWords,
    glossary,
    how_often,
    matchup,
    numbers,
    places_by,
    ruling,
)
from dicesports.wording.phrases import counted, spelt

if TYPE_CHECKING:
    from dicesports.sports.baseball.wording.lesson import BaseballLesson

_FREE_PASSES = {"walk": "a walk", "hit by pitch": "being hit by a pitch", "error": "an error"}
_NOTES = {
    "double play": Point(
        "A double play needs a runner on first and {room}, and removes that runner"
        " and the batter. Otherwise it is a ground out.",
        ruling=True,
    ),
    "fielder's choice": Point(
        "On a fielder's choice a runner on first is out and the batter is safe. With nobody on"
        " first it is a ground out."
    ),
    "sacrifice fly": Point("On a sacrifice fly the batter is out and a runner on third scores."),
    "sacrifice bunt": Point("On a sacrifice bunt the batter is out and every runner moves up one."),
    "wild pitch": Point("On a wild pitch every runner moves up one, and the batter rolls again."),
    "intentional walk": Point(
        "An intentional walk puts the batter on first, and moves only the runners who are forced."
    ),
    "stolen base": Point(
        "On a stolen base the lead runner with an empty base ahead moves up one, and the others"
        " hold. The same batter is still up."
    ),
    "caught stealing": Point(
        "A runner caught stealing is out. The same batter is still up or, if that ended the"
        " half-inning, leads off the next."
    ),
    "extra base": Point(
        "On an extra base the lead runner moves up one more. It is no steal, and a run is batted in"
        " by whoever hit the ball."
    ),
    "thrown out": Point("On “thrown out” the lead runner is out, and runs already scored count."),
}
_WITH_ONE_OUT = {
    name: Point(f"With one out to a half-inning, a {name} is a plain out.")
    for name in ("double play", "sacrifice fly", "sacrifice bunt")
}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
# With nobody to force out, each of these is a plain ground out.
_FORCE_PLAYS = ("double play", "fielder's choice")
_BASE_SETS = range(1 << len(BASES))
# A runner on first, with nobody out.
_TYPICAL = Situation(bases=1)


class BaseballGuide(Guide[BaseballRules]):
    roster_words = RosterWords(
        roles=(r"(?i:pitcher|catcher|40-man|\d+-day IL)", "[123]B|SS|[LCROI]F|DH|[SR]?P"),
        # Baseball-Reference puts a player's id after a backslash.
        marks=(r"\\[a-z.]+\d\d",),
        summaries=(
            r"(non-)?pitcher ?totals?( ?[:(\d].*)?",
            r"(mlb|[an]l) (average|avg|totals?)\b.*",
        ),
        headings=("hitters?", "pitchers?", "catchers?", "(in|out)fielders"),
        batting_heads=("hitter", "hitters"),
        fielding_heads=("pitcher", "pitchers"),
    )

    def lesson(self) -> "BaseballLesson":
        from dicesports.sports.baseball.wording.lesson import BaseballLesson

        return BaseballLesson(self.rules)

    def aim(self) -> Iterator[Point]:
        yield from super().aim()
        yield Point(
            "The sides take turns: one bats, and the other pitches and fields. A batter who reaches"
            " a base becomes a runner.",
            fine_print=True,
        )
        yield Point(BASEBALL["run"])

    def playing(self) -> dict[str, Iterable[Point]]:
        rules = self.rules
        cards: dict[str, Iterable[Point]] = {"Cards": _cards()} if rules.has_cards else {}
        return cards | {
            "Batting": _at_bat(rules),
            "Running": _running(rules),
            "Pitching": _staff(rules),
        }

    def winning(self) -> Iterator[Point]:
        rules, last = self.rules, ordinal(self.rules.innings)
        yield Point(
            f"The side with more runs after {plural(rules.innings, 'inning')} wins. The side"
            f" batting second skips the bottom of the {last} if it leads."
        )
        yield EXTRA_INNINGS
        if rules.extra_runner:
            yield Point(
                "Each extra half-inning starts with a runner on second: whoever is just before the"
                " first batter in the order. That run is not earned against the pitcher."
            )
        if mercy := rules.schedule.mercy:
            yield Point(
                f"Mercy rule: from the {ordinal((rules.innings + 1) // 2)} inning on, a lead of"
                f" {plural(mercy, 'run')} ends the game once the side behind has had its half of"
                " the inning."
            )
        yield ruling(
            f"From the bottom of the {last} on, the game ends as the winning run scores. Only a"
            " home run counts runs beyond it.",
            fine_print=False,
        )
        if "error" in _kinds(rules):
            yield ruling(
                "An error is charged to the fielding side. A run that it forces in is not one of"
                " the batter's runs batted in (RBI)."
            )
        if not counts_outs(rules):
            yield Point(
                "Until a side gets its first hit, dot each of its innings. A whole game of dots,"
                f" {spelt(NO_HITTER_INNINGS)} or more, is a no-hitter for the other side."
            )

    def words(self) -> list[Point]:
        return glossary(BASEBALL, {"inning", "out", *_kinds(self.rules)} - {*HITS, "side out"})

    def play_words(self, play: BaseballPlay) -> str:
        if play.name not in _FORCE_PLAYS or (plain := resolve_play(play, 0, 0).kind) == play.name:
            return play.name
        usual = play.cases == (PLAYS[play.name],)
        return f"{plain}; {play.name} if {'a force is on' if usual else 'the runners allow'}"

    def phrases(self, asked: Asked) -> Iterator[str]:
        rules = self.rules
        if innings := asked.get("inning"):
            yield f"in inning{'s' * (len(innings) > 1)} {numbers(innings, last=LAST_INNING)}"
        if plays := asked.get("after"):
            kinds = listed(sorted(plays), "or")
            yield f"after {'an' if kinds[0] in 'aeiou' else 'a'} {kinds}"
        yield from (f"with {words}" for words in _bases(asked.get("bases", _BASE_SETS)))
        if outs := asked.get("outs"):
            yield f"with {outs_words({each for each in outs if each < rules.outs} or outs)}"
        roles = {
            "batter": {at: each.role for at, each in enumerate(rules.batters, 1)},
            "pitcher": {at: each.role for at, each in enumerate(rules.pitchers, 1)},
        }
        yield from matchup(asked, roles, "up", "pitching")

    def moment(self, each: str) -> str:
        return f"before each {'half-inning' if each == 'inning' else each}"

    def risk(
        self, rules: BaseballRules, situation: Situation | None, plays: Mapping[BaseballPlay, float]
    ) -> list[str]:
        if situation and situation.dugouts and situation.table.startswith("batter "):
            from dicesports.sports.baseball.cards.manager import plays_on_a_swing

            facing = situation.table, situation.matchup.pitcher
            plays = plays_on_a_swing(rules, *facing)  # type: ignore[assignment]
        outs, bases = (situation or _TYPICAL)[:2]
        made = [
            (resolve_play(play, bases, outs, None, rules.outs), chance)
            for play, chance in plays.items()
            if play.case(bases, outs).kind not in PITCHES
        ]
        if not made:
            return ["Only the count changes"]
        out = sum(chance for played, chance in made if played.outs or played.retires_side)
        if len(made) == len(plays) and not any(_has_batter(played) for played, _ in made):
            return [f"Safe {how_often(1 - out)}" if out < 1 else "Never safe"]
        words = [f"An out {how_often(out)}" if out else "Nobody can be out"]
        if moves := sum(chance for played, chance in made if _moves_up(played)):
            words.append(f"Moves a runner {how_often(moves)}")
        return words


def _kinds(rules: BaseballRules) -> set[str]:
    plays = [play for play in rules.plays if isinstance(play, BaseballPlay)]
    return {name for play in plays for name in (play.name, *(case.kind for case in play.cases))}


def _any_of(plays: list[str]) -> str:
    return sentence(listed((_FREE_PASSES[play] for play in plays), "or"))


def _at_bat(rules: BaseballRules) -> Iterator[Point]:
    kinds = _kinds(rules)
    first = "home side bats" if rules.first == "home" else "visitors bat"
    ends = f"it has {counted(rules.outs, 'out')}" if counts_outs(rules) else "its turn ends"
    yield Point(f"The {first} first. A side rolls for each batter in turn until {ends}.")
    yield from (Point(BASEBALL[kind]) for kind in (*HITS, "side out") if kind in kinds)
    plain = {kind for kind, case in PLAYS.items() if case.kind == kind and case.batter == OUT}
    outs = [kind for kind in PLAYS if kind in kinds & plain]
    if named := [kind for kind in outs if kind not in ("out", "side out")]:
        yield Point(f"A {listed(named, 'or')} is one out.")
    if kinds & {"strike", "ball", "foul"}:
        count = ["three strikes are an out"] * bool(kinds & {"strike", "foul"})
        count += ["four balls are a walk"] * ("ball" in kinds)
        count += ["a foul is a strike, but never the third"] * ("foul" in kinds)
        yield Point(f"Keep the count for each batter: {listed(count)}.")
    if free := [kind for kind in _FREE_PASSES if kind in kinds]:
        yield Point(f"{_any_of(free)} puts the batter on first, and is not a hit.")
    side = f"A side has {spelt(rules.players)} batters"
    yield ruling(f"{side}, and the order carries on from one inning to the next.")
    for table, places in places_by(batter.table for batter in rules.batters).items():
        if table != CHART:
            who = f"Batters {listed(places)} roll" if places[1:] else f"Batter {places[0]} rolls"
            yield Point(f"{who} on “{rules.tables[table].title}” in place of the chart.")


def _cards() -> Iterator[Point]:
    yield Point(
        "Each player has a card like the average ones here. Roll three dice on the batter's card,"
        " and read them in order as a number, such as 413."
    )
    yield Point("A long drive or “pitcher's card” takes one more roll, and no turn takes a third.")
    yield Point("To steal, two dice must add up to the steal number on the runner's card, or more.")
    yield Point(
        "Before any batter, the fielding side may bring in a reliever, and then the batting side a"
        " pinch hitter. Nobody who has left comes back."
    )
    yield Point(
        "A pitcher must finish with one batter, and may stay three innings past the usual outing on"
        " their card. The last one left finishes the game."
    )
    yield ruling(
        "Where a team's pitcher bats, a reliever takes the same place in the order, and a pitcher"
        " who is batted for leaves the game."
    )
    yield ruling("If you don't choose, a pitcher comes out after a usual outing or too many runs.")


def _staff(rules: BaseballRules) -> Iterator[Point]:
    if len(rules.pitchers) < 2:
        return
    named = (
        f"{at}{f' ({each.role})' if each.role else ''}"
        + (f" for at most {plural(each.innings, 'inning')}" if each.innings else "")
        for at, each in enumerate(rules.pitchers, 1)
    )
    yield Point(
        f"Before each half-inning the fielding side picks its pitcher: {listed(named, 'or')}."
    )
    yield Point("Once a pitcher is on, none with a lower number may pitch.")


def _running(rules: BaseballRules) -> Iterator[Point]:
    plays = [play for play in rules.plays if isinstance(play, BaseballPlay)]
    own = {play.name: words for play in plays if (words := _own_play(rules, play))}
    usual = {play.name for play in plays} - set(own)
    yield Point(BASEBALL["force"])
    if rules.settings["advance"] == "bases":
        yield Point("On a hit, every runner moves as many bases as the batter.")
    else:
        yield Point("A runner moves only when forced.")
        yield ruling("On a hit, each runner goes just far enough to stay ahead of the one behind.")
    if counts_outs(rules):
        unless = " unless the play says otherwise" if own or usual & set(_NOTES) else ""
        last = f"{_ORDINALS[rules.outs - 1]} out" if rules.outs > 1 else "out"
        yield ruling(f"Runners hold on an out{unless}. No run scores on the {last}.", False)
    if forcing := [name for name in _FREE_PASSES if name in usual]:
        yield ruling(f"{_any_of(forcing)} moves only the runners who are forced.", False)
    room = f"fewer than {spelt(rules.outs - 1)} out" if rules.outs > 2 else "none out"
    notes = _NOTES if rules.outs > 1 else _NOTES | _WITH_ONE_OUT
    for name, point in notes.items():
        if name in usual:
            yield point._replace(text=point.text.format(room=room))
    yield from map(Point, own.values())


def _own_play(rules: BaseballRules, play: BaseballPlay) -> str | None:
    """What a play does, unless it is the usual play of that name."""
    own = {name.casefold() for name in rules.document.get("plays", ())}
    if play.name not in own and play.name in PLAYS:
        return None
    cases = (_case_words(case, rules.outs) for case in play.cases)
    return f"{sentence(play.name)}: {'; otherwise '.join(cases)}."


def _case_words(case: Case, all_outs: int) -> str:
    when = [f"a runner on {BASES[base - 1]}" for base in occupied(case.on)]
    when += [f"{BASES[base - 1]} empty" for base in occupied(case.empty)]
    if not set(range(all_outs)) <= set(case.outs):
        when.append(f"{listed(case.outs, 'or')} out")
    batter = {OUT: "is out", 0: "stays at the plate", HOME: "scores"}.get(case.batter)
    parts = [f"the batter {batter or f'goes to {BASES[case.batter - 1]}'}"]
    if case.lead_out:
        parts.append("the lead runner is out")
    if len(set(case.runners)) == 1 and case.runners[0]:
        parts.append(f"every {'other ' * case.lead_out}runner {_move_words(case.runners[0])}")
    else:
        moves = zip(BASES, case.runners, strict=True)
        parts += [f"a runner on {base} {_move_words(move)}" for base, move in moves if move]
    return f"with {listed(when)}, {listed(parts)}" if when else listed(parts)


def _move_words(move: int) -> str:
    return {OUT: "is out", HOME: "scores"}.get(move, f"moves up {plural(move, 'base')}")


def _bases(allowed: Collection[int]) -> Iterator[str]:
    """They are whatever `on`, `empty` and `runners` leave between them."""
    on = [at for at in range(len(BASES)) if all(each >> at & 1 for each in allowed)]
    empty = [at for at in range(len(BASES)) if not any(each >> at & 1 for each in allowed)]
    if len(BASES) in (len(on), len(empty)):
        yield f"the bases {'loaded' if on else 'empty'}"
        return
    runners = f"{'runners' if len(on) > 1 else 'a runner'} on {listed(BASES[at] for at in on)}"
    if len(on) + len(empty) == len(BASES):
        yield f"{runners} only"
        return
    if on:
        yield runners
    counts = {each.bit_count() for each in allowed}
    possible = set(range(len(on), len(BASES) - len(empty) + 1))
    if counts == possible - {0} != possible:
        yield "someone on base"
    elif counts != possible:
        many = listed(map(spelt, sorted(counts)), "or")
        yield f"{many} runner{'s' * (counts != {1})} on base"
    if empty:
        yield f"{listed(BASES[at] for at in empty)} base empty"


def _has_batter(played: Played) -> bool:
    batted = any(run.start == BATTER for run in played.runners)
    return batted or (played.retires_side and not played.outs)


def _moves_up(played: Played) -> bool:
    return not played.retires_side and any(
        run.start != BATTER and run.end not in (OUT, run.start) for run in played.runners
    )
