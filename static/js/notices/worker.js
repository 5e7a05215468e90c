// The service worker, served at /sw.js. It shows pushes, and a tap on one opens its table.

/** @type {any} The checker knows only a page's globals, and not a service worker's. */
const worker = self;

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title, body, url, tag } = event.data.json();
  // Without `renotify`, one that replaces another would do so in silence.
  const options = { body, tag, data: url, renotify: true, icon: "/static/img/icon-192.png" };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(openTable(event.notification.data));
});

/** @param {string} url */
async function openTable(url) {
  /** @type {{ url: string, focus(): Promise<unknown> }[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  await (tabs.find((tab) => tab.url === url)?.focus() ?? worker.clients.openWindow(url));
}
