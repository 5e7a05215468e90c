from icehouse.people.models import Person
from tests.api.remote import refused
from tests.support.push import PushService


def test_a_personal_token_subscribes_at_an_allowed_host_and_unsubscribes(client, db, settings):
    def send(method, route, body):
        return getattr(client, method)(f"/api/v1/{route}", body, "application/json")

    with PushService() as service:
        subscription = service.subscription() | {"expirationTime": None}
    refused(send("put", "me/push", subscription), 401)
    token = send("post", "people", {"name": "Ada"}).json()["token"]
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    refused(send("put", "me/push", subscription), 422)
    settings.PUSH_HOSTS, stored = [service.url], Person.objects.get().subscriptions
    assert send("put", "me/push", subscription).status_code == 204
    assert stored.get().endpoint == subscription["endpoint"]
    assert send("delete", "me/push", {"endpoint": subscription["endpoint"]}).status_code == 204
    assert not stored.exists()
