import pytest
from django.test import Client
from django.urls import path

from icehouse import urls
from icehouse.refusals import OverLimit

pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]


def refusing(request):
    raise OverLimit("No <b>more</b>.")


def failing(request):
    raise ZeroDivisionError


urlpatterns = [path("refusing", refusing), path("failing", failing), *urls.urlpatterns]


def test_a_refusal_becomes_a_page_with_its_status_and_words(client):
    response = client.get("/refusing", headers={"Referer": "http://testserver/before"})
    assert response.status_code == 429
    assert "No &lt;b&gt;more&lt;/b&gt;." in response.text
    assert 'href="http://testserver/before"' in response.text


@pytest.mark.parametrize("referrer", ["https://elsewhere.example/", "javascript:alert(1)"])
def test_the_way_back_never_leaves_the_site(client, referrer):
    assert referrer not in client.get("/refusing", headers={"Referer": referrer}).text


def test_a_fault_is_not_passed_off_as_a_refusal(client):
    with pytest.raises(ZeroDivisionError):
        client.get("/failing")


def test_a_form_without_its_token_is_refused_in_plain_words():
    response = Client(enforce_csrf_checks=True).post("/refusing")
    assert response.status_code == 403
    assert "reload the page" in response.text
