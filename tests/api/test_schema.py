"""The real server keeps to its OpenAPI schema, as schemathesis judges it."""

from collections import Counter
from random import Random

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import positive_data_acceptance

from icehouse.api.routes import api
from tests.api.remote import Remote

_PATHS = api.get_openapi_schema(path_prefix="/api/v1/")["paths"]
_OPERATIONS = [(method, path) for path, methods in _PATHS.items() for method in methods]


def aim(case, remote):
    """Send a case to a real table, as its host."""
    if "table_id" in case.path_parameters:
        case.path_parameters["table_id"] = remote.id


def playable(remote, case):
    """Give a well-formed case the values that only the table knows, so that it may succeed."""
    table = remote.read(1, "?legal=1")
    if "turn" in case.path_parameters:
        case.path_parameters["turn"] = table["turn"]
    elif case.path.endswith("/moves"):
        legal = table["position"]["legal"].get("1", ["leave"])
        case.body |= {"turn": table["turn"], "move": Random(0).choice(legal)}
    elif case.path.endswith("/seats"):
        case.body = {"invite": remote.opened["invite"]}


@pytest.mark.parametrize(("method", "path"), _OPERATIONS)
def test_a_route_keeps_to_the_schema(server, http, method, path):
    operation = schemathesis.openapi.from_url(f"{server.url}/api/v1/openapi.json")[path][method]
    present = 1 if path.endswith("/seats") else 2
    remote = Remote(http, "antshouse", present, clock={"initial": 3600})
    statuses = Counter()

    @settings(
        max_examples=20,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.data(), st.booleans())
    def check(mode, data, helped):
        case = data.draw(operation.as_strategy(generation_mode=mode))
        aim(case, remote)
        if helped and mode == GenerationMode.POSITIVE:
            playable(remote, case)
        # No schema can say which moves are legal, so a well-formed one may be refused.
        answer = case.call_and_validate(
            headers=remote.headers(1), excluded_checks=[positive_data_acceptance]
        )
        statuses[answer.status_code] += 1

    check(GenerationMode.POSITIVE)
    if not path.endswith("/record"):  # It takes nothing that could be malformed.
        check(GenerationMode.NEGATIVE)
    assert statuses[200] + statuses[201], statuses
