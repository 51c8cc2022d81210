"""Browser tabs that serve test after test, and are wiped between them.

A new tab starts a process and compiles every script. A new context on the phone also starts Python,
which takes seconds.
"""

import shutil
from contextlib import suppress

from playwright.sync_api import Error
from web.harness import BLANK, USUAL
from web.phone import StaticHost, install

# Added to the worker's python.js. Forgetting leaves the app as it was just after it was installed.
_FOR_TESTS = """
self.insides = () => ({ FS, StoredFolder, cache });
self.forgetEverything = () => inTurn(async (app) => {
  for (let at = 0; at < app.host.jobs.length; at += 1) app.host.jobs._jobs[at].stop();
  app.store.close();
  await Promise.all([data.clear(), cache.clear()]);
  for (const folder of [data, cache]) folder.fill(FS, []);
  app.__init__(app.host, app.host.worker);
  keepsCache = true;
  return true;
});
"""
# What these do to a context or its clock outlasts the test's pages.
_LASTING = (
    "add_cookies add_init_script close expose_binding expose_function grant_permissions"
    " route set_default_timeout set_extra_http_headers set_offline"
    " fast_forward install pause_at run_for set_fixed_time set_system_time"
)
# What these do to a page outlasts its address.
_LASTING_ON_A_PAGE = (
    "add_init_script add_locator_handler close expose_binding expose_function on once route"
    " set_default_navigation_timeout set_default_timeout set_extra_http_headers"
)


class KeptTab:
    """Lends one page at a time. A test that changes it for good leaves the next a new one."""

    # An address with no script, from which the site's storage can be reached.
    _RESTING = BLANK

    def __init__(self, browser, url):
        self._browser, self._url = browser, url
        self._page, self._changed, self.is_lent = None, set(), False

    def lend(self, watch):
        """A page whose context has no data. `watch` is given that before it loads anything."""
        if self._page:
            watch(self._page.context)
        else:
            context = self._browser.new_context(base_url=self._url, **USUAL)
            watch(context)
            self._notice(_LASTING, "context", context, context.clock)
            self._notice("new_cdp_session", "page", context)
            self._open_page(context)
            self._set_up(self._page)
        self._changed, self.is_lent = set(), True
        return self._page

    def take_back(self, context):
        self.is_lent = False
        with suppress(Error):
            if "context" not in self._changed and self._wipe(context):
                return
        self._page = None
        context.close()

    def _open_page(self, context):
        self._page = context.new_page()
        self._notice(_LASTING_ON_A_PAGE, "page", self._page)

    def _set_up(self, page):
        page.goto(self._RESTING)

    def _wipe(self, context):
        if "page" in self._changed:
            self._open_page(context)
        for other in set(context.pages) - {self._page}:
            other.close()
        self._page.goto(self._RESTING)
        self._page.evaluate("localStorage.clear(); sessionStorage.clear()")
        context.clear_cookies()
        return True

    def _notice(self, names, changed, *holders):
        """Note what has changed once one of these methods is called."""

        def noticed(method):
            def call(*arguments, **named):
                self._changed.add(changed)
                return method(*arguments, **named)

            return call

        for name in names.split():
            holder = next(each for each in holders if hasattr(each, name))
            setattr(holder, name, noticed(getattr(holder, name)))


class KeptPhone(KeptTab):
    """Its context has the app installed."""

    _RESTING = "static/phone/phone.css"

    def __init__(self, browser, built_site, folder):
        shutil.copytree(built_site, folder, dirs_exist_ok=True)
        (script,) = folder.glob("worker-*/python.js")
        script.write_bytes(script.read_bytes() + _FOR_TESTS.encode())
        self.host = StaticHost(folder, "/")
        super().__init__(browser, self.host.url)

    def _set_up(self, page):
        self.host.online = True
        install(page, self.host)

    def _wipe(self, context):
        workers = context.service_workers
        return workers and super()._wipe(context) and workers[0].evaluate("forgetEverything()")
