"""The set phrases of every chat. Lines store a key, so none is removed or given a new sense."""

from django.utils.translation import pgettext_lazy

#: In the order of their buttons. Where those share one row, the first few are those in sight.
PHRASES = {
    "hello": pgettext_lazy("set phrase", "Hello!"),
    "good-luck": pgettext_lazy("set phrase", "Good luck!"),
    "nice-move": pgettext_lazy("set phrase", "Nice move!"),
    "good-game": pgettext_lazy("set phrase", "Good game!"),
    "thanks": pgettext_lazy("set phrase", "Thanks!"),
    "oops": pgettext_lazy("set phrase", "Oops!"),
    "one-moment": pgettext_lazy("set phrase", "One moment"),
    "play": pgettext_lazy("set phrase", "Shall we play?"),
    "yes": pgettext_lazy("set phrase", "Yes"),
    "no": pgettext_lazy("set phrase", "No, thanks"),
    "must-go": pgettext_lazy("set phrase", "I have to go"),
    "goodbye": pgettext_lazy("set phrase", "Goodbye!"),
}


def wording(text: str, phrase: str) -> str:
    """A stored line in the active language. It is empty if the line was erased."""
    return str(PHRASES.get(phrase, text))
