// The errors. Both entry points share these classes.

/** Bad input. The message says where, what, and how to fix it. */
export class InputError extends Error {
  name = "InputError";

  /**
   * @param {string} message
   * @param {string} code
   * @param {{meaning: string, options: Record<string, any>}[]} readings
   */
  constructor(message, code = "invalid-value", readings = []) {
    super(message);
    /** Names the fault for a program to match, such as "off-board" or "unreadable". */
    this.code = code;
    /** For an ambiguous input, each way to read it and the options that choose that way. */
    this.readings = readings;
  }
}

/** Valid input that exceeds a documented limit or the memory limit. */
export class TooLargeError extends InputError {
  name = "TooLargeError";
}

/** A limit ended a question whose answer has no `status` to say so. */
export class StoppedError extends Error {
  name = "StoppedError";
  code = "stopped";
}

/** A call at the wrong time: before `init`, after `dispose`, or from within a callback. */
export class StateError extends Error {
  name = "StateError";
}
