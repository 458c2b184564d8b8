// The commands under an emulator, against the native program and the known margins.
// `scripts/platforms` sets $EMULATOR to the emulator's command, and $PROGRAM to the xgame to run.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";

const { EMULATOR, PROGRAM, NATIVE_PROGRAM } = process.env;
assert.ok(EMULATOR && PROGRAM && NATIVE_PROGRAM, "run these tests with scripts/platforms");
const emulated = [...EMULATOR.split(" "), PROGRAM];
const native = [NATIVE_PROGRAM];

const folder = mkdtempSync(join(tmpdir(), "xgame platforms "));
after(() => rmSync(folder, { recursive: true }));

function run([command, ...start], words, input = "") {
  const options = { cwd: folder, input, encoding: "utf8", maxBuffer: 1 << 26, timeout: 600_000 };
  const { error, status, stdout, stderr } = spawnSync(command, [...start, ...words], options);
  assert.ifError(error);
  return { status, stdout, stderr };
}

function assertAsNative(status, words, input) {
  const ran = run(emulated, words, input);
  assert.equal(ran.status, status, ran.stderr);
  assert.deepEqual(ran, run(native, words, input));
}

/** The rows of a table in tests/data. */
function rows(name) {
  const lines = readFileSync(new URL(`../data/${name}`, import.meta.url), "utf8").split("\n");
  return lines.filter((line) => line && !line.startsWith("#")).map((line) => line.split("\t"));
}

/** Boards of 1 to 140 boxes, so some fit in one 64-byte vector and some need two or three. */
function randomBoards(count) {
  let seed = 1;
  const percent = () => (seed = (seed * 48271) % 0x7fffffff) % 100;
  return Array.from({ length: count }, (_, index) => {
    const marked = [0, 5, 20, 50, 90][percent() % 5];
    const box = () => (percent() < marked ? "Xx"[percent() % 2] : "-");
    return Array.from({ length: 1 + (index % 140) }, box).join("");
  }).filter((board) => board.includes("-"));
}

test("solve takes a board that looks like a flag", () => {
  assert.deepEqual(run(emulated, ["solve", "----"]), { status: 0, stdout: "2\n", stderr: "" });
});

test("solve finds the native openings, in a file large enough to be shared among the cores", () => {
  const text = randomBoards(20_000).join("\n");
  assert.ok(text.length > 1 << 20);
  writeFileSync(join(folder, "many.txt"), text);
  assertAsNative(0, ["solve", "--json", "--file", "many.txt"]);
});

test("solve finds a bad character in every place of a vector", () => {
  const lines = Array.from({ length: 130 }, (_, place) => "-".repeat(place) + "oé"[place % 2]);
  assertAsNative(1, ["solve"], lines.join("-X-\n"));
});

test("solve names a bad character on the command line, and a file that is missing", () => {
  assertAsNative(1, ["solve", "X–X-"]);
  const { status, stderr } = run(emulated, ["solve", "--file", "no such file"]);
  assert.ok(status === 2 && stderr.includes("cannot read no such file"), stderr);
});

const FIVE_EXAMPLES = [
  "# the contest’s examples",
  "X---X-X-",
  "“----”,",
  "--XXX",
  "--------X-----X----X",
  "X-----X-------X---------X-----------",
].join("\r\n");

for (const [format, bytes] of Object.entries({
  "CRLF line ends": Buffer.from(FIVE_EXAMPLES),
  "UTF-8 with a byte-order mark": Buffer.from(`\uFEFF${FIVE_EXAMPLES}`),
  "UTF-16": Buffer.from(`\uFEFF${FIVE_EXAMPLES}`, "utf16le"),
})) {
  test(`solve and analyze read ${format}, from a file and from a pipe`, () => {
    const name = "my boards é.txt";
    writeFileSync(join(folder, name), bytes);
    for (const [command, stdout] of [
      ["solve", "1\n2\n-1\n3\n-1\n"],
      ["analyze", "5\n1\n0\n13\n-99\n"],
    ]) {
      const expected = { status: 0, stdout, stderr: "" };
      assert.deepEqual(run(emulated, [command, "--file", name]), expected);
      assert.deepEqual(run(emulated, [command], bytes), expected);
    }
  });
}

/** Far more than any board here takes, so that no result depends on the clock. */
const NO_HURRY = "--time-limit=600";

/** An emulator is slow, and the work grows with the number of runs. */
const hasFewRuns = (board) => board.match(/-+/g).length <= 4;

for (const [size, cases] of Object.entries({
  "50 to 100": rows("margins.tsv").map(([board, , margin]) => [board, margin]),
  "120 to 240": rows("wide-margins.tsv")
    .map(([board, , margin]) => [board, margin])
    .filter(([board]) => hasFewRuns(board)),
  "241 to 500": rows("long-margins.tsv")
    .map(([runs, margin]) => [runs.split(","), margin])
    .filter(([runs]) => runs.length === 2)
    .map(([runs, margin]) => [runs.map((run) => "-".repeat(run)).join("X"), margin]),
})) {
  test(`analyze finds the known margins of boards of ${size} boxes`, () => {
    assert.ok(cases.length >= 5);
    const ran = run(emulated, ["analyze", NO_HURRY], cases.map(([board]) => board).join("\n"));
    const stdout = cases.map(([, margin]) => `${margin}\n`).join("");
    assert.deepEqual(ran, { status: 0, stdout, stderr: "" });
  });
}

test("analyze gives the native report, review and margin of every move", () => {
  const game = ["analyze", NO_HURRY, "--runs=9,5,5,11,8", "--moves=3-4,12", "--all-moves"];
  assertAsNative(0, game);
  assertAsNative(0, [...game, "--json"]);
});

test("analyze gives the native bounds on a board too large to search", () => {
  assertAsNative(3, ["analyze", NO_HURRY, "--json", `--runs=${"700,3,2,".repeat(100)}1`]);
});

/** Starts `xgame play` until the test ends, and returns its address. */
async function serve(test, [command, ...start]) {
  const words = [...start, "play", "--no-open", "--port", "0", "X---X-X-"];
  const server = spawn(command, words, { stdio: ["ignore", "pipe", "ignore"] });
  test.after(() => server.kill());
  const [address] = await once(createInterface(server.stdout), "line");
  return address;
}

test("play serves the native page and answers", { timeout: 300_000 }, async (context) => {
  const addresses = await Promise.all([serve(context, emulated), serve(context, native)]);
  const game = "board=--------X-----X----X&moves=3-5,10";
  for (const path of [
    "",
    "main.js",
    "api/given-board",
    `api/position?${game}`,
    `api/analysis?${game}`,
    `api/reply?${game}&level=perfect`,
  ]) {
    const [got, expected] = await Promise.all(addresses.map((address) => fetch(address + path)));
    assert.equal(got.status, 200, path);
    assert.equal(got.headers.get("content-type"), expected.headers.get("content-type"));
    assert.equal(await got.text(), await expected.text());
  }
});

if (PROGRAM.endsWith(".exe")) {
  test("check on Windows points to WSL", () => {
    const { status, stdout, stderr } = run(emulated, ["check", "TheXGame.cpp"]);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, /WSL/);
  });
}
