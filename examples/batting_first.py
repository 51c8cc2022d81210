"""Does batting first matter?

With dice alone it can't: both sides have the same chances, in whichever order they bat. With
choices it can, because the side that bats second knows its target.
"""

from dicesports import odds, simulate

for game in ("cricket-t20", "cricket-captain", "baseball", "baseball-manager"):
    print(f"{game:17} batting first wins {odds(game).chance[0]:.2%}")

# Is that edge real, or could 20,000 games have hidden it? The medium level ignores its target.
for level in ("medium", "perfect"):
    played = simulate("cricket-captain", 20_000, seed=1, players=[level, level])
    low, high = played.intervals["chance"][0]
    print(f"At the {level} level: {played.chance[0]:.1%}, give or take {(high - low) / 2:.1%}")
