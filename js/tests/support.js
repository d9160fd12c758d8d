// What the tests of the package share.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { init } from "gridways";
import { ROOT } from "../../crates/gridways-explorer/tests/browser/launch.js";

export { BINARY, ROOT } from "../../crates/gridways-explorer/tests/browser/launch.js";

await init();

export const read = (path) => readFileSync(join(ROOT, path), "utf8");
export const camelCase = (name) => name.replace(/[-_](\w)/g, (_, letter) => letter.toUpperCase());
export const open = (rows, cols) => Array.from({ length: rows }, () => Array(cols).fill(1));

/** The call throws the named error, and not by way of a trap. */
export function refuses(call, message, name = "InputError") {
  assert.throws(call, (error) => {
    assert.equal(error.cause, undefined, `${call}`);
    assert.equal(error.name, name, `${call}: ${error.stack}`);
    assert.match(error.message, message);
    return true;
  });
}
