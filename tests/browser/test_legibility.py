"""No text is covered, cut or overflowing: on every kind of page, with the longest names."""

from tests.support.audits import illegible

LINE = "A sentence that is far too long for its place"
NARROW = "width: 90px; white-space: nowrap"
SHORTENED = f"display: block; {NARROW}; overflow: hidden; text-overflow: ellipsis"
OVER = "position: absolute; inset: 0"
FAULTY = {
    f'<p style="{SHORTENED}">{LINE}</p>': "cut by p",
    f'<p style="{SHORTENED}"><bdi>Ann</bdi> {LINE}</p>': "cut by p",
    f'<p style="width: 90px; height: 20px; overflow: hidden">{LINE}</p>': "cut by p",
    f'<p style="width: 90px; height: 20px; overflow: auto">{LINE}</p>': "cut by p",
    f'<button style="width: 90px; height: 20px">{LINE}</button>': "overflows button",
    f'<p style="margin-left: 200px; {NARROW}">{LINE}</p>': "overflows the screen",
    f'{LINE}<i style="{OVER}; background: red; pointer-events: none"></i>': "covered by i",
    f'{LINE}<i style="{OVER}">Other words</i>': "covered by the text",
}
SOUND = [
    f'<bdi style="{SHORTENED}">{LINE}</bdi>',
    f'<p style="width: 40px; height: 100px; overflow: auto">{LINE}</p>',
    f'{LINE}<a href="/" style="{OVER}"></a>',
    f'{LINE}<p style="position: fixed; inset: auto 0 0; background: red">A notice</p>',
]


def test_the_detector_finds_each_kind_of_fault_below_the_first_screen(new_page):
    page = new_page(viewport={"width": 320, "height": 568})

    def found_in(html):
        page.set_content(f'<!doctype html><div style="position: relative; margin: 900px 0">{html}')
        return illegible(page)

    for html, fault in FAULTY.items():
        assert fault in found_in(html)[0], html
    for html in SOUND:
        assert found_in(html) == []
