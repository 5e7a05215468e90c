"""What a page may get late. A test that fails with `--lag` will one day fail on a busy machine."""

import re
from contextlib import suppress

from playwright.sync_api import Error

from tests.support.programs import ROOT

#: As `importLate` takes them: from the table's folder.
LATE_MODULES = [
    path
    for script in (ROOT / "static/js").rglob("*.js")
    for path in re.findall(r'importLate\("(.+?)"\)', script.read_text(encoding="utf-8"))
]
_LATE_ADDRESSES = "|".join(re.escape(path.lstrip(".")) for path in LATE_MODULES)
#: It keeps the real timer, since a test may stop the page's clock.
_PAUSE = "window.lag = ((timer) => (ms) => new Promise((done) => timer(done, ms)))(setTimeout);"
_SOCKET = """{
    const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
    Object.defineProperty(WebSocket.prototype, "onmessage", {
        set(hear) {
            this.hear = hear;
            set.call(this, (message) => {
                const due = Promise.all([this.heard ?? lag(1000), lag(300)]);
                this.heard = due.then(() => this.hear?.(message)).catch(reportError);
            });
        },
    });
}"""
_REQUESTS = """{
    const real = fetch;
    window.fetch = (...request) => lag(300).then(() => real(...request)).finally(() => lag(300));
}"""


def _hold_back(context, address, milliseconds):
    def hold(route):
        with suppress(Error):  # Its page may be gone by then.
            route.request.frame.page.wait_for_timeout(milliseconds)
        with suppress(Error):
            route.continue_()

    context.route(re.compile(address), hold)


KINDS = {
    "styles": lambda context: _hold_back(context, r"/static/.*\.css", 300),
    "modules": lambda context: _hold_back(context, _LATE_ADDRESSES, 1000),
    "socket": lambda context: context.add_init_script(_PAUSE + _SOCKET),
    "requests": lambda context: context.add_init_script(_PAUSE + _REQUESTS),
}
