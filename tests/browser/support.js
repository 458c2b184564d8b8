// Starts the program and a headless Chromium, for the tests and the benchmark.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** Builds the program, and returns its path. */
export function build(...flags) {
  const words = ["build", "--quiet", "--bin=xgame", "--message-format=json", ...flags];
  const messages = execFileSync("cargo", words, { encoding: "utf8", maxBuffer: 1 << 26 });
  return messages
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).executable)
    .findLast(Boolean);
}

export async function serve(program, ...words) {
  const port = words.includes("--port") ? [] : ["--port", "0"];
  const child = spawn(program, ["play", "--no-open", ...port, ...words]);
  const exited = once(child, "exit");
  const [address] = await once(createInterface(child.stdout), "line");
  return { address, stop: () => (child.kill(), exited) };
}

export function launch() {
  const executablePath =
    process.env.CHROMIUM ??
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Where a move lies on the screen, once the map is scrolled into view. */
export async function onMap(page, move) {
  await page.waitForSelector('#map[aria-busy="false"]');
  await page.locator("#map").scrollIntoViewIfNeeded();
  const [first, last] = ends(move);
  return page.locator("#map-plane").evaluate(
    (plane, cell) => {
      const { x, y } = new DOMPoint(...cell).matrixTransform(plane.getScreenCTM());
      return [x, y];
    },
    [first - 0.5, last - first + 0.5],
  );
}

export function ends(move) {
  const [first, last = first] = move.split("-").map(Number);
  return [first, last];
}

export function analyze(program, board, moves = []) {
  const words = ["analyze", board, "--json", "--all-moves", "--moves", moves.join(",")];
  return JSON.parse(execFileSync(program, words, { encoding: "utf8" }));
}
