// Steps through an embedded game in place, and keeps up with it while its reader is at the end.

import { fillRegions } from "../live/regions.js";
import { follow } from "./feed.js";

const RETRY_MS = 2000;
/** @type {Record<string, string>} */
const KEYS = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const embed = part("content");
const buttons = /** @type {NodeListOf<HTMLAnchorElement>} */ (
  embed.querySelectorAll("[data-step]")
);

let [ply, last] = [Number(embed.dataset.ply), Number(embed.dataset.last)];
/** @type {Record<string, any>} The latest move, once the socket has told of it. */
const latest = { edition: embed.dataset.edition };
let isFetching = false;
let isBehind = false;

/** @returns {Record<string, number>} */
const targets = () => ({
  first: 0,
  previous: Math.max(ply - 1, 0),
  next: Math.min(ply + 1, last),
  last,
});

/** @param {number} to */
function address(to) {
  const url = new URL(location.href);
  url.searchParams.set("ply", String(to));
  return url.href;
}

function showSteps() {
  part("count").textContent = `${ply}/${last}`;
  for (const button of buttons) {
    const to = targets()[button.dataset.step ?? ""];
    button.href = address(to);
    button.setAttribute("aria-disabled", String(to === ply));
  }
}

/** @param {Record<string, any>} shown */
function show(shown) {
  fillRegions(embed, shown);
  part("onward").setAttribute("href", shown.url);
}

/** Asks for one move at a time, so that a held key skips those that it has passed. */
async function catchUp() {
  isBehind = true;
  if (isFetching) return;
  isFetching = true;
  while (isBehind) {
    isBehind = false;
    const asked = ply;
    try {
      const headers = { Accept: "application/json" };
      const answer = await fetch(address(asked), { headers, credentials: "omit" });
      if (answer.status === 404) return location.reload();
      if (!answer.ok) throw new Error(answer.statusText);
      const shown = await answer.json();
      part("offline").hidden = true;
      if (asked === ply && !(ply === last && latest.board)) show(shown);
    } catch {
      part("offline").hidden = false;
      isBehind = true;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
  isFetching = false;
}

/** @param {string} name */
function step(name) {
  if (targets()[name] === ply) return;
  ply = targets()[name];
  showSteps();
  if (ply === last && latest.board) show(latest);
  else catchUp();
}

/** @param {Record<string, any>} news */
function hear(news) {
  if (news.code === 404) return location.reload(); // Its page says that it has gone.
  if (news.error) return;
  const isRewritten = "edition" in news && news.edition !== latest.edition;
  const wasAtEnd = ply === last;
  last = Object.assign(latest, news).last;
  if (wasAtEnd || ply >= last) {
    ply = last;
    show(latest);
  } else if (isRewritten) catchUp();
  showSteps();
}

for (const button of buttons) {
  button.addEventListener("click", (event) => {
    event.preventDefault();
    step(button.dataset.step ?? "");
  });
}

addEventListener("keydown", (event) => {
  if (!KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  step(KEYS[event.key]);
});

if (embed.dataset.panel) {
  follow(embed.dataset.panel, hear, (isOnline) => {
    part("offline").hidden = isOnline;
  });
}
