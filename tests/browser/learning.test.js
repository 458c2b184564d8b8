// What the page says of a game, and the lines that it keeps.

import assert from "node:assert/strict";
import {
  box,
  boxesWith,
  centre,
  field,
  idle,
  isInView,
  lead,
  mark,
  movesOf,
  pageTest,
  reaches,
  sees,
  settles,
  turnRow,
  visit,
} from "./fixture.js";
import { FULL_SIZE, LONG_GAME, REAL_MOVES, ends, onMap } from "./support.js";

const THROWN = "#board=X---X-X-&moves=2,3-4,6,8&computer=2";
const MISTAKE =
  "You marked box 2 here, which threw the game away. Best was box 3: Player 1 wins by 5.";

const otherLines = (page) => page.locator("#turns .other").allTextContents();

pageTest(
  "after a loss it shows the move that threw the game",
  { fragment: "#board=X---X-X-&moves=2,3-4&computer=2" },
  async (page) => {
    await box(page, 6).dblclick();
    await sees(page, "#status", "The computer wins by 4. You threw the game away on turn 1.");
    await sees(page, '#turns tr[data-at="1"]', /!.*9\s+best: 3/);
    assert.equal(
      await page.getAttribute("#chart svg", "aria-label"),
      "Margins for Player 1: +5, −4, −4, −4, −4",
    );
    await page.click("#see-why");
    await sees(page, "#status", MISTAKE);
    assert.equal(await page.locator("#board :focus").count(), 1);
    await page.click("#show-hints");
    await sees(page, "#status", "which left the nim-sum 2. Marking box 3 leaves it zero");
    await sees(page, "#readout", "Best is box 3: Player 1 wins by 5");
  },
);

for (const alarm of ["#chart .thrown", "#turns .threw"]) {
  pageTest(
    `a click on ${alarm} says what was wrong, and what to play`,
    { fragment: THROWN },
    async (page) => {
      await page.click(alarm);
      await sees(page, "#status", MISTAKE);
      assert.deepEqual(
        [await boxesWith(page, ".mistake"), await boxesWith(page, ".advised")],
        [[2], [3]],
      );
    },
  );
}

pageTest("the chart's figure names its turn", { fragment: THROWN }, async (page) => {
  await sees(page, "#chart-reading :visible", "After turn 4: −4");
  await turnRow(page, 0).click();
  await sees(page, "#chart-reading :visible", "At the start: +5");
  assert.doesNotMatch(await page.textContent("#chart svg"), /[+−]\d/);
});

pageTest("a game that was lost from the start says so", {}, async (page) => {
  await visit(page, "#board=----X----&moves=1,6,2,7,3,8,4,9&computer=2");
  await sees(page, "#status", "You were lost from the start: with best play, Player 2 wins by 4.");
  await page.click("#see-why");
  await sees(page, "#status", "You were lost from the start. You marked box 1 here");
  await visit(page, "#board=----&moves=2-3,1,4&computer=1");
  await sees(page, "#status", "The computer wins by 1. You were lost from the start");
  await page.click("#see-why");
  await sees(page, "#status", "You were lost from the start: the opening, boxes 2-3, wins");
  assert.deepEqual(await boxesWith(page, ".advised"), [2, 3]);
  await visit(page, "#board=----X----&hints=on");
  await sees(page, "#status", "Player 1 is lost from the start");
  await visit(page, "#board=----X----");
  assert.doesNotMatch(await page.textContent("#status"), /lost|loses/);
});

pageTest("See why explains a tie, and paints no winning opening as a mistake", {}, async (page) => {
  for (const [fragment, words, opening] of [
    ["#board=--XXX&computer=2&moves=1-2", /^It was a tie from the start: no opening wins/, [1, 2]],
    [
      "#board=X---X-X-&computer=1&level=easy&moves=2-4,6,8",
      /boxes 2-4, wins against every reply\. Marking box 3 wins by more\./,
      [2, 3, 4],
    ],
  ]) {
    await visit(page, fragment);
    await page.click("#see-why");
    await reaches(page, 0);
    await idle(page);
    assert.match(await page.textContent("#status"), words);
    assert.deepEqual(
      [await boxesWith(page, ".advised"), await boxesWith(page, ".mistake")],
      [opening, []],
    );
  }
});

pageTest(
  "it says when the nim-sum does not decide, and calls a tie a tie",
  { fragment: `#board=${"-".repeat(22)}&moves=1,2-21&at=0&hints=on` },
  async (page) => {
    await page.mouse.move(...(await onMap(page, "1-22")));
    await sees(page, "#why", "this opening leaves no box");
    await turnRow(page, 2).click();
    await sees(page, "#why", "Player 2's lead of 20 is already too large to catch");
    await visit(page, "#board=----&moves=1&hints=on");
    await page.mouse.move(...(await onMap(page, "2-3")));
    await sees(page, "#why", /Marking boxes 2-3.*so it is a tie/);
    assert.doesNotMatch(await page.textContent("#why"), /too large/);
  },
);

