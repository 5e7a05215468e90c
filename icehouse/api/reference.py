"""The OpenAPI schema, and a page drawn from it."""

import json
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from icehouse.api.examples import Example, examples
from icehouse.api.routes import api
from icehouse.lib.site_address import site_url

_Schema = dict[str, Any]


class _Field(NamedTuple):
    name: str
    kind: str
    about: str
    required: bool


@require_safe
def root(request: HttpRequest) -> HttpResponse:
    return redirect("api:docs")


@require_safe
def openapi(request: HttpRequest) -> HttpResponse:
    return JsonResponse(_schema())


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    schema, site = _schema(), site_url(request)
    shown = examples(site)
    routes = [
        _route(method, address, operation)
        | _example(method, site + address, operation, shown.get(operation["operationId"]))
        for address, operations in schema["paths"].items()
        for method, operation in operations.items()
    ]
    objects = [_object(*named) for named in sorted(schema["components"]["schemas"].items())]
    return render(request, "api/reference.html", {"routes": routes, "objects": objects})


def _schema() -> _Schema:
    return api.get_openapi_schema(path_prefix=reverse("api:root"))


def _route(method: str, address: str, operation: _Schema) -> dict[str, Any]:
    status, *refusals = operation["responses"]
    return {
        "id": operation["operationId"],
        "method": method.upper(),
        "address": address,
        "summary": operation["summary"],
        "about": _prose(operation["description"]),
        "needs_token": _needs_token(operation),
        "query": [
            _field(each["name"], each["schema"], each["required"])
            for each in operation["parameters"]
            if each["in"] == "query"
        ],
        "body": _content(operation["requestBody"]) if "requestBody" in operation else "",
        "status": status,
        "answer": _content(operation["responses"][status]),
        "refusals": [
            (code, _prose(operation["responses"][code]["description"])) for code in refusals
        ],
    }


def _example(method: str, url: str, operation: _Schema, example: Example | None) -> dict[str, str]:
    if example is None:
        return {}
    command = example.command(method.upper(), url, needs_token=_needs_token(operation))
    return {"command": command, "example_answer": example.shown_answer()}


def _needs_token(operation: _Schema) -> bool:
    return {} not in operation.get("security", [{}])


def _object(name: str, schema: _Schema) -> dict[str, Any]:
    required = schema.get("required", ())
    fields = [_field(key, field, key in required) for key, field in schema["properties"].items()]
    return {"name": name, "about": _prose(schema["description"]), "fields": fields}


def _field(name: str, schema: _Schema, required: bool) -> _Field:
    return _Field(name, _kind(schema), _prose(schema.get("description", "")), required)


def _content(message: _Schema) -> SafeString:
    if "content" not in message:
        return SafeString()
    (content,) = message["content"].values()
    return _kind(content["schema"])


def _kind(schema: _Schema) -> SafeString:
    """A type, written as in TypeScript, with a link to any object that it names."""
    match schema:
        case {"$ref": reference}:
            return format_html('<a href="#{0}">{0}</a>', reference.rpartition("/")[2])
        case {"anyOf": kinds} | {"allOf": kinds} if "type" not in schema:
            return format_html_join(" | ", "{}", ([_kind(kind)] for kind in kinds))
        case {"enum": values}:
            return format_html_join(" | ", "{}", ([json.dumps(value)] for value in values))
        case {"const": value}:
            return format_html("{}", json.dumps(value))
        case {"items": item}:
            return format_html("{}[]", _kind(item))
        case {"propertyNames": keys, "additionalProperties": value}:
            return format_html("{{{}: {}}}", _kind(keys), _kind(value))
        case {"additionalProperties": value}:
            return format_html("{{string: {}}}", _kind(value))
    return format_html("{}", schema["type"])


def _prose(text: str) -> SafeString:
    """Text in which backticks mark code."""
    parts = (
        [format_html("<code>{}</code>", part) if index % 2 else part]
        for index, part in enumerate(text.split("`"))
    )
    return format_html_join("", "{}", parts)
