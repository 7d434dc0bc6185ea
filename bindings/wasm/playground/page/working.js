// Shows that work is under way, how far it has come, and for how long.

import { byId } from "./dom.js";

export class Working {
  #timer = 0;
  #since = 0;
  #text = "";

  /** @param {string} id of the element that is busy meanwhile, and has a `.working` in it */
  constructor(id) {
    this.card = byId(id);
    this.label = /** @type {Element} */ (this.card.querySelector(".working span"));
  }

  get isBusy() {
    return this.card.ariaBusy === "true";
  }

  /** @param {string} text */
  start(text) {
    this.end();
    this.card.ariaBusy = "true";
    this.#since = Date.now();
    this.#timer = setInterval(() => this.say(this.#text), 1000);
    this.say(text);
  }

  /** @param {string} text */
  say(text) {
    const seconds = Math.floor((Date.now() - this.#since) / 1000);
    this.#text = text;
    this.label.textContent = `${text}…${seconds ? ` ${seconds} s` : ""}`;
  }

  end() {
    clearInterval(this.#timer);
    this.card.ariaBusy = "false";
  }
}
