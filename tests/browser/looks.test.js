import assert from "node:assert/strict";
import axe from "axe-core";
import {
  PHONE,
  bothFormsTest,
  box,
  centre,
  idle,
  isInView,
  movesOf,
  openSavedWork,
  pageTest,
  reaches,
  sees,
  settles,
  turnRow,
  visit,
} from "./fixture.js";
import { FULL_SIZE, LONG_GAME, onMap } from "./support.js";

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
  bothFormsTest(
    `${width} wide, ${colorScheme}: fits, and passes axe's checks`,
    options,
    async (page) => {
      await sees(page, "#readout", "Best is");
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      assert.ok((await page.locator(".box").first().boundingBox()).width >= 21);
      assert.deepEqual(await violations(page), []);

      for (const control of ["#new-game", "#saved-games"]) {
        await page.click(control);
        assert.deepEqual(await violations(page), []);
      }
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
  [320, 568],
  [568, 320],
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

pageTest(
  "New game opens at its top on a phone on its side",
  { ...PHONE, viewport: { width: 667, height: 375 } },
  async (page) => {
    await page.tap("#new-game");
    await assertInView(page, "#setup-title", "#board-text", "#start");
  },
);

/** The text in the page's single lines and fixed heights that does not fit, or is cut off. */
const textCutOff = (page) =>
  page
    .locator(
      ".scores p, #status, #readout, #chart-reading, #chart-title, #recap-status, #turns-list, .card",
    )
    .evaluateAll((all) =>
      all
        .filter(
          (one) =>
            one.scrollWidth > one.clientWidth + 1 ||
            (!one.matches(".scroll") && one.scrollHeight > one.clientHeight + 1),
        )
        .map((one) => one.id || one.className),
    );

for (const [width, height] of [
  [360, 640],
  [667, 375],
]) {
  const options = {
    ...PHONE,
    viewport: { width, height },
    fragment: `#board=${"-".repeat(50)}&moves=${SINGLES}&at=48&hints=on`,
  };
  pageTest(
    `${width} by ${height}: long totals and margins are shown whole`,
    options,
    async (page) => {
      await sees(page, "#readout", "Best is");
      assert.deepEqual(await textCutOff(page), []);
      const lines = await page
        .locator(".total")
        .evaluateAll((all) =>
          all.map((total) => total.offsetHeight / parseFloat(getComputedStyle(total).lineHeight)),
        );
      assert.ok(lines.length === 2 && lines.every((count) => count < 2.5), `${lines}`);
    },
  );
}

pageTest(
  "with text twice as large, a phone does not scroll sideways",
  { viewport: { width: 375, height: 667 } },
  async (page) => {
    const browser = await page.context().newCDPSession(page);
    await browser.send("Page.setFontSizes", { fontSizes: { standard: 32 } });
    for (const link of [
      fragment,
      "#boards=-----,---",
      `#board=${"-".repeat(50)}&moves=${SINGLES}`,
    ]) {
      await visit(page, link);
      assert.equal(
        await page.evaluate(() => getComputedStyle(document.documentElement).fontSize),
        "32px",
      );
      await page.waitForFunction(() => document.documentElement.scrollWidth <= 375);
    }
  },
);

pageTest("with large text, the totals stay in the window", {}, async (page) => {
  await visit(page, `#board=${"-".repeat(20)}&computer=2&moves=${SINGLES.slice(0, 12)}`);
  for (const [width, size] of [
    [320, 20],
    [360, 20],
    [375, 32],
    [432, 24],
    [576, 32],
    [768, 32],
  ]) {
    await page.setViewportSize({ width, height: 667 });
    // Some browsers enlarge the text and leave the media queries as they were.
    await page.evaluate((size) => (document.documentElement.style.fontSize = `${size}px`), size);
    const edges = await page
      .locator(".total")
      .evaluateAll((all) => all.map((total) => total.getBoundingClientRect().right));
    assert.ok(Math.max(...edges) < width, `${width} wide, text of ${size}px`);
  }
});

pageTest(
  "on a small phone, Saved work has the whole height, one scroll, and room for long totals",
  { ...PHONE, viewport: { width: 320, height: 568 }, fragment: LONG_GAME },
  async (page) => {
    for (const board of ["--", "---", "----"]) await visit(page, `#board=${board}&moves=1`);
    await openSavedWork(page);
    const scrolling = await page.locator("#work, #work *").evaluateAll((all) =>
      all.flatMap((part) => {
        part.scrollTo(99, 99);
        return part.scrollLeft || part.scrollTop ? `${part.id} ${part.scrollLeft}` : [];
      }),
    );
    assert.deepEqual(scrolling, ["work 0"]);
    assert.ok((await page.locator("#work").boundingBox()).height > 540);
    await assertInView(page, "#forget", "#work-close");
  },
);

pageTest(
  "a scrolled map keeps its axis, which hides no cell that a click could play",
  { fragment: `#board=${"-".repeat(64)}&hints=on` },
  async (page) => {
    const [x] = await onMap(page, "2-63");
    await assertInView(page, "#map-foot");
    await page.mouse.click(x, (await centre(page.locator("#map-foot")))[1]);
    await idle(page);
    assert.deepEqual(movesOf(page), []);
  },
);

/** How many of the runs in Why can be read, and how many more it says that there are. */
const runsInWhy = (page) =>
  page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const isSeen = (row) => {
      const { x, y, height } = row.getBoundingClientRect();
      return row.contains(document.elementFromPoint(x + 5, y + height / 2));
    };
    const more = document.querySelector("#more-runs").textContent.match(/\d+/) ?? [0];
    return [
      [...document.querySelectorAll("#bits tbody tr")].filter(isSeen).length,
      Number(more[0]),
    ];
  });

