"""Makes moves on a board in a browser, as a player would."""

_MOST_ON_OFFER = 80


def press(page, name, *, touch=False):
    """Press the button that picks `name`, such as `square:b3` or `stock:M`."""
    button = page.locator(f'button[value="{name}"][data-offer]').first
    button.tap() if touch else button.click()
    page.wait_for_load_state()


def click_move(page, menu, move, *, touch=False):
    """Pick each choice of a legal move, and confirm it if the board asks."""
    skip = page.locator('[data-action="skip"]')
    if skip.is_visible():
        page.keyboard.press("Escape")
    for choice in menu.trace(move):
        press(page, f"{choice.spot}:{choice.key}", touch=touch)
    confirm = page.locator('.prompt button[name="move"]:visible')
    if confirm.count():
        confirm.tap() if touch else confirm.click()
        page.wait_for_load_state()


def key_move(page, menu, move):
    """Make a legal move with keys alone. The focus must be on the board or beside it."""
    if page.locator('[data-action="skip"]').is_visible():
        page.keyboard.press("Escape")
    for choice in menu.trace(move):
        name = f"{choice.spot}:{choice.key}"
        page.locator(f'button[value="{name}"][data-offer="next"]').first.wait_for()
        for _ in range(_MOST_ON_OFFER):
            if page.evaluate("document.activeElement.value") == name:
                break
            page.keyboard.press("n")
        else:
            raise AssertionError(f"The focus never reached {name}")
        page.keyboard.press("Enter")
    if page.locator('.prompt button[name="move"]:visible').count():
        page.keyboard.press("Enter")
