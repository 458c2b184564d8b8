import assert from "node:assert/strict";
import { after } from "node:test";
import { box, field, lead, movesOf, pageTest, program, reaches, sees } from "./fixture.js";
import { serve } from "./support.js";

// People have saved links like these. They must open the same way for good.
const SAVED =
  "#board=--------X-----X----X&moves=3-5,10-14,16-18,6-8&at=2&computer=2&level=easy&hints=on";

pageTest("a saved link opens whole", { fragment: SAVED }, async (page) => {
  await reaches(page, 2);
  assert.equal(await lead(page), "-5");
  assert.equal(await page.locator("#turns .undone").count(), 2);
  await sees(page, "#side-2", "computer");
  await sees(page, "#readout", "Best is boxes 16-18");
  await page.click("#redo");
  await page.click("#undo");
  assert.equal(new URL(page.url()).hash, SAVED);
  await page.click("#new-game");
  assert.ok(await page.isChecked("[value=easy]"));
});

pageTest("undo, redo, jumps, reload and Back", {}, async (page) => {
  for (const [number, count] of [
    [1, 2],
    [16, 4],
  ]) {
    await box(page, number).dblclick();
    await reaches(page, count);
  }
  const [moves, finalLead] = [movesOf(page), await lead(page)];
  await page.click("#undo");
  await reaches(page, 2);
  await page.reload();
  await reaches(page, 2);
  await page.click("#redo");
  await reaches(page, 4);
  assert.equal(await lead(page), finalLead);
  await page.goBack();
  await reaches(page, 2);
  assert.deepEqual(movesOf(page), moves.slice(0, 2));
  await page.goForward();
  await reaches(page, 4);

  await page.click('#turns [data-key="1"]');
  await page.click("#resume");
  await reaches(page, 2);
  assert.deepEqual(movesOf(page), moves.slice(0, 2));
});

for (const [fragment, message, boxes, moves] of [
  ["#board=--o-", "'o' is not a box", 20, 0],
  ["#board=----&moves=2,2,3", "box 2 is already marked", 4, 1],
  ["#board=----&moves=2,3-", "is no move", 4, 1],
  ["#board=----&moves=<img src=x>", "<img src=x>", 4, 0],
  ["#board=----&moves=2&at=9", '"at" cannot be "9"', 4, 1],
  ["#%E0%A4%A", "it has no board", 20, 0],
  [`#board=${"-".repeat(65)}`, "xgame analyze", 20, 0],
  [`#board=${"-".repeat(9000)}`, "xgame analyze", 20, 0],
]) {
  pageTest(`a damaged link: ${fragment.slice(0, 40)}`, { fragment }, async (page) => {
    await sees(page, "#notice", message);
    assert.equal(await page.locator(".box").count(), boxes);
    await reaches(page, moves);
    await box(page, 1).dblclick();
    await page.waitForSelector("#notice", { state: "hidden" });
    assert.equal(movesOf(page)[moves], "1");
  });
}

pageTest("a new game: bad boards, pasting, toggling, examples and random", {}, async (page) => {
  await page.click("#new-game");
  for (const [text, message] of [
    ["--<b>", "Column 3: '<' is not a box"],
    ["XX", "needs an empty box"],
    ["-".repeat(65), "xgame analyze"],
  ]) {
    await page.fill("#board-text", text);
    await page.keyboard.press("Enter");
    await sees(page, "#board-error", message);
  }
  await page.selectOption("#examples", "X---X-X-");
  await page.click("#random");
  await page.waitForFunction(() => document.querySelector("#board-error").textContent === "");
  await page.fill("#board-text", ' "x--x-", ');
  await sees(page, "#size", "5 boxes");
  await page.click('#editor [data-key="0"]');
  await page.click("#more");
  await page.check('[name=computer][value="0"]');
  await page.click("[type=submit]");
  await sees(page, "#readout", "Best is");
  assert.deepEqual([field(page, "board"), field(page, "computer")], ["---X--", null]);
});

pageTest(
  "a slow search leaves the page usable, and its late reply is dropped",
  { fragment: "#board=--------&hints=on" },
  async (page) => {
    await sees(page, "#readout", "Best is");
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route(/analysis.*at=1/, (route) => held.then(() => route.continue()));
    await box(page, 1).dblclick();
    await sees(page, "#readout", "Working it out");
    await box(page, 8).dblclick();
    await sees(page, "#readout", "Best is boxes 4-5");
    release();
    await page.unrouteAll({ behavior: "wait" });
    await page.evaluate(() => fetch("api/first-board"));
    await reaches(page, 2);
    assert.equal(await page.getAttribute("#map [role=option]", "aria-setsize"), "21");
  },
);

let server = await serve(program, "X-----");
after(() => server.stop());

pageTest(
  "when the server stops, the game stays in the address",
  { address: server.address, expected: /ERR_(CONNECTION|EMPTY)/ },
  async (page) => {
    await server.stop();
    await box(page, 2).dblclick();
    await sees(page, "#notice", "The server has stopped");
    assert.deepEqual([field(page, "board"), movesOf(page)], ["X-----", ["2"]]);
    assert.ok(await page.locator("#board").evaluate((board) => board.inert));
    server = await serve(program, "--port", new URL(server.address).port);
    await page.click("#retry");
    await reaches(page, 2);
    assert.equal(await page.isVisible("#notice"), false);
  },
);
