"""What forms offer where people may not type: names and set phrases."""

from itertools import islice

from django import template

from icehouse.people import names
from icehouse.people.models import Person, search_key
from icehouse.people.phrases import PHRASES

_NAMES_OFFERED = 40

register = template.Library()


@register.simple_tag(takes_context=True)
def name_choices(context: template.Context, offered: str | None) -> list[str]:
    """The names to choose from, with the one to select first. Empty where any may be typed."""
    if not names.are_restricted():
        return []
    person = user if isinstance(user := context.get("user"), Person) else None
    wanted = (offered, person.name if person else "")
    allowed = [name for name in wanted if name and names.may_have(name, person)]
    first = allowed[0] if allowed else names.friendly_name()
    return [first, *sorted(islice(names.suggestions([first]), _NAMES_OFFERED), key=search_key)]


@register.inclusion_tag("people/phrases.html")
def phrase_buttons(mode: str) -> dict[str, object]:
    """They post `say:KEY` by the page's form of the id `say`."""
    return {"phrases": PHRASES.items(), "mode": mode}
