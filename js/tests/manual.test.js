// The manual's samples are run. A line that ends in `; // VALUE` must have that value.

import assert from "node:assert/strict";
import { test } from "node:test";
import { read } from "./support.js";

for (const page of ["docs/javascript.md", "js/README.md"]) {
  test(page, async () => {
    const blocks = [...read(page).matchAll(/^```js\n(.*?)^```/gms)].map((found) => found[1]);
    assert.ok(blocks.length > 0);
    const source = blocks
      .join("\n")
      .replace(/from "(gridways.*)"/g, (_, name) => `from "${import.meta.resolve(name)}"`)
      .replace(/^(\S.*); \/\/ (.*)$/gm, "assert.deepEqual($1, $2);");
    const module = `import assert from "node:assert/strict";\n${source}`;
    await import(`data:text/javascript,${encodeURIComponent(module)}`);
  });
}
