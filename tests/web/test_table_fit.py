"""Every kind of table fits a small phone, upright or on its side. One page is resized for each."""

import pytest
from playwright.sync_api import expect
from web.harness import appears, settled

SCREENS = [(375, 553), (320, 568), (740, 340)]
NAMES = [
    "The Royal Wolverhampton and District Wanderers Cricket Club!",
    "W" * 60,
]
# Each game, what makes it short, and rolls that lead to its busiest screen.
TABLES = {
    "cricket": ({"overs": 2}, "4 6 1"),
    "baseball": ({"innings": 1}, "1/3 1/2"),
    "owzthat": ({"overs": 2}, ""),
    "cricket-captain": ({"overs": 1, "match_overs": 2}, "push 3"),
    "baseball-manager": ({"innings": 1}, "3/3"),
    "cricket-cards": ({"overs": 2}, ""),
    "baseball-cards": ({"innings": 1}, ""),
}
FAULTS = """() => {
  const faults = [];
  const say = (node, fault) => faults.push(`${node.id || node.innerText} ${fault}`);
  const page = document.documentElement;
  if (page.scrollHeight > innerHeight || page.scrollWidth > innerWidth) faults.push("scrolls");
  const stage = document.querySelector(".stage").getBoundingClientRect();
  if (stage.height < 100) faults.push(`the field is ${stage.height} high`);
  const left = "svg *, #dice, #dice *, .unseen, .unseen *, .confetti";
  for (const node of document.querySelectorAll(`main *:not(${left})`)) {
    const box = node.getBoundingClientRect();
    if (!box.width || !node.innerText && !node.matches("button, input")) continue;
    if (box.left < 0 || box.top < 0 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1) {
      say(node, "is off the screen");
    }
    // The crowd runs past the field's edges.
    const spills = node.scrollWidth > node.clientWidth + 1
      || node.scrollHeight > node.clientHeight + 4;
    const mayCut = !node.clientWidth || node.matches(".stage, #banner");
    if (spills && !mayCut) say(node, "is clipped");
    if (!node.matches("button, a, input, #question, #call, #needed, .team, #banner p")) continue;
    const spots = [[0.15, 0.5], [0.5, 0.15], [0.5, 0.85], [0.85, 0.5]].map(([across, down]) =>
      document.elementFromPoint(box.x + across * box.width, box.y + down * box.height));
    const hidden = spots.some((top) => !node.contains(top) && top?.closest("button, a, #decision"));
    if (hidden) say(node, "is covered");
    const least = node.matches("#graph *, #seek") ? 24 : 40;
    if (node.matches("button, a, input") && Math.min(box.width, box.height) < least - 0.5) {
      say(node, `is only ${box.width} by ${box.height}`);
    }
  }
  return faults;
}"""
ASK_A_SUM = """async (team) => {
  const { askForTotal } = await import("/static/game/scoring.js");
  askForTotal({ team, had: 128, added: 6 });
}"""


def faults(page, state):
    found = []
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        # What lies on the field is sized in the next frame.
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        found += [f"{state}, {width}x{height}: {each}" for each in page.evaluate(FAULTS)]
    return found


@pytest.mark.parametrize("name", TABLES)
def test_the_table_fits(page, site, client, name):
    settings, rolls = TABLES[name]
    how = {} if name.endswith("cards") else {"teams": NAMES}
    page.goto(site.begin(name, rolls, settings, real_dice=True, **how))
    settled(page)
    found = faults(page, "real dice")
    page.goto(url := site.begin(name, rolls, settings, real_dice=False, **how))
    settled(page)
    found += faults(page, "plain")
    page.keyboard.press("Space")
    appears(page, "body[data-revision='1']")
    page.evaluate(ASK_A_SUM, site.game(2).teams[0].name)
    page.keyboard.type("1\n")
    expect(page.locator(".steps")).to_be_visible()
    found += faults(page, "keeping score")
    page.keyboard.press("Escape")
    while not (state := client.get(f"{url}/state").json()["state"])["finished"]:
        move = {"action": "roll", "until": "game"}
        if not state["may_roll"]:
            move = {"action": "decide", "option": state["turn"]["usual"]}
        client.post(f"{url}/moves", json=move | {"revision": state["revision"]})
    expect(page.locator("#last-words")).to_contain_text("Play of the game")
    found += faults(page, "the ending")
    page.goto(f"{url}/replay#3")
    appears(page, "body[data-place]")
    found += faults(page, "the review")
    assert not found, "\n".join(found)
