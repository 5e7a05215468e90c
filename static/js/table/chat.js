import { prefer, preference } from "../board/preferences.js";
import { newId } from "./requests.js";
import { sound } from "./sounds.js";
import { Unread } from "./unread.js";

/** What the chat does in the browser alone: clearing a sent line, muting, and calling for a look. */
export class Chat {
  #chat;
  #unread;

  constructor(root, { notices, alerts }, isPlayer, signal) {
    const chat = (this.#chat = root.querySelector(".chat"));
    const field = chat.querySelector("[name=text]");
    root.addEventListener("table:done", ({ detail: sent }) => {
      // The next line may be under way already.
      if (sent.has("text")) {
        field.value = withoutPrefix(field.value, sent.get("text"));
        chat.querySelector("[name=id]").value = newId();
      }
      if (sent.get("action").startsWith("report")) notices.inform(chat.dataset.reported);
    });
    this.#unread = new Unread(root, (count) => alerts.showUnread(count), signal);
    let newest = this.#unread.lines.at(-1) ?? 0;
    chat.addEventListener("table:lines", () => {
      this.#hideMuted();
      this.#unread.count();
      const last = this.#unread.lines.at(-1) ?? 0;
      if (isPlayer && last > newest) sound("chat");
      newest = Math.max(newest, last);
    });
    chat.addEventListener("click", ({ target }) => {
      const author = target.closest("[data-mute]")?.parentElement.dataset.author;
      if (author) this.#mute([...preference("muted", []), author]);
      else if (target.closest("[data-unmute]")) this.#mute([]);
    });
    this.#hideMuted();
  }

  #mute(authors) {
    prefer("muted", authors);
    this.#hideMuted();
  }

  #hideMuted() {
    const muted = preference("muted", []);
    const lines = [...this.#chat.querySelectorAll("[data-author]")];
    for (const line of lines) line.hidden = muted.includes(line.dataset.author);
    this.#chat.querySelector("[data-unmute]").hidden = !lines.some((line) => line.hidden);
  }
}

const withoutPrefix = (text, prefix) => (text.startsWith(prefix) ? text.slice(prefix.length) : text);
