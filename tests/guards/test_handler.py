"""Whatever charset a request claims, a real server reads it as UTF-8 or refuses it cleanly."""

import httpx
import pytest

TOKEN = "a" * 32
CHARSETS = ["UTF-8", "iso-8859-1", "utf-16", "hex", "idna", "nothing"]


@pytest.mark.parametrize("charset", CHARSETS)
@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "multipart/form-data"])
def test_a_form_is_read_as_utf8(server, kind, charset):
    fields = {"csrfmiddlewaretoken": TOKEN, "username": "Zoë", "password": ""}
    headers = {
        "Content-Type": f"{kind}; charset={charset}; boundary=x",
        "Cookie": f"csrftoken={TOKEN}",
    }
    files = {"unused": b""} if kind == "multipart/form-data" else None
    answer = httpx.post(
        f"{server.url}/admin/login/", data=fields, files=files, headers=headers, timeout=30
    )
    assert answer.status_code == 200
    assert 'value="Zoë"' in answer.text


@pytest.mark.parametrize(
    ("parameter", "query"),
    [
        ("charset*=nothing''%41", ""),
        ("charset*=utf-8''%00", ""),
        ("other*=undefined''%41", ""),
        ("charset*0=a; charset*=b", ""),
        ("charset=utf-8", "a&" * 2000),
    ],
    ids=["unknown codec", "NUL", "failing codec", "mixed parts", "too many fields"],
)
def test_a_request_that_django_cannot_build_is_refused(server, parameter, query):
    headers = {"Content-Type": f"application/json; {parameter}"}
    answer = httpx.post(f"{server.url}/api/v1/tables?{query}", headers=headers, timeout=30)
    if answer.status_code == 422 and "*0=" in parameter:  # Python 3.13 reads this header.
        assert "JSON object" in answer.json()["error"]
    else:
        assert answer.status_code == 400
        assert answer.json() == {"error": "The request cannot be read."}


@pytest.mark.parametrize(
    "name", ["name*0=a; name*=b", "name*=nothing''%41", "name*=undefined''%41"]
)
def test_a_broken_header_in_a_part_is_no_error_of_the_sites(server, name):
    headers = {"Content-Type": "multipart/form-data; boundary=x", "Cookie": f"csrftoken={TOKEN}"}
    body = f"--x\r\nContent-Disposition: form-data; {name}\r\n\r\n1\r\n--x--\r\n"
    answer = httpx.post(f"{server.url}/admin/login/", content=body, headers=headers, timeout=30)
    # Where Python can read the header, the form lacks its token.
    assert answer.status_code in (400, 403)
