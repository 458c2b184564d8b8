// `npm ci && node benches/play.js`
//
// Times the page on 50-box boards, each with a new server, from an action to the next frame that
// shows the computer's reply and the move map. The baseline is a frame with no action.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { analyze, build, launch, onMap, serve } from "../tests/browser/support.js";

const known = readFileSync(new URL("../tests/data/margins.tsv", import.meta.url), "utf8")
  .split("\n")
  .map((row) => row.split("\t")[0]);
const layouts = [[50], [24, 25], [31, 15, 2], [23, 13, 7, 4], [15, 14, 11, 7], [15, 13, 7, 7, 4]];
const boards = [
  ...known.filter((board) => /^[-X]{50}$/.test(board)),
  ...layouts.map((runs) => runs.map((run) => "-".repeat(run)).join("X")),
];

/** Runs in the page. */
async function timeUntilShown({ link, spot, count }) {
  const frame = () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  const isShown = () =>
    document.querySelector(`#turns [data-key="${count}"][aria-current="true"]`) &&
    document.querySelector("#chart svg");
  const shown = new Promise((resolve) => {
    const watcher = new MutationObserver(() => isShown() && resolve(watcher.disconnect()));
    watcher.observe(document.body, { childList: true, subtree: true });
  });
  const start = performance.now();
  if (link) location.hash = link;
  else
    document
      .querySelector("#map")
      .dispatchEvent(new MouseEvent("click", { clientX: spot[0], clientY: spot[1] }));
  await shown;
  await frame();
  const end = performance.now();
  const searches = performance
    .getEntriesByType("resource")
    .filter((entry) => entry.startTime > start && /api.(reply|analysis)/.test(entry.name));
  const server = searches.reduce((sum, entry) => sum + entry.responseStart - entry.requestStart, 0);
  await frame();
  return { action: end - start, server, idle: performance.now() - end };
}

const [program, browser] = [build("--release"), await launch()];
const times = {
  "First map": [],
  "Reply and next map": [],
  "Of which the server": [],
  "A frame with no action": [],
};
for (const board of boards) {
  const { best_line: line } = analyze(program, board);
  const [server, page] = [await serve(program), await browser.newPage()];
  await page.goto(server.address, { waitUntil: "networkidle" });
  const link = `board=${board}&computer=2&hints=on`;
  times["First map"].push((await page.evaluate(timeUntilShown, { link, count: 0 })).action);
  for (let turn = 0; turn < line.length; turn += 2) {
    const spot = await onMap(page, line[turn]);
    await page.waitForTimeout(400);
    const count = Math.min(turn + 2, line.length);
    const { action, server: waited, idle } = await page.evaluate(timeUntilShown, { spot, count });
    times["Reply and next map"].push(action);
    times["Of which the server"].push(waited);
    times["A frame with no action"].push(idle);
  }
  assert.ok(page.url().includes(`moves=${line}&`), board);
  await Promise.all([page.close(), server.stop()]);
}
await browser.close();

for (const [name, values] of Object.entries(times)) {
  values.sort((a, b) => a - b);
  const [median, worst] = [values[values.length >> 1], values.at(-1)].map(Math.round);
  console.log(`${name}: median ${median} ms, worst ${worst} ms, of ${values.length}`);
}
