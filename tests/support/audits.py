"""What must hold on every page."""

from functools import cache
from pathlib import Path

from axe_playwright_python.base import AxeResults
from axe_playwright_python.sync_playwright import Axe

_WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
#: A theme changes nothing but colours, so the second needs only the rules that look at them.
_RULES = {"light": _WCAG, "dark": ["color-contrast", "link-in-text-block"]}
_RUN = """async (runOnly) => {
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
    return { violations };
}"""
_COLOURS_SETTLED = "() => !document.getAnimations().some((each) => each instanceof CSSTransition)"
_LEGIBILITY = Path(__file__).with_name("legibility.js").read_text("utf-8")
_axe = cache(Axe)


def illegible(page):
    """A line for each text that is cut, overflows or is covered, at the page's present size."""
    page.wait_for_load_state()
    return page.evaluate(_LEGIBILITY)


def audit(page):
    """Nothing scrolls sideways, and axe-core finds nothing at WCAG 2.2 AA in either theme."""
    page.wait_for_load_state()
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], page.url
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe().axe_script)
    for theme, rules in _RULES.items():
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        page.wait_for_function(_COLOURS_SETTLED)
        found = AxeResults(page.evaluate(_RUN, rules))
        assert not found.violations_count, f"{page.url}, {theme}\n{found.generate_report()}"
