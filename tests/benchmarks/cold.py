"""Times a phone with an empty cache, on a slow line, from an invite to a live board.

python -m tests.benchmarks.cold
"""

from contextlib import closing
from statistics import median

import httpx

from tests.support.browsers import Chromium, Pages
from tests.support.servers import Server

LINE = {"latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 750e3 / 8}
ROUNDS = 3
READING_SECONDS = (2, 0)
#: Notes, by the page's own clock, when Join is pressed and when the board is live: it takes picks,
#: and the table's socket has spoken. Either may come first.
_STOPWATCH = """
const note = (name) => (sessionStorage[name] ??= performance.timeOrigin + performance.now());
sessionStorage.opened ??= performance.timeOrigin;
new PerformanceObserver(() => note("painted")).observe({ type: "paint" });
addEventListener("submit", () => note("joined"));
const live = () => sessionStorage.ready && sessionStorage.heard && note("live");
new MutationObserver(() => live(note("ready")))
    .observe(document, { subtree: true, attributeFilter: ["data-ready"] });
window.WebSocket = class extends WebSocket {
    constructor(url) {
        super(url);
        if (/table=\\w/.test(url)) this.addEventListener("message", () => live(note("heard")));
    }
};"""
_JOIN = """(seconds) => new Promise((done) => {
    const join = () => done(document.querySelector("main form").requestSubmit());
    const look = () => sessionStorage.painted ? setTimeout(join, seconds * 1000) : setTimeout(look);
    look();
})"""

_FETCHED = """() => performance.getEntriesByType("resource").filter(
    (file) => file.transferSize && performance.timeOrigin + file.responseEnd < sessionStorage.live
).length"""


def visit(browser, server, reading):
    """Seconds until the invite shows, seconds from Join to a live board, and files meanwhile."""
    table = {"game": "ambush", "seat": 2}
    invite = httpx.post(f"{server.url}/api/v1/tables", json=table).json()["invite_url"]
    with closing(Pages(browser)) as new_page:
        page = new_page(phone=True)
        page.add_init_script(_STOPWATCH)
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", {"offline": False, **LINE})
        page.goto(invite, wait_until="commit")
        page.locator("#name").wait_for(state="attached")
        page.evaluate(_JOIN, reading)
        page.locator(".board[data-ready]").wait_for()
        page.wait_for_function("() => sessionStorage.live")
        noted = page.evaluate("() => ({ ...sessionStorage })")
        files = page.evaluate(_FETCHED)
    opened, painted, joined, live = (
        float(noted[name]) / 1000 for name in ("opened", "painted", "joined", "live")
    )
    return painted - opened, live - joined, files


def main():
    with Server() as server, closing(Chromium()) as chromium, chromium.borrowed() as browser:
        visit(browser, server, 0)  # To warm the server up.
        for reading in READING_SECONDS:
            visits = [visit(browser, server, reading) for _ in range(ROUNDS)]
            shown, live, files = map(median, zip(*visits, strict=True))
            print(
                f"Reading for {reading} s: the invite shows in {shown:.2f} s, and the board is "
                f"live {live:.2f} s after Join, with {files} more files."
            )


if __name__ == "__main__":
    main()
