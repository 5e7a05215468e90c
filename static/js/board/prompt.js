import { setAttribute, setText } from "./dom.js";

/** The line that says what the site wants, and the buttons below it. */
export class Prompt {
  #choices = null;

  constructor(element) {
    this.element = element;
  }

  get line() {
    return this.element.querySelector(".prompt__line").textContent;
  }

  /** The button that sends a whole move, while one is on show. */
  get confirmation() {
    return [this.action("play"), this.action("seal")].find((button) => !button.hidden) ?? null;
  }

  draw({ draft, sealing, pending, premove, narration, status }) {
    const { element } = this;
    const asking = Boolean(draft.menu) && !pending && premove !== "idle";
    const buttons = asking ? draft.offersOn("button").map(({ choice }) => choice) : [];
    // The last line of a story leaves room for the buttons that answer it.
    const narrating = Boolean(narration) && !(narration.last && buttons.length);
    const line = pending ? element.dataset.sending : asking ? this.#request(draft, premove) : status;
    setText(element.querySelector(".prompt__line"), narration?.line ?? line);
    setAttribute(element, "data-asking", asking && !premove && !narration);
    setAttribute(element, "data-pending", pending);
    setAttribute(element, "data-narrating", narrating);

    this.#drawChoices(narrating ? [] : buttons);
    const open = asking && !narrating;
    const whole = open && draft.whole && !premove;
    this.action("back").hidden = !(open && draft.begun && premove !== "queued");
    this.action("play").hidden = !(whole && !sealing);
    this.action("seal").hidden = !(whole && sealing);
    this.action("cancel").hidden = !(open && premove === "queued");
    this.action("skip").hidden = !narrating;
  }

  #request(draft, premove) {
    const { aimed, queued } = this.element.dataset;
    if (premove === "queued") return queued;
    return draft.aimed ? aimed.replace("{square}", draft.aimed.split(":")[1]) : draft.line;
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
