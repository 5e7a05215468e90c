// The service worker, served at /sw.js. It shows pushes, opens the table of one that is tapped,
// and keeps the subscription alive.
// compat-ignore-file api.ServiceWorkerRegistration api.Notification: it runs only where push does.
// compat-ignore-file api.PushManager api.PushSubscription: the same.
/** @type {any} The checker knows only a page's globals, and not a service worker's. */
const worker = self;

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("push", (/** @type {any} */ event) => {
  event.waitUntil(show(event.data.json()));
});

worker.addEventListener("pushsubscriptionchange", (/** @type {any} */ event) => {
  event.waitUntil(renew());
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(openTable(event.notification.data));
});

/** @param {{ title: string, body: string, url: string, tag: string }} message */
async function show({ title, body, url, tag }) {
  // Safari does not replace by tag, so a table's notices would pile up.
  /** @type {Notification[]} */
  const shown = await worker.registration.getNotifications().catch(() => []);
  for (const earlier of shown) if (earlier.data === url) earlier.close();
  // Without `renotify`, one that replaces another would do so in silence.
  const options = { body, tag, data: url, renotify: true, icon: "/static/img/icon-192.png" };
  await worker.registration.showNotification(title, options);
}

/** The browser has ended or replaced the subscription. If this fails, the next page tries. */
async function renew() {
  const url = "/account/push";
  const { key, token } = await (await fetch(url)).json();
  const { pushManager } = /** @type {ServiceWorkerRegistration} */ (worker.registration);
  // This gives the browser's own replacement if it made one, and fails if that has another key.
  const subscribe = () =>
    pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const subscription = await subscribe().catch(async (/** @type {Error} */ error) => {
    if (error.name !== "InvalidStateError") throw error;
    await (await pushManager.getSubscription())?.unsubscribe();
    return subscribe();
  });
  const body = JSON.stringify(subscription);
  await fetch(url, { method: "POST", headers: { "X-CSRFToken": token }, body });
}

/** @param {string} url */
async function openTable(url) {
  /** @type {{ url: string, focus(): Promise<unknown> }[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  await (tabs.find((tab) => tab.url === url)?.focus() ?? worker.clients.openWindow(url));
}
