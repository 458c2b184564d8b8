import assert from "node:assert/strict";
import axe from "axe-core";
import { pageTest, sees } from "./fixture.js";

const fragment =
  "#board=-X---------X-X-----X-----X-----------XX--X--------&moves=3-4,28-30&hints=on";

async function violations(page) {
  await page.evaluate(() => Promise.all(document.getAnimations().map((a) => a.finished)));
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

const SINGLES = Array.from({ length: 50 }, (_, index) => index + 1);

for (const width of [360, 1280]) {
  const options = {
    fragment: `#board=${"-".repeat(50)}&moves=${SINGLES}`,
    viewport: { width, height: 720 },
  };
  pageTest(`${width} wide: a long game's numbers fit the list`, options, async (page) => {
    await page.waitForSelector("#chart svg");
    assert.ok(
      await page.locator(".scroll").evaluate((list) => list.scrollWidth <= list.clientWidth),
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

      await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
      assert.ok((await page.locator("#multiplier").boundingBox()).y >= 0);
      await page.click("#new-game");
      assert.deepEqual(await violations(page), []);
    },
  );
}
