// The module with the readers, the drawings and all three boards.

import { Engine } from "./engine.js";
import * as glue from "./wasm/gridways.js";

export const engine = new Engine(glue, () => new URL("./wasm/gridways_bg.wasm", import.meta.url));
