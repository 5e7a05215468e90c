// Suggests this device's own time zone.

const zones = document.querySelector("select[data-own-zone]");
const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones instanceof HTMLSelectElement && [...zones.options].some((o) => o.value === ownZone)) {
  zones.value = ownZone;
}
