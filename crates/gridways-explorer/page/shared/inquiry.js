// A series of questions, where each new one cancels the last. It shows their progress and errors.

import { noteOf, post, progressOf, Refusal } from "./api.js";
import { element, make } from "./dom.js";
import { released } from "./press.js";

/** @import { Question } from "./api.js" */

/**
 * @typedef {object} Asker
 * @property {(question: Question) => Promise<any>} json
 * @property {(question: Question) => Promise<any>} explained the answer, with its note as `note`
 * @property {(question: Question) => Promise<Blob>} picture
 * @property {<T>(work: Promise<T>) => Promise<T>} wait awaits a promise; throws if cancelled
 * @property {(note: string) => void} note adds to the notes shown at the end
 */
/** @typedef {(ask: Asker) => Promise<void>} Work */

const PROGRESS_INTERVAL_MS = 300;
const GRACE_MS = 80;
const PAUSE_MS = 200;

export class Inquiry {
  /** @type {AbortController | undefined} */
  #running;
  /** @type {Work | undefined} */
  #waiting;
  #began = 0;
  /** @type {(() => void)[]} */
  #onSettled = [];
  #bar = make("progress", "");
  #stage = make("span", "");
  #progress = make("div", "progress", this.#stage, this.#bar);
  #error = make("p", "error");
  #note = make("p", "note");
  #status;

  /** @param {string} id the element for progress, errors and notes; its parent holds the answer */
  constructor(id) {
    this.#error.role = "alert";
    this.#bar.ariaLabel = "Progress";
    this.#progress.hidden = true;
    this.#status = element(id);
    this.#status.append(this.#progress, this.#error, this.#note);
  }

  /**
   * Cancels the running work and starts this.
   * @param {Work} work
   */
  async run(work) {
    this.#stop();
    const running = new AbortController();
    const name = crypto.getRandomValues(new Uint32Array(2)).join("-");
    /** @type {Set<string>} */
    const notes = new Set();
    this.#running = running;
    this.#began = performance.now();
    this.#setBusy(true);
    const watch = setInterval(() => this.#showProgress(name, running), PROGRESS_INTERVAL_MS);
    let error = "";
    try {
      await work(asker(name, running.signal, notes));
    } catch (thrown) {
      if (thrown instanceof Refusal) error = thrown.message;
      else if (!running.signal.aborted) reportError(thrown);
    }
    clearInterval(watch);
    if (this.#running !== running) return;
    const next = this.#waiting;
    if (next) this.run(next);
    else this.#end(error, [...notes].join("; "));
  }

  /** Waits until no work is running, so that what is shown answers the latest question. */
  async settled() {
    if (this.#running) await new Promise((resolve) => this.#onSettled.push(() => resolve(null)));
  }

  /**
   * As `run`, but work that began under 80 ms ago may finish first, so answers come during a drag.
   * @param {Work} work
   */
  follow(work) {
    const running = this.#running;
    const grace = this.#began + GRACE_MS - performance.now();
    if (!running || grace <= 0) {
      this.run(work);
      return;
    }
    this.#waiting = work;
    setTimeout(() => this.#running === running && this.#waiting && this.run(this.#waiting), grace);
  }

  /** Cancels the running work, and clears its messages. */
  cancel() {
    this.#end("", "");
  }

  #stop() {
    this.#running?.abort();
    this.#running = this.#waiting = undefined;
    this.#progress.hidden = true;
  }

  /**
   * @param {string} error
   * @param {string} note
   */
  #end(error, note) {
    this.#stop();
    if (this.#error.textContent !== error) this.#error.textContent = error;
    if (this.#note.textContent !== note) this.#note.textContent = note;
    this.#setBusy(false);
    for (const resolve of this.#onSettled.splice(0)) resolve();
  }

  /** @param {boolean} busy */
  #setBusy(busy) {
    this.#status.parentElement?.setAttribute("aria-busy", `${busy}`);
  }

  /**
   * @param {string} name
   * @param {AbortController} running
   */
  async #showProgress(name, running) {
    const progress = await progressOf(name).finally(released);
    if (this.#running !== running) return;
    const seconds = Math.round((performance.now() - this.#began) / 1000);
    this.#stage.textContent = `${progress?.stage ?? "working"}${seconds ? `, ${seconds} s` : ""}`;
    if (progress?.total) this.#bar.value = progress.done / progress.total;
    else this.#bar.removeAttribute("value");
    this.#progress.hidden = false;
    this.#error.textContent = this.#note.textContent = "";
  }
}

/**
 * @param {string} name
 * @param {AbortSignal} signal
 * @param {Set<string>} notes gathers the answers' notes
 * @returns {Asker}
 */
function asker(name, signal, notes) {
  /** @type {Asker["wait"]} */
  const wait = (work) => work.finally(released).finally(() => signal.throwIfAborted());
  /**
   * @template T
   * @param {Question} question
   * @param {(response: Response) => Promise<T>} read
   */
  async function ask(question, read, showsNote = true) {
    const response = await wait(post(question, name, signal));
    const answer = await wait(read(response));
    const note = showsNote && noteOf(question, response);
    if (note) notes.add(note);
    return answer;
  }
  return {
    wait,
    note: (note) => notes.add(note),
    json: (question) => ask(question, (response) => response.json()),
    explained: (question) =>
      ask(
        question,
        async (reply) => ({ ...(await reply.json()), note: noteOf(question, reply) }),
        false,
      ),
    picture: (question) =>
      ask(question, async (response) => {
        if (response.headers.get("Content-Type")?.startsWith("image/")) return response.blob();
        throw new Refusal(noteOf(question, response) || "there is nothing to draw");
      }),
  };
}

/**
 * Waits for all of the parts, then throws the first refusal, so that one refused part does not
 * cancel the others.
 * @param {Promise<unknown>[]} parts
 */
export async function together(...parts) {
  for (const part of await Promise.allSettled(parts)) {
    if (part.status === "rejected") throw part.reason;
  }
}

/**
 * Shows an answer; or, after a refusal, clears the previous answer and throws the refusal.
 * @param {Promise<any>} answer
 * @param {(answer: any) => void} show is given `{}` for a refusal
 */
export const present = (answer, show) =>
  answer.then(show, (thrown) => {
    if (thrown instanceof Refusal) show({});
    throw thrown;
  });

/**
 * For a part of an answer that the user can do without: its refusal becomes a note, and `{}`.
 * @param {Asker} ask
 * @param {Question} question
 */
export const ifPossible = (ask, question) =>
  ask.json(question).catch((thrown) => {
    if (!(thrown instanceof Refusal)) throw thrown;
    ask.note(thrown.message);
    return {};
  });

/**
 * Debounces a question: waits 200 ms, during which more typing or drawing cancels it.
 * @param {Asker} ask
 */
export const pause = (ask) => ask.wait(new Promise((resolve) => setTimeout(resolve, PAUSE_MS)));
