"""The routes about a person's own data. The docstrings here are the published reference."""

from django.http import StreamingHttpResponse
from ninja import Router, Status

from icehouse.accounts.services import delete_identity
from icehouse.api import people
from icehouse.api.answers import PERSONAL, answers
from icehouse.api.auth import PersonsRequest, personal_token
from icehouse.belongings.exporting.download import download
from icehouse.guards import limits

router = Router()
_ZIP = {"application/zip": {"schema": {"type": "string", "format": "binary"}}}


@router.get(
    "me/export",
    operation_id="export_me",
    summary="Download your data",
    auth=personal_token,
    **answers(
        200,
        None,
        PERSONAL | {429: "You have downloaded it too often. The error says how long to wait."},
        responses={200: {"content": _ZIP}},
    ),
)
def export_me(request: PersonsRequest) -> StreamingHttpResponse:
    """A zip file: `person.json` has all that the site keeps about you, and `games.ice` the records
    of your games. It holds no credential and no open report.
    """
    limits.DOWNLOADS.spend_for(request, request.auth.pk)
    return download(request, request.auth)


@people.router.delete(  # Ninja wants all of one address in one router, and that has `GET me`.
    "me",
    operation_id="delete_me",
    summary="Delete your identity",
    auth=personal_token,
    **answers(204, None, PERSONAL | {409: "You are the site's only superuser."}),
)
def delete_me(request: PersonsRequest) -> Status[None]:
    """You resign your running games, and your names and chat are erased. Finished games stay. It
    cannot be undone.
    """
    delete_identity(request.auth)
    return Status(204, None)
