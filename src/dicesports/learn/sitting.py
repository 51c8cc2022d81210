"""What a learner meets, as cards for the page: a stage's sitting, its tiny game, and a game's own.

The engine plays seeded games, and a topic makes a question of the first play that suits it. So a
question is known by its stage, topic and seed, and can be made again on a later day.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import cycle, islice
from random import Random

from dicesports.core.events import InningsEnded, Step
from dicesports.core.game import Game
from dicesports.core.seeded_dice import fresh_seed, next_roll
from dicesports.learn.course import Course, Fact, Question, Stage, shuffled
from dicesports.play.screen import Json, Screen
from dicesports.views.frames import board
from dicesports.wording.narrator import call

# The learner's side bats second, so that a tiny game ends in a chase.
TEAMS = ("Reds", "Blues")
_SHORT_STAGES, _SHORT, _LONG = 3, 6, 8
# A topic is tried on this share of plays, so that its questions come from all through a game.
_TRIED = 0.15
_TINY_GAME_ROLLS, _STARTS_TRIED, _TRIALS = 7, 16, 8
_MOVES_RECALLED = 8
SEEDS = 1_000_000


def sitting(stage: Stage, rng: Random) -> list[Json]:
    """The ideas, then the questions. A fact is told some cards before it is asked."""
    cards = [_told(stage, idea) for idea in stage.ideas]
    count = (_SHORT if stage.number <= _SHORT_STAGES else _LONG) - len(stage.facts)
    facts: list[Json] = []
    for at, topic in enumerate(islice(cycle(stage.topics), count)):
        cards.append(_unlike(cards, stage, topic, rng))
        if at < len(stage.facts):
            cards.append(_told(stage, stage.facts[at]))
            facts.append(question(stage, f"fact {at + 1}", rng.randrange(SEEDS)))
        if len(facts) > 1:
            cards.append(facts.pop(0))
    return cards + facts


def in_words(stage: Stage, rng: Random) -> Json:
    """A stage and one sitting's questions, for someone with no field to look at."""
    asked = [
        {"prompt": f"{card['seen']} {card['prompt']}".strip()}
        | {key: card[key] for key in ("options", "answer", "why")}
        for card in sitting(stage, rng)
        if "prompt" in card
    ]
    facts = [{"text": each.say, "rule": each.rule} for each in (*stage.ideas, *stage.facts)]
    return {"name": stage.name, "facts": facts, "questions": asked, "try": stage.try_next}


def _unlike(cards: Sequence[Json], stage: Stage, topic: str, rng: Random) -> Json:
    """A question whose answer has not come up yet, if a few tries can find one."""
    had = [card["answer"] for card in cards if card.get("topic") == topic]
    for _ in range(10):
        game, step, made = _found(stage, topic, seed := rng.randrange(SEEDS))
        if made.answer not in had:
            break
    return _clip(game, step) | _asking(stage, topic, seed, made)


def topics_of(stage: Stage) -> list[str]:
    return [*stage.topics, *(f"fact {at + 1}" for at in range(len(stage.facts)))]


def question(stage: Stage, topic: str, seed: int) -> Json:
    if topic in stage.topics:
        game, step, made = _found(stage, topic, seed)
        return _clip(game, step) | _asking(stage, topic, seed, made)
    fact = stage.facts[int(topic.removeprefix("fact ")) - 1]
    asked = Question(fact.ask, shuffled(fact.options, Random(seed)), fact.options[0], fact.say)
    asked = asked._replace(point=fact.point, instead=_otherwise(stage, fact))
    return _told(stage, fact) | _asking(stage, topic, seed, asked) | {"labels": ()}


def _found(stage: Stage, topic: str, seed: int) -> tuple[Game, Step, Question]:
    """The first play that gives the topic a question."""
    rng, course = Random(seed), Course.of(stage.sport)
    while True:
        game = Game(stage.rules, TEAMS, keep_book=False)
        for step in _played_out(game, rng):
            if rng.random() < _TRIED and (made := course.ask(topic, game, step, rng)):
                return game, step, made


def _otherwise(stage: Stage, fact: Fact) -> dict[str, tuple[str, Json | None]]:
    if not fact.otherwise:
        return {}
    words, *last = fact.otherwise
    play = _acted(stage, *fact.show[:-1], *last)["play"] if last else None
    return dict.fromkeys(fact.options[1:], (words, play))


def _played_out(game: Game, rng: Random) -> Iterator[Step]:
    dice = str(rng.random())
    while not game.finished:
        offered = game.options
        yield game.play(rng.choice(offered) if offered else next_roll(game, dice))


def _asking(stage: Stage, topic: str, seed: int, asked: Question) -> Json:
    return asked._asdict() | {"stage": stage.number, "topic": topic, "seed": seed}


