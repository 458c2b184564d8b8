// Five rules hold everywhere, so they are checked after every step of random walks and whole games:
// 1. The method is shown only when asked for.
// 2. What is played is what was shown and meant. stale.test.js has the double presses.
// 3. A number is whole and readable.
// 4. What the page talks about is in view.
// 5. A control that is offered works, and one that is named is there.

import assert from "node:assert/strict";
import { chooser } from "./fake-browser.js";
import {
  PHONE,
  box,
  boxesWith,
  centre,
  idle,
  isInView,
  mark,
  movesOf,
  pageTest,
  reaches,
  sees,
  visit,
} from "./fixture.js";
import { watchRules } from "./rules-in-page.js";
import { FULL_SIZE, LONG_GAME, REAL_MOVES, ends, onMap } from "./support.js";

const WINDOWS = {
  320: { ...PHONE, viewport: { width: 320, height: 568 } },
  375: PHONE,
  667: { ...PHONE, viewport: { width: 667, height: 375 } },
  1280: { viewport: { width: 1280, height: 720 } },
};
const EMPTY = `#board=${"-".repeat(64)}`;

const ruleTest = (name, width, fragment, body) =>
  pageTest(`${width} wide: ${name}`, { ...WINDOWS[width], fragment, prepare: watchRules }, body);

const assertRules = async (page, when) =>
  assert.deepEqual(await page.evaluate(() => window.brokenRules()), [], when);

for (const [name, width, fragment] of [
  ["the longest game, against Player 2", 320, `${LONG_GAME}&computer=2&hints=on`],
  ["the longest game, against Player 1", 320, `${LONG_GAME}&computer=1`],
  ["the longest game, against Player 2", 375, `${LONG_GAME}&computer=2`],
  ["the longest game, against Player 1", 375, `${LONG_GAME}&computer=1&hints=on`],
  ["the longest game, against Player 1", 667, `${LONG_GAME}&computer=1`],
  ["the longest game, against Player 2", 1280, `${LONG_GAME}&computer=2&hints=on`],
  ["a real game", 320, `#board=${FULL_SIZE}&computer=2&moves=${REAL_MOVES}`],
  ["a real game", 1280, `#board=${FULL_SIZE}&computer=2&moves=${REAL_MOVES}`],
]) {
  ruleTest(`the rules hold at every turn of ${name}`, width, fragment, async (page) => {
    await page.focus("#turns-list");
    for (let at = movesOf(page).length; at >= 0; at--) {
      await reaches(page, at);
      await assertRules(page, `after ${at} moves`);
      await page.keyboard.press("ArrowLeft");
    }
  });
}

/** Picks one box, or two, as a screen reader does. */
async function pickAtRandom(page, choose) {
  const empty = await boxesWith(page, ".empty:visible");
  if (!empty.length) return;
  const first = choose(empty);
  for (const number of new Set([first, first + choose([0, 0, 1, 2])])) {
    if (empty.includes(number)) await box(page, number).dispatchEvent("click");
  }
}

for (const [seed, width, fragment] of [
  [1, 320, "#board=X---X-X-&computer=2&moves=2,3-4,6,8&at=0&hints=off"],
  [2, 1280, `#board=${"-X".repeat(14)}${"-".repeat(36)}&computer=1&moves=40-41&hints=on`],
  [3, 375, "#boards=--XXX---X----------,---X---,---"],
  [4, 1280, "#boards=--XXX---X----------,-X-,---"],
  [5, 667, `#boards=${FULL_SIZE},--X-`],
]) {
  ruleTest(
    `the rules hold through random presses on ${fragment.slice(0, 30)}`,
    width,
    fragment,
    async (page) => {
      const choose = chooser(seed * 7919);
      const pressed = new Set();
      for (let step = 0; step < 60; step++) {
        if (choose([true, false])) await pickAtRandom(page, choose);
        await assertRules(page, `step ${step}`);
        // The buttons of one list count as one kind, or they would crowd out the others.
        const kinds = await page.evaluate(() =>
          window.offeredControls().map((control) => control.closest("[id]").id),
        );
        const kind = choose([
          ...new Set(kinds),
          ...kinds.filter((id) => ["confirm", "more-help"].includes(id)),
        ]);
        const index = choose([...kinds.keys()].filter((index) => kinds[index] === kind));
        const faults = await page.evaluate(
          (index) => window.faultsOfPress(window.offeredControls()[index]),
          index,
        );
        assert.deepEqual(faults, [], `step ${step}, ${kind}`);
        pressed.add(kind);
      }
      assert.ok(pressed.size >= 6, [...pressed].join());
    },
  );
}

