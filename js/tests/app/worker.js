import * as gridways from "gridways";
import * as small from "gridways/maze";
import { answer } from "./questions.js";

answer(gridways, small).then((line) => postMessage(line));
