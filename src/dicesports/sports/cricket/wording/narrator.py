"""Cricket's results, its commentary and its words for a review. Its base answers "Why?"."""

from collections.abc import Iterator, Sequence

from dicesports.core.events import Chosen, InningsEnded, Referred, Step
from dicesports.core.position import Position, Result
from dicesports.core.teams import Team
from dicesports.sports.cricket.engine.events import BowlerPicked, Delivery, LifeSpent
from dicesports.sports.cricket.engine.innings import is_appeal
from dicesports.sports.cricket.engine.situation import (
    BAT_AGAIN,
    BAT_ON,
    DECLARE,
    ENFORCING,
    FOLLOW_ON,
    Actor,
    bowler_of,
    picked,
)
from dicesports.sports.cricket.sport import CricketGame
from dicesports.sports.cricket.wording.terms import (
    balls_left,
    for_one_ball,
    in_force,
    in_overs,
    shot_played,
    situation_at,
    wickets_in_hand,
)
from dicesports.sports.cricket.wording.why import CricketReasons
from dicesports.text import listed, ordinal, plural, sentence
from dicesports.wording.narrator import Remark, innings_name
from dicesports.wording.phrases import spelt, vary

_CAPTAINS_WORDS = {
    BAT_ON: "bat on",
    DECLARE: "declare",
    FOLLOW_ON: "enforce the follow-on",
    BAT_AGAIN: "bat again",
}
_SHOTS = {
    0: (
        "{} blocks it. No run.",
        "{} swings and misses. No run.",
        "{} lets that one go by. No run.",
        "{} hits it straight to a fielder. No run.",
        "A good ball, and {} keeps it out. No run.",
    ),
    1: (
        "{} nudges a single.",
        "{} taps it and runs. One.",
        "A quick single for {}.",
        "{} pokes it away for one.",
    ),
    2: (
        "{} finds the gap for two.",
        "{} runs hard and comes back for two.",
        "Two more to {}.",
    ),
    3: (
        "{} drives, and they run three.",
        "Stopped just inside the rope. Three to {}.",
        "A long chase, and {} gets three.",
        "Good running! Three to {}.",
    ),
    4: (
        "FOUR! {} drives it between the fielders.",
        "FOUR! {} pulls it to the rope.",
        "FOUR! {} cuts it away, and nobody can stop it.",
        "FOUR! Straight back past the bowler from {}.",
        "FOUR! {} kneels and sweeps it away.",
        "FOUR! Perfect timing from {}.",
    ),
    6: (
        "SIX! {} hits it out of the ground.",
        "SIX! {} sends it into the crowd.",
        "SIX! High, long and gone from {}.",
        "SIX! {} clears the rope with ease.",
        "SIX! {} lands it on the pavilion roof.",
    ),
}
_DISMISSALS = {
    "out": (
        "OUT! {} has to go, for {}.",
        "OUT! That's the end of {}, for {}.",
        "OUT! {} walks back, for {}.",
    ),
    "bowled": ("BOWLED! The stumps fly, and {} goes for {}.", "BOWLED! {} misses, out for {}."),
    "caught": ("CAUGHT! {} finds a fielder, out for {}.", "CAUGHT! {} nicks it, out for {}."),
    "lbw": ("LBW! {} is hit on the leg, out for {}.", "LBW! Up goes the finger. {} is out for {}."),
    "stumped": ("STUMPED! {} steps out, and goes for {}.", "STUMPED! {} misses, out for {}."),
    "run out": ("RUN OUT! {} is too slow, out for {}.", "RUN OUT! A direct hit. {} made {}."),
    "hit wicket": ("HIT WICKET! {} treads on the stumps, for {}.",),
}
_NOT_OUT = ("Not out! {} survives.", "Not out, says the umpire. {} breathes again.")
_APPEALS = ("Howzat?!", "A huge appeal!", "They all go up! Howzat?", "That looks close!")
_STROKES = {
    "attack": ("attacks", "goes after it", "swings hard"),
    "block": ("blocks", "blocks with a straight bat", "blocks with soft hands"),
    "push": ("pushes", "pushes it gently", "pushes it into a gap"),
    "slog": ("slogs", "slogs across the line", "winds up and slogs"),
}
# What follows the stroke, by the runs and then by the field.
_ENDINGS = {
    0: {"": "but there is no run", "field=close": "but the close field stops it. No run"},
    1: {"": "and they take a single", "field=deep": "and the deep field gives away a single"},
    4: {
        "": "and it runs away to the rope",
        "field=close": "and it is through the close field",
        "field=deep": "and it beats the deep field",
    },
    6: {"": "and it sails over the rope", "field=deep": "and it sails over the deep field"},
}
_BOUNDARIES = {4: "four", 6: "six"}


