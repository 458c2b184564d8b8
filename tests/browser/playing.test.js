import assert from "node:assert/strict";
import { box, centre, lead, movesOf, pageTest, program, reaches, sees } from "./fixture.js";
import { analyze, ends, onMap } from "./support.js";

const BOARD = "--------X-----X----X";

/** Plays the best line against the computer, making each of its own moves with `mark`. */
async function playPerfectly(page, board, side, mark) {
  const { best_line: line, margin } = analyze(program, board);
  for (let turn = side - 1; turn < line.length; turn += 2) {
    await reaches(page, turn);
    await mark(...ends(line[turn]), turn);
  }
  await reaches(page, line.length);
  assert.deepEqual(movesOf(page), line);
  assert.equal(await lead(page), margin);
}

pageTest("a whole game by mouse, clicking and dragging", {}, async (page) => {
  assert.equal(await page.isChecked("#hints"), false);
  assert.equal(await page.isVisible("#map"), false);
  await playPerfectly(page, BOARD, 1, async (first, last, turn) => {
    const points = (last - first + 1) * (turn && 2 ** (turn - 1));
    await box(page, first).hover();
    await page.mouse.down();
    if (turn % 4 === 0) await page.mouse.up();
    await page.mouse.move(...(await centre(box(page, last))), { steps: 4 });
    await sees(page, "#preview", `= ${points} point`);
    if (turn % 4 === 0) await page.mouse.down();
    await page.mouse.up();
    if (turn % 4 !== 0 && first === last) await box(page, last).click();
  });
  await sees(page, "#status", "You win by 13");
  assert.ok(
    await page
      .getByRole("button", { name: "Box 10, marked by Player 2 on turn 2", exact: true })
      .isVisible(),
  );
});

const SECOND = "X-----X-------X---------X-----------";

pageTest("a whole game by keyboard", { fragment: `#board=${SECOND}&computer=1` }, async (page) => {
  const press = async (key, times = 1) => {
    for (let count = 0; count < times; count++) await page.keyboard.press(key);
  };
  await press("Tab", 3);
  await playPerfectly(page, SECOND, 2, async (first, last, turn) => {
    await press("Home");
    await press("ArrowRight", first - 1);
    if (turn % 4 === 1 || first === last) await press("Enter");
    await press(turn % 4 === 1 ? "ArrowRight" : "Shift+ArrowRight", last - first);
    await press(turn % 4 === 1 ? "Enter" : "Space");
  });
  await sees(page, "#status", "You win by 99");
});

const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 360, height: 740 } };

pageTest("a tap shows a move before another plays it", PHONE, async (page) => {
  await box(page, 3).tap();
  await box(page, 7).tap();
  await box(page, 5).tap();
  await sees(page, "#preview", "Boxes 3-5");
  assert.deepEqual(movesOf(page), []);
  await page.tap("#confirm");
  await reaches(page, 2);
  await page.tap("#hints");
  await page.touchscreen.tap(...(await onMap(page, "16-18")));
  await sees(page, "#readout", "Boxes 16-18: Player 1 wins by 13");
  await page.touchscreen.tap(...(await onMap(page, "16-18")));
  await reaches(page, 4);

  const finger = await page.context().newCDPSession(page);
  await box(page, 1).scrollIntoViewIfNeeded();
  for (const [type, number] of [["touchStart", 1], ["touchMove", 2], ["touchEnd"]]) {
    const [x, y] = number ? await centre(box(page, number)) : [];
    await finger.send("Input.dispatchTouchEvent", { type, touchPoints: number ? [{ x, y }] : [] });
  }
  await reaches(page, 6);
  assert.deepEqual(movesOf(page), ["3-5", "10-14", "16-18", "6-8", "1-2", "19"]);
});

pageTest(
  "a drag stops at a mark, and can be called off",
  { fragment: `#board=${BOARD}` },
  async (page) => {
    const drag = async (from, to, beforeRelease) => {
      await box(page, from).hover();
      await page.mouse.down();
      await page.mouse.move(...(await centre(box(page, to))), { steps: 8 });
      await beforeRelease?.();
      await page.mouse.up();
    };
    await drag(1, 3, () => page.keyboard.press("Escape"));
    await drag(1, 3, () => page.mouse.move(5, 5));
    await drag(12, 7);
    await reaches(page, 1);
    assert.deepEqual(movesOf(page), ["10-12"]);
  },
);

