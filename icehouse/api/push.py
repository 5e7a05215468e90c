"""The routes by which a token's owner gets web push. The docstrings are the published reference."""

from ninja import Router, Status

from icehouse.api import inputs, tokens
from icehouse.api.answers import PERSONAL, answers
from icehouse.api.auth import PersonsRequest, personal_token
from icehouse.notices.push import subscriptions

router = Router()


@router.put(
    "me/push",
    operation_id="subscribe",
    summary="Get notices by web push",
    auth=personal_token,
    **answers(
        204,
        None,
        PERSONAL
        | {
            422: "The keys are not a browser's, or the endpoint's host is not allowed.",
            429: "You have subscribed too often. The error says how long to wait.",
        },
    ),
)
def subscribe(request: PersonsRequest, body: inputs.PushSubscription) -> Status[None]:
    """Each message is JSON with a `title`, a `body`, and the `url` to open."""
    token = tokens.bearer(request.headers["Authorization"])
    subscriptions.subscribe(request, request.auth, body.model_dump(), token)
    return Status(204, None)


@router.delete(
    "me/push",
    operation_id="unsubscribe",
    summary="Stop getting them",
    auth=personal_token,
    **answers(204, None, PERSONAL | {422: "The request needs an `endpoint`."}),
)
def unsubscribe(request: PersonsRequest, body: inputs.PushEndpoint) -> Status[None]:
    """An endpoint that is not subscribed is left as it is."""
    subscriptions.unsubscribe(request.auth, body.endpoint)
    return Status(204, None)
