import { announce } from "../board/announce.js";
import { Board } from "../board/board.js";
import { currentToken } from "../table/requests.js";
import { isUnsaved, lockComment, swapComment, unsaved } from "./comment.js";
import { MoveList } from "./moves.js";
import { fetchPage, report, reportRefusal, returnAfterLanguage, swapIn } from "./pages.js";
import { Reels } from "./reels.js";

/** @import { Frame } from "./reels.js" */
/** @typedef {Record<string, string>} Fields */

/** A held key or a dragged slider asks for no page until it rests. */
const REST_MS = 70;
const LOOK_AHEAD = 6;
const ROW_PX = 60;
/** So many characters fit under the board. */
const TOLD = 80;

/** @param {string} id */
export const byId = (id, page = document) => /** @type {HTMLElement} */ (page.getElementById(id));
/** @param {string} id */
export const jsonIn = (id, page = document) => JSON.parse(byId(id, page).textContent ?? "");

/**
 * Brings a board's page to one node after another. A position is shown at once where it is at
 * hand, and the menu and the tools follow from the server. Requests go one at a time, since each
 * edit changes the address that the next one needs.
 *
 * It gives `moved` whenever its node or that node's row changes, and `stepped` when its reader
 * goes somewhere.
 */
export class Viewer extends EventTarget {
  /** The node that is wanted. */
  node = byId("moment").dataset.node ?? "";
  /** What each step posts, if anything. @type {Fields | undefined} */
  stepFields;
  /** Stands in for the node's own address. @type {string | undefined} */
  fixedAddress;
  /** Whether something else keeps the move list fresh. */
  isListLive = false;

  #reels = new Reels();
  #shown = this.node;
  #visits = 0;
  /** The visit of a step that has yet to post its `stepFields`. */
  #unposted = -1;
  #timer = 0;
  #queue = Promise.resolve();
  #waiting = 0;
  #isLeaving = false;
  #status = jsonIn("board-state").status;

