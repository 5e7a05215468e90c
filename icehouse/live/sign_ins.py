"""A socket outlives a sign-in, so what is private is sent only once that has been checked."""

from collections.abc import Sequence
from typing import Protocol

from channels.db import database_sync_to_async

from icehouse.live.pacing import portions
from icehouse.people.sessions import SignIn, lapsed


class SignedIn(Protocol):
    sign_in: SignIn | None

    async def dismiss(self) -> None: ...


async def dismiss_lapsed(sockets: Sequence[SignedIn]) -> None:
    """Close the sockets of those who have signed out, or been signed out."""
    async for some in portions([(each, each.sign_in) for each in sockets if each.sign_in]):
        gone = await database_sync_to_async(lapsed)([sign_in for _each, sign_in in some])
        for socket, sign_in in some:
            if sign_in in gone:
                await socket.dismiss()
