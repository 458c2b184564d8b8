// What only the one-file page promises.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { box, forms, pageTest, reaches, sees } from "./fixture.js";
import { BUILD_PAGE, FULL_SIZE } from "./support.js";

const content = readFileSync(new URL(forms.file));
const FRAMED = `<iframe sandbox="allow-scripts allow-same-origin" src="a/b.html" width="900" height="700">`;
const host = createServer(({ url }, response) => {
  if (url === "/strict.html") response.setHeader("content-security-policy", "default-src 'self'");
  response.setHeader("content-type", "text/html").end(url === "/framed.html" ? FRAMED : content);
});
await once(host.listen(0, "127.0.0.1"), "listening");
after(() => host.close());
const on = { file: forms.file, "static host": `http://127.0.0.1:${host.address().port}/a/b.html` };

test("the file is at most 600 kB", () => assert.ok(content.length <= 600_000, `${content.length}`));

test("a wrong call of build-page names its cause", () => {
  for (const [words, cause] of [
    [[], "build-page FILE"],
    [["."], "is a folder"],
    [["no such/x.html"], "there is no folder no such"],
  ]) {
    const { status, stderr } = spawnSync(BUILD_PAGE, words, { encoding: "utf8" });
    assert.ok(status === 2 && stderr.includes(cause), stderr);
  }
});

pageTest(
  "it makes no request",
  { on, fragment: "#board=-----&computer=2&hints=on" },
  async (page, address) => {
    const requests = [];
    page.context().on("request", (request) => requests.push(request.url()));
    await page.reload();
    await box(page, 1).dblclick();
    await reaches(page, 2);
    await page.click("#new-game");
    await page.click("#random");
    assert.deepEqual(
      requests.filter((url) => !/^(blob|data):/.test(url)),
      [address],
    );
    assert.equal(page.workers().length, 1);
  },
);

pageTest("the worker and the server give the same answers", {}, async (page) => {
  const games = [
    `board=${FULL_SIZE}&moves=3-4,28-30&at=1`,
    `board=${"-".repeat(64)}`,
    "board=--&moves=1,2",
    "board=--&moves=3",
    "board=%C3%A9",
    "at=x",
  ];
  const names = [
    "validity",
    "position",
    "review",
    "analysis",
    "reply",
    "puzzle",
    "given-board",
    "nothing",
  ];
  for (const question of names.flatMap((name) =>
    games.map((game) => `${name}?${game}&level=perfect`),
  )) {
    const response = await fetch(`${forms.server}api/${question}`);
    const fromWorker = await page.evaluate(async (question) => {
      const { transport } = await import("web/library/transport.js");
      return transport.send(question, new AbortController().signal);
    }, question);
    assert.deepEqual(fromWorker, { status: response.status, json: await response.text() });
  }
});

pageTest("a worker that fails is reported, and started again", {}, async (page) => {
  await page.workers()[0].evaluate(() => (globalThis.TextEncoder = null));
  await box(page, 1).dblclick();
  await sees(page, "#notice", "The page cannot work out the game");
  await page.click("#retry");
  await reaches(page, 2);
});

pageTest("with no script, the page says what it needs", {}, async (page, address) => {
  assert.equal(await page.locator("#needs").count(), 0);
  const preview = await page.context().browser().newPage({ javaScriptEnabled: false });
  await preview.goto(address);
  assert.match(await preview.innerText("noscript"), /a browser with JavaScript on/);
  assert.equal(await preview.isVisible("#needs"), false);
  await preview.close();
});

pageTest(
  "under a host's strict policy, the page blames the policy and not JavaScript",
  { on: { "static host": on["static host"] }, expected: /Content Security Policy/ },
  async (page, address) => {
    await page.goto(new URL("/strict.html", address).href);
    await sees(page, "#needs", "Content-Security-Policy: save the page and open it from your disk");
    assert.doesNotMatch(await page.innerText("body"), /JavaScript|New game|Mark/);
  },
);

pageTest(
  "in a frame that forbids forms, the dialogs work",
  { on: { "static host": on["static host"] } },
  async (page, address) => {
    await page.goto(new URL("/framed.html", address).href);
    const frame = page.frameLocator("iframe");
    await frame.locator("#puzzles").click();
    await frame.locator("#puzzle-start").click();
    await sees(frame, "#puzzle-title", "Level 1");
    await frame.locator("#new-game").click();
    await frame.locator("#board-text").fill("--X--");
    await page.keyboard.press("Enter");
    await sees(frame, "#status", "Your move");
    assert.equal(await frame.locator(".box").count(), 5);
  },
);
