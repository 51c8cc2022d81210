"""Design a fair game.

A dict serves as a rules file. This one lets a batter swipe, which favours the side that bats second
and knows when it must. We then look for the head start that makes the game most nearly even.
"""

from dicesports import odds

garden = {
    "extends": "cricket",
    "title": "Garden Cricket",
    "settings": {"overs": 3, "wickets": 3, "tie": "stands"},
    "choices": {"shot": {"steady": {}, "swipe": "roll swipe"}},
    "tables": {"swipe": {"1-3": "caught", "4-6": "10 runs"}},
}

chances = {runs: odds(garden, settings={"head_start_first": runs}).chance[0] for runs in range(6)}
for runs, chance in chances.items():
    print(f"With a head start of {runs}, batting first wins {chance:.1%}")
print("The fairest is", min(chances, key=lambda runs: abs(chances[runs] - 0.5)))
