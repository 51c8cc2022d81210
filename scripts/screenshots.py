"""Make the pictures in docs/images from the real product: python -m scripts.screenshots"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from dicesports import Team
from tests.web.harness import LAPTOP, Site, launch, settled

IMAGES = Path(__file__).parent.parent / "docs" / "images"
PHONE = {"width": 390, "height": 760}
LIONS = Team("Lions", ("Asha", "Ben", "Chen", "Dara", "Esme", "Femi", "Gus", "Hana", "Ivo"))
TIGERS = Team("Tigers", ("Jack", "Kofi", "Lena", "Mo", "Nia", "Omar", "Pia", "Raj", "Sam"))
# Each picture's game, its settings, the seed of its dice, the rolls to make, and its window.
TABLES = {
    "cricket": ("cricket", {"overs": 5}, 4, 41, PHONE),
    "owzthat": ("owzthat", {"overs": 5}, 2, 9, PHONE),
    "baseball": ("baseball", {}, 3, 30, PHONE),
    "laptop": ("baseball", {}, 11, 52, LAPTOP),
}


def dicesports(*arguments: object) -> None:
    line = [sys.executable, "-m", "dicesports", *map(str, arguments)]
    subprocess.run(line, check=True, stdout=subprocess.DEVNULL)


def open_page(browser: Browser, site: Site, path: str, size: dict[str, int]) -> Page:
    page = browser.new_page(base_url=site.url, viewport=size, reduced_motion="reduce")
    page.goto(path)
    return page


def play(site: Site, path: str, rolls: int) -> None:
    client = site.client()
    state = client.get(f"{path}/state").json()["state"]
    for _ in range(rolls):
        move = {"revision": state["revision"], "action": "roll"}
        if state["turn"]["kind"] == "life":
            move |= {"action": "decide", "option": state["turn"]["usual"]}
        state = client.post(f"{path}/moves", json=move).json()["state"]


def pages(browser: Browser, site: Site) -> None:
    for picture, (game, settings, seed, rolls, size) in TABLES.items():
        path = site.begin(game, settings=settings, teams=(LIONS, TIGERS), seed=seed)
        play(site, path, rolls)
        page = open_page(browser, site, path, size)
        settled(page)
        page.wait_for_load_state("load")
        page.screenshot(path=IMAGES / f"{picture}.png")
    page = open_page(browser, site, "/workshop/cricket-realistic", LAPTOP)
    page.click("#cell-0-4")
    page.locator("#plays").get_by_role("button", name="1 run").click()
    page.wait_for_selector(".cell.changed")
    page.wait_for_timeout(500)
    page.screenshot(path=IMAGES / "workshop.png")


def main() -> None:
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ["DICESPORTS_HOME"] = home
        dicesports("solve", "owzthat", "--set", "overs=5")
        site = Site()
        try:
            pages(launch(playwright, whole=True), site)
        finally:
            site.close()
        sheet = Path(home, "sheet.pdf")
        dicesports("sheet", "baseball", "--paper", "a4", "-o", sheet)
        subprocess.run(
            ["pdftoppm", "-png", "-r", "80", "-singlefile", sheet, IMAGES / "sheet"], check=True
        )


if __name__ == "__main__":
    main()
