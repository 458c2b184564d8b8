// What every browser test does before and after.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { build, launch, serve } from "./support.js";

export const program = build();
const [server, browser] = await Promise.all([serve(program), launch()]);
after(() => Promise.all([server.stop(), browser.close()]));

/** A test on a fresh page, which fails on any console error that `expected` does not match. */
export function pageTest(name, { fragment = "", expected, address, ...options }, body) {
  test(name, { timeout: 180_000 }, async () => {
    const context = await browser.newContext(options);
    const page = await context.newPage();
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(String(error)));
    try {
      await page.goto((address ?? server.address) + fragment);
      await page.waitForSelector(".box");
      await body(page);
    } finally {
      await context.close();
    }
    assert.deepEqual(
      errors.filter((error) => !expected?.test(error)),
      [],
    );
  });
}

export const box = (page, number) => page.locator(`#board [data-key="${number}"]`);

export const field = (page, name) =>
  new URLSearchParams(new URL(page.url()).hash.slice(1)).get(name);

export const movesOf = (page) => field(page, "moves")?.split(",") ?? [];

/** Waits until the element has the text. */
export const sees = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();

/** Waits until the board shows the position after `count` moves. */
export const reaches = (page, count) =>
  page.waitForSelector(`#turns [data-key="${count}"][aria-current="true"]`);

/** Player 1's total minus Player 2's, as the page shows them. */
export async function lead(page) {
  const totals = await page.locator(".total").allTextContents();
  const [one, two] = totals.map((total) => BigInt(total.replaceAll(",", "")));
  return String(one - two);
}

export async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}
