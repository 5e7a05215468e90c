"""An embed in a blog, which is a page at another origin."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.support.pages import Company

#: A sandbox makes `document.cookie` throw, and the page's own origin foreign to it.
SANDBOX = 'sandbox="allow-scripts allow-popups"'


@pytest.fixture
def blog(tmp_path):
    """Gives a function that publishes some HTML, and returns its address."""
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as site:
        Thread(target=site.serve_forever, daemon=True).start()

        def publish(html):
            (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{html}')
            return f"http://localhost:{site.server_port}/"

        yield publish
        site.shutdown()


def code_for(page, server, table):
    return page.request.get(f"{server.url}/oembed", params={"url": table.url}).json()["html"]


def test_it_steps_and_keeps_up_in_a_sandbox(server, new_page, blog):
    table = Company(server.url, [new_page(scripts=False) for _ in range(2)], after="Sa1 Sb2")
    reader = new_page()
    reader.goto(blog(code_for(reader, server, table).replace("<iframe", f"<iframe {SANDBOX}")))
    frame = reader.frame_locator("iframe")
    count, piles = frame.locator("#count"), frame.locator(".pile")
    table.post(["Sf6"])
    expect(count).to_have_text("3/3")
    expect(piles).to_have_count(3)

    frame.get_by_label("Previous move").click()
    reader.keyboard.press("ArrowLeft")
    table.post(["Se1"])
    expect(count).to_have_text("1/4")
    expect(piles).to_have_count(1)
    expect(frame.get_by_label("Open on")).to_have_attribute("href", f"/replay/{table.id}/1")
    reader.keyboard.press("End")
    expect(piles).to_have_count(4)
    assert reader.context.cookies() == []


def test_it_steps_without_scripts_and_fits_a_small_frame(server, new_page, blog):
    table = Company(server.url, [new_page(scripts=False) for _ in range(2)], after="Sa1 Sb2")
    reader = new_page(scripts=False)
    reader.goto(blog(f'<iframe src="{server.url}/embed/{table.id}?ply=0" width=200 height=260>'))
    frame = reader.frame_locator("iframe")
    frame.get_by_label("Next move").click()
    expect(frame.locator(".pile")).to_have_count(1)
    for part in (".board", "#onward", '[data-step="last"]'):
        expect(frame.locator(part)).to_be_in_viewport(ratio=0.99)