pageTest(
  "after a loss it shows the move that threw the game",
  { fragment: "#board=X---X-X-&moves=2,3-4&computer=2" },
  async (page) => {
    await box(page, 6).dblclick();
    await sees(page, "#status", "The computer wins by 4. You threw the game away on turn 1.");
    assert.match(await page.innerText('#turns [data-key="1"]'), /threw the game.*9\s+best: 3/s);
    assert.equal(
      await page.getAttribute("#chart svg", "aria-label"),
      "Margins for Player 1: +5, −4, −4, −4, −4",
    );
    await page.click('#turns [data-key="2"]');
    await reaches(page, 2);
    await page.waitForSelector("#chart svg");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowRight");
    await page.click("#see-why");
    await sees(
      page,
      "#status",
      "You marked box 2 here, which left the nim-sum 2. Marking box 3 leaves it zero",
    );
    assert.deepEqual(await page.locator(".mistake .number").allTextContents(), ["2"]);
    assert.equal(await page.locator("#board :focus").count(), 1);
    await sees(page, "#readout", "Best is box 3: Player 1 wins by 5");
  },
);

pageTest(
  "the map has every move's margin, by pointer and by keyboard",
  { fragment: `#board=${BOARD}&hints=on` },
  async (page) => {
    await sees(page, "#readout", "Best is");
    await sees(page, "#bits tfoot", "nim-sum91001");
    for (const { move, margin } of analyze(program, BOARD).moves) {
      const spot = await onMap(page, move);
      await page.mouse.move(...spot);
      const [winner, colour] = margin > 0 ? [1, "win"] : [2, "loss"];
      await sees(page, "#readout", ` ${move}: Player ${winner} wins by ${Math.abs(margin)}.`);
      assert.equal(
        await page.evaluate((spot) => document.elementFromPoint(...spot).classList[1], spot),
        colour,
      );
    }
    await page.mouse.move(...(await onMap(page, "3-5")));
    await sees(page, "#bits tfoot", "nim-sum00000");
    await page.mouse.click(...(await onMap(page, "3-5")));
    await sees(page, "#readout", "Best is boxes 10-14");
    for (const key of ["ArrowLeft", "ArrowDown", "ArrowRight", "Enter"])
      await page.keyboard.press(key);
    await reaches(page, 2);
    assert.deepEqual(movesOf(page), ["3-5", "11-14"]);
  },
);

pageTest(
  "it says when the nim-sum does not decide",
  { fragment: `#board=${"-".repeat(22)}&moves=1,2-21&at=0&hints=on` },
  async (page) => {
    await page.mouse.move(...(await onMap(page, "1-22")));
    await sees(page, "#why", "this opening leaves no box");
    await page.click('#turns [data-key="2"]');
    await sees(page, "#why", "Player 2's lead of 20 is already too large to catch");
  },
);

pageTest(
  "a lost board is not blamed on a move",
  { fragment: "#board=----X----&moves=1,6,2,7,3,8,4,9" },
  async (page) => {
    await sees(page, "#status", "by 43. Nobody threw it away. With best play: Player 2 wins by 4.");
  },
);

pageTest(
  "a pick ends at a mark or at a click elsewhere, and a held key plays once",
  { fragment: `#board=${BOARD}&hints=on` },
  async (page) => {
    await box(page, 2).click();
    await page.click("h1");
    await box(page, 6).click();
    for (const key of ["ArrowRight", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
    await page.keyboard.down("Enter");
    await reaches(page, 1);
    await page.focus("#map");
    for (let repeats = 0; repeats < 5; repeats++) await page.keyboard.down("Enter");
    assert.deepEqual(movesOf(page), ["6-8"]);
  },
);

const SINGLES = Array.from({ length: 64 }, (_, index) => index + 1);

pageTest(
  "scores past 2^53 are exact",
  { fragment: `#board=${"-".repeat(64)}&moves=${SINGLES}` },
  async (page) => {
    assert.equal(await lead(page), analyze(program, "-".repeat(64), SINGLES).margin);
    await sees(page, "#status", "Player 2 wins by 3,074,457,345,618,258,603");
  },
);
