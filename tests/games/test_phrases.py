import json

from games import Phrase, Who, say, say_count

NESTED = say(
    "{who} took {prize}",
    who=(Who(1), Who(4)),
    prize=say_count("{count} pip on {square}", "{count} pips on {square}", 2, square="b2"),
)


class Polish:
    def gettext(self, message):
        return {"{who} took {prize}": "{prize}: {who}", "Red": "Czerwony"}.get(message, message)

    def ngettext(self, singular, plural, count):
        return "{count} oczko" if count == 1 else "{count} oczka" if count < 5 else "{count} oczek"


def test_english_needs_no_translator():
    assert str(NESTED) == "Red, Yellow took 2 pips on b2"
    assert str(say_count("{count} pip", "{count} pips", 1)) == "1 pip"


def test_a_translator_reaches_nested_phrases_colours_and_plurals():
    assert NESTED.render(Polish()) == "2 oczka: Czerwony, Yellow"
    assert say_count("{count} pip", "{count} pips", 5).render(Polish()) == "5 oczek"


def test_names_and_fillers_stay_text():
    phrase = say("{who} typed {text}", who=Who(2), text="{who.__class__}")
    assert phrase.render(names=lambda seat: f"{{{seat}}}") == "{2} typed {who.__class__}"


def test_the_stored_form():
    stored = {
        "say": "{who} took {prize}",
        "with": [
            ["who", [{"seat": 1}, {"seat": 4}]],
            [
                "prize",
                {
                    "say": "{count} pip on {square}",
                    "with": [["count", 2], ["square", "b2"]],
                    "plural": "{count} pips on {square}",
                },
            ],
        ],
    }
    assert json.loads(json.dumps(NESTED.dump())) == stored
    assert str(Phrase.load(stored)) == "Red, Yellow took 2 pips on b2"
