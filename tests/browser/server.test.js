// The page when its server is slow, suspended or stopped.

import assert from "node:assert/strict";
import { after } from "node:test";
import {
  box,
  centre,
  field,
  forms,
  movesOf,
  pageTest,
  program,
  reaches,
  sees,
  seesInTime,
} from "./fixture.js";
import { serve } from "./support.js";

pageTest(
  "a slow search leaves the page usable, and its late reply is dropped",
  { fragment: "#board=--------&hints=on", on: { server: forms.server } },
  async (page) => {
    await sees(page, "#readout", "Best is");
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route(/analysis.*at=1/, (route) => held.then(() => route.continue()));
    await box(page, 1).dblclick();
    await sees(page, "#readout", "Working it out");
    await box(page, 8).dblclick();
    await sees(page, "#readout", "Best is boxes 4-5");
    release();
    await page.unrouteAll({ behavior: "wait" });
    await page.evaluate(() => fetch("api/given-board"));
    await reaches(page, 2);
    assert.equal(await page.getAttribute("#map [role=option]", "aria-setsize"), "21");
  },
);

let server = await serve(program, "X-----");
after(() => server.stop());
const own = { on: { server: server.address }, expected: /ERR_(CONNECTION|EMPTY)/ };
const restart = async () => (server = await serve(program, "--port", new URL(server.address).port));

pageTest("when the server stops, the game stays in the address", own, async (page) => {
  await server.stop();
  await box(page, 2).dblclick();
  await sees(page, "#notice", "The server has stopped");
  assert.deepEqual([field(page, "board"), movesOf(page)], ["X-----", ["2"]]);
  assert.ok(await page.isVisible("[inert] #board"));
  assert.ok(await page.isVisible("#retry:focus"));
  await restart();
  await page.keyboard.press("Enter");
  await reaches(page, 2);
  assert.ok(await page.isVisible("#board :focus"));
  assert.equal(await page.isVisible("#notice"), false);
});

const fragment = "#board=------&moves=1,2,3,4";

pageTest("with the server stopped, Undo counts no presses", { ...own, fragment }, async (page) => {
  await server.stop();
  const undo = await centre(page.locator("#undo"));
  for (let presses = 0; presses < 3; presses++) {
    await page.mouse.click(...undo);
    await sees(page, "#notice", "The server has stopped");
    await page.keyboard.press("ArrowLeft");
  }
  assert.equal(new URL(page.url()).hash, fragment);
  await restart();
  await page.click("#retry");
  await page.click("#undo");
  await reaches(page, 3);
});

pageTest(
  "a suspended server is reported, and the move waits",
  { ...own, fragment },
  async (page) => {
    server.signal("SIGSTOP");
    await box(page, 5).dblclick();
    await seesInTime(page, "#notice", "The server is not answering");
    await page.mouse.click(...(await centre(page.locator("#undo"))));
    await page.click("#new-game");
    await seesInTime(page, "#board-error", "The server is not answering");
    await page.click("#cancel");
    server.signal("SIGCONT");
    await reaches(page, 5);
    await page.waitForSelector("#notice", { state: "hidden" });
    await box(page, 6).dblclick();
    await reaches(page, 6);
  },
);
