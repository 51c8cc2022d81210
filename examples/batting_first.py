"""Does batting first matter?

With dice alone it can't: both sides have the same chances, in whichever order they bat. With
choices it can, because the side that bats second knows its target.
"""

from dicesports import odds, simulate

for game in ("cricket-t20", "cricket-captain", "baseball", "baseball-manager"):
    print(f"{game:17} batting first wins {odds(game).chance[0]:.2%}")

# The edge is bigger in a very short game, if a side uses it. Medium ignores its target.
short = {"overs": 1, "wickets": 1}
for level in ("medium", "perfect"):
    played = simulate("cricket-captain", 20_000, settings=short, seed=1, players=[level, level])
    low, high = played.intervals["chance"][0]
    print(f"One over each, {level} level: {played.chance[0]:.1%}, likely {low:.1%} to {high:.1%}")
