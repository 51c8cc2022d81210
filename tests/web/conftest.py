import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright
from web import phone
from web.harness import PHONE, Site, launch

expect.set_options(timeout=20_000)


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_hosts"):
        metafunc.parametrize("site", ["server", "phone"], indirect=True)


@pytest.fixture(scope="session")
def built_site(tmp_path_factory, worker_id):
    """The phone app. The first of the test processes to want it builds it for them all."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "site"
    with FileLock(f"{folder}.lock"):
        if not (folder / "sw.js").exists():
            phone.build(folder)
    return folder


@pytest.fixture
def site(home, request):
    on_phone = getattr(request, "param", "") == "phone"
    running = phone.PhoneSite(request.getfixturevalue("built_site")) if on_phone else Site()
    yield running
    running.close()


@pytest.fixture
def client(site):
    """The owner, without a browser."""
    return site.client()


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    return launch(playwright)


@pytest.fixture
def allowed_errors():
    """Add a piece of each console error that the test means to cause, such as 'status of 400'."""
    return []


@pytest.fixture
def new_page(browser, site, allowed_errors):
    """Opens a phone with its own cookies. Any error on its console fails the test."""
    contexts, errors = [], []

    def open_page(guest=False, **options):
        if guest:
            site.share()
        usual = {"viewport": PHONE, "reduced_motion": "reduce"}
        base = site.guest_url if guest else site.url
        context = browser.new_context(base_url=base, **usual | options)
        context.on("console", lambda said: said.type == "error" and errors.append(said.text))
        context.on("weberror", lambda thrown: errors.append(str(thrown.error)))
        contexts.append(context)
        page = context.new_page()
        site.prepare(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert [text for text in errors if not any(part in text for part in allowed_errors)] == []


@pytest.fixture
def page(new_page):
    return new_page()
