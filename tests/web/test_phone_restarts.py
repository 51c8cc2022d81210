"""The installed phone app, closed and opened again with no network."""

import random

import pytest
from playwright.sync_api import expect
from web import phone
from web.harness import roll, settled, until
from web.phone import eventually, play, stop_the_worker, with_cached

from dicesports.hosts.browser.host import BrowserHost, PhoneApp, Worker

PLAY_TO_THE_END = """async () => {
    const body = '{"action": "roll", "revision": 0, "until": "game"}';
    await fetch(`${location}/moves`, { method: "POST", body });
}"""
# Whether one of the app's databases has a file whose path has this ending.
IS_STORED = """(name, ending) => new Promise((resolve) => {
    indexedDB.open(`${name} ${location.origin}/`).onsuccess = ({ target }) => {
        const keys = target.result.transaction("blocks").objectStore("blocks").getAllKeys();
        keys.onsuccess = () => resolve(keys.result.some(([path]) => path.endsWith(ending)));
        target.result.close();
    };
})"""
HAS_HOME_PAGE = f"() => ({IS_STORED})('dicesports', '/home-page.html')"
DELETE = "(_, cache, key) => cache.delete(key)"
DAMAGE = """async (saved, cache, key) => {
    const bytes = await saved.bytes();
    bytes[1e6] ^= 1;
    await cache.put(key, new Response(bytes, saved));
}"""
MAKE_FOREIGN = """async (saved, cache, key) => {
    await cache.put(key.url.replace("worker-", "worker-other"), saved);
    await cache.delete(key);
}"""
# Taps as soon as it can, and keeps what the page then says.
TAP_AT_ONCE = """addEventListener("load", () => {
    const words = document.querySelector("#app-starting");
    const keep = () => (sessionStorage.said ||= words.textContent);
    new MutationObserver(keep).observe(words, { childList: true });
    document.querySelector("[aria-label='Play Dice Cricket']").click();
})"""


@pytest.fixture
def host(kept_phone):
    return kept_phone.host


def launch_again(page, address="./"):
    """Open the app as from its icon, with Python stopped."""
    page.goto("static/phone/phone.css")
    stop_the_worker(page)
    page.goto("about:blank")
    page.goto(address)
    # The first page may only say that Python is starting.
    until(page, "() => document.readyState === 'complete' && !document.title.startsWith('Warming')")


def test_two_starts_from_the_same_memory_draw_different_numbers(home):
    state, drawn = random.getstate(), set()
    for _ in range(2):
        random.setstate(state)
        PhoneApp(BrowserHost(""), Worker()).store.close()
        drawn.add(random.random())
    assert len(drawn) == 2


@pytest.mark.phone_host
def test_later_starts_share_a_snapshot_but_no_dice_and_it_holds_nothing_of_the_users(page, host):
    (folder,) = host.folder.glob("worker-*")
    address, drawn = f"{folder.name}/snapshot", []

    def digest():
        return with_cached(page, address, "(saved) => saved.headers.get('sha256')")

    first = eventually(page, digest)
    for _ in range(2):
        launch_again(page, "new/cricket?toss=no&team-0=Zanzibar+Zebras")
        drawn.append(page.get_attribute("[name=once]", "value"))
        # With no mark, a game's id is as random as its seed.
        page.evaluate("document.querySelector('[name=once]').value = ''")
        page.get_by_role("button", name="Start the game").click()
        settled(page)
        page.evaluate(PLAY_TO_THE_END)
    backup = page.evaluate("fetch('../backup/download').then((answer) => answer.json())")
    drawn += [game[key] for game in backup["games"] for key in ("uid", "log")]
    assert len(set(drawn)) == len(drawn) == 6
    assert digest() == first

    for spoil in (DAMAGE, MAKE_FOREIGN):
        spoilt = digest()
        with_cached(page, address, spoil)
        launch_again(page, "games/2")
        settled(page)
        eventually(page, lambda spoilt=spoilt: digest() not in (None, spoilt))
    assert "Zanzibar Zebras" in page.content()
    words = "async (saved) => (await saved.text()).match(/Zanzibar|Dice Cricket/g)"
    assert set(with_cached(page, address, words)) == {"Dice Cricket"}