class CricketNarrator(CricketReasons):
    moments = (
        *("win", "tie", "draw", "declaration", "follow-on", "hat-trick", "century", "fifty"),
        *("wicket", "six", "four", "free-hit", "life", "appeal", "innings"),
    )

    def score(self, side: int) -> str:
        """`57`, `120/3 (14.2)`, `250/4 dec` or `100 & 80/4 (f/o)`."""
        innings = self.game.book.innings_of(side)
        line = " & ".join(each.score for each in innings)
        if len(innings) > 3:
            line = f"{sum(each.runs for each in innings)} in all"
        if self.game.rules.overs and len(innings) == 1 and not innings[0].forfeited:
            line += f" ({innings[0].overs})"
        if innings and innings[-1].followed_on:
            line += " (f/o)"
        if start := self.game.rules.head_start[side]:
            return f"{line} + {start}" if line else f"{start} start"
        return line or "yet to bat"

    def win(self, result: Result, winner: str, loser: str) -> str:
        if result.by != "innings":
            return super().win(result, winner, loser)
        runs = plural(result.amount or 0, "run")
        if self.game.rules.innings == 1:
            return f"{winner} won by {runs} of a head start, without batting"
        return f"{winner} won by an innings and {runs}"

    def state_of_play(self) -> str:
        time = situation_at(self.game.position).time
        left = time and time.balls and in_overs(time.balls, self.game.rules)
        return self._innings_state() + (f", {left} left in the match" if left else "")

    def _innings_state(self) -> str:
        game, position, now = self.game, self.game.position, situation_at(self.game.position)
        batting, lead = game.teams[position.batting].name, position.lead
        if position.choice == ENFORCING:
            return f"{batting} ahead by {plural(lead, 'run')}, enough to enforce the follow-on"
        balls = balls_left(game.rules, now)
        if now.time and balls == now.time.balls:
            # The overs left in the match are told anyway.
            balls = None
        in_hand = f"{plural(wickets_in_hand(game.rules, now), 'wicket')} in hand"
        if wanted := position.need:
            off = f" from {plural(balls, 'ball')}" if balls else ""
            return f"{batting} needing {plural(wanted, 'run')} to win{off}, {in_hand}"
        left = f"{in_hand}, {plural(balls, 'ball')} left" if balls else in_hand
        if position.turn == 0 and not any(game.rules.head_start):
            return f"{batting} setting a total, {left}"
        following = game.book.follow_on_enforced and position.turn == 2
        if not lead:
            doing = "following on" if following else "batting"
            return f"The scores are level, {batting} {doing} with {left}"
        how = f"{'following on, ' * following}{'ahead' if lead > 0 else 'behind'}"
        return f"{batting} {how} by {plural(abs(lead), 'run')}, {left}"

    def remarks(self, step: Step) -> Iterator[Remark]:
        game, team = self.game, self.game.teams[step.before.mover]
        for event in step.events:
            if isinstance(event, Delivery):
                yield from _delivery(game, step, event)
                yield from _after_ball(game, step, event)
            elif isinstance(event, Chosen):
                yield from _chosen(game, step, event)
            elif isinstance(event, Referred):
                yield self._referred(step, event)
            elif isinstance(event, BowlerPicked):
                name = team.player(event.bowler)
                yield Remark(f"{name} will bowl over {event.over + 1}.", follows=True)
            elif isinstance(event, LifeSpent):
                name = team.player(event.position)
                who = name if event.by is Actor.STRIKER else f"The bowler, {name},"
                left = f"{event.left} left" if event.left else "the last"
                yield Remark(f"{who} spends a life ({left}). Roll again!", "life")
        if step.after.result and step.after.result.by == "draw":
            yield Remark("The match has run out of overs.", follows=True)

    def _referred(self, step: Step, event: Referred) -> Remark:
        game, now = self.game, situation_at(step.before)
        if event.table == game.rules.bowlers_card and (bowler := bowler_of(game.rules, now)):
            name = game.teams[1 - step.before.batting].player(bowler)
            return Remark(f"Roll again, on the card of {name}.")
        if is_appeal(game.rules.tables[event.table]):
            return Remark(f"{vary(game, _APPEALS)} Roll again to settle it.", "appeal")
        return self.roll_again(event)

    def between_turns(self, turn: int) -> Iterator[str]:
        yield from super().between_turns(turn)
        if (position := self.game.position).choice == ENFORCING:
            name = self.game.teams[position.batting].name
            yield f"With a lead of {position.lead}, {name} may enforce the follow-on."

    def final_moment(self, result: Result) -> str:
        return "draw" if result.by == "draw" else super().final_moment(result)

    def summary(self, turn: int) -> str:
        innings = self.game.book.innings[turn]
        name = self.game.teams[innings.side].name
        if innings.all_out:
            return f"{name} all out for {innings.runs}."
        if innings.forfeited:
            return f"{name} forfeited the innings."
        ended = "declared" if innings.declared else "finished"
        after = in_overs(innings.balls, self.game.rules)
        after += "" if innings.in_hand else ", with no pair left to bat"
        return f"{name} {ended} on {innings.runs} for {innings.wickets} after {after}."

    def outcome(self, steps: Sequence[Step]) -> str:
        if not (ball := steps[-1].event(Delivery)):
            return ""
        lives = sum(isinstance(event, LifeSpent) for step in steps for event in step.events)
        again = {0: "", 1: " after a re-roll"}.get(lives, f" after {lives} re-rolls")
        told = _ball(ball, self.game.teams[steps[-1].before.batting])
        if shot := shot_played(self.game.rules, steps[-1], ball):
            came_off = ball.play.runs and not ball.out
            told += f" with the {shot}" if came_off else f", trying the {shot}"
        return f"{told}{' off a free hit' * ball.free_hit}{again}{', and retires' * ball.retires}"

    def when(self, position: Position) -> str:
        game, now = self.game, situation_at(position)
        name = game.teams[position.batting].name
        if now.asked == ENFORCING:
            return f"{name}, after an innings each"
        name += f", {innings_name(game, position.turn)}" if game.rules.innings > 1 else " batting"
        over, ball = divmod(now.balls, game.rules.balls_an_over)
        asked = now.asked and game.rules.choice_rule(now.asked.kind)
        if now.actor is Actor.CAPTAIN or (asked and asked.lasts):
            return f"{name}, {ordinal(over + 1)} over"
        return f"{name}, ball {over}.{ball + 1}"

    def option(self, position: Position, option: str) -> str:
        now, team = situation_at(position), self.game.teams[position.mover]
        if bowler := picked(option):
            return f"bowl {team.player(bowler)}"
        for choice, taken in in_force(self.game.rules, [option]) if now.asked else ():
            if choice.lasts:
                return f"set the {choice.name} to {taken.name}"
            return f"{'try' if choice.by_fielding else 'play'} the {taken.name}"
        if now.asked:
            return _CAPTAINS_WORDS[option]
        player = now.striker if now.actor is Actor.STRIKER else bowler_of(self.game.rules, now)
        return f"spend {team.player(player or 0)}'s life and roll again"


