"""The checks of what works beside the site: mail, Redis and the bots' engine."""

import time
from random import Random

from django.conf import settings

import games
from games import bots
from icehouse.hosting import checks
from icehouse.hosting.doctor.findings import Fault, Finding, note, ok
from icehouse.notices.mail.sending import NotSent, try_server

_THOUGHT = 0.02


def mail() -> Finding:
    if not settings.MAIL_IS_ON:
        return note("It is off. To send mail, set EMAIL_URL and ICEHOUSE_EMAIL_FROM.")
    try:
        try_server()
    except NotSent as trouble:
        raise Fault(
            f"{trouble} In full: {trouble.detail!r}. Correct the setting, or start that server."
        ) from None
    return ok(f"{settings.EMAIL_HOST} accepts the sender. `icehouse testmail` tries a delivery.")


def redis() -> Finding:
    if trouble := checks.redis_trouble():
        raise Fault(f"{trouble} Start Redis, or correct REDIS_URL.")
    return ok("It answers.")


def engine() -> Finding:
    for game in games.all_games():
        try:
            _play_a_move(games.Position.start(game))
        except Exception as error:
            raise Fault(
                f"It cannot play {game.title}: {error!r}. Install the site again."
            ) from None
    if bots.is_compiled():
        return ok("It plays every game, and is compiled.")
    return note("It plays every game, but slowly. Install again with a C compiler: docs/bots.md.")


def _play_a_move(position: games.Position) -> None:
    seat, level = position.awaited[0], bots.ladder(position.game)[-1]
    deadline = time.monotonic() + _THOUGHT
    move = bots.choose_move(position, seat, level, Random(0), lambda: time.monotonic() > deadline)
    position.check(seat, move)
