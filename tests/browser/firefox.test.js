// Playwright drives only its own build of Firefox, so Puppeteer drives the system's.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { FULL_SIZE, HANG_MS, analyze, built, ends, locate, serve } from "./support.js";

const NO_BACKGROUND_NETWORKING = {
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "dom.push.connection.enabled": false,
};

const { program, file } = built();
const server = await serve(program);
after(() => server.stop());
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: locate("FIREFOX", "firefox-esr", "firefox"),
  extraPrefsFirefox: NO_BACKGROUND_NETWORKING,
  timeout: HANG_MS,
  protocolTimeout: HANG_MS,
  defaultViewport: { width: 1280, height: 720 },
});
after(() => browser.close());

for (const [form, address] of Object.entries({ server: server.address, file })) {
  test(`a whole game in Firefox (${form})`, { timeout: HANG_MS }, async () => {
    const page = await browser.newPage();
    page.setDefaultTimeout(HANG_MS);
    const errors = [];
    page.on("pageerror", (error) => errors.push(String(error)));
    const reaches = (at) => page.waitForSelector(`#turns [data-at="${at}"][aria-current="true"]`);
    const { best_line: line, margin } = analyze(program, FULL_SIZE);

    await page.goto(`${address}#board=${FULL_SIZE}&computer=2&hints=on`);
    for (let turn = 0; turn < line.length; turn += 2) {
      await reaches(turn);
      const [first, last] = ends(line[turn]);
      await page.click(`#board [data-key="${first}"]`);
      if (turn % 4) await page.click(`#board [data-key="${last}"]`);
      else {
        for (let box = first; box < last; box++) await page.keyboard.press("ArrowRight");
        await page.keyboard.press("Enter");
      }
    }
    await reaches(line.length);
    await page.reload();
    await page.waitForSelector("#chart svg");
    const status = await page.$eval("#status", (element) => element.textContent);
    assert.ok(status.startsWith(`You win by ${Number(margin).toLocaleString("en")}.`), status);
    assert.ok((await page.evaluate(() => location.hash)).includes(`moves=${line}&`));
    assert.deepEqual(errors, []);
    await page.close();
  });
}