def _clip(game: Game, step: Step) -> Json:
    """What the field needs to act out the game's latest step."""
    play = next(filter(None, map(Screen.of(game.rules.sport).play, step.events)), None)
    before = board(game.rewound(len(game.log) - 1))
    return {"before": before, "play": play, "board": board(game), "move": len(game.log)}


def _told(stage: Stage, fact: Fact) -> Json:
    told = {"say": fact.say, "picture": fact.picture, "labels": fact.labels}
    return _acted(stage, *fact.show) | told


@cache
def _acted(stage: Stage, *plays: str) -> Json:
    """The clip of the last of these plays, in a game that begins with them."""
    # The last two faces are never rolled. They let the game end, as rules must.
    game = Game(stage.rules_of([*plays, "out", Course.of(stage.sport).scoring_play]), TEAMS)
    steps = [game.play((face,)) for face in range(1, len(plays) + 1)]
    return _clip(game, steps[-1]) if steps else {"before": board(game), "board": board(game)}


def between_innings(game: Game, reached: Sequence[Stage]) -> Json | None:
    """A question on one of the last plays of the turn that ended last. A reload gives the same."""
    ends = [at for at, step in enumerate(game.steps(), 1) if step.event(InningsEnded)]
    if not (ends and reached):
        return None
    start = max(ends[-1] - _MOVES_RECALLED, *ends[-2:-1], 0)
    rng = Random(" ".join(map(str, game.log[: ends[-1]])))
    earlier = game.rewound(start)
    cards = [
        _about(earlier, earlier.play(move), reached, rng) for move in game.log[start : ends[-1]]
    ]
    return next(filter(None, shuffled(cards, rng)), None)


def _about(game: Game, step: Step, reached: Sequence[Stage], rng: Random) -> Json | None:
    """A question on the latest move, from any of these stages, if it suits one of their topics."""
    course = Course.of(game.rules.sport)
    for stage, topic in shuffled([(each, topic) for each in reached for topic in each.topics], rng):
        if made := course.ask(topic, game, step, rng):
            return _clip(game, step) | _asking(stage, topic, rng.randrange(SEEDS), made)
    return None


def tiny_game(stage: Stage, rng: Random) -> Json:
    """The end of a game. Of several, it is the one that seems the best. Its dice are fair."""
    starts: list[Game] = []
    while len(starts) < _STARTS_TRIED:
        game = Game(stage.rules, TEAMS, keep_book=False)
        rolls = (step for step in _played_out(game, rng) if not isinstance(step.move, str))
        if late := [game.copy() for _ in rolls if not _is_over(game, 0)]:
            starts.append(rng.choice(late[-2 * _TINY_GAME_ROLLS :]))
    best = min(starts, key=lambda start: _dullness(start, rng))
    return _waiting(best, best.position.turn)


def _dullness(start: Game, rng: Random) -> float:
    """How far some trial games are from the right length, and from two wins in three."""
    wins = rolls = 0
    for _ in range(_TRIALS):
        game, turn = start.copy(), start.position.turn
        for _ in _played_out(game, rng):
            if _is_over(game, turn):
                break
        # To win with no turn to bat is no fun.
        wins += game.position.totals[1] > max(game.position.totals[0], start.position.totals[1])
        rolls += game.rolls - start.rolls
    return abs(wins / _TRIALS - 2 / 3) + abs(rolls / _TRIALS / _TINY_GAME_ROLLS - 1)


def _is_over(game: Game, turn: int) -> bool:
    """Level scores end a tiny game too."""
    last = game.rules.schedule.last_turn(turn)
    return game.finished or game.position.turn > last or bool(game.position.tiebreak)


def tiny_move(stage: Stage, log: str, option: str, rng: Random) -> Json:
    """Take the option if there is one, roll, and ask about the play."""
    game = Game.from_log(stage.rules, TEAMS, log)
    turn = game.position.turn
    step = game.play(option) if option else None
    if not step or not (game.options or game.finished):
        step = game.play(next_roll(game, fresh_seed()))
    # In a game of choices, choosing is work enough.
    card = _about(game, step, [] if stage.rules.choices else [stage], rng) or _clip(game, step)
    # A voice would read "No. 1" as a refusal, and "Number 1" is a fielder's place.
    card["say"] = call(game, step).text.replace("No. ", "Player ")
    card["faces"] = () if step.move == option else step.move
    return _waiting(game, turn) | {"card": card}


def _waiting(game: Game, turn: int) -> Json:
    """The tiny game, once the other side has made its choices."""
    while game.options and game.position.mover == 0:
        game.play(game.options[0])
    first, second = game.position.totals
    lead = second - first if _is_over(game, turn) else None
    now = {"board": board(game), "need": game.position.need, "options": game.options}
    return now | {"log": game.log_text, "lead": lead}
