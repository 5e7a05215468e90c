import logging

import pytest

from icehouse.hosting.logs import DiscreetFormatter


@pytest.mark.parametrize(
    ("written", "logged"),
    [
        ("Not Found: /join/abc/s3cret", "Not Found: /join/abc/[hidden]"),
        ("Forbidden: /join/abc/s3cret/ask", "Forbidden: /join/abc/[hidden]"),
        (
            "<WebRequest uri=/device/s3cret method=GET>",
            "<WebRequest uri=/device/[hidden] method=GET>",
        ),
        ("'/learn?next=%2Fjoin%2Fabc%2Fs3cret'", "'/learn?next=%2Fjoin%2Fabc%2F[hidden]'"),
        *[
            (f"GET {start}/s3cret/more 200", f"GET {start}/[hidden] 200")
            for start in (
                "/c/abc/join",
                "/e/abc/join",
                "/address/confirm",
                "/unsubscribe",
                "/reset",
            )
        ],
        ("/stream?token=s3cret", "/stream?token=[hidden]"),
        ("Authorization: Bearer s3cret", "Authorization: Bearer [hidden]"),
        ("GET /t/abc 200", "GET /t/abc 200"),
    ],
)
def test_secrets_are_hidden_and_nothing_else(written, logged):
    record = logging.makeLogRecord({"name": "django", "msg": "%s", "args": (written,)})
    assert DiscreetFormatter().format(record).endswith(f"django: {logged}")
