import * as gridways from "./node_modules/gridways/src/index.js";
import * as small from "./node_modules/gridways/src/maze.js";
import { answer } from "./questions.js";

answer(gridways, small).then((line) => postMessage(line));
