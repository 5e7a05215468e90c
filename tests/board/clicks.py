"""Makes moves on a board in a browser, as a player would."""

import time

from tests.board.gestures import SETTLED, Carry, Press, Turn, gestures, own_choices

_MOST_ON_OFFER = 80


def press(page, name, *, touch=False):
    """Press the button that picks `name`, such as `square:b3` or `stock:M`."""
    button = page.locator(f'button[value="{name}"][data-offer]').first
    button.tap() if touch else button.click()
    page.wait_for_load_state()


def click_move(page, menu, move, *, touch=False):
    """Pick each choice of a legal move, and confirm it if the board asks."""
    _skip(page)
    for choice in own_choices(menu, move):
        press(page, f"{choice.spot}:{choice.key}", touch=touch)
    _confirm(page, touch)


def drag_move(page, menu, move, *, touch=False):
    """Make a legal move by dragging whatever can be dragged, and confirm it if the board asks."""
    _skip(page)
    for gesture in gestures(menu, move):
        match gesture:
            case Press(name):
                press(page, name, touch=touch)
            case Carry() | Turn():
                drag(page, gesture, touch=touch)
    _confirm(page, touch)


def drag(page, gesture, *, touch=False, release=True):
    """Carry a piece or turn a tile, once it is there to be taken."""
    page.locator(gesture.ready).first.wait_for()
    page.wait_for_function(SETTLED)
    trace(page, gesture.points(lambda at: page.locator(at).first.bounding_box()), touch, release)


def trace(page, points, touch=False, release=True, *, at_once=False):
    """Press at the first point and move through the rest. `at_once` is a flick on any machine."""
    first, *rest = points
    if touch:
        screen = page.context.new_cdp_session(page)
        events = [("touchStart", [first]), *(("touchMove", [point]) for point in rest)]
        began = time.time()
        for step, (kind, at) in enumerate(events + [("touchEnd", [])] * release):
            event = {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in at]}
            timing = {"timestamp": began + step / 100} if at_once else {}
            screen.send("Input.dispatchTouchEvent", event | timing)
        return
    page.mouse.move(*first)
    page.mouse.down()
    for point in rest:
        page.mouse.move(*point)
    if release:
        page.mouse.up()


def key_move(page, menu, move):
    """Make a legal move with keys alone. The focus must be on the board or beside it."""
    _skip(page)
    for choice in own_choices(menu, move):
        name = f"{choice.spot}:{choice.key}"
        page.locator(f'button[value="{name}"][data-offer="next"]').first.wait_for()
        for _ in range(_MOST_ON_OFFER):
            if page.evaluate("document.activeElement.value") == name:
                break
            page.keyboard.press("n")
        else:
            raise AssertionError(f"The focus never reached {name}")
        page.keyboard.press("Enter")
    if (confirm := page.locator('.prompt button[name="move"]:visible')).count():
        if not own_choices(menu, move):
            confirm.focus()
        page.keyboard.press("Enter")


def _skip(page):
    if page.locator('[data-action="skip"]').is_visible():
        page.keyboard.press("Escape")


def _confirm(page, touch):
    confirm = page.locator('.prompt button[name="move"]:visible')
    if confirm.count():
        confirm.tap() if touch else confirm.click()
        page.wait_for_load_state()
