// Keeps a study's page live: its move list, and the presenter's position for those who follow.

import { onNews } from "../live/panels.js";
import { socket } from "../live/socket.js";
import { isBeingWritten } from "./comment.js";
import { report } from "./pages.js";
import { fromLines } from "./reels.js";
import { byId, jsonIn } from "./viewer.js";

/** @import { Frame } from "./reels.js" */
/** @import { Viewer } from "./viewer.js" */
/** @typedef {{ presenter: number | null, name: string, latest: string }} Lead */

/**
 * @typedef {object} News
 * @property {number} [code]
 * @property {boolean} [is_editor]
 * @property {string} [setting]
 * @property {string} [moves]
 * @property {string} [frame]
 * @property {Lead} [lead]
 * @property {string} [title]
 */

const GONE = [401, 403, 404];
/** A crowd that all want their page again, as a game ends, ask for it over so long. */
const SPREAD_MS = 15000;

export class Following {
  #viewer;
  #element = byId("following");
  /** @type {Lead} */
  #lead = jsonIn("lead");
  /** The presenter's. @type {Frame | undefined} */
  #frame;
  #isFollowing = "isFollowing" in this.#element.dataset;
  #isOffline = false;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    onNews(viewer.root, (news, panel) => panel === viewer.root && this.#hear(news));
    socket.on("connection", ({ isOnline }) => {
      this.#isOffline = !isOnline;
      if (!isOnline) viewer.isListLive = false;
      this.#draw();
    });
    viewer.addEventListener("stepped", () => this.#follow(false));
    byId("follow").addEventListener("click", () => {
      this.#follow(true);
      viewer.root.focus({ preventScroll: true });
      if (this.#frame) viewer.go(this.#frame.node, this.#frame);
      else location.assign(location.pathname);
    });
    if (!this.#isFollowing) viewer.prepare();
    this.#draw();
  }

  get #isPresenting() {
    return String(this.#lead.presenter) === this.#element.dataset.editor;
  }

  /** @param {boolean} isFollowing */
  #follow(isFollowing) {
    this.#isFollowing = isFollowing;
    this.#draw();
  }

  /** @param {News} news */
  #hear({ code = 0, is_editor: isEditor, setting, moves, frame, lead, title }) {
    const viewer = this.#viewer;
    if (GONE.includes(code) || isEditor === !viewer.mayEdit) return void viewer.reload();
    if (setting && setting !== this.#element.dataset.setting) {
      this.#element.dataset.setting = setting;
      setTimeout(() => viewer.refresh({ isWhole: true }), Math.random() * SPREAD_MS);
    }
    if (title) this.#retitle();
    const wasAtLatest = viewer.node === this.#lead.latest;
    // Those whom the presenter has just handed over to go on together.
    if (this.#isPresenting) this.#isFollowing = true;
    this.#lead = lead ?? this.#lead;
    if (frame) this.#frame = fromLines(frame);
    if (moves) this.#relist(moves);

    const shown = this.#frame;
    if (this.#isFollowing && !this.#isPresenting) {
      if (shown?.node !== viewer.node && isBeingWritten()) this.#isFollowing = false;
      else viewer.go(shown?.node, shown);
    } else if (wasAtLatest && viewer.node !== this.#lead.latest) {
      const { latest } = this.#lead;
      // A presenter who is writing keeps their followers with them.
      if (isBeingWritten()) viewer.stay();
      else viewer.go(latest, shown?.node === latest ? shown : undefined);
    }
    this.#draw();
  }

  /** The heading is a region, and the rest follow it. */
  #retitle() {
    const title = this.#viewer.root.querySelector("h1")?.textContent ?? "";
    document.title = document.title.replace(/.*(?= · )/, () => title);
    document.getElementById("whole-title")?.replaceChildren(title);
  }

  /** @param {string} html */
  #relist(html) {
    const viewer = this.#viewer;
    const { list, node } = viewer;
    const [line, outlook] = [list.line(node), list.outlook(node)];
    viewer.isListLive = true;
    viewer.relist(html);
    if (line.includes(node) && !list.row(node)) {
      // Saving the comment will bring the line back.
      if (isBeingWritten()) return;
      const isWandering = !(this.#isFollowing || viewer.isBusy);
      if (this.#isFollowing && !this.#isPresenting) return;
      viewer.go(line.findLast((each) => list.row(each)));
      if (isWandering) report(this.#element.dataset.deleted);
    } else if (list.outlook(node) !== outlook) {
      list.reveal();
      if (viewer.mayEdit && line.includes(node) && !viewer.isBusy) viewer.refresh();
    }
  }

  #draw() {
    const viewer = this.#viewer;
    const isWith = this.#isFollowing || this.#isPresenting;
    const own = this.#isPresenting ? "presenting" : isWith ? "following" : "wandering";
    const state = this.#isOffline ? "offline" : own;
    for (const part of viewer.root.querySelectorAll("[data-when]")) {
      const when = part.getAttribute("data-when") ?? "";
      part.toggleAttribute("hidden", !when.split(" ").includes(state));
    }
    this.#element.querySelector("bdi")?.replaceChildren(this.#lead.name);
    viewer.stepFields = this.#isPresenting ? { action: "show" } : undefined;
    const turned = viewer.board.facing ? `?facing=${viewer.board.facing}` : "";
    viewer.fixedAddress = isWith ? viewer.address().pathname + turned : undefined;
    viewer.rewriteAddress();
  }
}
