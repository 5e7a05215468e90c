"""The rules' phrases, in the reader's language."""

from django.utils import translation

from games.phrases import Phrase, colour


def words(phrase: Phrase) -> str:
    """A phrase as plain text in the active language. Seats go by their colours."""
    return phrase.render(translation)


def colour_name(seat: int) -> str:
    """What a seat is called in the active language."""
    return words(colour(seat))
