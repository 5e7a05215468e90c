// The board for replay, analysis, review and studies. Every link and form works without this
// script, which turns each into a step or a press of its viewer.

import { announce } from "../board/announce.js";
import { shortcut } from "../board/keyboard.js";
import { onNews } from "../live/panels.js";
import { socket } from "../live/socket.js";
import { submitted } from "../table/requests.js";
import { isUnsaved } from "./comment.js";
import { Following } from "./following.js";
import { isPlain } from "./pages.js";
import { Shapes } from "./shapes.js";
import { byId, Viewer } from "./viewer.js";

const root = /** @type {HTMLElement} */ (document.querySelector(".play"));
const viewer = new Viewer(root);
const shapes = new Shapes(viewer);
const { board, list } = viewer;

/** Points the stepper, the slider and the links at the node in view. */
function pointControls() {
  const line = list.line(viewer.node);
  const at = line.indexOf(viewer.node);
  const ply = line.slice(0, at + 1).findLast((node) => list.row(node)?.dataset.ply);
  const slider = /** @type {HTMLInputElement?} */ (document.getElementById("slider"));
  if (slider && ply) slider.value = list.row(ply)?.dataset.ply ?? "";
  const trying = /** @type {HTMLAnchorElement?} */ (document.getElementById("try"));
  if (trying) trying.search = viewer.address().search;
  const turned = viewer.address();
  turned.searchParams.set("facing", String(board.facing + Number(root.dataset.turnBy)));
  byId("step-turn").setAttribute("href", turned.href);
  if (list.isPaged || at < 0) return;
  byId("step-count").textContent = `${at} / ${line.length - 1}`;
  const places = { first: 0, previous: at - 1, next: at + 1, last: line.length - 1 };
  for (const [name, place] of Object.entries(places)) {
    const [link, node] = [byId(`step-${name}`), line[place] ?? viewer.node];
    Object.assign(link, { href: viewer.address(node), ariaDisabled: node === viewer.node || null });
    link.dataset.node = node;
  }
}

/** @param {string} ply */
function stepToPly(ply) {
  const [node, url] = [list.atPly(ply), viewer.address()];
  if (node) return viewer.step(node);
  url.searchParams.delete("node");
  url.searchParams.set("to", ply);
  viewer.visit(url);
}

/** On a phone, most of what changes the board lies below it. */
function showBoard() {
  if (root.getBoundingClientRect().top < 0) scrollTo({ top: 0 });
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement} button
 */
async function press(form, button) {
  const { busy, question } = button.dataset;
  // These name a move, which is not yet the one on the board.
  if (viewer.isStale && button.closest("#tools, #marks, .counsel")) return;
  if (button.ariaBusy || (question && !confirm(question))) return;
  const fields = /** @type {Record<string, string>} */ (
    Object.fromEntries(submitted(form, button))
  );
  const [label, node] = [button.textContent, viewer.node];
  button.ariaBusy = "true";
  if (busy) button.textContent = busy;
  const isWhole = !viewer.isListLive || Boolean(button.closest("#review"));
  if (await viewer.press(fields, { isWhole })) form.reset();
  button.ariaBusy = null;
  if (busy) button.textContent = label;
  if (viewer.node !== node) showBoard();
}

viewer.addEventListener("moved", pointControls);

root.addEventListener("board:move", (event) => {
  event.preventDefault();
  viewer.press({ move: /** @type {CustomEvent} */ (event).detail.move });
});

root.addEventListener("click", (event) => {
  // The board keeps the arrow keys while it has the focus, which only a keyboard means to give it.
  if (event.detail && document.activeElement?.closest(".board, .stash, .prompt")) {
    root.focus({ preventScroll: true });
  }
  const link = /** @type {Element} */ (event.target).closest(
    "a:is([data-step], [data-node], [data-go])",
  );
  if (!(link && isPlain(event))) return;
  event.preventDefault();
  if (link.getAttribute("data-step") === "turn") {
    board.facing += Number(root.dataset.turnBy);
    return viewer.refresh({ isWhole: !viewer.isStudy });
  }
  const node = link.getAttribute("data-node");
  if (node) viewer.step(node);
  else viewer.visit(link.getAttribute("href") ?? "");
  pointControls(); // Quick presses add up, though the position is still on its way.
  if (!link.matches("[data-step]")) showBoard();
});

root.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.id === "slider") stepToPly(target.value);
});

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const button = /** @type {HTMLButtonElement} */ (event.submitter);
  const id = form.getAttribute("id") ?? "";
  const isBehind = viewer.isBusy || (viewer.isStale && viewer.mayEdit);
  if (!(["go", "comment"].includes(id) || "go" in form.dataset || (id && isBehind))) return;
  event.preventDefault();
  if (id === "go") {
    if (button.name === "to") stepToPly(button.value);
    else viewer.step(button.value);
    if (!form.contains(button)) showBoard();
  } else if (id === "comment") {
    viewer.saveComment();
  } else if ("go" in form.dataset) {
    press(form, button);
  } else {
    // It leaves the page, so it waits for the edits before it, which may give it a new address.
    await viewer.settle();
    const fresh = /** @type {HTMLFormElement} */ (byId(id));
    const twin = [...fresh.querySelectorAll("button")].find((each) => each.isEqualNode(button));
    if (!(viewer.isBusy || viewer.isStale)) fresh.requestSubmit(twin);
  }
});

document.addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  const way = list.element.contains(target) && { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const link = document.getElementById(`step-${shortcut(event)}`);
  if (way) viewer.step(list.neighbour(viewer.node, way));
  else if (shortcut(event) === "draw") shapes.switch();
  else if (link) link.click();
  else return;
  event.preventDefault();
});

// A study's readers are sent only the board, until they reach for the rest.
for (const reach of ["pointerover", "focusin"]) {
  root.querySelector(".analysis__more")?.addEventListener(reach, () => {
    if (viewer.isStale && !viewer.mayEdit && !viewer.isBusy) viewer.refresh();
  });
}

async function showReview() {
  if (!document.getElementById("queue")) return;
  viewer.refresh({ isWhole: true });
  await viewer.saveComment();
  announce(document.getElementById("finding")?.textContent ?? "");
}

onNews(root, ({ done, over, turn }, panel) => {
  if (done) showReview();
  else if (over) viewer.reload();
  else if (turn > Number(panel.dataset.turn)) viewer.refresh({ isWhole: true });
});
// Where no socket gets through, each failed try asks for the page instead.
socket.on("connection", ({ isOnline }) => isOnline || showReview());

let address = location.pathname + location.search;
viewer.addEventListener("moved", () => (address = location.pathname + location.search));
addEventListener("popstate", async () => {
  if (address === location.pathname + location.search) return;
  if (viewer.isStudy || !isUnsaved()) return void viewer.visit(location.href);
  // Saving makes a newer page in the history, which Forward then leads to.
  await viewer.saveComment();
  if (!isUnsaved()) history.back();
});

if (viewer.isStudy) new Following(viewer);
else viewer.prepare();
pointControls();
if ("wanted" in byId("review").dataset) byId("review").scrollIntoView({ block: "nearest" });
