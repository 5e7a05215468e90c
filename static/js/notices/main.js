// What every page does for a visitor who is somebody: the live count, and push.

import { followCount } from "./count.js";
import { offerPush } from "./push.js";

const settings = /** @type {HTMLElement} */ (document.getElementById("notices")).dataset;

followCount(settings.socket ?? "");
offerPush(settings);

const zones = document.querySelector("select[data-own-zone]");
const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones instanceof HTMLSelectElement && [...zones.options].some((o) => o.value === ownZone)) {
  zones.value = ownZone;
}