  /** @param {HTMLElement} root */
  constructor(root) {
    super();
    this.root = root;
    this.board = new Board(root);
    this.list = new MoveList(/** @type {HTMLFormElement} */ (byId("go")));
    this.isStudy = Boolean(root.dataset.panel);
    this.mayEdit = "editable" in byId("moment").dataset;
    this.list.mark(this.node);
    this.list.reveal();
    addEventListener("submit", (event) => (this.#isLeaving = !event.defaultPrevented));
    addEventListener("pageshow", () => (this.#isLeaving = false));
  }

  get isBusy() {
    return this.#waiting > 0 || isUnsaved();
  }

  /** Whether the parts beside the board are those of another node. */
  get isStale() {
    return byId("moment").dataset.node !== this.node;
  }

  address(node = this.node) {
    const { url = "", node: own } = byId("moment").dataset;
    const address = new URL(url, location.href);
    address.searchParams.set("node", node);
    address.searchParams.set("facing", String(this.board.facing));
    if (node !== own) address.searchParams.delete("retry");
    return address;
  }

  /**
   * @param {string | undefined} node
   * @param {Frame} [frame]
   */
  go(node, frame = node ? this.#reels.frame(node) : undefined) {
    if (!node || node === this.node) return;
    this.saveComment();
    this.node = node;
    this.#visits += 1;
    report();
    if (frame) this.#showFrame(frame);
    else this.list.mark(node);
    this.#markStale();
    // A study's readers need nothing more, so a crowd that follows asks for nothing.
    if (!frame || this.mayEdit || !this.isStudy) this.refresh({ after: frame ? REST_MS : 0 });
  }

  /** @param {string | undefined} node */
  step(node) {
    if (!node || node === this.node) return;
    this.dispatchEvent(new Event("stepped"));
    this.go(node);
    this.#unposted = this.#visits;
    this.prepare();
  }

  /** Posts as a step to the node in view would. */
  stay() {
    this.#unposted = this.#visits;
    this.refresh();
  }

  /** Resolves once all that was asked for is done, and the whole page is at the node in view. */
  settle() {
    this.saveComment();
    return this.#enqueue(async () => this.isStale && this.#fetch(this.address(), undefined, false));
  }

  /** Unless that would drop a comment, or a form is already leading elsewhere. */
  async reload() {
    await this.saveComment();
    if (!(isUnsaved() || this.#isLeaving)) location.reload();
  }

  /** Fetches the positions around the node. */
  prepare() {
    const line = this.list.line(this.node);
    const at = line.indexOf(this.node);
    const near = line.slice(Math.max(0, at - LOOK_AHEAD), at + LOOK_AHEAD);
    if (near.length > 1) this.#enqueue(async () => void this.#reels.prepare(near, this.address()));
  }

  /** @param {{ after?: number, isWhole?: boolean }} manner */
  refresh({ after = 0, isWhole = false } = {}) {
    const visit = this.#visits;
    const fetch = async () => {
      if (!isWhole && visit !== this.#visits) return;
      const fields = this.#unposted === this.#visits ? this.stepFields : undefined;
      this.#unposted = -1;
      const posted = fields ?? (this.#sealedAt(this.node) ? {} : undefined);
      await this.#fetch(this.address(), posted, isWhole || !this.list.row(this.node));
    };
    if (isWhole) return void this.#enqueue(fetch);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#enqueue(fetch), after);
  }

  /** @param {string | URL} url Of this board. */
  visit(url) {
    this.saveComment();
    this.dispatchEvent(new Event("stepped"));
    this.#visits += 1;
    return this.#enqueue(() => this.#fetch(url, undefined, true));
  }

  /**
   * Posts a press at the node in view. Resolves to whether it was taken.
   * @param {Fields} fields
   */
  press(fields, { isWhole = !this.isListLive } = {}) {
    const [node, visit] = [this.node, this.#visits];
    this.saveComment();
    return this.#enqueue(() => this.#fetch(this.address(node), fields, isWhole, visit));
  }

  saveComment() {
    return this.#enqueue(async () => {
      const comment = unsaved();
      if (!comment) return;
      const visit = comment.node === this.node ? this.#visits : -1;
      const { node, fields, done } = comment;
      await this.#fetch(this.address(node), fields, !this.isListLive, visit, done);
    });
  }

  /** @param {string} html */
  relist(html) {
    this.list.fill(html);
    this.#tell();
    this.dispatchEvent(new Event("moved"));
  }

  /**
   * @template T
   * @param {() => Promise<T>} task
   */
  #enqueue(task) {
    this.#waiting += 1;
    const done = this.#queue.then(task).finally(() => (this.#waiting -= 1));
    this.#queue = done.then(() => {}, reportError);
    return done;
  }

  /** @param {string} node */
  #sealedAt(node) {
    const field = /** @type {HTMLInputElement} */ (byId("edit").querySelector("[name=sealed]"));
    return byId("moment").dataset.node === node ? field.value : "";
  }

  /**
   * @param {string | URL} url
   * @param {Fields | undefined} fields
   * @param {boolean} isWhole
   */
  async #fetch(url, fields, isWhole, visit = this.#visits, onTaken = () => {}) {
    const sealed = this.#sealedAt(new URL(url, location.href).searchParams.get("node") ?? "");
    const body = fields && { ...fields, sealed, csrfmiddlewaretoken: currentToken() ?? "" };
    const headers = { "X-Parts": isWhole ? "all" : "node" };
    const answer = await fetchPage(url, body, headers).catch(() => null);
    if (!answer?.ok) {
      this.board.refuse();
      if (visit === this.#visits) this.node = this.#shown;
      this.#arrive(false);
      reportRefusal(answer?.page);
      return false;
    }
    onTaken();
    if (answer.location) location.assign(answer.location);
    else this.#show(answer.page, visit === this.#visits, fields);
    return true;
  }

  /**
   * @param {Document} page
   * @param {boolean} isWanted False if the reader has gone elsewhere since it was asked for.
   * @param {Fields | undefined} fields
   */
  #show(page, isWanted, fields) {
    const [before, focused] = [byId("moment").dataset.url, document.activeElement];
    const [frame, state] = [jsonIn("frame", page), jsonIn("board-state", page)];
    const isMove = Boolean(fields?.move);
    if (fields) report();
    if (isWanted) swapComment(page);
    swapIn(page);
    const list = /** @type {HTMLFormElement?} */ (page.getElementById("go"));
    if (list && !this.isListLive) {
      this.list.replaceBy(list);
      this.list.reveal();
    }
    // The address of a board of one's own holds its tree, so Back undoes an edit.
    if (fields && !this.isStudy && byId("moment").dataset.url !== before) {
      history.pushState(null, "", byId("moment").dataset.url);
    }
    if (!isWanted) return void this.dispatchEvent(new Event("moved"));

    if (frame.node !== this.node) this.dispatchEvent(new Event("stepped"));
    if (this.list.isPaged) byId("stepper").replaceWith(byId("stepper", page));
    const isNew = frame.node !== this.#shown;
    this.node = frame.node;
    if (isMove) this.board.offer(null);
    this.#showFrame({ ...frame, status: state.status }, isMove && isNew);
    this.board.showOrder(state.order, { fixed: state.fixed });
    this.board.offer(state.menu, { seat: state.seat, sealing: state.sealing });
    if (fields && (isMove || fields.action === "ask")) {
      const prompt = state.menu ? this.root.querySelector(".prompt__line")?.textContent : "";
      announce(`${byId("moment").textContent} ${prompt}`);
    }
    this.#settleFocus(focused);
  }

  /** @param {Frame} frame */
  #showFrame(frame, isMove = false) {
    const { board } = this;
    const [from, isNew] = [board.fragments, frame.node !== this.#shown];
    const isOnward = isMove || (isNew && this.list.before(frame.node) === this.#shown);
    if (isNew) {
      board.skip();
      board.offer(null);
      board.showOrder(null);
      if (!isMove) announce(frame.story.join(". ") || frame.status);
    }
    board.update(frame.fragments);
    this.#status = frame.status;
    this.#tell(frame.node);
    const narrated = isMove && "narrated" in byId("moment").dataset;
    if (isOnward) board.play(frame.events, { from, narrated });
    if (this.isStale) {
      for (const bar of this.root.querySelectorAll(".bar")) {
        const isAwaited = frame.awaited.includes(Number(bar.getAttribute("data-seat")));
        bar.classList.toggle("is-awaited", isAwaited);
      }
    }
    this.#shown = frame.node;
    this.#arrive(isNew);
  }

  /** @param {boolean} isNew */
  #arrive(isNew) {
    this.list.mark(this.node);
    this.#markStale();
    if (isNew) this.list.reveal();
    this.rewriteAddress();
    this.dispatchEvent(new Event("moved"));
  }

  /** Where the list lies below the screen, a reader gets the latest comment under the board. */
  #tell(node = this.#shown) {
    const isOut = this.list.element.getBoundingClientRect().top > innerHeight - ROW_PX;
    const said = !this.mayEdit && isOut ? this.list.comment(node) : "";
    this.board.status(said.length > TOLD ? `${said.slice(0, TOLD)}…` : said || this.#status);
  }

  #markStale() {
    this.root.toggleAttribute("data-stale", this.isStale && this.mayEdit);
    lockComment(this.isStale);
  }

  rewriteAddress() {
    // Browsers refuse to change it very often, so a board of one's own waits for its page.
    if (this.isStale && !this.isStudy) return;
    const own = this.isStale ? this.address().href : (byId("moment").dataset.url ?? "");
    const url = new URL(this.fixedAddress ?? own, location.href);
    returnAfterLanguage(url.pathname + url.search);
    if (url.href === location.href) return;
    try {
      history.replaceState(null, "", url);
    } catch {
      // As above.
    }
    dispatchEvent(new CustomEvent("page:continues", { detail: url.pathname }));
  }

  /**
   * Offers the way onward, and catches a focus whose button has gone.
   * @param {Element | null} focused
   */
  #settleFocus(focused) {
    /** @param {string} selector */
    const find = (selector) => /** @type {HTMLElement?} */ (this.root.querySelector(selector));
    // The keyboard's cursor would show the next seat where the last one aimed.
    if (this.#sealedAt(this.node) && document.activeElement?.matches("body, .square")) {
      find(".square")?.focus({ preventScroll: true });
    }
    const isLost = !focused?.isConnected && document.activeElement === document.body;
    (find("[data-focus]") ?? (isLost ? this.root : null))?.focus({ preventScroll: true });
  }
}
