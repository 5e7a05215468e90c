import { setAttribute, setText } from "./dom.js";

/** The line that says what the site wants, and the buttons below it. */
export class Prompt {
  #choices = null;

  constructor(element) {
    this.element = element;
  }

  draw({ draft, sealing, pending, narration, status }) {
    const { element } = this;
    const buttons = pending ? [] : draft.offersOn("button").map(({ choice }) => choice);
    // The last line of a story leaves room for the buttons that answer it.
    const narrating = Boolean(narration) && !(narration.last && buttons.length);
    const line = narration?.line ?? (pending ? element.dataset.sending : (draft.line ?? status));
    setText(element.querySelector(".prompt__line"), line);
    setAttribute(element, "data-asking", Boolean(draft.menu) && !pending && !narration);
    setAttribute(element, "data-pending", pending);
    setAttribute(element, "data-narrating", narrating);

    this.#drawChoices(narrating ? [] : buttons);
    const open = !pending && !narrating;
    this.action("back").hidden = !(open && draft.last);
    this.action("play").hidden = !(open && draft.whole && !sealing);
    this.action("seal").hidden = !(open && draft.whole && sealing);
    this.action("skip").hidden = !narrating;
  }

  action(name) {
    return this.element.querySelector(`[data-action="${name}"]`);
  }

  #drawChoices(choices) {
    const signature = JSON.stringify(choices.map(({ name, label, icon }) => [name, label, icon]));
    if (signature === this.#choices) return;
    this.#choices = signature;
    const buttons = choices.map(({ name, label, icon }) => {
      const button = Object.assign(document.createElement("button"), { name: "pick", value: name });
      button.className = choices.length === 1 ? "button button--primary" : "button";
      button.dataset.offer = "next";
      button.innerHTML = icon;
      button.append(label);
      return button;
    });
    this.element.querySelector(".prompt__choices").replaceChildren(...buttons);
  }
}
