// Nothing is lost: not by leaving, by closing the tab, or by having two tabs open.

import assert from "node:assert/strict";
import {
  PHONE,
  bothFormsTest,
  field,
  forms,
  goTo,
  idle,
  mark,
  movesOf,
  newTab,
  openSavedWork,
  pageTest,
  program,
  progress,
  reaches,
  sees,
  visit,
} from "./fixture.js";
import { serve } from "./support.js";

const HOMEWORK = "#set=1&level=1&boards=---,-----,-------,----&end";
const THREE_SOLVED = ["first-try", "first-try", "first-try", "untried"];
const GAME = "#board=--------&computer=2";

async function solveThree(page) {
  for (const middle of [2, 3, 4]) {
    await mark(page, middle);
    await page.click("#next-puzzle");
    await sees(page, "#puzzle-title", `Puzzle ${middle} of`);
  }
}

async function follow(page, fragment) {
  await page.evaluate((fragment) => (location.hash = fragment), fragment);
  await sees(page, "#puzzle-title", "Puzzle");
}

bothFormsTest(
  "the game and the puzzles each keep their state",
  { fragment: GAME },
  async (page) => {
    await follow(page, HOMEWORK);
    await solveThree(page);
    await page.goBack();
    await sees(page, "#status", "Your move");
    await mark(page, 1);
    await reaches(page, 2);
    const moves = movesOf(page);

    await page.click("#puzzles");
    await sees(page, "#solved-1", "3 of 4 solved");
    await page.click("#saved-sets.primary:focus");
    await page.click("#work :focus:has-text('Continue')");
    await sees(page, "#puzzle-title", /Level 1, set \w{4} · Puzzle 4 of 4/);
    assert.deepEqual(await progress(page), THREE_SOLVED);
    await mark(page, 2, 3);
    await page.click("#next-puzzle");
    await page.click("#next-level");
    await sees(page, "#puzzle-title", "Level 2");
    await page.reload();
    await page.click("#back-to-game");
    await reaches(page, 2);
    assert.deepEqual([field(page, "board"), movesOf(page)], ["--------", moves]);
  },
);

bothFormsTest(
  "a closed tab's work is there by link, by pasting, and with no link",
  { fragment: HOMEWORK },
  async (page, address) => {
    await solveThree(page);
    const later = await newTab(page, address + HOMEWORK);
    await page.close();
    assert.deepEqual(await progress(later), THREE_SOLVED);
    await visit(later, "");
    assert.deepEqual([await progress(later), later.url()], [THREE_SOLVED, address + HOMEWORK]);
    await visit(later, GAME);
    await later.click("#new-game");
    await later.fill("#board-text", `Homework: xgame.html${HOMEWORK} by Friday`);
    await later.click("#start");
    await sees(later, "#puzzle-title", "Puzzle 4 of 4");
    assert.deepEqual(await progress(later), THREE_SOLVED);
  },
);

bothFormsTest(
  "two tabs show each other's results",
  { fragment: HOMEWORK },
  async (page, address) => {
    const other = await newTab(page, address + HOMEWORK);
    await mark(page, 2);
    await other.waitForSelector("#progress .first-try");
    await goTo(other, 2);
    await other.click("#answer-none");
    await page.waitForSelector("#progress .unsolved");
    await goTo(page, 2);
    await mark(page, 3);
    await other.waitForSelector("#progress .later-try");
    await visit(page, HOMEWORK);
    assert.deepEqual(await progress(page), ["first-try", "later-try", "untried", "untried"]);
  },
);

pageTest("starting again asks first", { ...PHONE, fragment: HOMEWORK }, async (page) => {
  await solveThree(page);
  await page.click("#show-results");
  await page.click("#restart-set");
  await page.click("#ask-no:focus");
  await openSavedWork(page);
  await page.click("#forget");
  await page.keyboard.press("Escape");
  await visit(page, HOMEWORK);
  assert.deepEqual(await progress(page), THREE_SOLVED);
});

pageTest(
  "Back withdraws the question of Start these again",
  { fragment: HOMEWORK },
  async (page) => {
    await solveThree(page);
    await follow(page, "#boards=---");
    await sees(page, "#puzzle-title", "Puzzle 1 of 1");
    await mark(page, 2);
    await page.click("#show-results");
    await page.click("#restart-set");
    await page.goBack();
    await sees(page, "#puzzle-title", "Puzzle 4 of 4");
    assert.deepEqual([await page.isVisible("#ask"), await progress(page)], [false, THREE_SOLVED]);
  },
);

bothFormsTest("two tabs show each other's moves", { fragment: GAME }, async (page) => {
  await mark(page, 1);
  const other = await newTab(page, page.url());
  await mark(other, 8);
  await page.waitForSelector('#turns .undone[data-at="4"]');
  await page.click("#undo");
  await reaches(page, 0);
  assert.deepEqual(movesOf(page), movesOf(other));
});

function refuseStorage() {
  Object.defineProperty(window, "localStorage", {
    get() {
      throw new DOMException("Access is denied", "SecurityError");
    },
  });
}

pageTest(
  "where storage is refused, the page works and says that it will not remember",
  { fragment: HOMEWORK, prepare: refuseStorage },
  async (page) => {
    await sees(page, "#unsaved", "will not remember");
    await solveThree(page);
    await page.click("#back-to-game");
    await page.waitForSelector("#no-hints");
    await sees(page, "#unsaved", "will not remember your games");
    await openSavedWork(page, "sets");
    await page.locator("#work-unsaved").waitFor();
    await page.click("#work .open");
    await sees(page, "#puzzle-title", "Puzzle 4 of 4");
    assert.deepEqual(await progress(page), THREE_SOLVED);
  },
);

pageTest(
  "a board given to xgame play is for the first opening, and then the latest game is",
  { on: { server: forms.server } },
  async (page) => {
    const server = await serve(program, "X-----");
    try {
      await page.goto(server.address + GAME);
      await mark(page, 1);
      await visit(page, "");
      assert.deepEqual([field(page, "board"), movesOf(page)], ["X-----", []]);
      await visit(page, "#board=---&moves=2");
      await visit(page, "");
      assert.deepEqual([field(page, "board"), movesOf(page)], ["---", ["2"]]);
    } finally {
      await page.goto("about:blank");
      await server.stop();
    }
  },
);

pageTest("My own boards holds the open set, unless it holds typing", {}, async (page) => {
  const offeredIn = async (boards) => {
    await follow(page, `#boards=${boards}`);
    await page.waitForSelector(`.box:last-child[data-key="${boards.indexOf(",")}"]`);
    await idle(page);
    await page.click("#puzzles");
    await page.check('[name="puzzle-level"][value="own"]');
    return page.inputValue("#own-boards");
  };
  assert.equal(await offeredIn("--,---"), "--\n---");
  assert.equal(await offeredIn("-X-,----"), "-X-\n----");
  await page.fill("#own-boards", "-----\n-");
  assert.equal(await offeredIn("----,-"), "-----\n-");
  await page.click("#puzzle-start");
  await page.waitForURL(/boards=-----,-&/);
  assert.equal(await offeredIn("--,---"), "--\n---");
});
