import assert from "node:assert/strict";
import {
  bothFormsTest,
  box,
  centre,
  lead,
  movesOf,
  pageTest,
  picked,
  program,
  reaches,
  sees,
} from "./fixture.js";
import { THREE_RUNS, analyze, ends, onMap } from "./support.js";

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

bothFormsTest("a whole game by mouse, clicking and dragging", {}, async (page) => {
  assert.equal(await page.isChecked("#hints"), false);
  assert.equal(await page.isVisible("#map"), false);
  await playPerfectly(page, THREE_RUNS, 1, async (first, last, turn) => {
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

bothFormsTest(
  "a whole game by keyboard",
  { fragment: `#board=${SECOND}&computer=1` },
  async (page) => {
    const press = async (key, times = 1) => {
      for (let count = 0; count < times; count++) await page.keyboard.press(key);
    };
    await press("Tab", 5);
    await playPerfectly(page, SECOND, 2, async (first, last, turn) => {
      await press("Home");
      await press("ArrowRight", first - 1);
      if (turn % 4 === 1 || first === last) await press("Enter");
      await press(turn % 4 === 1 ? "ArrowRight" : "Shift+ArrowRight", last - first);
      await press(turn % 4 === 1 ? "Enter" : "Space");
    });
    await sees(page, "#status", "You win by 99");
  },
);

pageTest(
  "a small slip of the mouse is a click",
  { fragment: `#board=${THREE_RUNS}` },
  async (page) => {
    const { x, y, width } = await box(page, 5).boundingBox();
    await page.mouse.move(x + width - 3, y + 15);
    await page.mouse.down();
    await page.mouse.move(x + width + 2, y + 17, { steps: 3 });
    await page.mouse.up();
    assert.deepEqual([await picked(page), movesOf(page)], [[5], []]);
    await page.click("#unpick");
    assert.deepEqual(await picked(page), []);
  },
);

pageTest(
  "a drag stops at a mark, and can be called off",
  { fragment: `#board=${THREE_RUNS}` },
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

/** The colour of each cell of the map that covers a spot on the screen. */
const coloursOnMap = (page, spot) =>
  page.locator("#map .cell").evaluateAll((cells, spot) => {
    const covers = (cell) =>
      cell.isPointInFill(new DOMPoint(...spot).matrixTransform(cell.getScreenCTM().inverse()));
    return cells.filter(covers).map(({ classList }) => classList[1]);
  }, spot);

pageTest(
  "the map has every move's margin, by pointer and by keyboard",
  { fragment: `#board=${THREE_RUNS}&hints=on` },
  async (page) => {
    await sees(page, "#readout", "Best is");
    await sees(page, "#bits tfoot", "nim-sum91001");
    for (const { move, margin } of analyze(program, THREE_RUNS).moves) {
      const spot = await onMap(page, move);
      await page.mouse.move(...spot);
      const [winner, colour] = margin > 0 ? [1, "win"] : [2, "loss"];
      await sees(page, "#readout", ` ${move}: Player ${winner} wins by ${Math.abs(margin)}.`);
      assert.deepEqual(await coloursOnMap(page, spot), [colour]);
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
  "a pick ends at a mark or at a click elsewhere, and a held key plays once",
  { fragment: `#board=${THREE_RUNS}&hints=on` },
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

pageTest(
  "the map of 64 empty boxes has cells to aim at, and the best move to press",
  { fragment: `#board=${"-".repeat(64)}&hints=on` },
  async (page) => {
    const [[, low], [, high]] = [await onMap(page, "5"), await onMap(page, "5-6")];
    assert.ok(low - high >= 7, `${low - high}`);
    await page.mouse.move(...(await onMap(page, "2-63")));
    await sees(page, "#readout", "Boxes 2-63: Player 1 wins by 1.");
    await page.click("#map-best");
    await reaches(page, 1);
    assert.deepEqual(movesOf(page), ["32-33"]);
  },
);

pageTest(
  "the first click on the map plays, wherever the focus was",
  { fragment: "#board=X---X-X-&moves=2,3-4,6,8&hints=on" },
  async (page) => {
    const clickOnMap = async (move) => page.mouse.click(...(await onMap(page, move)));
    await page.click("#see-why");
    await reaches(page, 0);
    await clickOnMap("3");
    await reaches(page, 1);
    await box(page, 2).dblclick();
    await reaches(page, 2);
    await clickOnMap("8");
    await reaches(page, 3);
    assert.deepEqual(movesOf(page), ["3", "2", "8"]);
  },
);
