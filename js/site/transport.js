// The static site's transport, which asks Web Workers. It replaces the page's shared/transport.js.
//
// A static host cannot send the headers that shared memory needs, so a busy worker gets no messages.
// The only way to cancel its question is to terminate the worker.

import { download } from "./download.js";

/** @import { Engine } from "./download.js" */
/** @typedef {{stage: string, done: number, total?: number}} Progress */

/**
 * @typedef {object} Job
 * @property {{route: string, query: string, file?: Blob | Uint8Array}} question
 * @property {string} name
 * @property {AbortSignal} signal
 * @property {(response: Response) => void} resolve
 * @property {(reason?: unknown) => void} reject
 * @property {Progress} [progress]
 */

/** What to tell the user when `send` fails. */
export const NO_ANSWER = "the solver is not loaded, or ran out of memory; reload the page";

const MAX_WORKERS = 4;
/** A cancelled question may run on for about as long as replacing its worker would take. */
const GRACE_MS = 100;
const GRACE_WITH_TABLES_MS = 2000;
const TABLES_ROUTE = "tiles/solve";

/** @type {Promise<Engine> | undefined} */
let loading;
/** @type {Set<Solver>} */
const solvers = new Set();
/** @type {Set<Job>} */
const waiting = new Set();

class Solver {
  /** @type {Job | undefined} */
  job;
  /** Whether it has pattern databases in memory, or is building them. */
  hasTables = false;
  #worker;

  /** @param {Engine} engine */
  constructor({ module, worker, bindings }) {
    this.#worker = new Worker(worker, { type: "module" });
    this.#worker.addEventListener("message", ({ data }) => this.#receive(data));
    this.#worker.addEventListener("error", () => this.#end());
    this.#worker.postMessage({ module, bindings });
    solvers.add(this);
  }

  /** @param {Job} job */
  take(job) {
    this.job = job;
    waiting.delete(job);
    this.#worker.postMessage(job.question);
    job.signal.addEventListener("abort", () => {
      const grace = this.hasTables ? GRACE_WITH_TABLES_MS : GRACE_MS;
      setTimeout(() => this.job === job && this.#end(), grace);
    });
  }

  /** @param {{progress?: Progress, reply?: any}} message */
  #receive({ progress, reply }) {
    const job = this.job;
    if (!job) return;
    if (progress) {
      job.progress = progress;
      this.hasTables ||= job.question.route === TABLES_ROUTE && progress.stage.includes("tables");
    } else if (reply) {
      const headers = new Headers({ "Content-Type": reply.type, "Gridways-Status": reply.code });
      if (reply.note) headers.set("Gridways-Note", reply.note);
      job.resolve(new Response(reply.body, { headers }));
      this.job = undefined;
      dispatch();
    } else {
      this.#end();
    }
  }

  #end() {
    this.#worker.terminate();
    this.job?.reject();
    this.job = undefined;
    solvers.delete(this);
    dispatch();
  }
}

/**
 * The solver that should take `job` now, if any.
 * @param {Job} job
 * @param {Engine} engine
 */
function solverFor(job, engine) {
  const withTables = [...solvers].find((solver) => solver.hasTables);
  // Prefer the worker that has the tables, and wait for it if its job is cancelled. That is quicker
  // than building them again.
  if (withTables && job.question.route === TABLES_ROUTE) {
    if (!withTables.job) return withTables;
    if (withTables.job.signal.aborted) return undefined;
  }
  const idle = [...solvers].find((solver) => !solver.job && solver !== withTables);
  if (idle) return idle;
  if (solvers.size < MAX_WORKERS) return new Solver(engine);
  return withTables?.job ? undefined : withTables;
}

/**
 * Resolves once questions can be answered. After a failure, the next call downloads again.
 * @param {(download: Progress) => void} report is told how far the download has come, in bytes
 */
export async function load(report) {
  loading ??= download(report).catch((error) => {
    loading = undefined;
    throw error;
  });
  await loading;
}

async function dispatch() {
  const engine = await loading?.catch(() => undefined);
  for (const job of waiting) {
    if (engine) solverFor(job, engine)?.take(job);
    else job.reject();
  }
  if (!engine) waiting.clear();
}

/**
 * Asks a route. The response has the route's status in the header `Gridways-Status`.
 * @param {string} route such as `maze/solve`
 * @param {string} query
 * @param {Blob | Uint8Array<ArrayBuffer> | undefined} file
 * @param {string} name what to call the question when asking for its progress
 * @param {AbortSignal} signal cancels the work
 * @returns {Promise<Response>}
 */
export function send(route, query, file, name, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const job = { question: { route, query, file }, name, signal, resolve, reject };
    signal.addEventListener("abort", () => {
      waiting.delete(job);
      reject(signal.reason);
    });
    waiting.add(job);
    dispatch();
  });
}

/**
 * The progress of the question with this name, or `null` if it has reported none.
 * @param {string} name
 * @returns {Promise<Progress | null>}
 */
export async function progressOf(name) {
  const reporting = [...solvers].find(({ job }) => job?.name === name && job.progress);
  return reporting?.job?.progress ?? null;
}
