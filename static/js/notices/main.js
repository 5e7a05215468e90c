// What every page does for a visitor who is somebody: the count on the app's icon, and push.

import { onNews } from "../live/panels.js";
import { offerPush } from "./push.js";

const settings = /** @type {HTMLElement} */ (document.getElementById("notices")).dataset;

onNews(document, ({ waiting }) => {
  // compat-ignore api.Navigator.setAppBadge: the header has the count too.
  if (waiting !== undefined) navigator.setAppBadge?.(waiting).catch(() => {});
});
offerPush(settings);