def _ball(delivery: Delivery, team: Team) -> str:
    play, striker = delivery.play, team.player(delivery.striker)
    if delivery.out:
        verb = "is" if len(delivery.out) == 1 else "are"
        return f"{listed(map(team.player, delivery.out))} {verb} {play.how}"
    if play.extra:
        return f"{sentence(play.extra)} to {striker}, for {plural(play.total, 'run')}"
    if play.wickets and delivery.free_hit and not play.runs:
        return f"{striker} escapes being {play.how}"
    if play.runs in _BOUNDARIES:
        return f"{striker} hits a {_BOUNDARIES[play.runs]}"
    return f"{striker} scores {plural(play.runs, 'run') if play.runs else 'no run'}"


def _chosen(game: CricketGame, step: Step, event: Chosen) -> Iterator[Remark]:
    """An option for a single ball is told with that ball, and batting on is no news."""
    now, name = situation_at(step.before), game.teams[step.before.mover].name
    if game.rules.choice_rule(event.choice):
        over = now.balls // game.rules.balls_an_over + 1
        for choice, option in in_force(game.rules, [event.option]):
            if choice.lasts:
                text = f"{name} set the {choice.name} to {option.name} for over {over}."
                yield Remark(text, follows=True)
    elif event.option == DECLARE:
        forfeited = game.book.innings[-1].forfeited
        how = "before a ball is bowled" if forfeited else "and the batters walk off"
        yield Remark(f"The captain declares, {how}.", "declaration")
    elif event.option == FOLLOW_ON:
        other = game.teams[step.after.batting].name
        yield Remark(f"{name} enforced the follow-on, so {other} must bat again.", "follow-on")
    elif event.option == BAT_AGAIN:
        yield Remark(f"{name} chose to bat again, and not to enforce the follow-on.")


