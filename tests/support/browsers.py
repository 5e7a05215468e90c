"""Real Chromium, for as long as the tests last."""

import asyncio
import json
import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support import lag
from tests.support.programs import program

# Chromium's own windows and a software GPU would take two thirds of the tests' time.
_UNUSED = [
    "InitialWebUI",
    "MediaRouter",
    "OptimizationHints",
    "PaintHolding",
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    "Translate",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
]
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    f"--disable-features={','.join(_UNUSED)}",
]
_HASTY = [
    "--js-flags=--no-maglev --no-turbofan",  # No test's page lives to repay the optimisers.
    "--in-process-gpu",
]
#: Notes are still made, but not played: a loudspeaker would keep each open page busy.
_NO_LOUDSPEAKER = """window.AudioContext = class extends OfflineAudioContext {
    constructor() { super(1, 1, 44100); }
    async resume() {}
}"""
#: What a console shows when its site stops: before a request, or part way through the answer.
SITE_DOWN = "ERR_(CONNECTION|SOCKET_NOT_CONNECTED|EMPTY_RESPONSE|CONTENT_LENGTH|INCOMPLETE_CHUNKED)"
_PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
_DESKTOP = {"viewport": {"width": 1280, "height": 800}}


class Chromium:
    """One browser for many tests, which leaves no trace of itself between them.

    Playwright marks its event loop as running in the caller's thread for as long as it lives.
    That would stop every later async test and query, so the mark is only put back on loan.

    If `light`, it uses Chromium's headless shell where that is installed: the same engine with no
    window around a page, for a quarter less work. The shell grants no permissions.
    """

    def __init__(self, *, light=False):
        self._whole = program("chromium")
        self._shell = light and shutil.which("chromium-headless-shell")
        self._browsers = {}
        self._playwright = sync_playwright().start()
        self._loop = asyncio.get_running_loop()
        asyncio._set_running_loop(None)

    def new_context(self, *, cookieless_profile=None, **options):
        """Only a profile blocks cookies and storage as people do, so that needs an empty folder."""
        if cookieless_profile:
            blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
            (cookieless_profile / "Default").mkdir()
            (cookieless_profile / "Default/Preferences").write_text(json.dumps(blocked))
            return self._playwright.chromium.launch_persistent_context(
                cookieless_profile, executable_path=self._whole, args=_QUIET, **options
            )
        path = self._shell if self._shell and "permissions" not in options else self._whole
        if path not in self._browsers:
            flags = _QUIET + _HASTY * bool(self._shell)
            self._browsers[path] = self._playwright.chromium.launch(
                executable_path=path, args=flags
            )
        return self._browsers[path].new_context(**options)

    @contextmanager
    def borrowed(self):
        asyncio._set_running_loop(self._loop)
        try:
            yield self
        finally:
            asyncio._set_running_loop(None)

    def close(self):
        with self.borrowed():
            for browser in self._browsers.values():
                browser.close()
            self._playwright.stop()


class Pages:
    """Opens pages as separate visitors, and keeps the errors that their consoles show."""

    def __init__(self, browser, lagging=None):
        self._browser = browser
        self._lagging = lagging
        self._contexts = []
        self._errors = []
        self._expected = []

    def __call__(
        self, *, phone=False, scripts=True, locale="en-GB", dark=False, audible=False, **options
    ):
        """A page with cookies of its own. Further options go to Playwright's `new_context`."""
        context = self._browser.new_context(
            java_script_enabled=scripts,
            locale=locale,
            color_scheme="dark" if dark else "light",
            **(_PHONE if phone else _DESKTOP) | options,
        )
        if scripts and not audible:
            context.add_init_script(_NO_LOUDSPEAKER)
        if scripts and self._lagging:
            lag.KINDS[self._lagging](context)
        context.set_default_timeout(20_000)
        context.on("console", self._note_message)
        context.on("weberror", lambda event: self._errors.append(f"Uncaught: {event.error}"))
        self._contexts.append(context)
        return context.new_page()

    def expect_errors(self, *patterns):
        """Let this test's consoles show errors that match these regular expressions."""
        self._expected += patterns

    def close(self):
        """Close every page. Returns the errors that were not expected."""
        for context in self._contexts:
            context.close()
        return [e for e in self._errors if not any(re.search(p, e) for p in self._expected)]

    def _note_message(self, message):
        if message.type == "error":
            self._errors.append(f"{message.text} ({message.location['url']})")
