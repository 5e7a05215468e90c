"""The real server keeps to its OpenAPI schema, as schemathesis judges it."""

from collections import Counter
from random import Random

import pytest
import schemathesis
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st
from jsonschema_rs import Draft202012Validator
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import positive_data_acceptance

from icehouse.api.routes import api
from tests.api.remote import Remote

_PATHS = api.get_openapi_schema(path_prefix="/api/v1/")["paths"]
_OPERATIONS = [(method, path) for path, methods in _PATHS.items() for method in methods]
_FUZZED = [
    (method, path)
    for method, path in _OPERATIONS
    if (path.startswith("/api/v1/tables") or path == "/api/v1/people")
    and (method, path[-6:]) != ("delete", "/seats")  # It takes nothing, and ends the token's use.
]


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
    elif case.path.endswith("/plans"):
        case.body |= {"turn": table["turn"], "lines": []}
    elif case.path.endswith("/seats"):
        case.body = {"invite": remote.opened["invite"]}


@pytest.mark.parametrize(("method", "path"), _FUZZED)
def test_a_route_keeps_to_the_schema(server, http, method, path):
    operation = schemathesis.openapi.from_url(f"{server.url}/api/v1/openapi.json")[path][method]
    present = 1 if path.endswith("/seats") else 2
    is_slow = path.endswith("/plans")
    game, clock = ("ambush", {"days": 1}) if is_slow else ("antshouse", {"initial": 3600})
    remote = Remote(http, game, present, clock=clock)
    statuses = Counter()

    @seed(0)
    @settings(
        max_examples=20,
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
        lacks_token = mode == GenerationMode.NEGATIVE and "Authorization" not in case.headers
        answer = case.call_and_validate(
            headers={} if lacks_token else remote.headers(1),
            excluded_checks=[positive_data_acceptance],
        )
        statuses[answer.status_code] += 1

    check(GenerationMode.POSITIVE)
    if not path.endswith("/record"):  # It takes nothing that could be malformed.
        check(GenerationMode.NEGATIVE)
    assert statuses[200] + statuses[201], statuses


@pytest.mark.parametrize(
    ("inside", "outside"),
    [
        ({"name": "n" * 40}, {"name": "n" * 41}),
        ({"name": " " + "n" * 40}, {"name": "n " * 20 + "n"}),
        ({"name": "n" * 19 + "  " + "n" * 20}, {"name": "n" * 20 + " " + "n" * 20}),
        ({"name": "e\u0301" * 40}, {"name": "e" * 80}),
        ({"name": "n" * 40 + "\x11"}, {"name": "n" * 40 + "~"}),
        ({"clock": {"initial": 10}}, {"clock": {"initial": 9.9}}),
        ({"clock": {"initial": 86_400}}, {"clock": {"initial": 86_401}}),
        ({"clock": {"initial": 60, "increment": 0}}, {"clock": {"initial": 60, "increment": -1}}),
        (
            {"clock": {"initial": 60, "increment": 3600}},
            {"clock": {"initial": 60, "increment": 3601}},
        ),
        ({"bots": {"4": "easy"}}, {"bots": {"5": "easy"}}),
        ({"bots": {"1": "easy"}}, {"bots": {"one": "easy"}}),
        ({"bots": {"1": "hard"}}, {"bots": {"1": "genius"}}),
        ({"clock": {"days": 1}}, {"clock": {"days": 0}}),
        ({"clock": {"days": 30}}, {"clock": {"days": 31}}),
        ({"seat": 4}, {"seat": 5}),
        ({"seats": 2}, {"seats": 1}),
        ({"seats": 4}, {"seats": 5}),
        ({"weapons": "open"}, {"weapon": "open"}),
    ],
    ids=str,
)
def test_the_schema_draws_each_limit_where_the_route_does(client, db, inside, outside):
    published = client.get("/api/v1/openapi.json").json()
    schema = Draft202012Validator(published | {"$ref": "#/components/schemas/NewTable"})
    for fields, verdict in ((inside, (True, 201)), (outside, (False, 422))):
        body = {"game": "antshouse", "seats": 4} | fields
        answer = client.post("/api/v1/tables", body, content_type="application/json")
        assert (schema.is_valid(body), answer.status_code) == verdict


def test_the_schema_allows_for_the_tidying_of_every_name(client):
    models = client.get("/api/v1/openapi.json").json()["components"]["schemas"]
    lengths = {"NewTable": 40, "NewSeat": 40, "NewPerson": 40, "NewClub": 60, "NewEvent": 60}
    for model, length in lengths.items():
        schema = Draft202012Validator(models[model]["properties"]["name"])
        names = ["n" * length, "n" * length + "\xa0", "n" * (length + 1)]
        assert [*map(schema.is_valid, names)] == [True, True, False], model


def test_every_refusal_says_what_it_means():
    for method, path in _OPERATIONS:
        _success, *refusals = _PATHS[path][method]["responses"].values()
        assert all(refusal["description"].endswith(".") for refusal in refusals)
