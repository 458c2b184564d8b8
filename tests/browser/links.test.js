import assert from "node:assert/strict";
import {
  bothFormsTest,
  box,
  forms,
  lead,
  movesOf,
  pageTest,
  reaches,
  sees,
  turnRow,
  visit,
} from "./fixture.js";

// People have saved links like these. They must open the same way for good.
const SAVED =
  "#board=--------X-----X----X&moves=3-5,10-14,16-18,6-8&at=2&computer=2&level=easy&hints=on";

const REWRITTEN =
  "#v=2&board=--------X-----X----X&computer=2&level=easy&moves=3-5,10-14,16-18,6-8&at=2&hints=on";

bothFormsTest("a saved link opens whole", { fragment: SAVED }, async (page) => {
  await reaches(page, 2);
  assert.equal(await lead(page), "-5");
  assert.equal(await page.locator("#turns .undone").count(), 2);
  await sees(page, "#side-2", "computer");
  await sees(page, "#readout", "Best is boxes 16-18");
  assert.equal(new URL(page.url()).hash, SAVED);
  await page.click("#redo");
  await reaches(page, 4);
  await page.click("#undo");
  await reaches(page, 2);
  assert.equal(new URL(page.url()).hash, REWRITTEN);
  await page.click("#new-game");
  assert.ok(await page.isChecked("[value=easy]"));
});

// Each has the boxes, the turns on the board and in all, Player 1's lead, and Player 2's name.
const RELEASED = [
  ["#board=X---X-X-&moves=3,2,4&at=1&computer=2&level=easy&hints=on", 8, 1, 3, "0", "computer"],
  [
    "#board=--------X-----X----X&moves=3-5,10-14,16-17,1&computer=2&hints=on",
    20,
    4,
    4,
    "-5",
    "computer",
  ],
  ["#board=----&moves=2-3,1,4&hints=off", 4, 3, 3, "1", "Player 2"],
  ["#board=-----&moves=3&computer=1&hints=off", 5, 1, 1, "0", "you"],
  ["#board=-----&computer=1&hints=off", 5, 1, 1, "0", "you"],
  [
    "#v=2&board=X---X-X-&computer=2&level=easy&moves=3,2,4&at=1&line=2,3-4&hints=on",
    8,
    1,
    3,
    "0",
    "computer",
  ],
  ["#v=2&board=----&moves=2-3,1,4&hints=off", 4, 3, 3, "1", "Player 2"],
  ["#board=x--x-", 5, 0, 0, "0", "Player 2"],
  ["#moves=2,%203-4,&utm_source=mail&board=%22----%22", 4, 2, 2, "-2", "Player 2"],
  ["#board=----&amp;moves=2%2C1&amp;amp;computer=2", 4, 2, 2, "-1", "computer"],
];

bothFormsTest("released and hand-typed links open with no warning", {}, async (page) => {
  for (const [fragment, boxes, at, turns, ahead, name] of RELEASED) {
    await visit(page, fragment);
    await reaches(page, at);
    await sees(page, "#side-2", name);
    const counts = [".box", "#turns tbody tr:not(.other)"].map((selector) =>
      page.locator(selector).count(),
    );
    assert.deepEqual(
      [...(await Promise.all(counts)), await lead(page), await page.isVisible("#notice")],
      [boxes, turns + 1, ahead, false],
      fragment,
    );
  }
});

bothFormsTest("undo, redo, jumps, reload and Back", {}, async (page) => {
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
  assert.deepEqual(movesOf(page), moves);
  await page.goForward();
  await reaches(page, 4);

  await turnRow(page, 1).click();
  await page.click("#resume");
  await reaches(page, 2);
  assert.deepEqual(movesOf(page), moves);
});

for (const [fragment, message, boxes, moves] of [
  ["#board=--o-", "in its board, column 3: 'o' is not a box", 20, 0],
  ["#board=----&moves=2,2,3", "box 2 is already marked", 4, 1],
  ["#board=----&moves=2,3-", "is no move", 4, 1],
  ["#board=----&moves=<b>x</b>", "<b>x</b>", 4, 0],
  ["#board=----&moves=2&at=9", '"at" cannot be "9"', 4, 1],
  ["#board=----&moves=2&line=3,3", "box 3 is already marked", 4, 1],
  [`#board=----&moves=2,${"3".repeat(5000)}`, "far too long", 4, 1],
  ["#%E0%A4%A", "it has no board", 20, 0],
  [`#board=${"-".repeat(65)}`, "xgame analyze", 20, 0],
  [`#board=${"-".repeat(9000)}`, "xgame analyze", 20, 0],
]) {
  bothFormsTest(`a damaged link: ${fragment.slice(0, 40)}`, { fragment }, async (page) => {
    await sees(page, "#notice", message);
    assert.equal(await page.locator(".box").count(), boxes);
    await reaches(page, moves);
    await box(page, 1).dblclick();
    await page.waitForSelector("#notice", { state: "hidden" });
    assert.equal(movesOf(page)[moves], "1");
  });
}

pageTest("a link that is cut short says so", {}, async (page) => {
  await visit(page, "#v=2&board=--------X-----X----X&moves=3-5,10-14,16-1");
  await sees(page, "#notice", "it was cut short");
  await reaches(page, 2);
  assert.equal(await page.locator("#turns .undone").count(), 0);
  await page.click("#dismiss");
  assert.equal(await page.isVisible("#notice"), false);
});

for (const fragment of [
  "#board=------&computer=2&moves=1,9",
  "#v=2&board=------&computer=2&moves=1,3",
]) {
  pageTest(`the computer does not overwrite ${fragment}`, { fragment }, async (page) => {
    await sees(page, "#notice", "cannot be opened whole");
    await page.waitForSelector("#resume");
    assert.equal(new URL(page.url()).hash, fragment);
    await page.click("#resume");
    await reaches(page, 2);
    await page.goBack();
    await sees(page, "#notice", "cannot be opened whole");
    await page.click("#hints");
    await sees(page, "#readout", "Best is");
    await page.goBack();
    await sees(page, "#notice", "cannot be opened whole");
    assert.equal(new URL(page.url()).hash, fragment);
  });
}

const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
const permissions = ["clipboard-read", "clipboard-write"];

bothFormsTest(
  "a copied link opens in New game, in either form",
  { fragment: SAVED, permissions },
  async (page, address) => {
    await page.click("#copy-link");
    await sees(page, "#copied", "Link copied");
    const link = await clipboard(page);
    assert.equal(link, `${address === forms.file ? "xgame.html" : address}${REWRITTEN}`);

    for (const other of Object.values(forms)) {
      await page.goto(`${other}#board=---`);
      await page.click("#new-game");
      await page.fill("#board-text", ` <${link}> `);
      await sees(page, "#start", "Open link");
      await page.keyboard.press("Enter");
      await sees(page, "#readout", "Best is boxes 16-18");
      assert.equal(page.url(), other + REWRITTEN);
      await page.goBack();
      await sees(page, "#status", "Player 1 to move");
    }
  },
);

const withNoClipboard = () => Object.defineProperty(navigator, "clipboard", { value: undefined });

pageTest(
  "with no clipboard, the link is shown",
  { fragment: SAVED, prepare: withNoClipboard },
  async (page) => {
    await page.click("#copy-link");
    assert.ok((await page.inputValue("#link-text")).endsWith(REWRITTEN));
    assert.ok(await page.isVisible("#link-text:focus"));
  },
);
