// Solving, sharing and printing a set of puzzles.

import assert from "node:assert/strict";
import {
  PHONE,
  bothFormsTest,
  box,
  boxesWith,
  field,
  forms,
  goTo,
  idle,
  isInView,
  mark,
  pageTest,
  press,
  program,
  progress,
  reaches,
  sees,
  visit,
} from "./fixture.js";
import { FULL_SIZE, analyze, ends } from "./support.js";

// People have saved links like this one. It must open the same way for good.
const SAVED = "#set=1&level=2&boards=-----,---X---,X---X-X-,--X----&end";
const METHOD = /nim|binary|xor|\bruns?\b|equal|margin/i;

const boardShown = (page) =>
  page
    .locator("#board .box")
    .evaluateAll((all) => all.map((box) => (box.matches(".given") ? "X" : "-")).join(""));

/** The shortest winning openings, by the search for margins, which the puzzles do not use. */
function shortestOpenings(board) {
  const lengthOf = (move) => ends(move)[1] - ends(move)[0] + 1;
  const wins = analyze(program, board).moves.flatMap(({ move, margin }) =>
    margin > 0 ? move : [],
  );
  return wins.filter((move) => lengthOf(move) === Math.min(...wins.map(lengthOf)));
}

bothFormsTest(
  "Puzzles on the first screen leads through ten, and on to the next level",
  {},
  async (page) => {
    await page.click("#puzzles");
    assert.doesNotMatch(await page.innerText("#puzzle-setup"), METHOD);
    await page.click("#puzzle-start");
    await sees(page, "#puzzle-title", /Level 1, set \w{4} · Puzzle 1 of 10/);
    const boards = field(page, "boards").split(",");
    for (const [index, board] of boards.entries()) {
      await sees(page, "#puzzle-title", `Puzzle ${index + 1} of 10`);
      assert.equal(await boardShown(page), board);
      const opening = shortestOpenings(board).at(-1);
      if (opening) await mark(page, ...ends(opening));
      else await page.click("#answer-none");
      await sees(page, "#status", "Right!");
      await page.click("#next-puzzle");
    }
    await sees(page, "#results-title", "10 of 10 right at the first try");
    await page.click("#next-level");
    await sees(page, "#puzzle-title", /Level 2, set \w{4} · Puzzle 1 of 10/);
    await page.goBack();
    await sees(page, "#results-title", "10 of 10");
  },
);

pageTest(
  "every kind of answer gets its verdict, and none tells the method",
  { fragment: SAVED },
  async (page) => {
    const says = async (words) => {
      await sees(page, "#status", words);
      assert.doesNotMatch(await page.innerText("body"), METHOD);
    };
    await says("Mark the shortest winning opening, or say that there is none.");
    await mark(page, 2, 4);
    await says("That wins, but a shorter one does too.");
    await page.click("#answer-none");
    await says("there is a winning opening");
    await mark(page, 1, 5);
    await says("It is a tie, and not a win.");
    await page.click("#try-again");
    await reaches(page, 0);
    await mark(page, 3);
    await says("Right!");
    assert.deepEqual(await boxesWith(page, ".advised"), [3]);

    await goTo(page, 2);
    await page.click("#answer-none");
    await says("Right! No opening wins");

    await goTo(page, 3);
    await mark(page, 2);
    await says("That loses: the computer replies with boxes 3-4.");
    await mark(page, 6);
    await says("The computer wins by 4.");
    await page.click("#try-again");
    await says("Mark the shortest winning opening");
    assert.deepEqual(await boxesWith(page, ":is(.advised, .mistake)"), []);

    await page.click("#show-results");
    await sees(page, "#results-title", "1 of 4 right at the first try");
    await sees(page, "#results-details", "You solved 1 more at a later try. 2 are not solved yet");
    await page.click("#restart-set");
    await page.click("#ask-yes");
    await sees(page, "#puzzle-title", "Puzzle 1 of 4");
    assert.deepEqual(await progress(page), Array(4).fill("untried"));
  },
);

pageTest(
  "every right opening counts, and can be played out",
  { fragment: "#boards=--X----" },
  async (page) => {
    assert.deepEqual(shortestOpenings("--X----").sort(), ["4-5", "6-7"]);
    for (const first of [4, 6]) {
      await mark(page, first, first + 1);
      await box(page, first).and(page.locator(".advised")).waitFor();
      await sees(page, "#status", "Right!");
    }
    await page.click("#play-out");
    await reaches(page, 2);
    await sees(page, "#status", "Your move.");
    assert.deepEqual(await boxesWith(page, ".p1"), [6, 7]);
  },
);

