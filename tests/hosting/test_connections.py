"""What the site gains from the internals of Daphne, Twisted and Autobahn, on a real server.

If one fails after an upgrade, mend hosting/connections.py or hosting/server.py, and only then move
the bound in pyproject.toml.
"""

import platform
import re
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.conf import settings
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.programs import wait_until

LIMIT = settings.REQUEST_BODY_BYTES


@pytest.fixture(scope="module")
def probe(new_probe):
    with new_probe(ICEHOUSE_ACCESS_LOG="on") as probe:
        yield probe


def echoes(probe, text="hello"):
    with connect(f"{probe.socket_url}/echo") as client:
        client.send(text)
        return client.recv(20) == text


def test_a_body_at_the_limit_arrives_whole(probe):
    assert httpx.post(probe.url, content=b"x" * LIMIT).json()["size"] == LIMIT


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_past_the_limit_is_refused_in_words(probe, chunked):
    body = b"x" * (LIMIT + 1)
    response = httpx.post(probe.url, content=iter([body]) if chunked else body)
    assert response.status_code == 413
    assert response.text == "That is too large. This site takes at most 4 MB at a time."


def test_the_api_refuses_a_large_body_in_json(probe):
    response = httpx.post(f"{probe.url}/api/v1/tables", content=b"x" * (LIMIT + 1))
    assert response.status_code == 413
    assert "too large" in response.json()["error"]


def test_a_body_declared_too_large_is_refused_before_it_is_sent(probe):
    with socket.create_connection(("127.0.0.1", probe.port), timeout=20) as client:
        client.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999999999\r\n\r\n")
        assert client.recv(1000).startswith(b"HTTP/1.1 413 ")


def test_a_form_reaches_the_site_unparsed(probe):
    kind = {"Content-Type": "multipart/form-data; boundary=x"}
    assert httpx.post(probe.url, headers=kind, content=b"no parts").json()["size"] == 8


@pytest.mark.parametrize(
    ("request_head", "status", "words"),
    [
        (b"GET /%s HTTP/1.1" % (b"x" * 20_000), b"414", b"That address is too long."),
        (b"GET /%s HTTP/1.1\r\nAccept-Language: fr" % (b"x" * 20_000), b"414", b"trop longue"),
        (b"GET /api/%s HTTP/1.1" % (b"x" * 20_000), b"414", b'{"error": "That address'),
        (b"GET /%s HTTP/1.1" % (b"x" * 2**20), b"414", b"That address is too long."),
        (b"GET / HTTP/1.1\r\nCookie: a=%s" % (b"x" * 20_000), b"431", b"Too many cookies"),
    ],
    ids=["page", "french", "api", "huge", "cookies"],
)
def test_a_head_past_the_limit_is_refused_in_words(probe, request_head, status, words):
    with socket.create_connection(("127.0.0.1", probe.port), timeout=20) as client:
        client.sendall(request_head + b"\r\nHost: localhost\r\n\r\n")
        answer = client.recv(4096)
    assert answer.split()[1] == status
    assert words in answer


def test_the_answer_to_head_has_no_body_to_spoil_the_next(probe):
    request = b"%s / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
    for method, has_body in [(b"GET", True), (b"HEAD", False)]:
        with socket.create_connection(("127.0.0.1", probe.port), timeout=20) as client:
            client.sendall(request % method)
            answer = b"".join(iter(lambda: client.recv(4096), b""))
        assert bool(answer.partition(b"\r\n\r\n")[2]) == has_body


def test_a_client_cannot_choose_the_start_of_links(probe):
    response = httpx.get(probe.url, headers={"Daphne-Root-Path": "/elsewhere"})
    assert response.json()["root_path"] == ""


def test_a_message_past_the_limit_closes_only_its_own_socket(probe):
    with connect(f"{probe.socket_url}/echo") as client:
        client.send("x" * (settings.SOCKET_MESSAGE_BYTES + 1))
        with pytest.raises(ConnectionClosed) as closed:
            client.recv(20)
    assert closed.value.rcvd.code == 1009
    assert echoes(probe, "x" * settings.SOCKET_MESSAGE_BYTES)


def test_the_server_may_send_more_than_it_takes(probe):
    with connect(f"{probe.socket_url}/large") as client:
        assert len(client.recv(20)) > settings.SOCKET_MESSAGE_BYTES