def _after_ball(game: CricketGame, step: Step, ball: Delivery) -> Iterator[Remark]:
    if ball.retires:
        batter = game.book.innings[-1].batters[ball.striker - 1]
        name = game.teams[step.before.batting].player(ball.striker)
        balls = plural(batter.balls, "ball")
        yield Remark(f"{name} retires on {batter.runs} not out, from {balls}.", follows=True)
    if situation_at(step.after).free_hit and not step.event(InningsEnded):
        yield Remark(f"It is {'still ' * ball.free_hit}a free hit!", "free-hit")


def _delivery(game: CricketGame, step: Step, ball: Delivery) -> Iterator[Remark]:
    innings = game.book.innings[-1]
    team, play = game.teams[innings.side], ball.play
    name, batter = team.player(ball.striker), innings.batters[ball.striker - 1]
    shot = shot_played(game.rules, step, ball)
    saved = ball.free_hit and play.wickets and play.how != "run out"
    if bowled := for_one_ball(game.rules, ball.chosen, by_fielding=True):
        yield Remark(f"The bowler tries the {bowled}.")
    if saved:
        yield Remark(f"That would be {play.how}, but it's a free hit! {name} is not out.")
    if play.extra:
        ended = step.event(InningsEnded)
        again = "" if play.legal or ended else ", and it is bowled again"
        yield Remark(f"{sentence(play.extra)}: {plural(play.extras, 'extra')}{again}.")
    if play.runs or not (play.extra or ball.out or saved):
        yield Remark(_shot(game, name, shot, ball), _BOUNDARIES.get(play.runs, ""))
    if len(ball.out) > 1:
        both = listed(map(team.player, ball.out))
        yield Remark(f"TWO WICKETS! {both} are both out.", "wicket")
    elif ball.out:
        duck = f"a {'golden ' * (batter.balls == 1)}duck (no runs)"
        phrase = vary(game, _DISMISSALS[play.how], innings.wickets)
        score = plural(batter.runs, "run") if batter.runs else duck
        yield Remark(phrase.format(name, score), "wicket")
    if shot and ball.out:
        yield Remark(f"The {shot} didn't work.")
    if innings.hat_trick:
        whose = f" for {game.teams[1 - innings.side].player(ball.bowler)}" if ball.bowler else ""
        text = f"A hat-trick{whose}! Wickets with three balls in a row."
        yield Remark(text, "hat-trick", True)
    if (fifties := batter.runs // 50) > (batter.runs - play.runs) // 50:
        mark = {1: "Fifty", 2: "A century", 4: "A double century"}.get(fifties, 50 * fifties)
        text = f"{mark} for {name}, from {plural(batter.balls, 'ball')}!"
        yield Remark(text, "fifty" if fifties % 2 else "century", True)


def _shot(game: CricketGame, name: str, shot: str | None, ball: Delivery) -> str:
    runs = ball.play.runs
    if ball.play.name == "not out":
        return vary(game, _NOT_OUT).format(name)
    if not shot:
        usual = _SHOTS.get(runs, [f"{{}} scores {runs}{'!' if runs > 6 else '.'}"])
        return vary(game, usual).format(name)
    shout = f"{_BOUNDARIES[runs].upper()}! " if runs in _BOUNDARIES else ""
    stroke = vary(game, _STROKES.get(shot, (f"plays the {shot}",)))
    endings = _ENDINGS.get(runs, {"": f"and scores {spelt(runs)}"})
    ending = next(endings[word] for word in (*ball.chosen, "") if word in endings)
    return f"{shout}{name} {stroke}, {ending}."
