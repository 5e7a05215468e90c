"""The undocumented parts of other packages that the site leans on, each under its own name.

When one fails after an upgrade, mend the module named, and then move the bound in pyproject.toml.
"""

import inspect
from functools import reduce
from importlib import import_module

import daphne.server  # noqa: F401 - it sets up Twisted's reactor, before anything else can.
import pytest
from django.db import DEFAULT_DB_ALIAS
from twisted.internet.abstract import FileDescriptor

from icehouse.tables.models import Table

#: What is overridden or called, with the parameters that it must begin with.
METHODS = {
    "hosting/connections.py": {
        "twisted.web.http:HTTPChannel.checkPersistence": "self request version",
        "twisted.web.http:HTTPChannel.lineLengthExceeded": "self line",
        "twisted.internet.tcp:Connection.writeSomeData": "self data",
        "daphne.http_protocol:WebRequest.gotLength": "self length",
        "daphne.http_protocol:WebRequest.handleContentChunk": "self data",
        "daphne.http_protocol:WebRequest.requestReceived": "self command path version",
        "daphne.http_protocol:WebRequest.handle_reply": "self message",
        "daphne.ws_protocol:WebSocketProtocol.handle_reply": "self message",
        "daphne.ws_protocol:WebSocketProtocol.sendData": "self data",
        "daphne.ws_protocol:WebSocketProtocol.onMessage": "self payload isBinary",
    },
    "hosting/server.py": {
        "daphne.server:Server.listen_success": "self port",
        "daphne.server:Server.listen_error": "self failure",
        "daphne.server:Server.kill_all_applications": "self",
        "daphne.server:twisted_loop.create_task": "coro",
        "daphne.ws_protocol:WebSocketProtocol.sendCloseFrame": "self code",
    },
    "hosting/postgresql/waits.py": {"psycopg:Connection.wait": "self gen interval timeout"},
}
#: What is read or set on an object, with the code that gives it its meaning.
ATTRIBUTES = {
    "hosting/connections.py": {
        "twisted.web.http:HTTPChannel.lineReceived": "_path totalHeadersSize persistent requests",
        "twisted.web.http:Request.requestReceived": "_parsePOSTFormSubmission",
        "daphne.ws_protocol:WebSocketProtocol.onMessage": "application_queue",
    },
    "hosting/server.py": {"daphne.server:Server.run": "http_factory ws_factory connections"},
}


def find(name):
    module, _, path = name.partition(":")
    return reduce(getattr, path.split("."), import_module(module))


def cases(listed):
    return [
        pytest.param(name, words.split(), id=f"{user} needs {name}")
        for user, names in listed.items()
        for name, words in names.items()
    ]


@pytest.mark.parametrize(("name", "parameters"), cases(METHODS))
def test_a_method_is_as_it_was(name, parameters):
    assert list(inspect.signature(find(name)).parameters)[: len(parameters)] == parameters


@pytest.mark.parametrize(("name", "attributes"), cases(ATTRIBUTES))
def test_an_attribute_is_still_used(name, attributes):
    assert set(attributes) <= set(find(name).__code__.co_names)


def test_connections_py_can_measure_what_twisted_has_yet_to_write():
    class Stalled(FileDescriptor):
        connected = True

        def startWriting(self):  # noqa: N802
            pass

        def writeSomeData(self, data):  # noqa: N802
            return 2

    transport = Stalled()
    transport.write(b"12345")
    transport.doWrite()
    transport.write(b"6789")
    assert len(transport.dataBuffer) - transport.offset + transport._tempDataLen == 7


def test_rows_py_can_ask_djangos_compiler_for_columns_and_converters(db):
    compiler = Table.objects.filter(pk="?").query.get_compiler(DEFAULT_DB_ALIAS)
    assert compiler.as_sql()[1] == ("?",)
    columns = [column for column, _sql, _alias in compiler.select]
    assert [column.target for column in columns] == list(Table._meta.concrete_fields)
    place = [column.target.name for column in columns].index("offers")
    [convert], expression = compiler.get_converters(columns)[place]
    assert convert('{"a": 1}', expression, compiler.connection) == {"a": 1}
