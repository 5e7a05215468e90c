import { prefer, preference } from "../board/preferences.js";
import { sound } from "./sounds.js";

/** What the chat does in the browser alone: muting, and calling for a look. */
export class Chat {
  #chat;

  constructor(chat, unread, isPlayer) {
    this.#chat = chat;
    let newest = unread.lines.at(-1) ?? 0;
    chat.addEventListener("table:lines", () => {
      this.#hideMuted();
      unread.count();
      const last = unread.lines.at(-1) ?? 0;
      if (isPlayer && last > newest) sound("chat");
      newest = Math.max(newest, last);
    });
    this.#hideMuted();
  }

  press(target) {
    const author = target.closest("[data-mute]")?.parentElement.dataset.author;
    if (author) this.#mute([...preference("muted", []), author]);
    else if (target.closest("[data-unmute]")) this.#mute([]);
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
