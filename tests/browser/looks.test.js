import assert from "node:assert/strict";
import axe from "axe-core";
import {
  PHONE,
  box,
  isInView,
  movesOf,
  pageTest,
  reaches,
  sees,
  turnRow,
  visit,
} from "./fixture.js";
import { FULL_SIZE } from "./support.js";

const fragment = `#board=${FULL_SIZE}&moves=3-4,28-30&line=3-4,1,5-6&hints=on`;

async function violations(page) {
  await page.evaluate(() => Promise.all(document.getAnimations().map((a) => a.finished)));
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

const SINGLES = Array.from({ length: 50 }, (_, index) => index + 1);

for (const width of [360, 1024, 1280]) {
  const options = {
    fragment: `#board=${"-".repeat(50)}&moves=${SINGLES}`,
    viewport: { width, height: 720 },
  };
  pageTest(`${width} wide: a long game's numbers fit the list`, options, async (page) => {
    await page.waitForSelector("#chart svg");
    assert.ok(
      await page.locator("#turns-list").evaluate((list) => list.scrollWidth <= list.clientWidth),
    );
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
}

for (const [width, colorScheme] of [
  [320, "light"],
  [390, "dark"],
  [1280, "dark"],
  [1920, "light"],
]) {
  const options = { fragment, colorScheme, viewport: { width, height: 800 } };
  pageTest(
    `${width} wide, ${colorScheme}: fits, and passes axe's checks`,
    options,
    async (page) => {
      await sees(page, "#readout", "Best is");
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      assert.ok((await page.locator(".box").first().boundingBox()).width >= 21);
      assert.deepEqual(await violations(page), []);

      await page.click("#new-game");
      assert.deepEqual(await violations(page), []);
    },
  );
}

async function assertInView(page, ...selectors) {
  for (const selector of selectors) assert.ok(await isInView(page, selector), selector);
}

// A phone's window whole, with its browser's bars showing, and on its side.
for (const [width, height] of [
  [375, 667],
  [375, 553],
  [667, 375],
]) {
  const options = { ...PHONE, viewport: { width, height }, fragment: `#board=${FULL_SIZE}` };
  pageTest(`${width} by ${height}: board, totals and Mark need no scrolling`, options, (page) =>
    assertInView(page, ".scores", "#board", "#confirm", "#unpick", "#new-game", "#copy-link"),
  );
}

pageTest(
  "New game fits a phone",
  { ...PHONE, fragment: `#board=${"-".repeat(64)}` },
  async (page) => {
    await page.tap("#new-game");
    await assertInView(page, "#setup-title", '#editor [data-key="63"]', "#examples", "#start");
  },
);

pageTest("at 1280 by 720, board, verdict and reason stay in view together", {}, async (page) => {
  const options = await page
    .locator("#examples option")
    .evaluateAll((all) => all.map((o) => o.value));
  assert.equal(options.length, 7);
  for (const board of options.slice(1)) {
    await visit(page, `#board=${board}&hints=on`);
    await sees(page, "#why", "nim-sum");
    await assertInView(page, "#board", "#status", "#readout", "#map", "#why", "#bits tfoot");
  }
  await visit(page, `#board=${"-".repeat(50)}&moves=${SINGLES}&hints=on`);
  for (const at of [49, 20, 1]) {
    await turnRow(page, at).click();
    await reaches(page, at);
    await sees(page, "#why", "nim-sum");
    await assertInView(page, "#board", "#status", "#why", '#turns [aria-current="true"]');
  }
});

const TWELVE_TURNS = "#board=--------X-----X----X&moves=1,2,3,4,5,6,7,8,10,11-14,16,17-19";

for (const [width, height] of [
  [1280, 720],
  [800, 900],
  [375, 667],
]) {
  for (const hints of ["on", "off"]) {
    const options = { viewport: { width, height }, fragment: `${TWELVE_TURNS}&hints=${hints}` };
    pageTest(
      `${width} wide, hints ${hints}: panels hold still at every turn`,
      options,
      async (page) => {
        const places = () =>
          page
            .locator(".card, #board, #undo, #map, #chart, #turns-list")
            .evaluateAll((all) => all.map((panel) => panel.getBoundingClientRect().toJSON()));
        await page.waitForSelector("#chart svg");
        await page.locator("#chart").scrollIntoViewIfNeeded();
        // On the axis, clear of any "!".
        const point = (at) =>
          page.evaluate((at) => {
            const column = document.querySelector(`#chart .turn[data-at="${at}"] .target`);
            const { x, width, bottom } = column.getBoundingClientRect();
            return [x + width / 2, bottom - 4];
          }, at);
        const before = await places();
        for (const at of [10, 0, 1, 5, 11, 12]) {
          const spot = await point(at);
          await page.mouse.click(...spot);
          await reaches(page, at);
          await page.mouse.click(...spot);
          assert.deepEqual(await places(), before);
        }
        assert.equal(movesOf(page).length, 12);
        assert.equal(await box(page, 19).getAttribute("class"), "box p2 latest");
      },
    );
  }
}
