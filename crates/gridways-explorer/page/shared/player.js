// Play, pause, step and scrub through the steps of a search, a solution or a walk.

import { element, make } from "./dom.js";
import { showCount } from "./numbers.js";

export class Player {
  #at = 0;
  #steps = 0;
  #perSecond = 1;
  #frame = 0;
  #back = control("back", "Step back");
  #play = control("play", "Play");
  #forward = control("forward", "Step forward");
  #slider = make("input", "");
  #label = make("span", "count");
  #show;

  /**
   * @param {string} id the element to fill with controls
   * @param {(at: number) => void} show shows the state after `at` steps
   */
  constructor(id, show) {
    this.#show = show;
    this.#slider.type = "range";
    this.#slider.ariaLabel = "Step";
    this.#back.onclick = () => this.seek(this.#at - 1);
    this.#forward.onclick = () => this.seek(this.#at + 1);
    this.#slider.oninput = () => this.seek(this.#slider.valueAsNumber);
    this.#play.onclick = () => (this.#frame ? this.pause() : this.play());
    element(id).append(this.#back, this.#play, this.#forward, this.#slider, this.#label);
    this.load(0, 1);
  }

  get at() {
    return this.#at;
  }

  /**
   * Loads a new sequence of steps. It starts paused, and draws nothing yet.
   * @param {number} steps
   * @param {number} perSecond
   */
  load(steps, perSecond, at = 0) {
    [this.#steps, this.#perSecond, this.#at] = [steps, perSecond, at];
    this.#slider.max = `${steps}`;
    for (const part of [this.#back, this.#play, this.#forward, this.#slider])
      part.disabled = !steps;
    this.pause();
  }

  play() {
    this.pause();
    if (!this.#steps) return;
    const [first, began] = [this.#at === this.#steps ? 0 : this.#at + 1, performance.now()];
    const advance = () => {
      const due = first + Math.floor(((performance.now() - began) / 1000) * this.#perSecond);
      this.#frame = due < this.#steps ? requestAnimationFrame(advance) : 0;
      this.#go(due);
    };
    advance();
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#refresh();
  }

  /** @param {number} at */
  seek(at) {
    this.pause();
    this.#go(at);
  }

  /** @param {number} wanted */
  #go(wanted) {
    const [before, at] = [this.#at, Math.max(0, Math.min(this.#steps, wanted))];
    this.#at = at;
    this.#refresh();
    if (at !== before) this.#show(at);
  }

  #refresh() {
    this.#slider.value = `${this.#at}`;
    this.#label.textContent = `${showCount(this.#at)} / ${showCount(this.#steps)}`;
    this.#play.className = `icon primary ${this.#frame ? "pause" : "play"}`;
    this.#play.ariaLabel = this.#play.title = this.#frame ? "Pause" : "Play";
  }
}

/**
 * @param {string} icon
 * @param {string} label
 */
function control(icon, label) {
  const made = make("button", `icon ${icon}`);
  made.ariaLabel = made.title = label;
  return made;
}
