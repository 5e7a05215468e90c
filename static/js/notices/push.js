/** @typedef {DOMStringMap} Settings The addresses and words that the page hands over. */

const root = document.documentElement;
const ANSWER_MS = 15000;

/**
 * Says on the root element how push stands here, and serves the buttons that change it.
 * @param {Settings} settings
 */
export async function offerPush(settings) {
  if (!("PushManager" in window && "serviceWorker" in navigator)) {
    // Only Safari on an iPhone or iPad has this, and there push needs the installed site.
    if ("standalone" in navigator && !navigator.standalone && isSecureContext) {
      root.dataset.push = "install";
    }
    return;
  }
  document.addEventListener("click", (event) => press(event, settings));
  const worker = await navigator.serviceWorker.getRegistration();
  const subscription = await worker?.pushManager.getSubscription();
  show(Boolean(subscription));
  if (!worker || !subscription) return;
  closeNotificationsInView(worker);
  document.addEventListener("visibilitychange", () => closeNotificationsInView(worker));
  // The site forgets a subscription with its session, as when a guest sets a password.
  if (!("subscribed" in settings)) tell("PUT", subscription, settings).catch(() => show(false));
}

/** @param {boolean} isOn */
function show(isOn) {
  root.dataset.push = isOn ? "on" : Notification.permission === "denied" ? "denied" : "off";
}

/**
 * @param {MouseEvent} event
 * @param {Settings} settings
 */
async function press({ target }, settings) {
  const button = target instanceof Element && target.closest("button[data-push]");
  if (!(button instanceof HTMLButtonElement) || button.ariaDisabled) return;
  const error = button.closest("[data-push-offer]")?.querySelector("[data-push-error]");
  error?.replaceChildren();
  button.ariaDisabled = "true";
  try {
    show(await (button.dataset.push === "on" ? turnOn(settings) : turnOff(settings)));
  } catch (trouble) {
    error?.append(trouble instanceof Refusal ? trouble.message : (settings.failed ?? ""));
  }
  button.ariaDisabled = null;
}

/** @param {Settings} settings */
async function turnOn(settings) {
  // First, because Safari asks only while the press is still fresh.
  if ((await Notification.requestPermission()) !== "granted") return false;
  await navigator.serviceWorker.register(settings.worker ?? "");
  const worker = await navigator.serviceWorker.ready;
  const signal = AbortSignal.timeout(ANSWER_MS);
  const { key } = await (await fetch(settings.url ?? "", { signal })).json();
  await (await worker.pushManager.getSubscription())?.unsubscribe();
  const options = { userVisibleOnly: true, applicationServerKey: key };
  await tell("PUT", await worker.pushManager.subscribe(options), settings);
  return true;
}

/** @param {Settings} settings */
async function turnOff(settings) {
  const subscription = await (await navigator.serviceWorker.ready).pushManager.getSubscription();
  if (subscription) {
    await subscription.unsubscribe();
    await tell("DELETE", subscription, settings).catch(() => {}); // Its service will say so too.
  }
  return false;
}

class Refusal extends Error {}

/**
 * @param {string} method
 * @param {PushSubscription} subscription
 * @param {Settings} settings
 */
async function tell(method, subscription, settings) {
  const response = await fetch(settings.url ?? "", {
    method,
    headers: { "X-CSRFToken": settings.token ?? "" },
    body: JSON.stringify(subscription),
    signal: AbortSignal.timeout(ANSWER_MS),
  });
  if (!response.ok) throw new Refusal((await response.json()).error);
}

/** @param {ServiceWorkerRegistration} worker */
async function closeNotificationsInView(worker) {
  if (document.hidden) return;
  for (const notification of await worker.getNotifications()) {
    if (new URL(notification.data).pathname === location.pathname) notification.close();
  }
}
