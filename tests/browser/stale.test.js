// A press counts for what the person saw, and never for what took its place.

import assert from "node:assert/strict";
import {
  PHONE,
  bothFormsTest,
  box,
  centre,
  field,
  forms,
  idle,
  inOneBurst,
  mark,
  movesOf,
  pageTest,
  picked,
  press,
  progress,
  reaches,
  sees,
  settles,
  visit,
} from "./fixture.js";
import { FULL_SIZE, onMap } from "./support.js";

/** Returns the id of what lies under the second tap, which comes after `between`. */
async function doubleTap(page, selector, between) {
  const spot = await centre(page.locator(selector));
  let second;
  await inOneBurst(page, async () => {
    await page.touchscreen.tap(...spot);
    await between();
    second = await page.evaluate(
      (spot) => document.elementFromPoint(...spot).closest("[id]").id,
      spot,
    );
    await page.touchscreen.tap(...spot);
  });
  return second;
}

/** Where things lie depends on the fonts, so New game is moved until its Cancel covers `spot`. */
async function moveDialogTo(page, spot) {
  const cancel = await centre(page.locator("#cancel"));
  const shift = `${spot[0] - cancel[0]}px ${spot[1] - cancel[1]}px`;
  await page.locator("#setup").evaluate((dialog, shift) => (dialog.style.translate = shift), shift);
}

const fragment = `#board=${FULL_SIZE}&computer=2&moves=27,1&at=1&hints=on`;

bothFormsTest(
  "Play on from here, pressed at every moment of the reply, plays one move",
  { fragment },
  async (page) => {
    await page.evaluate(async () => {
      const button = document.querySelector("#resume");
      const channel = new MessageChannel();
      while (!document.querySelector('#turns [data-at="2"][aria-current="true"]')) {
        button.click();
        await new Promise((resolve) => {
          channel.port1.onmessage = resolve;
          channel.port2.postMessage(null);
        });
      }
      button.click();
    });
    await sees(page, "#readout", "Best is");
    await sees(page, "#status", /^The computer marked .* Your move\.$/);
    assert.equal(movesOf(page).length, 2);
  },
);

pageTest(
  "a double tap on See why does not press the button that appears",
  { ...PHONE, fragment: "#board=X---X-X-&computer=2&level=easy&moves=2,3,4,6,8" },
  async (page) => {
    await page.waitForSelector("#see-why");
    assert.equal(
      await doubleTap(page, "#see-why", () => page.waitForSelector("#resume")),
      "resume",
    );
    await idle(page);
    assert.deepEqual(
      [field(page, "moves"), field(page, "at"), field(page, "line")],
      ["2,3,4,6,8", "1", null],
    );
  },
);

pageTest("a double tap on New game's Cancel does not reach Undo", PHONE, async (page) => {
  await visit(page, `#board=${FULL_SIZE}&moves=1,3`);
  await page.tap("#new-game");
  await moveDialogTo(page, await centre(page.locator("#undo")));
  const closed = () => page.waitForSelector("#setup", { state: "hidden" });
  assert.equal(await doubleTap(page, "#cancel", closed), "undo");
  await box(page, 5).tap();
  await page.tap("#confirm");
  await page.waitForURL(/,5/);
  assert.deepEqual(movesOf(page), ["1", "3", "5"]);
});

for (const [device, options] of Object.entries({ finger: PHONE, mouse: {} })) {
  pageTest(
    `a double press of a ${device} on Cancel picks no box beneath it`,
    { ...options, fragment: `#board=${"-".repeat(50)}` },
    async (page) => {
      const spot = await centre(box(page, 25));
      await page.click("#new-game");
      await moveDialogTo(page, spot);
      if (device === "mouse") await page.mouse.dblclick(...spot);
      else assert.equal(await doubleTap(page, "#cancel", () => idle(page)), "board");
      await idle(page);
      assert.deepEqual([await page.isVisible("#setup"), await picked(page)], [false, []]);
    },
  );
}

