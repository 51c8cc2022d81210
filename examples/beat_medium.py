"""Beat the medium computer at cricket-captain, with one over and one wicket a side.

Medium plays for the most runs, whatever the score. This bot bats second and watches its target.
"""

from dicesports import Game, simulate


def chaser(game: Game) -> str:
    now = game.state
    if now["choice"] == "field":
        return "field=deep"
    runs_a_ball = now["need"] / now["balls_left"]
    if runs_a_ball < 0.8:
        return "block"
    return "push" if runs_a_ball < 1.7 else "slog"


short = {"overs": 1, "wickets": 1}
played = simulate("cricket-captain", 2_000, settings=short, seed=1, players=["medium", chaser])
low, high = played.intervals["chance"][1]
print(f"The bot wins {played.chance[1]:.1%}, and 95% surely from {low:.1%} to {high:.1%}")
print(f"Its mistakes cost it {played.cost[1]:.1%} a game, beside best play")
