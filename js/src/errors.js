// The errors. Both entry points share these classes.

/** Bad input. The message says where, what, and how to fix it. */
export class InputError extends Error {
  name = "InputError";

  /**
   * @param {string} message
   * @param {string} code
   */
  constructor(message, code = "invalid-value") {
    super(message);
    /** Names the fault for a program to match, such as "off-board" or "unreadable". */
    this.code = code;
  }
}

/** Sound input that is past a stated limit or the memory allowed. */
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
