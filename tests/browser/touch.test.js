import assert from "node:assert/strict";
import {
  PHONE,
  box,
  centre,
  isInView,
  movesOf,
  pageTest,
  picked,
  reaches,
  sees,
} from "./fixture.js";
import { FULL_SIZE, THREE_RUNS, onMap } from "./support.js";

const options = { ...PHONE, fragment: `#board=${FULL_SIZE}&hints=on` };

/** Puts a finger down at `start`, moves it through offsets from there, and lifts it. */
async function touch(page, [x, y], ...offsets) {
  const finger = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) =>
    finger.send("Input.dispatchTouchEvent", { type, touchPoints });
  await send("touchStart", { x, y });
  for (const [across, down] of offsets) await send("touchMove", { x: x + across, y: y + down });
  await send("touchEnd");
}

const stateOf = async (page) => [await picked(page), movesOf(page)];

pageTest("a tap that rolls is a tap on the box that it began on", options, async (page) => {
  const { x, y, width, height } = await box(page, 5).boundingBox();
  for (const [start, roll] of [
    [
      [x + width - 3, y + 15],
      [4, 0],
    ],
    [
      [x + 3, y + 15],
      [-12, 3],
    ],
    [
      [x + 15, y + height - 3],
      [2, 9],
    ],
  ]) {
    await touch(page, start, roll);
    assert.deepEqual(await stateOf(page), [[5], []]);
    assert.ok(await isInView(page, '#unpick[aria-disabled="false"]'));
    await page.tap("#unpick");
    assert.deepEqual(await stateOf(page), [[], []]);
  }
});

pageTest("no number of taps plays a move, and Mark does", options, async (page) => {
  for (const number of [3, 3, 3, 7, 7, 5, 5, 5]) await box(page, number).tap();
  assert.deepEqual(await stateOf(page), [[3, 4, 5], []]);
  await sees(page, "#preview", "Boxes 3-5");
  await page.tap("#confirm");
  await reaches(page, 1);
  assert.deepEqual(movesOf(page), ["3-5"]);
});

pageTest("a drag that drifts off its line picks along that line", options, async (page) => {
  // The line above is part of the same run.
  await touch(page, await centre(box(page, 32)), [20, -2], [60, -12], [100, -24], [135, -38]);
  assert.deepEqual(await stateOf(page), [[32, 33, 34, 35, 36], []]);
  await touch(page, await centre(box(page, 16)), [20, 2], [90, 14], [135, 28]);
  assert.deepEqual(await stateOf(page), [[16, 17, 18, 19], []]);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await page.tap("#confirm");
  await reaches(page, 1);
  assert.deepEqual(movesOf(page), ["16-19"]);
});

pageTest("Mark works right after a flick", options, async (page) => {
  for (const [turn, from] of [16, 32, 44].entries()) {
    await touch(page, await centre(box(page, from)), [15.5, 0], [20, 2], [60, 6], [100, 9]);
    await page.tap("#confirm");
    await reaches(page, turn + 1);
  }
});

for (const [shape, offsets] of Object.entries({
  straight: [
    [0, -10],
    [1, -25],
    [2, -60],
    [2, -120],
  ],
  curved: [
    [18, -3],
    [50, -14],
    [80, -30],
    [100, -50],
    [110, -90],
    [114, -140],
  ],
})) {
  pageTest(`a ${shape} swipe scrolls, and keeps the pick as it was`, options, async (page) => {
    await box(page, 8).tap();
    await touch(page, await centre(box(page, 34)), ...offsets);
    await page.waitForFunction(() => scrollY > 50);
    assert.deepEqual(await stateOf(page), [[8], []]);
    await sees(page, "#preview", "Box 8:");
  });
}

pageTest(
  "on the map too, a finger only picks",
  { ...PHONE, fragment: `#board=${THREE_RUNS}&hints=on` },
  async (page) => {
    const [from, to] = [await onMap(page, "1-3"), await onMap(page, "3-5")];
    for (let taps = 0; taps < 3; taps++) await touch(page, from, [3, 2]);
    assert.deepEqual(await stateOf(page), [[1, 2, 3], []]);
    await page.tap("#map-unpick");
    assert.deepEqual(await stateOf(page), [[], []]);
    await touch(page, await onMap(page, "1-3"), [18, 0], [to[0] - from[0], 0]);
    await sees(page, "#readout", "Boxes 3-5: Player 1 wins by 13");
    assert.deepEqual(movesOf(page), []);
    await page.tap("#map-confirm");
    await reaches(page, 1);
    assert.deepEqual(movesOf(page), ["3-5"]);
  },
);

pageTest(
  "on a map of tiny cells, a finger picks the best move and corrects its aim",
  { ...PHONE, fragment: `#board=${"-".repeat(64)}&hints=on` },
  async (page) => {
    await sees(page, "#readout", "Best is boxes 32-33");
    await page.tap("#map-best");
    assert.deepEqual(await stateOf(page), [[32, 33], []]);
    for (const way of ["up", "up", "right", "down", "left", "left"]) await page.tap(`#aim-${way}`);
    assert.deepEqual(await stateOf(page), [[31, 32, 33], []]);
    await page.tap("#map-confirm");
    await reaches(page, 1);
    assert.deepEqual(movesOf(page), ["31-33"]);
  },
);
