// This browser's push subscription. Few visitors have one, so `main.js` loads this when it must.
// compat-ignore-file api.PushManager api.PushSubscription: `offerPush` stops where there is no push.
// compat-ignore-file api.Notification api.ServiceWorkerRegistration api.PushSubscriptionOptions: as above.

/** @import { Settings } from "./main.js" */

const ANSWER_MS = 15000;

/**
 * Looks after a subscription from an earlier visit.
 * @param {ServiceWorkerRegistration} worker
 * @param {PushSubscription} subscription
 * @param {Settings} settings
 */
export async function keep(worker, subscription, settings) {
  closeNotificationsInView(worker);
  document.addEventListener("visibilitychange", () => closeNotificationsInView(worker));
  if (settings.subscribed?.includes(await fingerprint(subscription))) return;
  // The site has forgotten it, as when a guest sets a password, or has another key by now.
  await subscribe(worker, subscription, settings);
}

/**
 * What the site calls a subscription, if it has it and signs with the same key.
 * @param {PushSubscription} subscription
 */
async function fingerprint(subscription) {
  const text = new TextEncoder().encode(`${keyOf(subscription)} ${subscription.endpoint}`);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", text));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * The one key whose pushes a subscription takes, in base64url.
 * @param {PushSubscription} subscription
 */
function keyOf({ options }) {
  const bytes = new Uint8Array(options.applicationServerKey ?? new ArrayBuffer(0));
  const base64 = btoa(String.fromCharCode(...bytes));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {Settings} settings */
export async function turnOn(settings) {
  await navigator.serviceWorker.register(settings.worker ?? "");
  return subscribe(await navigator.serviceWorker.ready, null, settings);
}

/**
 * Gives the site a subscription: `kept` if that was made for the site's key, or else a new one.
 * @param {ServiceWorkerRegistration} worker
 * @param {PushSubscription | null} kept
 * @param {Settings} settings
 */
async function subscribe({ pushManager }, kept, settings) {
  const signal = AbortSignal.timeout(ANSWER_MS);
  const { key } = await (await fetch(settings.url ?? "", { signal })).json();
  let subscription = kept;
  if (!subscription || keyOf(subscription) !== key) {
    await (await pushManager.getSubscription())?.unsubscribe();
    const options = { userVisibleOnly: true, applicationServerKey: key };
    subscription = await pushManager.subscribe(options);
  }
  await tell("PUT", subscription, settings);
  return true;
}

/** @param {Settings} settings */
export async function turnOff(settings) {
  const subscription = await (await navigator.serviceWorker.ready).pushManager.getSubscription();
  if (subscription) {
    await subscription.unsubscribe();
    await tell("DELETE", subscription, settings).catch(() => {}); // Its service will say so too.
  }
  return false;
}

/**
 * @param {string} method
 * @param {PushSubscription} subscription
 * @param {Settings} settings
 */
async function tell(method, subscription, settings) {
  const response = await fetch(settings.url ?? "", {
    method,
    headers: { Accept: "application/json", "X-CSRFToken": settings.token ?? "" },
    body: JSON.stringify(subscription),
    signal: AbortSignal.timeout(ANSWER_MS),
  });
  if (!response.ok) throw new Error("Refused", { cause: (await response.json()).error });
}

/** @param {ServiceWorkerRegistration} worker */
async function closeNotificationsInView(worker) {
  if (document.hidden) return;
  for (const notification of await worker.getNotifications()) {
    if (new URL(notification.data).pathname === location.pathname) notification.close();
  }
}
