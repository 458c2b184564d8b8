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

export function analyze(program, board, moves = []) {
  const words = ["analyze", board, "--json", "--all-moves", "--moves", moves.join(",")];
  return JSON.parse(execFileSync(program, words, { encoding: "utf8" }));
}
