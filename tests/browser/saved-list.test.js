// The dialog Saved work.

import assert from "node:assert/strict";
import {
  bothFormsTest,
  field,
  idle,
  mark,
  movesOf,
  newTab,
  openSavedWork,
  pageTest,
  press,
  reaches,
  sees,
  visit,
} from "./fixture.js";
import { LONG_GAME } from "./support.js";

/** The words of each row, without its time. */
const rows = (page) =>
  page
    .locator("#work li")
    .evaluateAll((all) =>
      all.map((row) =>
        [...row.querySelectorAll("b, .totals > *, .facts > *, .verb")]
          .map((part) => part.textContent)
          .join(" | "),
      ),
    );

/** The boxes that a row's picture has in a colour. */
const boxesIn = async (row, look) =>
  (await row.locator(`path.${look}`).getAttribute("d")).match(/(?<=M)\d+/g).map((x) => +x + 1);

pageTest("a row tells its game from others on the same board", {}, async (page) => {
  for (const game of [
    "computer=2&moves=2,3-4,6,8",
    "computer=1&level=easy&moves=2,3-4,6,8&at=1",
    "moves=2,3,4&at=1&line=8",
    "computer=2&moves=3,2",
  ]) {
    await visit(page, `#board=X---X-X-&${game}`);
  }
  await openSavedWork(page);
  assert.deepEqual(await rows(page), [
    "Your move | ● 0 | ◆ 1 | You play first | perfect computer | 8 boxes | Open now",
    "Player 2 to move | ● 0 | ◆ 0 | Both sides | 8 boxes | 2 moves undone | 2 lines | Continue",
    "You won | ● 2 | ◆ 6 | You play second | computer makes mistakes | 8 boxes | Review",
    "The computer won | ● 2 | ◆ 6 | You play first | perfect computer | 8 boxes | Review",
  ]);
  const oldest = page.locator("#work li").last();
  assert.deepEqual(await boxesIn(oldest, "p1"), [2, 6]);
  assert.deepEqual(await boxesIn(oldest, "p2"), [3, 4, 8]);
  await oldest.locator(".open").click();
  await sees(page, "#status", "The computer wins by 4");
  assert.ok(await page.isVisible("#board :focus"));
});

pageTest("a row's totals and result are the library's", {}, async (page) => {
  for (const [fragment, result] of [
    [LONG_GAME, "Player 2 won"],
    ["#board=--&moves=1-2", "A tie"],
  ]) {
    await visit(page, fragment);
    const [one, two] = await page.locator(".total").allTextContents();
    await openSavedWork(page);
    const [row] = await rows(page);
    assert.ok(row.startsWith(`${result} | ● ${one} | ◆ ${two} |`), row);
  }
});

pageTest("a set is named by its kind, and a game with no move has no row", {}, async (page) => {
  for (const fragment of [
    "#boards=---,--",
    "#boards=-----&level=mixed",
    "#board=---&computer=1",
    "#board=---&moves=2",
    "#boards=---&level=2",
  ]) {
    await visit(page, fragment);
  }
  await mark(page, 2);
  await openSavedWork(page, "sets");
  assert.deepEqual(
    (await rows(page)).map((row) => row.replace(/set \w{4}/, "set CODE")),
    [
      "Level 2, set CODE | 1 of 1 solved | Open now",
      "All levels, set CODE | 0 of 1 solved | Continue",
      "My boards, set CODE | 0 of 2 solved | Continue",
      "Player 2 to move | ● 0 | ◆ 0 | Both sides | 3 boxes | Continue",
    ],
  );
  await sees(page, "#puzzle-title", await page.textContent("#work [aria-current=true] b"));
});

bothFormsTest("a row is removed after a question, in every tab", {}, async (page, address) => {
  for (const board of ["---", "----", "-----"]) await visit(page, `#board=${board}&moves=1`);
  const other = await newTab(page, address);
  await openSavedWork(other);
  await openSavedWork(page);
  await press(page, "Tab", "Enter");
  await sees(page, "#ask-text", "5 boxes");
  await press(page, "Enter");
  assert.equal((await rows(page)).length, 3);

  await press(page, "Enter", "Tab", "Enter");
  for (const tab of [page, other]) {
    await sees(tab, "#work [aria-current=true]", "4 boxes");
    assert.deepEqual([(await rows(tab)).length, field(tab, "board")], [2, "----"]);
  }
  assert.ok(await page.isVisible("#work [aria-current=true] .open:focus"));
});

bothFormsTest(
  "after Forget everything, neither Back nor a dialog shows the last pupil's work",
  { fragment: "#boards=---,-----" },
  async (page) => {
    await mark(page, 2);
    await visit(page, "#board=------");
    await mark(page, 1);
    await mark(page, 2);
    await page.click("#new-game");
    await page.fill("#board-text", "-X-");
    await page.click("#saved-games");
    await page.click("#forget");
    await page.click("#ask-yes");
    await reaches(page, 0);
    const firstBoard = field(page, "board");

    // The set is four steps back, past the blank page of `visit`.
    for (const steps of [-1, -1, -2]) {
      await page.evaluate((steps) => {
        document.querySelector("#dismiss").click();
        setTimeout(() => history.go(steps));
      }, steps);
      await sees(page, "#notice", "has been removed from this browser");
      await idle(page);
      assert.deepEqual([field(page, "board"), movesOf(page)], [firstBoard, []]);
    }
    await page.click("#new-game");
    assert.equal(await page.inputValue("#board-text"), firstBoard);
    await page.click("#saved-games");
    assert.deepEqual(await rows(page), []);
  },
);
