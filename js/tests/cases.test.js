// Every case of the command line that needs no file is put to both, and the answers compared.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { InputError, maze, StoppedError, tiles, walks } from "gridways";
import { parse as splitWords } from "shell-quote";
import { parse } from "smol-toml";
import { BINARY, camelCase, ROOT, read } from "./support.js";

const BOARDS = { maze, tiles, walks };
const FOLDER = "crates/gridways-cli/tests/cases";
/** Flags that name a file or a thread, or that choose how the command line prints. */
const NOT_HERE = [
  "out",
  "out-dir",
  "draw",
  "flow",
  "nearest-source",
  "threads",
  "queries",
  "judge",
  "quiet",
];

/** The call that a case stands for, or `undefined` if it needs more than standard input. */
function callOf({ run, stdin, files, encoding }) {
  const [board, verb, ...words] = splitWords(run, (name) => `$${name}`).map(
    (it) => it.pattern ?? it,
  );
  const command = [board, verb, ...words, "--json"];
  if (files || encoding || /\{data\}|examples\//.test(run) || !BOARDS[board]) return undefined;
  const options = {};
  while (words.length > 0) {
    const [, flag, joined] = words.shift().match(/^--([^=]+)(?:=(.*))?$/) ?? [];
    if (!flag || NOT_HERE.includes(flag)) return undefined;
    const text = joined ?? (words.length === 0 || words[0].startsWith("--") || words.shift());
    const value = `${Number(text)}` === text && Number(text) < 2 ** 53 ? Number(text) : text;
    const name = camelCase(flag);
    if (["cost", "key", "oneWay"].includes(name))
      options[name] = { ...options[name], [text.replace(/=[^=]*$/, "")]: text.split("=").at(-1) };
    else options[name] = name in options ? [options[name], value].flat() : value;
  }
  delete options.json;
  if (verb === "tables" || (verb === "check" && !options.board)) return undefined;
  // The package's `tiles.reach` gives a bare boolean, with no room for the parities.
  if (verb === "reach" && options.explain) return undefined;
  const ask = (...subjects) => BOARDS[board][verb](...subjects, { ...options, onNote() {} });
  const { board: given, solution } = options;
  delete options.solution;
  if (board === "walks" && given === "-") options.board = stdin;
  if (board === "tiles") delete options.board;
  if (board === "walks" || verb === "generate") return { command, call: () => ask() };
  if (verb === "check") return { command, call: () => ask(given, solution ?? stdin ?? "") };
  if (board === "maze" && stdin?.includes("}\n{"))
    return { command, call: () => maze[`${verb}Each`](stdin, options) };
  const many = board === "tiles" && !given && tiles[`${verb}Many`];
  return { command, call: () => (many ? many(stdin, options) : ask(`${given ?? stdin ?? ""}`)) };
}

/** The plain values in `value`, in order, as both sides can spell them. */
function leaves(value) {
  if (value === null || value === Infinity) return ["none"];
  return typeof value === "object" ? Object.values(value).flatMap(leaves) : [`${value}`];
}

function compare(answer, line) {
  if (typeof answer !== "object" || Array.isArray(answer)) {
    const values = line.tables ? answer.map((table) => table.counts) : answer;
    const wanted = line.tables ?? line.count ?? line.reachable ?? line.terms;
    assert.deepEqual(leaves(values), leaves(wanted));
    return;
  }
  if ("decimal" in line) {
    const [numerator, denominator = 1] = (line.chance ?? line.expected ?? "inf").split("/");
    line = { decimal: line.decimal, ...(numerator !== "inf" && { numerator, denominator }) };
  }
  // Threads share a search, so the work that it took may differ.
  const { expanded, reason, ...fields } = line;
  // A reason may go on with advice, in each front end's own terms.
  if (reason) assert.equal(answer.reason?.slice(0, reason.length), reason);
  for (const [name, value] of Object.entries(fields)) {
    assert.deepEqual(leaves(answer[camelCase(name)] ?? "missing"), leaves(value), name);
  }
}

const cases = readdirSync(join(ROOT, FOLDER))
  .flatMap((file) => Object.entries(parse(read(`${FOLDER}/${file}`))))
  .map(([name, fields]) => ({ name, ...fields, ...callOf(fields) }))
  .filter(({ call }) => call);

test("most cases need no file", () => assert.ok(cases.length > 120, `${cases.length}`));

for (const { name, stdin, command, call } of cases) {
  test(name, () => {
    const done = spawnSync(BINARY, command, {
      input: stdin ?? "",
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    });
    if (done.status === 2) {
      assert.throws(call, (error) => {
        assert.ok(error instanceof InputError && !error.cause, error.stack);
        assert.doesNotMatch(error.message, /\s--\w|<</);
        // The package may lack an option only where the command line refuses that flag too.
        const [, unknown] = error.message.match(/unknown option '(\w+)'/) ?? [];
        if (unknown) assert.ok(camelCase(done.stderr.replaceAll("--", "")).includes(unknown));
        return true;
      });
      return;
    }
    // A bare count has no status to say that it was stopped.
    if (done.status === 3 && command.slice(0, 2).join(" ") === "walks count") {
      assert.throws(call, StoppedError);
      return;
    }
    const lines = done.stdout
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
    const answer = call();
    const answers = Array.isArray(answer) && !lines[0]?.terms ? answer : [answer];
    assert.equal(answers.length, lines.length);
    for (const [at, line] of lines.entries()) compare(answers[at], line);
  });
}
