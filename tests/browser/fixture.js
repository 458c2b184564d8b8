// What every browser test does before and after.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { HANG_MS, built, launch, serve } from "./support.js";

export const { program, file } = built();
const [server, browser] = await Promise.all([serve(program), launch()]);
after(() => Promise.all([server.stop(), browser.close()]));

/** The address of each form of the page. */
export const forms = { server: server.address, file };
export const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 375, height: 667 } };

/**
 * Runs in the page, and takes its clock away, so that a test goes the same way on any machine.
 * A short timer fires at once, as if every answer were slow. A long one waits for `passTime`.
 * Presses are seconds apart, except within `inOneBurst`.
 */
function controlTime() {
  const { setTimeout, clearTimeout } = window;
  const held = new Map();
  window.setTimeout = (callback, delay, ...words) => {
    if (!(delay >= 1000)) return setTimeout(callback, 0, ...words);
    const id = setTimeout(() => {});
    held.set(id, callback);
    return id;
  };
  window.clearTimeout = (id) => (held.delete(id), clearTimeout(id));
  window.passTime = () => held.forEach((callback, id) => (held.delete(id), callback()));

  let now = 0;
  const times = new WeakMap();
  Object.defineProperty(Event.prototype, "timeStamp", {
    get() {
      if (!times.has(this)) times.set(this, (now += window.pressGap ?? 5000));
      return times.get(this);
    },
  });
}

/** Runs in the page. `idle` settles once no question is open, and all is drawn. */
function countQuestions() {
  let open = 0;
  for (const [owner, name] of [
    [window, "fetch"],
    [Response.prototype, "text"],
  ]) {
    const original = owner[name];
    owner[name] = function (...words) {
      open++;
      return original.apply(this, words).finally(() => open--);
    };
  }
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    // The worker's first message is its code, which gets no answer.
    if (this.onmessage) {
      open++;
      this.addEventListener("message", () => open--, { once: true });
    }
    postMessage.call(this, message);
  };
  window.idle = async () => {
    for (let quietFrames = 0; quietFrames < 3; quietFrames = open ? 0 : quietFrames + 1) {
      await new Promise(requestAnimationFrame);
    }
  };
}

export const idle = (page) => page.evaluate(() => window.idle());

/** Fires the page's long timers until `selector` shows the text. */
export const seesInTime = (page, selector, text) =>
  page.waitForFunction(
    ([selector, text]) => {
      window.passTime();
      return document.querySelector(selector).textContent.includes(text);
    },
    [selector, text],
  );

/** The presses in `body` are `gap` milliseconds apart, however long the page takes over each. */
export async function inOneBurst(page, body, gap = 1) {
  await page.evaluate((gap) => (new Event("").timeStamp, (window.pressGap = gap)), gap);
  await body();
  await page.evaluate(() => delete window.pressGap);
}

/**
 * A test on a fresh page: the one-file page, unless `on` names addresses. It fails on any console
 * error that `expected` does not match. `prepare` runs in the page before its own scripts.
 */
export function pageTest(
  name,
  { fragment = "", on = { file }, expected, prepare, ...options },
  body,
) {
  for (const [form, address] of Object.entries(on)) {
    test(`${name} (${form})`, { timeout: HANG_MS }, async () => {
      const context = await browser.newContext(options);
      context.setDefaultTimeout(HANG_MS / 5);
      await context.addInitScript(controlTime);
      await context.addInitScript(countQuestions);
      if (prepare) await context.addInitScript(prepare);
      const page = await context.newPage();
      const errors = [];
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      page.on("pageerror", (error) => errors.push(String(error)));
      try {
        await page.goto(address + fragment);
        await page.waitForSelector(".box");
        await idle(page);
        await body(page, address);
      } finally {
        await context.close();
      }
      assert.deepEqual(
        errors.filter((error) => !expected?.test(error)),
        [],
      );
    });
  }
}

/**
 * The two forms share all their scripts and styles. They differ in how those are loaded, in how the
 * library is asked, and in their address and storage. A test of one of those runs in both.
 */
export const bothFormsTest = (name, options, body) =>
  pageTest(name, { ...options, on: forms }, body);

/** Loads the page anew with another link. */
export async function visit(page, fragment) {
  const address = page.url().split("#")[0];
  await page.goto("about:blank");
  await page.goto(address + fragment);
  await page.waitForSelector(".box", { state: "attached" });
  await idle(page);
}

export async function newTab(page, address) {
  const tab = await page.context().newPage();
  await tab.goto(address);
  await tab.waitForSelector(".box");
  return tab;
}

/** Through New game for "games", and through Puzzles for "sets". */
export async function openSavedWork(page, kind = "games") {
  await page.click(kind === "games" ? "#new-game" : "#puzzles");
  await page.click(`#saved-${kind}`);
}

export const turnRow = (page, at) => page.locator(`#turns tr:not(.other)[data-at="${at}"] th`);

/** Plays a move with the mouse. */
export async function mark(page, first, last = first) {
  await box(page, first).click();
  await box(page, last).click();
  await idle(page);
}

export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await idle(page);
  }
}

const numbersOf = async (boxes) => (await boxes.locator(".number").allTextContents()).map(Number);
export const picked = (page) => numbersOf(page.locator('#board [aria-pressed="true"]'));
export const boxesWith = (page, selector) => numbersOf(page.locator(`#board ${selector}`));

/** Whether all of it is in the window, and in every list that scrolls. */
export const isInView = (page, selector) =>
  page.locator(selector).evaluate(
    (element) =>
      new Promise((resolve) => {
        const report = ([{ intersectionRatio }]) => resolve(intersectionRatio > 0.99);
        new IntersectionObserver(report).observe(element);
      }),
  );

/** The results in the row of numbers. */
export const progress = (page) =>
  page.locator("#progress button").evaluateAll((all) => all.map(({ className }) => className));

export async function goTo(page, number) {
  await page.click(`#progress [data-key="${number}"]`);
  await sees(page, "#puzzle-title", `Puzzle ${number} of`);
  await idle(page);
}

export const box = (page, number) => page.locator(`#board [data-key="${number}"]`);

export const field = (page, name) =>
  new URLSearchParams(new URL(page.url()).hash.slice(1)).get(name);

export const movesOf = (page) => field(page, "moves")?.split(",") ?? [];

/** Waits until the element has the text. */
export const sees = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();

/** Waits until the board shows the position after `count` moves. */
export const reaches = (page, count) =>
  page.waitForSelector(`#turns [data-at="${count}"][aria-current="true"]`);

/** Waits until a game with hints on is drawn whole, with its pictures fitted to their panels. */
export async function settles(page) {
  await page.waitForSelector('#map[aria-busy="false"]');
  await page.waitForFunction(() => {
    const chart = document.querySelector("#chart");
    return Math.abs(chart.firstChild?.getAttribute("height") - chart.clientHeight) <= 1;
  });
}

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