@pytest.mark.phone_host
def test_the_home_page_needs_no_python_is_never_stale_and_loses_no_tap(page, host):
    play(page)
    roll(page)
    page.goto("./")
    going, marks = page.inner_text("a[href$='games/1']"), set()
    eventually(page, lambda: page.evaluate(HAS_HOME_PAGE))
    with_cached(page, "packs/python", DELETE)
    for _ in range(2):
        launch_again(page)
        assert page.inner_text("a[href$='games/1']") == going
        marks.add(page.get_attribute("[name=once]", "value"))
    assert len(marks - {""}) == 2

    host.online = True
    with_cached(page, "/snapshot", DELETE)
    page.add_init_script(f"if (location.host && !sessionStorage.said) {TAP_AT_ONCE}")
    page.reload(wait_until="commit")
    page.wait_for_url("games/2")
    assert page.evaluate("sessionStorage.said") == "Warming up…"

    eventually(page, lambda: page.evaluate(HAS_HOME_PAGE))
    begin = "fetch('../games', { method: 'POST', body: 'game=baseball', redirect: 'manual' })"
    assert not page.evaluate(f"{begin}.then({HAS_HOME_PAGE})")
    page.goto("games/3")
    roll(page)
    launch_again(page)
    expect(page.locator("a[href$='games/3']")).to_be_visible()


@pytest.mark.phone_host
def test_a_solve_goes_on_from_where_it_was_when_the_app_was_closed(page):
    # Nothing that an earlier test solved is then in memory.
    launch_again(page)
    play(page, "Play Owzthat")
    share = phone.ask_for_a_hint(page)
    is_kept = f"({IS_STORED})('dicesports cache', '.begun')"
    reached = eventually(page, lambda: (now := share()) and page.evaluate(is_kept) and now)
    launch_again(page, "games/1")
    settled(page)
    assert eventually(page, phone.ask_for_a_hint(page)) > reached / 2


@pytest.mark.phone_host
def test_a_backup_and_a_solve_outlast_the_worker_and_the_games_go_back(
    page, run, tmp_path, monkeypatch
):
    run("league new Cup baseball Cubs Sox --set innings=1")
    run("league play Cup --all --seed 1")
    (tmp_path / "ours.toml").write_text('extends = "cricket"\ntitle = "Ours"\n[chart]\n6 = 6')
    run("check ours.toml --save ours")
    run("backup -o laptop.json")
    standings = run("league table Cup --json").json["table"]
    launch_again(page, "backup")
    page.set_input_files("[type=file]", tmp_path / "laptop.json")
    expect(page.locator("#uploaded")).to_contain_text("Restored 1 game, 2 teams")
    best_play_is_solved_offline(page, run)
    stop_the_worker(page)
    page.goto("games/2/review")
    assert page.locator("#solving").count() == 0 and page.locator("#graph[data-line]").count() == 1
    play(page, "Play Ours")
    faces = roll(page)
    page.goto("backup")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a backup").click()
    monkeypatch.setenv("DICESPORTS_HOME", str(tmp_path / "another"))
    run("import", download.value.path())
    # The game that was only solved was never rolled, so no backup has it.
    assert run("show 2 --rolls").out.split() == [faces]
    assert run("league table Cup --json").json["table"] == standings


def best_play_is_solved_offline(page, run):
    page.evaluate("localStorage['dicesports.graph'] = true")
    page.goto("new/owzthat?set-overs=2&who=computer-first&level=perfect")
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator("#chance")).to_contain_text("%", timeout=60_000)
    first = "fetch('2/chances').then((answer) => answer.json())"
    expected = run("odds owzthat --set overs=2 --json").json["chance"][0]
    assert page.evaluate(first)["chances"][0] == pytest.approx(expected, abs=1e-6)