bothFormsTest(
  "help comes in steps, with the reason and the map last",
  { fragment: SAVED },
  async (page) => {
    await goTo(page, 3);
    const shown = [];
    for (const words of [
      "last move",
      "here 3, 1 and 1",
      "1 box, within boxes 2-4",
      "nim-sum",
      "map",
    ]) {
      await page.click("#more-help");
      await sees(page, "#help-steps li:last-child", words);
      const tellsMethod = /nim-sum/.test(await page.innerText("body"));
      shown.push(
        [tellsMethod, await page.isVisible("#bits"), await page.isVisible("#map")]
          .map(Number)
          .join(""),
      );
    }
    assert.deepEqual(shown, ["000", "000", "000", "110", "111"]);
    await mark(page, 3);
    await sees(page, "#status", "Right!");
    await page.click("#next-puzzle");
    await sees(page, "#puzzle-title", "Puzzle 4");
    assert.doesNotMatch(await page.innerText("body"), METHOD);
    await page.click("#show-results");
    await sees(page, "#results-details", "You had help with 1 of those.");
  },
);

pageTest("a double click on Help takes one step", { fragment: SAVED }, async (page) => {
  await page.click("#more-help");
  await sees(page, "#more-help", "More help");
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await goTo(page, 2);
  await goTo(page, 1);
  assert.equal(await page.locator("#help-steps li").count(), 1);
});

pageTest(
  "a set survives a reload, even in the middle of a game",
  { fragment: SAVED },
  async (page) => {
    await mark(page, 3);
    await sees(page, "#status", "Right!");
    await goTo(page, 3);
    await mark(page, 2);
    await reaches(page, 2);
    await page.reload();
    await sees(page, "#status", "the computer replies with boxes 3-4");
    assert.deepEqual(await progress(page), ["first-try", "untried", "unsolved", "untried"]);
    assert.equal(new URL(page.url()).hash, SAVED);
  },
);

pageTest("a set by touch", { ...PHONE, fragment: SAVED }, async (page) => {
  await box(page, 3).tap();
  await page.tap("#confirm");
  await sees(page, "#status", "Right!");
  await page.tap("#next-puzzle");
  await sees(page, "#puzzle-title", "Puzzle 2");
  await page.tap("#answer-none");
  await sees(page, "#status", "Right! No opening wins");
});

pageTest("a set by keyboard", { fragment: "#boards=-----,---X---" }, async (page) => {
  await press(page, "ArrowRight", "ArrowRight", "Enter", "Enter");
  await sees(page, "#status", "Right!");
  await press(page, "Enter");
  await sees(page, "#puzzle-title", "Puzzle 2");
  await press(page, "Tab", "Enter");
  await sees(page, "#status", "Right! No opening wins");
  await press(page, "Enter");
  await sees(page, "#results-title:focus", "2 of 2 right at the first try");
});

pageTest("saved and typed links to sets open whole", {}, async (page) => {
  for (const [fragment, title, boards] of [
    [SAVED, "Level 2, set CNPC · Puzzle 1 of 4", ["-----", "---X---", "X---X-X-", "--X----"]],
    [`#set=1&boards=${FULL_SIZE},-&end`, "Set PRHX · Puzzle 1 of 2", [FULL_SIZE, "-"]],
    [
      "#set=1&amp;level=5&amp;boards=--X-%2C---&amp;end.",
      "Level 5, set 2KCQ · Puzzle 1 of 2",
      ["--X-", "---"],
    ],
    ["#utm_source=mail&boards=x--x-,%20---,", "Set 4NMF · Puzzle 1 of 2", ["X--X-", "---"]],
  ]) {
    await visit(page, fragment);
    assert.deepEqual(
      [await page.innerText("#puzzle-title"), await page.isVisible("#notice")],
      [title, false],
    );
    for (const [index, board] of boards.entries()) {
      await goTo(page, index + 1);
      assert.equal(await boardShown(page), board);
    }
  }
});

bothFormsTest("a damaged link to a set says so, and keeps the whole boards", {}, async (page) => {
  for (const [fragment, message, puzzles] of [
    ["#set=1&boards=-----,---X---,X--", "it was cut short", 2],
    ["#set=1&boards=---", "it was cut short", 0],
    ["#set=2&boards=---&end", "needs a later version", 0],
    ["#boards=", "it has no boards", 0],
    ["#boards=---,--o-,--", "in board 2, column 3: 'o' is not a box", 2],
    [`#boards=---,${"-".repeat(65)}`, "up to 64 boxes", 1],
    [`#boards=---,${"-".repeat(9000)}`, "far too long", 1],
    [`#boards=${Array(31).fill("---")}`, "more than 30 boards", 30],
  ]) {
    await visit(page, fragment);
    await sees(page, "#notice", message);
    assert.equal((await progress(page)).length, puzzles, fragment);
  }
});

const permissions = ["clipboard-read", "clipboard-write"];

