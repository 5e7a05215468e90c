import { Board } from "../board/board.js";
import { prefer, preference } from "../board/preferences.js";
import { Clocks } from "./clocks.js";
import { isAsked, Mover } from "./mover.js";
import { reportOnPremoves } from "./premoves.js";
import { importLate, onceLoaded, post } from "./requests.js";
import { Screen } from "./screen.js";
import { sound } from "./sounds.js";
import { listenForSteps } from "./stepper.js";

const CHAT = Promise.all([importLate("./chat.js"), importLate("./unread.js")]);
const COACH = Promise.all([importLate("./coach.js"), importLate("./threats.js")]);
const LISTS = importLate("./lists.js");

// A hint may have to queue behind other people's bots.
const HINT_PATIENCE_MS = 30000;

/** The page once the seats are full: the board, and all that stands around it. */
export class Game {
  #root;
  #play;
  #state;
  #notices;
  #screen;
  #mover;
  #lists;
  #clocks;
  #coach;

  constructor(root, start, parts, signal) {
    const { state } = start;
    const play = (this.#play = root.querySelector(".play"));
    const board = new Board(play, { signal });
    this.#root = root;
    this.#state = state;
    this.#notices = parts.notices;
    this.#mover = new Mover(root, board, state, parts, signal);
    this.#screen = new Screen(play, board, state, root.dataset.url);
    reportOnPremoves(root, board, parts.notices, signal); // After the mover, which clears the banner.
    this.#lists = onceLoaded(LISTS, signal, ({ Lists }) => new Lists(root, state));
    this.#clocks = new Clocks(root, signal);
    this.#clocks.set(start, state.seat);
    this.#markSeats();
    listenForSteps(play, board, this.#screen, signal);
    this.#startChat(parts.alerts, signal);
    if (root.querySelector(".tip")) this.#coach = onceLoaded(COACH, signal, (modules) => this.#startCoach(modules, state, signal));
    play.addEventListener("click", ({ target }) => target.closest("[data-hint]") && this.#hint());
    play.addEventListener("board:sound", ({ detail }) => sound(detail.sound));

    const words = root.querySelector(".history__words input");
    words.checked = preference(words.dataset.setting, words.defaultChecked);
    words.addEventListener("change", () => prefer(words.dataset.setting, words.checked));
  }

  receive(message, state) {
    if (state.over && !this.#state.over) sound("end");
    this.#state = state;
    this.#root.querySelector("#actions").elements.turn.value = state.turn;
    this.#mover.follow(state);
    this.#markSeats();
    this.#screen.follow(message, state);
    this.#lists.then((lists) => lists.follow(message, state));
    this.#clocks.set(message, state.seat);
    this.#coach?.then((follow) => follow(state, message.events?.events ?? []));
  }

  answered(answer) {
    this.#mover.answered(answer);
  }

  reconnected() {
    this.#mover.sendAgain();
  }

  get clocks() {
    return this.#clocks;
  }

  #startChat(alerts, signal) {
    const element = this.#root.querySelector(".chat");
    const onCount = (count) => alerts.then((loaded) => loaded.showUnread(count));
    const chat = onceLoaded(CHAT, signal, ([{ Chat }, { Unread }]) => {
      return new Chat(element, new Unread(this.#root, onCount, signal), Boolean(this.#state.seat));
    });
    element.addEventListener("click", ({ target }) => chat.then((loaded) => loaded.press(target)));
  }

  #startCoach([{ Coach }, { Threats }], first, signal) {
    const box = this.#root.querySelector('[data-setting="threats"]');
    const threats = box && new Threats(this.#root, box, (reason) => this.#notices.refuse(reason));
    const coach = new Coach(this.#root, first, signal);
    threats?.show(first.threats);
    return (state, events) => {
      threats?.show(state.threats);
      coach.follow(state, events);
    };
  }

  #markSeats() {
    const { waiting, seat } = this.#state;
    this.#play.toggleAttribute("data-my-move", isAsked(this.#state));
    const bars = [...this.#play.querySelectorAll(".bar")].sort((a, b) => a.dataset.seat - b.dataset.seat);
    for (const bar of bars) bar.classList.toggle("is-awaited", waiting.includes(Number(bar.dataset.seat)));
    // At one device, whoever moves next has their pieces at hand.
    const near = this.#play.querySelector(".play__me");
    if (!seat || near.contains(bars[seat - 1])) return;
    near.replaceChildren(...bars.splice(seat - 1, 1));
    this.#play.querySelector(".play__others").replaceChildren(...bars);
  }

  async #hint() {
    const button = this.#root.querySelector("[data-hint]");
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    const hint = await post(`${this.#root.dataset.url}/hint`, {}, HINT_PATIENCE_MS);
    button.ariaDisabled = null;
    if (!hint?.text) {
      this.#notices.refuse(hint?.error ?? this.#root.dataset.unreachable);
    } else if (hint.turn === this.#state.turn) {
      this.#screen.suggest(hint.picks);
      this.#notices.inform(hint.text);
    }
  }
}
