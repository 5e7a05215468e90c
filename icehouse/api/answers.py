"""What a route may answer, as the schema publishes it. The words here are the reference."""

from typing import Any

from icehouse.api import outputs

_ERROR = {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}}
_ANYWHERE = {
    400: "The request cannot be read, as when its body is not JSON in UTF-8.",
    413: "The body is over 16 kB.",
    503: "The site cannot use its database just now. Asking again is safe.",
}
NO_TABLE = {404: "There is no such table."}
PERSONAL = {401: "The personal token is missing, mistyped or revoked."}
#: As a route's `security`.
PERSONAL_IF_ANY: list[dict[str, list[str]]] = [{}, {"PersonalToken": []}]
#: For any route that needs a seat's token.
SEATED = NO_TABLE | {
    401: "The token is missing, or holds no seat at this table.",
    403: "You host this table, or are challenged to it, but have no seat at it.",
    422: "A field is wrong. The error names it.",
    429: "You are playing too fast. The error says how long to wait.",
}


def answers(status: int, answer: Any, refusals: dict[int, str], **extra: Any) -> dict[str, Any]:
    """A route's keywords, from what each of its refusals means. `extra` goes into its schema."""
    meanings = dict(sorted((_ANYWHERE | refusals).items()))
    described = {code: {"description": text, **_ERROR} for code, text in meanings.items()}
    return {
        # One status is enough to publish `Error`. Each costs every start a model of its own.
        "response": {status: answer, 400: outputs.Error},
        "openapi_extra": extra | {"responses": described | extra.get("responses", {})},
    }
