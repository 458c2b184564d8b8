// The New game dialog.

import assert from "node:assert/strict";
import {
  bothFormsTest,
  box,
  centre,
  field,
  movesOf,
  pageTest,
  program,
  reaches,
  sees,
} from "./fixture.js";
import { FULL_SIZE, THREE_RUNS, analyze } from "./support.js";

const typed = (page) => page.inputValue("#board-text");

bothFormsTest("a new game: bad boards, pasting and toggling", {}, async (page) => {
  await page.click("#new-game");
  for (const [text, message] of [
    ["--<b>", "Column 3: '<' is not a box"],
    ["XX", "needs an empty box"],
    ["-".repeat(65), "xgame analyze"],
    ["-".repeat(9000), "far too long"],
    ["xgame.html#v=2&board=---", "cut short"],
  ]) {
    await page.fill("#board-text", text);
    await page.keyboard.press("Enter");
    await sees(page, "#board-error", message);
  }
  await page.fill("#board-text", ' "x--x-", ');
  await sees(page, "#size", "5 boxes");
  await page.click('#editor [data-key="0"]');
  await page.click("#more");
  await page.check('[name=computer][value="0"]');
  await page.click("#start");
  await sees(page, "#status", "Player 1 to move");
  assert.equal(await page.isChecked("#hints"), false);
  assert.deepEqual([field(page, "board"), field(page, "computer")], ["---X--", null]);
});

bothFormsTest("Random replaces a lost example with a board that can be won", {}, async (page) => {
  const lost = "X-----X-------X---------X-----------";
  await page.click("#new-game");
  await page.selectOption("#examples", lost);
  assert.equal(await typed(page), lost);
  await page.click("#random");
  await page.waitForFunction((old) => document.querySelector("#board-text").value !== old, lost);
  const board = await typed(page);
  assert.equal(board.length, lost.length);
  assert.ok(analyze(program, board).margin > 0);
  await page.click("#start");
  await box(page, lost.length).waitFor();
  assert.equal(field(page, "board"), board);
});

pageTest("minus shortens a pasted board that is too long", {}, async (page) => {
  const pasted = `X${"-".repeat(64)}`;
  await page.click("#new-game");
  await page.fill("#board-text", pasted);
  await sees(page, "#board-error", "this board has 65");
  await page.click("#more", { force: true });
  assert.equal(await typed(page), pasted);
  await page.click("#fewer");
  assert.equal(await typed(page), pasted.slice(0, 64));
  await page.click("#start");
  await box(page, 64).waitFor();
});

pageTest("no button replaces a board with a typo by the old one", {}, async (page) => {
  await page.click("#new-game");
  await page.fill("#board-text", "--X--o---");
  await sees(page, "#board-error", "'o' is not a box");
  for (const control of ['#editor [data-key="2"]', "#fewer", "#more"]) {
    await page.mouse.click(...(await centre(page.locator(control))));
    assert.equal(await typed(page), "--X--o---");
  }
  await page.fill("#board-text", "XXX");
  await page.click('#editor [data-key="1"]');
  assert.equal(await typed(page), "X-X");
});

pageTest(
  "holding Enter on New game only opens it",
  { fragment: `#board=${THREE_RUNS}&moves=1,2` },
  async (page) => {
    await page.focus("#new-game");
    for (let repeats = 0; repeats < 6; repeats++) await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    assert.ok(await page.isVisible("#setup"));
    assert.deepEqual(movesOf(page), ["1", "2"]);

    await page.keyboard.down("Enter");
    await page.waitForSelector("#setup", { state: "hidden" });
    await page.keyboard.down("Enter");
    assert.deepEqual([movesOf(page), await page.isVisible("#setup")], [[], false]);
  },
);

pageTest("Esc keeps a typed board for the next time, and Cancel drops it", {}, async (page) => {
  await page.click("#new-game");
  await page.fill("#board-text", "--X-----X-");
  await page.keyboard.press("Escape");
  await page.click("#new-game");
  assert.equal(await typed(page), "--X-----X-");
  await page.click("#cancel");
  await page.click("#new-game");
  assert.equal(await typed(page), THREE_RUNS);
});

pageTest("Random on an empty field gives a board of the usual size", {}, async (page) => {
  await page.click("#new-game");
  await page.fill("#board-text", "");
  await page.click("#random");
  await sees(page, "#size", "20 boxes");
});

pageTest("a link that a mail program wrapped opens the same game", {}, async (page) => {
  await page.click("#new-game");
  await page.keyboard.insertText(
    `Look at xgame.html#board=${FULL_SIZE}&move\n> s=46-47,30,6&hints=on, and tell me why!`,
  );
  await page.keyboard.press("Enter");
  await reaches(page, 3);
  assert.deepEqual(
    [movesOf(page), await page.isChecked("#hints"), await page.isVisible("#notice")],
    [["46-47", "30", "6"], true, false],
  );
});