pageTest(
  "a burst of Enter after a right answer spends no try",
  { fragment: "#boards=-----,----" },
  async (page) => {
    await mark(page, 3);
    await inOneBurst(page, () => press(page, "Enter", "Enter", "Enter", "Enter"));
    await sees(page, "#puzzle-title", "Puzzle 2");
    assert.deepEqual([await progress(page), await picked(page)], [["first-try", "untried"], []]);
    await inOneBurst(page, () => press(page, "Enter", "Enter"));
    await reaches(page, 2);
  },
);

pageTest(
  "Enter every 0.4 s plays through an endgame",
  { fragment: "#board=-X-X-" },
  async (page) => {
    await press(page, "ArrowLeft");
    await inOneBurst(page, () => press(page, ...Array(8).fill("Enter")), 400);
    assert.deepEqual(movesOf(page), ["1", "3", "5"]);
  },
);

pageTest(
  "a click every 0.4 s takes every second step of help",
  { fragment: "#boards=-----" },
  async (page) => {
    const clickHelp = async () => {
      for (const clickCount of [1, 2, 3, 4, 5]) {
        await page.hover("#more-help");
        await page.mouse.down({ clickCount });
        await page.mouse.up({ clickCount });
        await idle(page);
      }
    };
    await inOneBurst(page, clickHelp, 400);
    assert.equal(await page.locator("#help-steps li").count(), 3);
  },
);

pageTest(
  "a double tap on Undo undoes twice",
  { ...PHONE, fragment: "#board=-----&moves=1,2,3" },
  async (page) => {
    await doubleTap(page, "#undo", () => reaches(page, 2));
    await reaches(page, 1);
  },
);

/** A click whose button is held down while the page draws itself anew for `between`. */
async function slowClick(page, spot, between) {
  await page.mouse.move(...spot);
  await page.mouse.down();
  await between();
  await page.mouse.up();
}

const OWN_GAME = "#board=X---X-X-&moves=2,3-4,6,8&hints=on";

for (const control of ['#chart .thrown[data-at="0"] circle', '#turns [data-at="0"] button']) {
  pageTest(
    `a click on ${control} counts, though the page is drawn while the button is down`,
    { fragment: OWN_GAME },
    async (page) => {
      await settles(page);
      await slowClick(page, await centre(page.locator(control)), async () => {
        await page.locator("#undo").dispatchEvent("click");
        await reaches(page, 3);
        await settles(page);
      });
      await reaches(page, 0);
    },
  );
}

pageTest(
  "a click on the map counts, though its margins arrive while the button is down",
  { on: { server: forms.server } },
  async (page) => {
    await visit(page, "#board=-----&hints=on");
    const spot = await onMap(page, "2-3");
    await visit(page, "#board=-----");
    let answer;
    const isAllowed = new Promise((resolve) => (answer = resolve));
    await page.route("**/api/analysis*", (route) => isAllowed.then(() => route.continue()));
    await page.click("#show-hints");
    await sees(page, "#readout", "Working it out");
    await slowClick(page, spot, async () => {
      answer();
      await settles(page);
    });
    await reaches(page, 1);
    assert.deepEqual(movesOf(page), ["2-3"]);
  },
);

pageTest(
  "a line survives a reload, Back and another move",
  { fragment: "#board=X---X-X-&computer=2" },
  async (page) => {
    await mark(page, 2);
    await reaches(page, 2);
    await mark(page, 6);
    await reaches(page, 4);
    await page.reload();
    for (const at of [4, 2]) {
      await reaches(page, at);
      await page.goBack();
    }
    await reaches(page, 0);
    await mark(page, 3);
    await reaches(page, 2);
    assert.equal(field(page, "line"), "2,3-4,6,8");
  },
);

pageTest(
  "a person cannot move for the computer",
  { fragment: "#board=------&computer=2&moves=1,4&at=1" },
  async (page) => {
    await box(page, 6).click();
    await sees(page, "#preview", "It is not your move.");
    assert.equal(await page.getAttribute("#confirm", "aria-disabled"), "true");
    await box(page, 6).click();
    assert.deepEqual([field(page, "moves"), field(page, "line")], ["1,4", null]);
  },
);