pageTest(
  "another move keeps the first line, with its margins, a click away",
  { fragment: THROWN },
  async (page) => {
    await turnRow(page, 0).click();
    await reaches(page, 0);
    await mark(page, 3);
    await reaches(page, 2);
    await sees(page, "#turns .other", "−4");
    // Hints are off, so only the finished line shows its margins.
    assert.deepEqual(await otherLines(page), [
      "Another line:turn 1: box 2, margin −4 … turn 4: box 8",
    ]);
    await sees(page, "#chart", "Finish this line to see its chart");
    assert.doesNotMatch(await page.textContent("#turns"), /\+5/);
    const second = movesOf(page);

    await page.reload();
    await page.click('#turns .other button[data-at="4"]');
    await reaches(page, 4);
    assert.deepEqual([movesOf(page), await lead(page)], [["2", "3-4", "6", "8"], "-4"]);
    await page.click("#hints");
    await sees(page, "#turns .other", "turn 1: box 3, margin +5");
    await page.click('#turns .other button[data-at="2"]');
    await reaches(page, 2);
    assert.deepEqual(movesOf(page), second);
  },
);

pageTest(
  "after See why and the better move, that move is in the list's view",
  { fragment: `#board=${FULL_SIZE}&computer=2&moves=${REAL_MOVES}` },
  async (page) => {
    await page.click("#see-why");
    await sees(page, "#status", "Best was");
    const at = Number(field(page, "at"));
    const [, better] = (await page.textContent("#status")).match(/Best was \S+ ([\d-]+)/);
    await mark(page, ...ends(better));
    await reaches(page, at + 2);
    await idle(page);
    for (const turn of [at + 1, at + 2]) {
      assert.ok(await isInView(page, `#turns tr:not(.other)[data-at="${turn}"]`), `turn ${turn}`);
    }
    assert.equal(await page.locator("#turns .other button").count(), 2);
  },
);

pageTest("Back and See why lose no line", { fragment: THROWN }, async (page) => {
  await turnRow(page, 2).click();
  await reaches(page, 2);
  await mark(page, 8);
  await reaches(page, 4);
  await page.goBack();
  await reaches(page, 2);
  await page.click("#redo");
  await page.click("#see-why");
  await reaches(page, 0);
  assert.deepEqual([field(page, "moves"), field(page, "line")], ["2,3-4,6,8", "2,3-4,8,6"]);
  assert.deepEqual(await otherLines(page), ["Another line:turn 3: box 8, margin −4turn 4: box 6"]);

  await page.click("#new-game");
  await page.click("#start");
  await page.waitForSelector("#turns .other", { state: "detached" });
  assert.equal(field(page, "line"), null);
});

pageTest(
  "the same move again keeps the rest of the line",
  { fragment: "#board=X---X-X-&moves=2,3-4,6,8&at=0" },
  async (page) => {
    await mark(page, 2);
    await reaches(page, 1);
    assert.deepEqual([field(page, "moves"), await otherLines(page)], ["2,3-4,6,8", []]);
    await visit(page, `${THROWN}&at=0&level=easy`);
    await mark(page, 2);
    await reaches(page, 2);
    assert.deepEqual([field(page, "moves"), await otherLines(page)], ["2,3-4,6,8", []]);
  },
);

for (const width of [360, 1280]) {
  pageTest(
    `${width} wide: in a long game, each "!" on the chart explains its own turn, with its row in view`,
    { fragment: `${LONG_GAME}&hints=on`, viewport: { width, height: 720 } },
    async (page) => {
      await settles(page);
      const turns = await page
        .locator("#chart .thrown")
        .evaluateAll((all) => all.map(({ dataset }) => dataset.at));
      assert.ok(turns.length >= 2, `${turns}`);
      for (const at of turns.slice(-6)) {
        await page.locator("#chart").scrollIntoViewIfNeeded();
        await page.mouse.click(
          ...(await centre(page.locator(`#chart .thrown[data-at="${at}"] circle`))),
        );
        await reaches(page, at);
        await settles(page);
        await idle(page);
        assert.ok(await isInView(page, `#turns .threw[data-at="${at}"]`), `turn ${at}`);
      }
    },
  );
}

pageTest(
  "the page says how to mark one box, and what a marked box shows",
  { fragment: THROWN + "&at=2" },
  async (page) => {
    assert.match(
      await page.innerText("#help"),
      /For one box, click it twice.*A marked box shows its turn/s,
    );
  },
);
