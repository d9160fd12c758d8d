// Questions to the routes. A question is a command line: a verb, its flags and perhaps a file.

import { inControls } from "./hints.js";
import { NO_ANSWER, send } from "./transport.js";

export { load, progressOf } from "./transport.js";

/** @typedef {Record<string, string | number | boolean | (string | true)[] | undefined>} Flags */
/** @typedef {{verb: string, flags: Flags, file?: Blob | Uint8Array<ArrayBuffer>}} Question */

/** A question that got no answer, with the reason in words for the user. */
export class Refusal extends Error {}

/** The solver could not be reached, so the question itself may be right. */
export class Unavailable extends Refusal {}

/** The routes' limit. A larger file is refused here, since sending it could itself fail. */
const MAX_FILE_MIB = 64;

/**
 * Each flag that is set, once for each of its values. A switch has the value `true`.
 * @param {Flags} flags
 * @returns {[string, string | true][]}
 */
export function listFlags(flags) {
  return Object.entries(flags).flatMap(([name, value]) =>
    [value]
      .flat()
      .filter((one) => one !== undefined && one !== false && one !== "")
      .map((one) => /** @type {[string, string | true]} */ ([name, one === true || `${one}`])),
  );
}

/**
 * The flags as a query string, with commas and slashes left legible.
 * @param {Flags} flags
 */
export function query(flags) {
  /** @param {string} text */
  const encode = (text) =>
    encodeURIComponent(text)
      .replace(/%2C|%2F/g, decodeURIComponent)
      .replaceAll("%20", "+");
  return listFlags(flags)
    .map(([name, value]) => (value === true ? name : `${name}=${encode(value)}`))
    .join("&");
}

/**
 * Sends a question. Aborting `signal` cancels the work.
 * @param {Question} question
 * @param {string} name what to call it when asking for its progress
 * @param {AbortSignal} signal
 */
export async function post({ verb, flags, file }, name, signal) {
  if (file instanceof Blob && file.size > MAX_FILE_MIB << 20) {
    throw new Refusal(
      `the explorer takes files of up to ${MAX_FILE_MIB} MiB; use the command line`,
    );
  }
  const response = await send(verb.replace(" ", "/"), query(flags), file, name, signal).catch(
    () => {
      signal.throwIfAborted();
      throw new Unavailable(NO_ANSWER);
    },
  );
  if (response.headers.get("Gridways-Status") === "200") return response;
  const refusal = await response.json().catch(() => ({ error: response.statusText }));
  throw new Refusal(inControls(verb, refusal.error, refusal), { cause: refusal });
}

/**
 * The remark that the command line would print beside this answer, in the page's words.
 * @param {Question} question
 * @param {Response} response
 */
export function noteOf({ verb }, response) {
  const note = response.headers.get("Gridways-Note")?.replaceAll("+", " ") ?? "";
  return inControls(verb, decodeURIComponent(note));
}
