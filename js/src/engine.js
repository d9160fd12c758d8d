// One WebAssembly module: loading it, and calling into it.

import { InputError, StateError, StoppedError, TooLargeError } from "./errors.js";

/** @import { WasmSource } from "./values.js" */

/**
 * What a verb takes beside its options. A drawing also takes the fields of an answer.
 * @typedef {object} Input
 * @property {boolean} [isBatch] asks for an array of all the answers, in place of the only one
 * @property {object} [grid] a maze that is read for this call alone
 * @property {object[]} [grids] many mazes; with `isOneFile`, a single file that holds them
 * @property {true} [isOneFile]
 * @property {Uint8Array | Float64Array} [queries]
 * @property {Uint8Array} [walkQueries] a file of starts and targets
 * @property {Uint8Array | Uint8Array[]} [boards] puzzles, in one text or in one text each
 * @property {Uint8Array | object[]} [solutions] what `check` grades
 */

const NOT_A_MODULE =
  "the server sent a page of HTML in place of the .wasm file; give init() that file's URL, " +
  'or with Vite 7 or earlier, set optimizeDeps: { exclude: ["gridways"] }';

export class Engine {
  /** @type {any} */
  #glue;
  #locate;
  /** @type {Promise<void> | undefined} */
  #loading;
  #isLoaded = false;
  #isBusy = false;

  /**
   * @param {unknown} glue the module that wasm-bindgen wrote
   * @param {() => URL} locate
   */
  constructor(glue, locate) {
    this.#glue = glue;
    this.#locate = locate;
  }

  /** Whether this is the full module, which reads text and files. */
  get hasReaders() {
    return "route" in this.#glue;
  }

  /** @param {WasmSource} [source] */
  load(source) {
    this.#loading ??= this.#instantiate(source).catch((error) => {
      this.#loading = undefined;
      throw error;
    });
    return this.#loading;
  }

  /** @param {WasmSource} source */
  async #instantiate(source = this.#locate()) {
    // Node's fetch reads no files. A static import of node:fs would break browser bundles.
    const fs = /** @type {any} */ (globalThis).process?.getBuiltinModule?.("node:fs/promises");
    const isFile = fs && source instanceof URL && source.protocol === "file:";
    const isAddress = source instanceof URL || typeof source === "string";
    const module = await (isFile ? fs.readFile(source) : isAddress ? fetch(source) : source);
    if (module?.headers?.get("Content-Type")?.startsWith("text/html")) {
      throw new WebAssembly.CompileError(NOT_A_MODULE);
    }
    await this.#glue.default({ module_or_path: module });
    this.#isLoaded = true;
  }

  /**
   * Every call into the module goes through here.
   * @param {(native: any) => any} work
   * @returns {any}
   */
  call(work) {
    if (!this.#isLoaded) throw new StateError("gridways is not loaded yet; await init() first");
    // The module may hold a lock that the inner call would wait on for ever.
    if (this.#isBusy) throw new StateError("a callback cannot call gridways; call it afterwards");
    this.#isBusy = true;
    try {
      return work(this.#glue);
    } catch (thrown) {
      throw asError(thrown);
    } finally {
      this.#isBusy = false;
    }
  }

  /**
   * For an answer that is returned as a boolean or a number: passes its note to `onNote`.
   * @param {any} answer
   * @param {Record<string, any>} options
   */
  reportNote(answer, { onNote }) {
    if (answer.note && onNote) this.call(() => onNote(answer.note));
    return answer;
  }
}

/** @param {any} thrown */
function asError(thrown) {
  const { errorClass, message, code, readings } = thrown ?? {};
  if (errorClass === "InputError") return new InputError(message, code, readings);
  if (errorClass === "TooLargeError") return new TooLargeError(message, code);
  if (errorClass === "StoppedError") return new StoppedError(message);
  if (!(thrown instanceof WebAssembly.RuntimeError)) return thrown;
  // WebAssembly cannot unwind, so an allocation that fails ends in a trap.
  const advice = "gridways failed, most likely for lack of memory; dispose of unused mazes";
  return Object.assign(new TooLargeError(advice, "memory-limit"), { cause: thrown });
}

/** An object in a module's memory. wasm-bindgen frees it when it is collected. */
export class Handle {
  #native;
  #noun;

  /**
   * @param {Engine} engine
   * @param {any} native
   * @param {string} noun
   * @param {boolean} isColRow whether its cells go in and come out as x, y
   */
  constructor(engine, native, noun, isColRow = false) {
    this.engine = engine;
    this.isColRow = isColRow;
    this.#native = native;
    this.#noun = noun;
  }

  get native() {
    if (!this.#native) throw new StateError(`this ${this.#noun} was disposed of; make a new one`);
    return this.#native;
  }

  /**
   * @param {(native: any) => any} work
   * @returns {any}
   */
  call(work) {
    return this.engine.call(() => work(this.native));
  }

  free() {
    this.engine.call(() => this.#native?.clear());
    this.#native = undefined;
  }
}

/**
 * `Symbol.dispose`, or where that is missing, the symbol that compilers of `using` fall back on.
 * @type {typeof Symbol.dispose}
 */
export const DISPOSE = Symbol.dispose ?? Symbol.for("Symbol.dispose");