pageTest("Why shows every run, or says how many more there are", {}, async (page) => {
  await visit(page, `#board=${FULL_SIZE}&moves=46-47,30,6,17&hints=on`);
  await sees(page, "#why", "nim-sum");
  const [shown, more] = await runsInWhy(page);
  assert.ok(shown >= 9 && shown + more >= 12 && more <= 13 - shown, `${shown} and ${more}`);

  await visit(page, `#board=${"-X".repeat(20)}&hints=on`);
  await sees(page, "#why", "nim-sum");
  const [some, rest] = await runsInWhy(page);
  // A row that is partly covered may be counted as both.
  assert.ok(rest > 0 && [20, 21].includes(some + rest), `${some} and ${rest}`);
});

for (const [width, colorScheme] of [
  [320, "dark"],
  [1280, "light"],
]) {
  const options = {
    fragment: `#boards=${FULL_SIZE},---`,
    colorScheme,
    viewport: { width, height: 720 },
  };
  pageTest(
    `${width} wide, ${colorScheme}: puzzles fit, and pass axe's checks`,
    options,
    async (page) => {
      await page.click("#answer-none");
      await sees(page, "#status", "Not so");
      for (const control of ["#more-help", "#show-results", "#puzzles", "#saved-sets"]) {
        await page.click(control);
        assert.deepEqual(await violations(page), []);
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      }
    },
  );
}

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
        // With the list in view too, a click on the chart has no reason to scroll the page.
        await page
          .locator("#turns-card")
          .evaluate((card) => card.scrollIntoView({ block: "nearest" }));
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

for (const [width, height] of [
  [1280, 720],
  [1024, 768],
]) {
  pageTest(
    `${width} wide: long margins neither move the pictures nor leave their panels`,
    { viewport: { width, height }, fragment: `${LONG_GAME}&hints=on&at=0` },
    async (page) => {
      const places = () =>
        page
          .locator("#map, #chart")
          .evaluateAll((all) => all.map((picture) => picture.getBoundingClientRect().toJSON()));
      await settles(page);
      const before = await places();
      for (const at of [30, 58, 60]) {
        await turnRow(page, at).click();
        await reaches(page, at);
        await settles(page);
        assert.deepEqual(await places(), before);
        assert.ok(!(await textCutOff(page)).includes("map-card"));
      }
    },
  );
}
