// One WebAssembly module: loading it, and calling into it.

import { InputError, StateError, StoppedError, TooLargeError } from "./errors.js";

/** @import { WasmSource } from "./types.js" */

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

  /** Whether text and files can be read. */
  get hasReaders() {
    return "of_file" in this.#glue.Maze;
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
    // Node's fetch reads no files. An import of node:fs would trouble every bundler.
    const fs = /** @type {any} */ (globalThis).process?.getBuiltinModule?.("node:fs/promises");
    const isFile = fs && source instanceof URL && source.protocol === "file:";
    await this.#glue.default({ module_or_path: isFile ? await fs.readFile(source) : await source });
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
}

/** @param {any} thrown */
function asError(thrown) {
  if (thrown?.fault === "InputError") return new InputError(thrown.message, thrown.code);
  if (thrown?.fault === "TooLargeError") return new TooLargeError(thrown.message, thrown.code);
  if (thrown?.fault === "StoppedError") return new StoppedError(thrown.message);
  if (!(thrown instanceof WebAssembly.RuntimeError)) return thrown;
  // A module cannot unwind, so an allocation that fails ends in a trap.
  const message = "gridways failed, most likely for lack of memory; dispose of unused mazes";
  return Object.assign(new TooLargeError(message, "memory-limit"), { cause: thrown });
}

/** An object in a module's memory. wasm-bindgen frees it when it is collected. */
export class Handle {
  #native;
  #noun;

  /**
   * @param {Engine} engine
   * @param {any} native
   * @param {string} noun
   */
  constructor(engine, native, noun) {
    this.engine = engine;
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
    this.engine.call(() => this.#native?.free());
    this.#native = undefined;
  }
}

/**
 * `Symbol.dispose`, or where that is missing, the symbol that compilers of `using` fall back on.
 * @type {typeof Symbol.dispose}
 */
export const DISPOSE = Symbol.dispose ?? Symbol.for("Symbol.dispose");
