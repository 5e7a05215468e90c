import pytest
from django.db import OperationalError
from django.test import Client
from django.urls import path

from icehouse import urls
from icehouse.lib.refusals import OverLimit

pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]


def refusing(request):
    raise OverLimit("No <b>more</b>.")


def failing(request):
    raise ZeroDivisionError


def cut_off(request):
    raise OperationalError("private detail")


handler500 = urls.handler500
urlpatterns = [
    path("refusing", refusing),
    path("cut-off", cut_off),
    path("failing", failing),
    *urls.urlpatterns,
]


def test_a_refusal_becomes_a_page_with_its_status_and_words(client):
    response = client.get("/refusing", headers={"Referer": "http://testserver/before"})
    assert response.status_code == 429
    assert "No &lt;b&gt;more&lt;/b&gt;." in response.text
    assert 'href="http://testserver/before"' in response.text


def test_a_script_gets_a_refusal_as_json(client):
    response = client.get("/refusing", headers={"Accept": "application/json"})
    assert response.status_code == 429
    assert response.json() == {"error": "No <b>more</b>.", "code": 429}


@pytest.mark.parametrize("referrer", ["https://elsewhere.example/", "javascript:alert(1)"])
def test_the_way_back_never_leaves_the_site(client, referrer):
    assert referrer not in client.get("/refusing", headers={"Referer": referrer}).text


def test_a_fault_is_not_passed_off_as_a_refusal(client):
    with pytest.raises(ZeroDivisionError):
        client.get("/failing")


@pytest.mark.parametrize(("address", "status"), [("/cut-off", 503), ("/failing", 500)])
def test_only_a_database_that_is_away_gets_503(address, status):
    response = Client(raise_request_exception=False).get(address)
    assert response.status_code == status
    assert ("cannot reach its database" in response.text) == (status == 503)
    assert "private" not in response.text


@pytest.mark.parametrize(
    ("headers", "kind"),
    [
        ({}, "text/html"),
        ({"Accept": "application/json"}, "application/json"),
        ({"Accept": "application/json", "X-CSRFToken": "b" * 32}, "application/json"),
    ],
)
@pytest.mark.parametrize(("cookie", "cause"), [("", "needs cookies"), ("a" * 32, "out of date")])
def test_a_refused_token_names_its_cause_to_a_form_and_to_a_script(headers, kind, cookie, cause):
    browser = Client(enforce_csrf_checks=True)
    if cookie:
        browser.cookies["csrftoken"] = cookie
    response = browser.post("/refusing", headers=headers)
    assert (response.status_code, response["Content-Type"].partition(";")[0]) == (403, kind)
    assert cause in response.text


@pytest.mark.parametrize(
    "address",
    ["/t/any", "/c/any", "/e/any", "/e/any/join/x", "/account/push", "/admin/login/"],
)
def test_without_cookies_every_post_says_so(address):
    assert "needs cookies" in Client(enforce_csrf_checks=True).post(address).text


def test_a_form_from_another_site_is_not_blamed_on_cookies():
    browser = Client(enforce_csrf_checks=True, headers={"Origin": "https://elsewhere.example"})
    assert "cookies" not in browser.post("/refusing").text