bothFormsTest(
  "a teacher types a set, and its link gives a class the same one, unsolved",
  { permissions },
  async (page) => {
    await page.click("#puzzles");
    await page.check('[name="puzzle-level"][value="own"]');
    for (const [text, message] of [
      ["", "A set has 1 to 30 boards"],
      ["-----\n\n--o-", "Line 3, column 3: 'o' is not a box"],
    ]) {
      await page.fill("#own-boards", text);
      await page.click("#puzzle-start");
      await sees(page, "#puzzle-error", message);
    }
    await page.fill("#own-boards", '\uFEFF"-----",\r\n\r\n  x--x- \r\n');
    await page.click("#puzzle-start");
    await sees(page, "#puzzle-title", "Puzzle 1 of 2");
    await mark(page, 3);
    await sees(page, "#status", "Right!");
    await page.click("#copy-link");
    await sees(page, "#copied", "Link copied");
    const link = await page.evaluate(() => navigator.clipboard.readText());
    assert.ok(link.endsWith("#set=1&boards=-----,X--X-&end"), link);

    for (const other of Object.values(forms)) {
      await page.goto(`${other}#board=---`);
      // Each pupil has a browser of her own.
      await page.evaluate(() => localStorage.clear());
      await page.click("#new-game");
      await page.fill("#board-text", link);
      await page.click("#start");
      await sees(page, "#puzzle-title", "Puzzle 1 of 2");
      assert.deepEqual(await progress(page), ["untried", "untried"]);
    }
  },
);

const TEN_LONG = `#boards=${[...Array(9).fill(FULL_SIZE), "---X---"]}`;

bothFormsTest(
  "a set prints as one clean page, and its key as another",
  { fragment: TEN_LONG },
  async (page) => {
    assert.equal(await page.isVisible("#sheet"), false);
    await page.emulateMedia({ media: "print" });
    assert.deepEqual(
      [await page.isVisible("header"), await page.isVisible("#game")],
      [false, false],
    );
    assert.doesNotMatch(await page.innerText("body"), METHOD);
    assert.equal(await page.locator("#sheet-puzzles .shaded").count(), 0);
    const key = await page.locator("#sheet-key p").allTextContents();
    assert.deepEqual(
      key[0].split(": ")[1].split(" or ").sort(),
      shortestOpenings(FULL_SIZE).sort(),
    );
    assert.equal(key[9], "None");
    for (const format of ["A4", "Letter"]) {
      const pdf = await page.pdf({ format });
      assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, 2, format);
    }
  },
);

pageTest(
  "with hints on, a game shows the contest's answer before the opening",
  {},
  async (page) => {
    await visit(page, "#board=--------X-----X----X&hints=on");
    await sees(
      page,
      "#contest",
      "The contest's answer: 3. A shortest winning opening is boxes 3-5.",
    );
    await mark(page, 1);
    await page.waitForSelector("#contest", { state: "hidden" });
    await visit(page, "#board=--XXX&hints=on");
    await sees(page, "#contest", "The contest's answer: −1. No opening wins.");
    await visit(page, "#board=----");
    assert.doesNotMatch(await page.innerText("body"), /contest|shortest/i);
  },
);

pageTest(
  "help on two runs goes past copying when only a split is shortest",
  { fragment: "#boards=---X-----,-------X-" },
  async (page) => {
    for (const [number, words] of [
      [1, "Who should that be?"],
      [2, "three runs, of lengths 1, 2 and 3, loses too"],
    ]) {
      await goTo(page, number);
      for (const step of [1, 2]) {
        await page.click("#more-help");
        await page.waitForSelector(`#help-steps li:nth-child(${step})`);
      }
      await sees(page, "#help-steps li:last-child", words);
    }
  },
);

pageTest(
  "on a phone, help shows the run that it names",
  { ...PHONE, fragment: `#boards=${FULL_SIZE}` },
  async (page) => {
    for (const step of [1, 2, 3]) {
      await page.tap("#more-help");
      await page.waitForSelector(`#help-steps li:nth-child(${step})`);
    }
    await idle(page);
    await sees(page, "#help-steps", "within boxes 43-50, the run in colour");
    const boxes = (await page.getAttribute("#help-steps .named", "d")).match(/(?<=M)\d+/g);
    assert.deepEqual([boxes[0], boxes.length], ["42", 8]);
    assert.ok(await isInView(page, "#help-steps .strip"));
  },
);

pageTest("after Two of each level, Start new set starts another", {}, async (page) => {
  const boards = new Set();
  for (let round = 0; round < 2; round++) {
    await page.click("#puzzles");
    if (!round) await page.check('[name="puzzle-level"][value="mixed"]');
    await page.click("#puzzle-start");
    await page.waitForSelector("#puzzle-setup", { state: "hidden" });
    await idle(page);
    assert.equal(field(page, "level"), "mixed");
    boards.add(field(page, "boards"));
  }
  assert.equal(boards.size, 2);
});
