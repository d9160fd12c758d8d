// A plain static host: it serves one folder's files, and knows no route.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

// Not the root, so that an absolute address in a page fails.
const PREFIX = "/any/folder/";
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export async function host(folder) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.slice(PREFIX.length) || "index.html";
    const isAsked = request.method === "GET" && pathname.startsWith(PREFIX);
    const body = isAsked && (await readFile(join(folder, name)).catch(() => null));
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "Content-Type": type }).end(body || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}${PREFIX}`, stop };
}
