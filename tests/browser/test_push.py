"""A browser keeps its subscription good, and one notice for each table."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.pages import host_table, join, press
from tests.support.programs import wait_until
from tests.support.push import PushService
from tests.support.servers import Server

# Chromium's push service is on the internet, so its part is played here, as the standard has it.
_PUSH_MANAGER = """(fresh) => {
  if (self.origin === "null") return;
  const store = self.localStorage ?? {};
  const held = () => {
    if (!store.held) return null;
    const { key, json } = JSON.parse(store.held);
    const text = atob(key.replaceAll("-", "+").replaceAll("_", "/"));
    return {
      endpoint: json.endpoint,
      options: { applicationServerKey: Uint8Array.from(text, (c) => c.charCodeAt(0)).buffer },
      toJSON: () => json,
      unsubscribe: async () => delete store.held,
    };
  };
  PushManager.prototype.getSubscription = async () => held();
  PushManager.prototype.subscribe = async ({ applicationServerKey: key }) => {
    if (store.refuses) throw new DOMException("", "NotAllowedError");
    store.made = Number(store.made ?? 0) + 1;
    store.held ??= JSON.stringify({ key, json: fresh[store.made - 1] });
    if (JSON.parse(store.held).key !== key) throw new DOMException("", "InvalidStateError");
    return held();
  };
  Notification.requestPermission = async () => "granted";
}"""
_SEND = """async ([type, data]) => {
  let done;
  const waitUntil = (promise) => { done = promise; };
  dispatchEvent(Object.assign(new Event(type), { data: { json: () => data }, waitUntil }));
  await done;
}"""
_NEW_KEY = "from icehouse.notices.models import PushKey; PushKey.objects.all().delete()"


@pytest.fixture(scope="module")
def service():
    with PushService() as service:
        yield service


@pytest.fixture(scope="module")
def site(service):
    with Server(ICEHOUSE_PUSH_HOSTS=service.url) as site:
        yield site


@pytest.fixture
def ann(new_page, site, service):
    """She has opened a table, and turned notifications on."""
    ann = new_page(permissions=["notifications"])
    ann.fresh = [service.subscription() for _ in range(2)]
    ann.add_init_script(f"({_PUSH_MANAGER})({json.dumps(ann.fresh)})")
    ann.invite = host_table(ann, site.url)
    press(ann, "Notify me when someone joins")
    expect(ann.get_by_text("This browser will notify you.")).to_be_visible()
    return ann


def is_pushed(service, subscription):
    return subscription["endpoint"].removeprefix(service.url) in service.paths


def test_a_subscription_made_under_another_key_is_replaced(ann, site, service, new_page):
    requests = []
    ann.on("request", lambda request: requests.append(request.url))
    ann.goto(f"{site.url}/account/notices", wait_until="networkidle")
    assert f"{site.url}/account/push" not in requests

    site.shell(_NEW_KEY)
    with ann.expect_response(lambda response: response.request.method == "PUT"):
        ann.reload()
    key = ann.request.get(f"{site.url}/account/push").json()["key"]
    assert ann.evaluate("JSON.parse(localStorage.held).key") == key
    expect(ann.get_by_text("Notifications are on.")).to_be_visible()
    join(new_page(), ann.invite, "Bob")
    wait_until(lambda: is_pushed(service, ann.fresh[1]), "a push")

    site.shell(_NEW_KEY)
    ann.evaluate("localStorage.refuses = 'as Safari does without a press'")
    ann.reload()
    expect(ann.get_by_role("button", name="Turn notifications on")).to_be_visible()


def test_the_worker_renews_a_subscription_with_no_page_open(ann, service, new_page):
    (worker,) = ann.context.service_workers
    ann.goto("about:blank")
    worker.evaluate(_PUSH_MANAGER, [renewed := service.subscription()])
    worker.evaluate(_SEND, ["pushsubscriptionchange", None])
    join(new_page(), ann.invite, "Bob")
    wait_until(lambda: is_pushed(service, renewed), "a push")


def test_a_browser_that_ignores_tags_shows_one_notice_for_a_table(ann, site):
    (worker,) = ann.context.service_workers
    worker.evaluate("""() => {
      const show = registration.showNotification.bind(registration);
      registration.showNotification = (title, { body, data }) => show(title, { body, data });
    }""")
    for table, body in [("a", "first"), ("b", "other"), ("a", "second")]:
        message = {"title": "Ambush", "body": body, "url": f"{site.url}/t/{table}", "tag": table}
        worker.evaluate(_SEND, ["push", message])
    shown = "async () => (await registration.getNotifications()).map((each) => each.body).sort()"
    wait_until(lambda: worker.evaluate(shown) == ["other", "second"], "one notice a table")
