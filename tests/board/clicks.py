"""Makes moves on a board in a browser, as a player would."""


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
