// Builds both forms of the page and starts a headless Chromium, for the tests and the benchmark.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** This only ends a test that hangs. Nothing has to be quick. */
export const HANG_MS = 600_000;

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

export const BUILD_PAGE = fileURLToPath(new URL("../../scripts/build-page", import.meta.url));

/** Builds the one-file page, alone in a folder that goes when the process ends. Returns its URL. */
export function buildFile() {
  const folder = mkdtempSync(join(tmpdir(), "xgame page "));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  execFileSync(BUILD_PAGE, ["xgame.html"], { cwd: folder, stdio: "pipe" });
  return pathToFileURL(join(folder, "xgame.html")).href;
}

/** The program's path and the one-file page's URL. They are built, unless they are given. */
export const built = () => ({
  program: process.env.XGAME_PROGRAM ?? build(),
  file: process.env.XGAME_FILE ?? buildFile(),
});

export async function serve(program, ...words) {
  const port = words.includes("--port") ? [] : ["--port", "0"];
  const child = spawn(program, ["play", "--no-open", ...port, ...words]);
  const exited = once(child, "exit");
  const [address] = await once(createInterface(child.stdout), "line");
  const signal = (name) => child.kill(name);
  return { address, signal, stop: () => (signal("SIGKILL"), exited) };
}

/** The program that an environment variable names, or else the first of `names` on the PATH. */
export function locate(variable, ...names) {
  const search = names.map((name) => `command -v ${name}`).join(" || ");
  const advice = `echo "install ${names[0]}, or set ${variable}" >&2; exit 1`;
  const command = `${search} || { ${advice}; }`;
  return process.env[variable] ?? execFileSync("sh", ["-c", command], { encoding: "utf8" }).trim();
}

/** Chromium reads only one such list, so this one repeats what the tests need of Playwright's. */
const DISABLED_FEATURES = [
  // These start two more processes for every window, which cost as much as a short test.
  "SpareRendererForSitePerProcess",
  "WebUIOmniboxAimPopup",
  "WebUIOmniboxFullPopup",
  "WebUIOmniboxPopup",
  // These use the network.
  "AimEnabled",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PreconnectToSearch",
  // These change how a page is loaded or closed.
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "PaintHolding",
];

export function launch() {
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    `--disable-features=${DISABLED_FEATURES}`,
  ];
  return chromium.launch({
    executablePath: locate("CHROMIUM", "chromium"),
    args,
    timeout: HANG_MS,
  });
}

/** Where a move lies on the screen, once the map and its cell are scrolled into view. */
export async function onMap(page, move) {
  await page.waitForSelector('#map[aria-busy="false"]');
  await page.locator("#map").scrollIntoViewIfNeeded();
  const [first, last] = ends(move);
  return page.locator("#map-plane").evaluate(
    (plane, cell) => {
      const map = plane.closest("#map");
      const place = () => new DOMPoint(...cell).matrixTransform(plane.getScreenCTM());
      const [top, bottom] = [map, map.querySelector("#map-foot")].map(
        (part) => part.getBoundingClientRect().top,
      );
      if (place().y < top || place().y > bottom) map.scrollTop += place().y - (top + bottom) / 2;
      return [place().x, place().y];
    },
    [first - 0.5, last - first + 0.5],
  );
}

export const THREE_RUNS = "--------X-----X----X";
export const FULL_SIZE = "-X---------X-X-----X-----X-----------XX--X--------";
/** A whole game on that board, which Player 1 loses. */
export const REAL_MOVES =
  "46-47,27-37,13,4-9,1,43,10-11,48-49,23,17,50,3,40-41,15-16,24,18,25,19,22,44,21,45";
/** The longest game of the page, one box a turn. Its margins have up to 19 digits. */
export const LONG_GAME = `#board=${"-".repeat(64)}&moves=${Array.from({ length: 64 }, (_, index) => index + 1)}`;

export function ends(move) {
  const [first, last = first] = move.split("-").map(Number);
  return [first, last];
}

export function analyze(program, board, moves = []) {
  const words = ["analyze", board, "--json", "--all-moves", "--moves", moves.join(",")];
  return JSON.parse(execFileSync(program, words, { encoding: "utf8" }));
}
