"""Someone at a table's page, with a mouse."""

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from tests.board.gestures import SETTLED, Press, gestures, own_choices
from tests.support.programs import wait_until

_NOTE_ERRORS = """
    window.errors = [];
    addEventListener("error", ({ message }) => errors.push(message));
    addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
"""
_BOX = """
    const shown = [...document.querySelectorAll(arguments[0])].find((each) => each.offsetWidth);
    return shown?.getBoundingClientRect().toJSON();
"""
_CONFIRM = '.prompt button[name="move"]'


class Player:
    def __init__(self, driver):
        self.driver = driver
        self.run = driver.execute_script

    def find(self, selector):
        return wait_until(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector), selector)[0]

    def box(self, selector):
        return wait_until(lambda: self.run(_BOX, selector), selector)

    def text(self, selector):
        """What an element on show says. WebKit's driver takes clipped text for hidden."""
        self.box(selector)
        return self.find(selector).get_property("textContent")

    def join(self, invite, name):
        """Click the suggested name, type over it, and sit down."""
        self.driver.get(invite)
        self.click("#name")
        ActionChains(self.driver).send_keys(name, Keys.ENTER).perform()
        self.find(".board[data-ready]")
        self.run(_NOTE_ERRORS)

    def wait_for_turns(self, count):
        listed = "return document.querySelectorAll('.moves > li').length"
        wait_until(lambda: self.run(listed) == count, f"{count} turns")

    def click_move(self, menu, move):
        self._make(Press(f"{choice.spot}:{choice.key}") for choice in own_choices(menu, move))

    def drag_move(self, menu, move):
        self._make(gestures(menu, move))

    def click(self, selector):
        box = self.box(selector)
        point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        shielded = "return document.elementFromPoint(...arguments).matches('.shield')"
        wait_until(lambda: not self.run(shielded, *point), f"{selector} to take presses")
        self._trace([point])

    def _make(self, steps):
        if self.run(_BOX, '[data-playing="narrated"]'):
            ActionChains(self.driver).send_keys(Keys.ESCAPE).perform()
        for step in steps:
            if isinstance(step, Press):
                self.click(f'button[value="{step.name}"][data-offer]')
            else:
                self.box(step.ready)
                wait_until(lambda: self.run(f"return ({SETTLED})()"), "the board to stand still")
                self._trace(step.points(self.box))
        if self.run(_BOX, _CONFIRM):
            self.click(_CONFIRM)

    def _trace(self, points):
        actions = ActionChains(self.driver, duration=0).w3c_actions
        mouse = actions.pointer_action
        first, *rest = points
        mouse.move_to_location(*first).pointer_down()
        for point in rest:
            mouse.move_to_location(*point)
        mouse.pointer_up()
        actions.perform()