const shownMove = async (page) =>
  (await page.textContent("#preview")).match(/^Box\S* ([\d-]+):/)?.[1];

/** Lifts the mouse button. What was shown is then played, and nothing else. It is undone again. */
async function assertReleasePlaysShown(page) {
  await idle(page);
  const shown = await shownMove(page);
  await page.mouse.up();
  await idle(page);
  const played = await boxesWith(page, ".p1");
  assert.deepEqual(played.length ? [played[0], played.at(-1)] : null, shown ? ends(shown) : null);
  if (shown) await page.locator("#undo").dispatchEvent("click");
  await idle(page);
  return shown;
}

ruleTest(
  "a click on the map plays what is shown, after any turn of the wheel",
  1280,
  `${EMPTY}&hints=on`,
  async (page) => {
    const choose = chooser(7919);
    const played = new Set();
    for (let round = 0; round < 10; round++) {
      await page.mouse.move(
        ...(await onMap(page, round ? choose(["5-20", "10-50", "2-9"]) : "32-33")),
      );
      const turn = round ? choose([-90, -30, 0, 30]) : -100;
      await page.locator("#map").evaluate((map, turn) => (map.scrollTop += turn), turn);
      await page.mouse.down();
      played.add(await assertReleasePlaysShown(page));
    }
    assert.ok(played.size >= 5, [...played].join());
  },
);

ruleTest(
  "a drag plays what is shown, wherever it ends",
  1280,
  "#board=---X------",
  async (page) => {
    const choose = chooser(7919);
    const { x, y, width, height } = await box(page, 10).boundingBox();
    const dragTo = async (from, spot) => {
      await box(page, from).hover();
      await page.mouse.down();
      await page.mouse.move(...spot, { steps: choose([1, 3]) });
      return assertReleasePlaysShown(page);
    };
    assert.equal(await dragTo(6, [x + width + 4, y + 20]), "6-10");
    assert.equal(await dragTo(6, [x + width + 90, y + 20]), undefined);
    for (let round = 0; round < 12; round++) {
      const spot = [
        x + choose([-2, -1, 0, 1, 2]) * width + 4,
        y + choose([-70, -10, 20, height + 10]),
      ];
      await dragTo(choose([1, 3, 5, 6]), spot);
    }
  },
);

ruleTest(
  "in a puzzle, best means shortest",
  1280,
  "#boards=--XXX---X----------,---X---",
  async (page) => {
    const askForAllHelp = async () => {
      for (let step = 0; step < 5; step++) {
        await page.click("#more-help");
        await idle(page);
      }
    };
    await askForAllHelp();
    await sees(page, "#readout", "The shortest win is");
    await page.click("#map-best");
    await sees(page, "#status", "Right!");
    await page.click("#next-puzzle");
    await sees(page, "#puzzle-title", "Puzzle 2");
    await askForAllHelp();
    await sees(page, "#readout", "No opening wins.");
    assert.equal(await page.getAttribute("#map-best", "aria-disabled"), "true");
  },
);

ruleTest(
  "the map shows its best cell, and Why the run that is previewed",
  1280,
  `${EMPTY}&moves=10-28&hints=on`,
  async (page) => {
    assert.ok(await isInView(page, "#map [role=option]"));
    await visit(page, `#board=${"-X".repeat(30)}----&hints=on`);
    for (const number of [62, 1, 31, 59]) {
      await page.mouse.move(...(await centre(box(page, number))));
      await sees(page, "#why", `box ${number}`);
      await assertRules(page, `box ${number}`);
    }
  },
);

ruleTest(
  "Mark best is not offered on the computer's turn",
  1280,
  "#board=-----&computer=2&hints=on",
  async (page) => {
    await mark(page, 1);
    await page.click('#turns [data-at="1"] th');
    await reaches(page, 1);
    await idle(page);
    assert.equal(await page.getAttribute("#map-best", "aria-disabled"), "true");
  },
);
