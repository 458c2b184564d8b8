import assert from "node:assert/strict";
import {
  box,
  boxesWith,
  field,
  movesOf,
  pageTest,
  picked,
  press,
  reaches,
  turnRow,
} from "./fixture.js";
import { THREE_RUNS } from "./support.js";

const fragment = `#board=${THREE_RUNS}&moves=1-2,10`;

/** The boxes that have the focus and show it. */
const cursor = (page) =>
  page
    .locator("#board :focus > .face")
    .evaluateAll((faces) =>
      faces
        .filter((face) => getComputedStyle(face).outlineStyle !== "none")
        .map((face) => Number(face.parentElement.dataset.key)),
    );

pageTest("after a load the arrows move on the board", { fragment }, async (page) => {
  await press(page, "ArrowRight", "ArrowRight", "ArrowLeft");
  assert.deepEqual([await cursor(page), field(page, "at")], [[4], null]);
  await page.click("h1");
  await press(page, "ArrowLeft");
  assert.deepEqual([await cursor(page), field(page, "at")], [[3], null]);
});

pageTest("after a move the focus is on the nearest empty box", { fragment }, async (page) => {
  await press(page, "Shift+ArrowRight", "Enter");
  await reaches(page, 3);
  assert.deepEqual(await cursor(page), [5]);
  await press(page, "Shift+ArrowRight", "Enter");
  await reaches(page, 4);
  assert.deepEqual(movesOf(page).slice(2), ["3-4", "5-6"]);
});

pageTest("Shift with an arrow on a marked box spoils no later pick", { fragment }, async (page) => {
  await press(page, "ArrowLeft", "Shift+ArrowRight");
  assert.deepEqual([await cursor(page), await picked(page)], [[3], []]);
  await press(page, "Shift+ArrowRight", "Shift+ArrowRight");
  assert.deepEqual(await picked(page), [3, 4, 5]);
});

/** As in Safari, a click gives no button the focus, and a script's focus is not :focus-visible. */
function focusLikeWebKit() {
  addEventListener(
    "mousedown",
    (event) => event.target.closest("#board") && event.preventDefault(),
  );
  const { focus } = HTMLElement.prototype;
  HTMLElement.prototype.focus = function (options) {
    focus.call(this, { ...options, focusVisible: false });
  };
}

pageTest(
  "after a click the arrows move in sight",
  { fragment, prepare: focusLikeWebKit },
  async (page) => {
    await box(page, 4).click();
    assert.deepEqual(await cursor(page), []);
    await press(page, "ArrowRight");
    assert.deepEqual([await cursor(page), await picked(page)], [[5], [4, 5]]);
    await press(page, "Escape", "ArrowRight");
    assert.deepEqual([await cursor(page), await boxesWith(page, ".previewed")], [[6], [6]]);
    assert.equal(await page.locator("#board :focus-visible").count(), 0);
  },
);

pageTest("in the list of moves the arrows step through the game", { fragment }, async (page) => {
  await turnRow(page, 1).click();
  await reaches(page, 1);
  await press(page, "ArrowLeft");
  await reaches(page, 0);
  await press(page, "ArrowRight", "ArrowRight");
  await reaches(page, 2);
});

// Once `limited` is set, WebKit throws, and Chromium does nothing.
for (const [browser, refusal] of Object.entries({
  WebKit: 'throw new DOMException("more than 100 times per 10 seconds", "SecurityError")',
  Chromium: "return",
})) {
  const prepare = `for (const name of ["pushState", "replaceState"]) {
    const write = history[name].bind(history);
    history[name] = (...words) => { if (window.limited) ${refusal}; write(...words); };
  }`;
  pageTest(
    `the page goes on at ${browser}'s limit on history changes`,
    { fragment, prepare },
    async (page) => {
      await page.evaluate(() => (window.limited = true));
      await page.click("#undo");
      await reaches(page, 1);
      await box(page, 5).dblclick();
      await reaches(page, 2);
      await page.click("#undo");
      await reaches(page, 1);
      assert.equal(new URL(page.url()).hash, fragment);

      await page.evaluate(() => (window.limited = false));
      await page.waitForURL(/moves=1-2,5&at=1&line=1-2,10&/);
      await page.goBack();
      await reaches(page, 2);
      assert.deepEqual(movesOf(page), ["1-2", "10"]);
    },
  );
}

pageTest("whatever a dialog opens, the focus is then on the board", {}, async (page) => {
  for (const [dialog, start] of [
    ["#new-game", "#start"],
    ["#puzzles", "#puzzle-start"],
  ]) {
    await page.focus(dialog);
    await press(page, "Enter");
    await page.focus(start);
    await press(page, "Enter");
    assert.equal((await cursor(page)).length, 1, dialog);
    assert.deepEqual(await boxesWith(page, ".previewed"), []);
  }
});
