"""What must hold on every page."""

from axe_playwright_python.sync_playwright import Axe

_WCAG = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
}
_COLOURS_SETTLED = "() => !document.getAnimations().some((each) => each instanceof CSSTransition)"


def audit(page):
    """Nothing scrolls sideways, and axe-core finds nothing at WCAG 2.2 AA in either theme."""
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], page.url
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        page.wait_for_function(_COLOURS_SETTLED)
        found = Axe().run(page, options=_WCAG)
        assert not found.violations_count, f"{page.url}, {theme}\n{found.generate_report()}"
