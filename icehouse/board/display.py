"""Whole boards for pages: one to play on, or a diagram to look at."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.template.loader import render_to_string
from django.utils.html import escape, json_script
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from games.core import Event
from games.menus import Menu
from games.records import Shape
from games.scene import Scene, Sketch
from icehouse.board.controls import Controls
from icehouse.board.drafts import Draft, pick_name
from icehouse.board.encoding import encode_menu, encode_sketches
from icehouse.board.grid import Grid
from icehouse.board.language import active_language
from icehouse.board.parts import fragments
from icehouse.board.pictures import Picture
from icehouse.board.stashes import draw_open_stash, draw_stash
from icehouse.lib.i18n import words


@dataclass(frozen=True)
class BoardView:
    """A board as one viewer sees it, and what that viewer may pick."""

    scene: Scene
    facing: int = 0
    #: The last turn's events, or the last round's recap, which mark what happened.
    events: Sequence[Event] = ()
    #: The viewer's seat: `menu` picks from its stocks, and its home and goal are stressed.
    seat: int | None = None
    menu: Menu | None = None
    #: Whether the move will be sealed until the other seats have moved.
    sealing: bool = False
    draft: Draft = Draft()  # noqa: RUF009 (a draft is immutable)
    #: A preview that stays on show, such as the viewer's own sealed order.
    order: Sequence[Sketch] = ()
    #: The prompt's line while there is no menu.
    status: str = ""
    #: Whether `order` stays on show beside the viewer's picks, rather than making way.
    fixed: bool = False
    #: Whether `menu` is for a premove, which only scripts can keep until its turn.
    provisional: bool = False
    #: Tells a page's boards apart. The board posts the form whose id is `NAME-form`.
    name: str = "board"
    #: Arrows and circles, on a board that can have them.
    shapes: Sequence[Shape] | None = None

    def board(self) -> SafeString:
        """The grid of buttons, and the data from which scripts carry on."""
        picture = Picture(self.scene)
        order = self.order if self.fixed or not self._begun else ()
        previews = [*order, *(choice.sketch for choice in self._draft.choices)]
        if not (self._begun or self.order):
            picture.recall(self.events)
        for sketch in previews:
            picture.apply(sketch, preview=True)
        attributes = f'role="group" aria-label="{escape(gettext("Board"))}"'
        grid = Grid(self.scene, picture, self._controls, self.seat).draw(
            self.facing, attributes, self.shapes
        )
        state = {
            "fragments": fragments(self.scene, self.events),
            "menu": self.menu and encode_menu(self.menu),
            "seat": self.seat,
            "sealing": self.sealing,
            "provisional": self.provisional,
            "form": self._controls.form,
            "draft": [pick_name(choice) for choice in self.draft.choices],
            "order": encode_sketches(self.order),
            "fixed": self.fixed,
            "status": str(self.status),
        }
        return mark_safe(grid + json_script(state, f"{self.name}-state"))

    def stash(self, seat: int) -> SafeString:
        """One seat's stocks, captures and score."""
        stash = next((stash for stash in self.scene.stashes if stash.seat == seat), None)
        language = active_language()
        if stash is None:
            inside = ""
        elif seat == self.seat:
            inside = draw_open_stash(stash, self._controls, language)
        else:
            inside = draw_stash(stash, language)
        return mark_safe(f'<div class="stash" data-stash="{seat:d}">{inside}</div>')

    def prompt(self) -> SafeString:
        """The line that says what is wanted, and its buttons."""
        line, buttons = self.status, []
        if self._menu and self._draft.whole:
            line = words(self._draft.choices[-1].label)
        elif self._menu:
            menu = self._draft.menus(self._menu)[-1]
            line = words(menu.prompt)
            buttons = [
                {"name": pick_name(choice), "label": words(choice.label), "icon": choice.icon}
                for choice in menu.choices
                if choice.spot == "button"
            ]
        context = {
            "asking": bool(self._menu),
            "line": line,
            "buttons": buttons,
            "draft": self._draft,
            "begun": self._begun,
            "sealing": self.sealing,
            "form": self._controls.form,
        }
        return render_to_string("board/prompt.html", context)

    @property
    def _menu(self) -> Menu | None:
        return None if self.provisional else self.menu

    @cached_property
    def _draft(self) -> Draft:
        return self.draft.filled(self._menu) if self._menu else self.draft

    @property
    def _begun(self) -> bool:
        return bool(self._menu and self._draft.own_picks(self._menu))

    @cached_property
    def _controls(self) -> Controls:
        return Controls.of(self._menu, self._draft, f"{self.name}-form")


def diagram(
    scene: Scene,
    *sketches: Sketch | None,
    facing: int = 0,
    label: str = "",
    events: Iterable[Event] = (),
    preview: bool = False,
    coordinates: bool = True,
    shapes: Sequence[Shape] | None = None,
) -> SafeString:
    """A board to look at, as wide as its container. Without a `label` it is decoration."""
    picture = Picture(scene)
    picture.recall(events)
    for sketch in filter(None, sketches):
        picture.apply(sketch, preview=preview)
    attributes = f'role="img" aria-label="{escape(label)}"' if label else 'aria-hidden="true"'
    return mark_safe(Grid(scene, picture).draw(facing, attributes, shapes, coordinates=coordinates))