def test_messages_written_in_parts_arrive_whole_and_in_order(probe):
    with connect(f"{probe.socket_url}/burst") as client:
        assert [client.recv(20) for _ in range(6)] == [letter * 150_000 for letter in "abcdef"]


def test_a_message_leaves_before_the_event_loop_next_turns(probe):
    try:
        with connect(f"{probe.socket_url}/busy", close_timeout=0) as client:
            assert client.recv(20) == "early"
    finally:
        (probe.data_dir / "heard").touch()


def test_a_message_for_a_closing_socket_is_dropped(probe):
    with connect(f"{probe.socket_url}/closing") as client:
        assert list(client) == []
    wait_until(lambda: "/closing ended" in probe.log, "the consumer to end without an error")


def test_an_open_socket_keeps_no_request_and_no_copy_of_the_options(probe):
    with connect(f"{probe.socket_url}/kept") as client:
        kept = client.recv(20)
    assert "'state'" in kept
    assert not re.findall("BoundedRequest|HTTP/1.1 101|Sec-WebSocket-Key|maxMessagePayload", kept)


def test_a_client_that_stops_reading_is_dropped(probe):
    with connect(f"{probe.socket_url}/talkative", max_queue=1, close_timeout=0):
        # Sooner than the 20 s in which it would be dropped for not answering a ping.
        wait_until(lambda: "/talkative ended" in probe.log, "the drop", seconds=15)
    assert echoes(probe)


def test_a_client_that_floods_is_dropped(probe):
    def flood(client):
        for _ in range(2000):
            client.send("x")
        client.recv(15)

    with connect(f"{probe.socket_url}/deaf") as client, pytest.raises(ConnectionClosed):
        flood(client)


def test_secrets_stay_out_of_the_access_log_and_tracebacks(probe):
    for path in ("/join/abc/s3cret", "/device/s3cret", "/sign-in?next=/join/abc/s3cret"):
        httpx.get(probe.url + path)
    wait_until(lambda: "GET /sign-in 200" in probe.log, "the access log")
    assert "failed at /join/abc/[hidden]" in probe.log
    assert "GET /device/[hidden] 500" in probe.log
    assert "s3cret" not in probe.log


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Only glibc has these heaps.")
def test_new_threads_get_no_heaps_of_their_own(probe):
    httpx.get(f"{probe.url}/heaps", timeout=20)
    assert 0 < probe.log.count("Arena ") < 8


def test_stopping_finishes_requests_and_says_goodbye_to_sockets(new_probe):
    with new_probe() as probe, connect(f"{probe.socket_url}/echo") as client:
        with ThreadPoolExecutor() as pool:
            slow = pool.submit(httpx.get, f"{probe.url}/slow", timeout=20)
            wait_until(lambda: "slow request begun" in probe.log, "the request")
            assert probe.stop() == 0
        assert slow.result().status_code == 200
        with pytest.raises(ConnectionClosed) as closed:
            client.recv(20)
        assert closed.value.rcvd.code == 1001
        assert "/echo ended" in probe.log
        assert "Traceback" not in probe.log


def test_stopping_takes_no_new_request_on_a_connection_that_was_kept_open(new_probe):
    with new_probe() as probe, httpx.Client() as kept, ThreadPoolExecutor() as pool:
        kept.get(probe.url)
        with connect(f"{probe.socket_url}/echo") as client:
            pool.submit(httpx.get, f"{probe.url}/slow", timeout=20)
            wait_until(lambda: "slow request begun" in probe.log, "the request")
            pool.submit(probe.stop)
            with pytest.raises(ConnectionClosed):
                client.recv(20)
        with pytest.raises(httpx.TransportError):
            kept.get(probe.url)


def test_stopping_closes_a_connection_after_a_request_that_had_only_begun(new_probe):
    with new_probe() as probe, ThreadPoolExecutor() as pool:
        with socket.create_connection(("127.0.0.1", probe.port), timeout=20) as begun:
            begun.sendall(b"GET / HTTP/1.1\r\n")
            with connect(f"{probe.socket_url}/deaf") as client:  # It holds the server up.
                pool.submit(probe.stop)
                assert list(client) == []
            begun.sendall(b"Host: localhost\r\n\r\nGET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
            answers = b"".join(iter(lambda: begun.recv(4096), b""))
        assert answers.count(b"HTTP/1.1 200 ") == 1
