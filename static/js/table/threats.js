import { announce } from "../board/announce.js";
import { post } from "./requests.js";

/** Marks the squares that the server says are threatened, and asks it to start or stop saying so. */
export class Threats {
  #root;
  #box;
  /** @type {string[] | null} */
  #squares = null;

  /**
   * @param {HTMLElement} root
   * @param {HTMLInputElement} box
   * @param {(reason: string) => void} onRefused
   */
  constructor(root, box, onRefused) {
    const { url = "", unreachable = "" } = root.dataset;
    this.#root = root;
    this.#box = box;
    // One at a time, so that the last press is the one that stands.
    let asking = Promise.resolve();
    box.addEventListener("change", () => {
      const action = box.checked ? "show-threats" : "hide-threats";
      asking = asking.then(async () => {
        const answer = await post(url, { action });
        if (answer?.table) return;
        onRefused(answer?.error ?? unreachable);
        box.checked = Boolean(this.#squares);
      });
    });
  }

  /** @param {string[] | null} squares Null for a player who is not shown them. */
  show(squares) {
    const before = this.#squares;
    this.#squares = squares;
    if (Boolean(squares) !== Boolean(before)) this.#box.checked = Boolean(squares);
    if (`${squares ?? ""}` === `${before ?? ""}`) return;
    for (const square of this.#root.querySelectorAll("[data-square]")) {
      square.toggleAttribute(
        "data-threatened",
        Boolean(squares?.includes(square.getAttribute("data-square") ?? "")),
      );
    }
    if (squares?.length) announce(this.#box.dataset.said?.replace("{squares}", squares.join(", ")));
  }
}
