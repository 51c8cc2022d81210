"""One installed phone app that serves test after test, since starting its Python takes seconds."""

import shutil

from web.harness import USUAL
from web.phone import StaticHost, install

# Added to the worker's python.js. It leaves the app as it was just after it was installed, and
# says whether it has no background work left over.
_FORGET = """
self.forgetEverything = () => inTurn(async (app) => {
  app.close();
  await Promise.all([data.clear(), cache.clear()]);
  for (const folder of [data, cache]) folder.fill(FS, []);
  app.open();
  return keepsCache && !app.host.jobs.length;
});
"""
# What these do to a context or its clock outlasts the test's pages.
_LASTING = (
    "add_cookies add_init_script close expose_binding expose_function grant_permissions"
    " new_cdp_session route set_default_timeout set_extra_http_headers set_offline"
    " fast_forward install pause_at run_for set_fixed_time set_system_time"
)


class KeptPhone:
    def __init__(self, browser, built_site, folder):
        shutil.copytree(built_site, folder, dirs_exist_ok=True)
        (script,) = folder.glob("worker-*/python.js")
        script.write_bytes(script.read_bytes() + _FORGET.encode())
        self.host, self._browser, self._context = StaticHost(folder, "/"), browser, None

    def lend(self, watch):
        """A context in which the app is installed, and has no data. `watch` is given it first."""
        context, self._context = self._context, None
        if context:
            watch(context)
        else:
            context = self._browser.new_context(base_url=self.host.url, **USUAL)
            watch(context)
            self._notice_lasting_changes(context)
            self.host.online = True
            install(page := context.new_page(), self.host)
            page.close()
        self._changed = False
        return context

    def take_back(self, context):
        """Wipe it for the next test or, if that can't be done, let that test install another."""
        if context.service_workers and not self._changed:
            for page in context.pages:
                page.close()
            page = context.new_page()
            page.goto("static/phone/phone.css")
            page.evaluate("localStorage.clear()")
            page.close()
            if context.service_workers[0].evaluate("forgetEverything()"):
                self._context = context
                return
        context.close()

    def _notice_lasting_changes(self, context):
        def noticed(method):
            def call(*arguments, **named):
                self._changed = True
                return method(*arguments, **named)

            return call

        for name in _LASTING.split():
            owner = context if hasattr(context, name) else context.clock
            setattr(owner, name, noticed(getattr(owner, name)))
