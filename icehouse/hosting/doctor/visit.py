"""The checks that open the site at its address, through whatever stands in front of it."""

import json
import re
import ssl
import time
from collections.abc import Mapping
from datetime import UTC, datetime
from http import HTTPStatus
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse

from icehouse.hosting import probes
from icehouse.hosting.doctor import forwarding, sockets
from icehouse.hosting.doctor.fetching import Answer, get
from icehouse.hosting.doctor.findings import Fault, Finding, note, ok
from icehouse.hosting.probes import Arrival
from icehouse.lib.site_address import Reach, reach

_STYLE_SHEET = re.compile(r'href="(/static/[\w/.-]+\.css)"')
_SHUT = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
_NO_UPSTREAM = (HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.GATEWAY_TIMEOUT)
#: Certificates are renewed with a third of their life left, whether that is days or months.
_LEAST_LIFE_LEFT = 0.1
_PASS_HOST = "Have the proxy pass on Host (nginx: proxy_set_header Host $http_host)"


class Visit:
    def __init__(self, url: str) -> None:
        self._url, self._is_https = url, url.startswith("https:")
        self._first: tuple[Answer, Arrival] | Fault | None = None

    def page(self) -> Finding:
        _, arrival = self._reached()
        parts = urlsplit(self._url)
        if arrival.host.lower() not in (parts.netloc, parts.hostname):
            raise Fault(f"The site is asked for {arrival.host}, not {parts.netloc}. {_PASS_HOST}.")
        self._insist_on_scheme(arrival)
        health = get(self._url + reverse("hosting:health"))
        if health.status == HTTPStatus.SERVICE_UNAVAILABLE:
            raise Fault(
                "The site runs, but cannot store moves. See `database`, `disk` and its log."
            )
        home = get(f"{self._url}/")
        is_shut = arrival.is_invited and home.status in _SHUT
        sheet = _STYLE_SHEET.search(home.text)
        if not (sheet and (is_shut or home.status == HTTPStatus.OK)):
            raise Fault(
                f"{self._url}/ answers {home.status}, and not with the home page. Have the proxy "
                "pass on every path, and see the site's log."
            )
        if (status := get(self._url + sheet[1]).status) != HTTPStatus.OK:
            raise Fault(f"{sheet[1]} answers {status}. Have the proxy pass /static/ to the site.")
        return ok(f"{self._url} opens{', and asks strangers for an invite' if is_shut else ''}.")

    def socket(self) -> Finding:
        _, arrival = self._reached()
        return sockets.check(self._url, is_invited=arrival.is_invited)

    def https(self) -> Finding:
        if not self._is_https:
            return self._without_https()
        answer, arrival = self._reached()
        self._insist_on_scheme(arrival)
        start, end = (
            ssl.cert_time_to_seconds(answer.certificate[key]) for key in ("notBefore", "notAfter")
        )
        until = f"{datetime.fromtimestamp(end, UTC):%Y-%m-%d %H:%M} UTC"
        if end - time.time() < (end - start) * _LEAST_LIFE_LEFT:
            raise Fault(f"The certificate ends on {until}. Renew it, and reload the proxy.")
        return ok(f"The certificate is trusted, and lasts until {until}.")

    def address(self) -> Finding:
        answer, arrival = self._reached()
        _, forged = self._probe(forwarding.FORGERY)
        return forwarding.check(self._url, answer.source, arrival, forged)

    def _without_https(self) -> Finding:
        if reach(self._url) is Reach.INTERNET:
            raise Fault(
                "Passwords and invites cross the internet in the clear. Put the site behind a "
                "proxy or a tunnel with a certificate, and make ICEHOUSE_URL https."
            )
        return note("It is off. For friends elsewhere, see docs/hosting.md.")

    def _insist_on_scheme(self, arrival: Arrival) -> None:
        if self._is_https and not arrival.is_secure:
            raise Fault(
                "The site is not told that visitors came by https, so it redirects them for ever. "
                "Have the proxy set X-Forwarded-Proto "
                "(nginx: proxy_set_header X-Forwarded-Proto $scheme).",
                "https",
            )

    def _reached(self) -> tuple[Answer, Arrival]:
        """The first probe. It is made once, so that a site that is down is waited for once."""
        if self._first is None:
            self._first = Fault("The first request has not ended.", "page")
            try:
                self._first = self._probe({})
            except Fault as fault:
                self._first = fault
        if isinstance(self._first, Fault):
            raise self._first
        return self._first

    def _probe(self, headers: Mapping[str, str]) -> tuple[Answer, Arrival]:
        answer = get(
            self._url + reverse("hosting:probe"), {probes.HEADER: probes.secret(), **headers}
        )
        try:
            arrival = Arrival(**json.loads(answer.text))
        except (ValueError, TypeError):
            raise Fault(self._why_not_ours(answer), "page") from None
        if arrival.public_url != settings.PUBLIC_URL:
            theirs = f"ICEHOUSE_URL={arrival.public_url}"
            raise Fault(
                f"The site runs with {theirs if arrival.public_url else 'no ICEHOUSE_URL'}, unlike "
                "this command. Give both the same settings.",
                "page",
            )
        return answer, arrival

    def _why_not_ours(self, answer: Answer) -> str:
        said = f"{self._url} answers {answer.status}"
        if answer.text == probes.REFUSAL:
            return (
                f"The Icehouse at {self._url} has another secret key. Give this command the site's "
                "ICEHOUSE_DATA_DIR and key, or point the proxy at the right site."
            )
        if answer.status in _NO_UPSTREAM:
            return f"{said}: the proxy cannot reach the site. Start it, on the proxy's target port."
        if answer.status == HTTPStatus.BAD_REQUEST:
            return f"{said}. {_PASS_HOST}, and start the site with this ICEHOUSE_URL."
        if answer.location:
            return f"{said}, and leads to {answer.location}. Correct ICEHOUSE_URL, or the proxy."
        return (
            f"{said}, but not as this site would. Point the name at your proxy, and have that pass "
            "every path to this site. After an upgrade, restart the site."
        )
