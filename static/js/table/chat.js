import { preference, prefer } from "./preferences.js";

/** What the chat does in the browser alone: clearing a sent line, and muting. */
export class Chat {
  #chat;

  constructor(root, notices) {
    const chat = (this.#chat = root.querySelector(".chat"));
    const field = chat.querySelector("[name=text]");
    root.addEventListener("table:done", ({ detail: sent }) => {
      // The next line may be under way already.
      if (sent.has("text")) field.value = withoutPrefix(field.value, sent.get("text"));
      if (sent.get("action").startsWith("report")) notices.inform(chat.dataset.reported);
    });
    chat.addEventListener("table:lines", () => this.#hideMuted());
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
