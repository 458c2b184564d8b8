// `npm ci && node benches/play.js`
//
// Times both forms of the page on 50-box boards, each with a new page and a new server, up to the
// first frame that shows the move map. The baseline is a frame with no action.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { analyze, build, buildFile, launch, onMap, serve } from "../tests/browser/support.js";

const known = readFileSync(new URL("../tests/data/margins.tsv", import.meta.url), "utf8")
  .split("\n")
  .map((row) => row.split("\t")[0]);
const layouts = [[50], [24, 25], [31, 15, 2], [23, 13, 7, 4], [15, 14, 11, 7], [15, 13, 7, 7, 4]];
const boards = [
  ...known.filter((board) => /^[-X]{50}$/.test(board)),
  ...layouts.map((runs) => runs.map((run) => "-".repeat(run)).join("X")),
];

/** Runs in the page before its own scripts. `shown[n]` is when the map after n moves was drawn. */
function watch() {
  const frame = () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  const timeFrames = async () => {
    await frame();
    const end = performance.now();
    await frame();
    return { end, idle: performance.now() - end };
  };
  const shown = (globalThis.shown = {});
  new MutationObserver(() => {
    const at = document.querySelector('#turns [aria-current="true"]')?.getAttribute("data-at");
    if (at && document.querySelector('#map[aria-busy="false"]')) shown[at] ??= timeFrames();
  }).observe(document, { attributes: true, childList: true, subtree: true });
  addEventListener("click", ({ timeStamp }) => (globalThis.clicked = timeStamp), true);
}

/** Runs in the page. The time counts from the latest click, or else from the start of loading. */
async function timeUntilShown(count) {
  while (!globalThis.shown[count]) await new Promise((resume) => setTimeout(resume, 200));
  const { end, idle } = await globalThis.shown[count];
  return { action: end - (globalThis.clicked ?? 0), idle };
}

async function timeGame(address, board, times) {
  const { best_line: line } = analyze(program, board);
  const page = await browser.newPage();
  await page.addInitScript(watch);
  // A new tab is busy for a while, with no page in it.
  await page.waitForTimeout(1000);
  await page.goto(`${address}#board=${board}&computer=2&hints=on`);
  times["Opening a link"].push((await page.evaluate(timeUntilShown, 0)).action);
  for (let turn = 0; turn < line.length; turn += 2) {
    await page.mouse.move(...(await onMap(page, line[turn])));
    await page.waitForTimeout(600);
    await page.mouse.down();
    await page.mouse.up();
    const { action, idle } = await page.evaluate(timeUntilShown, Math.min(turn + 2, line.length));
    times["The reply and the next map"].push(action);
    times["A frame with no action"].push(idle);
  }
  assert.ok(page.url().includes(`moves=${line}&`), board);
  await page.close();
}

const [program, file, browser] = [build("--release"), buildFile(), await launch()];
const forms = { server: () => serve(program), file: () => ({ address: file, stop() {} }) };
for (const [form, start] of Object.entries(forms)) {
  const times = {
    "Opening a link": [],
    "The reply and the next map": [],
    "A frame with no action": [],
  };
  for (const board of boards) {
    const { address, stop } = await start();
    await timeGame(address, board, times);
    await stop();
  }
  for (const [name, values] of Object.entries(times)) {
    values.sort((a, b) => a - b);
    const [median, worst] = [values[values.length >> 1], values.at(-1)].map(Math.round);
    console.log(`${name} (${form}): median ${median} ms, worst ${worst} ms, of ${values.length}`);
  }
}
await browser.close();
