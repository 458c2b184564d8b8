// The page in WebKit, Safari's engine. Run by `scripts/platforms webkit`.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { FULL_SIZE, analyze, built, ends, serve } from "../browser/support.js";
import { KEYS, eventually, openWebKit } from "./webdriver.js";

const { program, file } = built();
const server = await serve(program);
const host = createServer((_, response) =>
  response.setHeader("content-type", "text/html").end(readFileSync(new URL(file))),
);
await once(host.listen(0, "127.0.0.1"), "listening");
after(() => Promise.all([server.stop(), host.close()]));

const forms = {
  "the file, from disk": file,
  "the file, over HTTP": `http://127.0.0.1:${host.address().port}/xgame.html`,
  "xgame play": server.address,
};

const box = (number) => `#board [data-key="${number}"]`;

const reaches = (browser, moves) =>
  browser.waitFor(`#turns [data-at="${moves}"][aria-current="true"]`);

const sees = (browser, words) =>
  eventually(async () => {
    const text = await browser.text("body");
    assert.ok(text.includes(words), `"${words}" is not on the page:\n${text}`);
  });

async function markByClicking(browser, move) {
  for (const end of ends(move)) await browser.click(box(end));
}

async function markByDragging(browser, move) {
  const [first, last] = ends(move);
  if (first === last) await markByClicking(browser, move);
  else await browser.drag(box(first), box(last));
}

async function markWithKeys(browser, move) {
  const [first, last] = ends(move);
  await browser.click(box(first));
  for (let number = first; number < last; number++) await browser.press(KEYS.right);
  await browser.press(KEYS.enter);
}

for (const [form, address] of Object.entries(forms)) {
  test(`a whole game in WebKit (${form})`, { timeout: 300_000 }, async (context) => {
    const { best_line: line, margin } = analyze(program, FULL_SIZE);
    const result = `You win by ${Number(margin).toLocaleString("en")}.`;
    const browser = await openWebKit(context);

    await browser.visit(`${address}#board=${FULL_SIZE}&computer=2&hints=on`);
    await sees(browser, "Turn 1");
    for (let round = 0; 2 * round < line.length; round++) {
      await reaches(browser, 2 * round);
      const mark = [markByClicking, markByDragging, markWithKeys][round % 3];
      await mark(browser, line[2 * round]);
    }
    await sees(browser, result);

    await browser.reload();
    await sees(browser, result);
    await browser.waitFor("#chart svg");
    const link = new URLSearchParams(new URL(await browser.address()).hash.slice(1));
    assert.equal(link.get("moves"), line.join(","));
  });
}

test(
  "a puzzle and its saved work in WebKit (the file, from disk)",
  { timeout: 300_000 },
  async (context) => {
    const browser = await openWebKit(context);
    await browser.visit(`${file}#boards=-----,----`);
    await sees(browser, "Mark the shortest winning opening");
    await markByDragging(browser, "2-4");
    await sees(browser, "That wins, but a shorter one does too.");
    await markByClicking(browser, "3");
    await sees(browser, "Right!");
    await browser.reload();
    await browser.waitFor("#progress .later-try");
    await browser.click("#puzzles");
    await browser.click("#saved-sets");
    await sees(browser, "1 of 2 solved");
    await browser.click("#work [aria-current=true] .remove");
    await browser.click("#ask-yes");
    await sees(browser, "A set is listed here once you open it.");
  },
);
