"""Bad input, and how to find every address and field that it could be sent to."""

import json
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

NESTED = b"[" * 4000 + b"]" * 4000
BINARY = bytes(range(256))
# Each database gets what it is worse at: SQLite has no long numbers, and PostgreSQL no NUL.
JUNK = {
    "sqlite": [b"9" * 30, b"9" * 5000, b"-1", "²٣ß".encode()],
    "postgresql": [b"a\0b\xff\xed\xa0\x80\r\n", b"9" * 12, b"", NESTED],
}
_MULTIPART = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n%s\r\n--x--'
BODIES = [
    ("application/json", NESTED),
    ("application/json", b'{"move": "\\ud800\\u0000", "name": "\\u0000", "turn": 1e999}'),
    ("application/x-www-form-urlencoded", BINARY),
    ("application/x-www-form-urlencoded", b"a=1&" * 2000),
    ("application/x-www-form-urlencoded; charset=utf-16", b"a=1"),
    ("text/plain; charset=hex", b"a=1"),
    ("application/json; charset*=nothing''%41", b"{}"),
    ("multipart/form-data; boundary=x", _MULTIPART.replace(b'name="a"', b"name*=nothing''%41")),
    ("multipart/form-data", BINARY),
    ("multipart/form-data; boundary=x", _MULTIPART % BINARY),
]
ODD_VALUES = [None, -1, 10**30, float("nan"), [[]], "a\0b", "\ud800", "x" * 9000]
MESSAGES = [
    "",
    "{",
    "null",
    BINARY,
    NESTED.decode(),
    '{"turn":' * 1500 + "0" + "}" * 1500,
    '{"turn": %s, "move": "Sf6"}' % ("9" * 5000),
    *(json.dumps({"follow": [value]}) for value in ODD_VALUES),
    *(
        json.dumps({"turn": 2, "move": "nowhere"} | {field: value})
        for field in ("turn", "move", "id")
        for value in ODD_VALUES
    ),
]


def addresses(patterns=None, prefix=""):
    """Each URL pattern as a format string, such as "t/%(table_id)s", with its blanks' names."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        expression = prefix + entry.pattern.regex.pattern.removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from addresses(entry.url_patterns, expression)
        else:
            yield normalize(expression)[0]


class Fields(HTMLParser):
    """What a page invites a browser to send, as `(method, path, fields)`: forms, and links."""

    def __init__(self, response):
        super().__init__()
        self.requests, self._form, self._here = [], {}, response.url.path
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        given = {name: value or "" for name, value in attributes}
        target = urlsplit(urljoin(self._here, given.get("action") or given.get("href", "")))
        if tag == "form":
            self._form = {}
            self.requests.append((given.get("method", "get").upper(), target.path, self._form))
        elif tag == "a" and target.query and not target.netloc:
            self.requests.append(("GET", target.path, dict(parse_qsl(target.query))))
        elif tag in ("input", "button", "select", "textarea") and "name" in given:
            self._form.setdefault(given["name"], given.get("value", "words"))
