// The work that lasts across visits, as data, with no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { MOST_STORED_CHARACTERS } from "../../web/session/saved-work.js";
import { freshGame } from "../../web/state/lines.js";
import { RESULTS, freshSet, isSolved } from "../../web/state/progress.js";
import { chooser, fakeStorage, opened, perform, savedWorkIn } from "./fake-browser.js";

// People's browsers hold entries like these. They must open the same way for good.
const VERSION_1 = {
  "xgame/1/game":
    '{"time":1798500000000,"link":"#v=2&board=------&computer=2&moves=1,2&hints=off"}',
  "xgame/1/set/----,-----,------":
    '{"time":1798556400000,"level":2,"current":1,"at":2,"showsResults":false,"attempts":[' +
    '{"result":"first-try-with-help","help":2,"lines":[]},' +
    '{"result":"unsolved","help":0,"lines":["1,2","2,1"]},' +
    '{"result":"untried","help":0,"lines":[]}]}',
};
const LINK = "#set=1&level=2&boards=----,-----,------&end";

const play = (move) => ({ kind: "play", move });
const choosePuzzle = (index) => ({ kind: "choose-puzzle", index });
const [RIGHT, LONGER] = [play("1-2"), play("2-3")];
const resultsIn = (tab) => tab.view.set.attempts.map(({ result }) => result);
const withoutTimes = (entries) => JSON.stringify(entries).replace(/time\\":\d+/g, "");

test("version 1 opens whole, and is what the page writes", async () => {
  const storage = fakeStorage({ ...VERSION_1 });
  const tab = await opened("", { storage });
  const { game, set } = tab.view;
  assert.deepEqual(resultsIn(tab), ["first-try-with-help", "unsolved", "untried"]);
  assert.deepEqual([set.level, set.current, set.attempts[0].help], [2, 1, 2]);
  assert.deepEqual([game.moves, game.at, game.others], [["1", "2"], 2, [["2", "1"]]]);
  tab.session.returnToGame();
  await tab.settle();
  assert.deepEqual([tab.view.set, tab.view.game.board, tab.view.game.at], [null, "------", 2]);
  assert.equal(withoutTimes(storage), withoutTimes(VERSION_1));
});

test("progress belongs to the boards, however their link is written", async () => {
  const storage = fakeStorage();
  await perform(await opened(LINK, { storage }), RIGHT);
  assert.equal(resultsIn(await opened("#boards=----,-----,------", { storage }))[0], "first-try");
  assert.equal(savedWorkIn(storage).sets()[0].level, 2);
  assert.equal(resultsIn(await opened("#boards=----,-----", { storage }))[0], "untried");
});

test("opening another game's link does not replace the saved game", async () => {
  const storage = fakeStorage({ ...VERSION_1 });
  await opened("#board=---", { storage });
  assert.equal(storage["xgame/1/game"], VERSION_1["xgame/1/game"]);
});

test("a linked game that is left for a set is there at the next visit", async () => {
  const storage = fakeStorage();
  const tab = await opened("#board=-----&moves=1,2", { storage });
  tab.session.openLink(LINK);
  await tab.settle();
  const later = await opened("", { storage });
  assert.notEqual(later.view.set, null);
  later.session.returnToGame();
  await later.settle();
  assert.deepEqual(later.view.game.moves, ["1", "2"]);
});

/** Each text that differs from `text` by a cut, or in one value. */
function* damagedForms(text) {
  for (let length = 0; length < text.length; length++) yield text.slice(0, length);
  const strange = [
    "null",
    "-1",
    "1.5",
    "1e99",
    "64",
    '"x"',
    '"9,9"',
    '"#board=X"',
    "[]",
    "[[]]",
    "{}",
    "true",
  ];
  yield* strange;
  for (const { 0: value, index } of text.matchAll(
    /"[^"]*"(?!:)(?=[,\]}])|\d+(?=[,}])|\[[^[\]]*\]|\{[^{}]*\}|false/g,
  )) {
    for (const other of strange)
      yield text.slice(0, index) + other + text.slice(index + value.length);
  }
}

test("whatever an entry holds, the page opens and works, and other entries are untouched", async () => {
  const other = { "xgame/1/set/not boards": "{", "xgame/2/set/--": "from a later version" };
  for (const [key, text] of Object.entries(VERSION_1)) {
    for (const damaged of damagedForms(text)) {
      const storage = fakeStorage({ ...VERSION_1, ...other, [key]: damaged });
      const tab = await opened("", { storage });
      tab.session.openLink(LINK);
      await tab.settle();
      assert.ok(
        resultsIn(tab).every((result) => RESULTS.includes(result)),
        damaged,
      );
      if (key.endsWith("game")) assert.equal(resultsIn(tab)[1], "unsolved", damaged);
      await perform(tab, choosePuzzle(2), RIGHT);
      assert.ok(isSolved((await opened(LINK, { storage })).view.set.attempts[2]), damaged);
      tab.session.returnToGame();
      await tab.settle();
      if (!key.endsWith("game")) assert.deepEqual(tab.view.game.moves, ["1", "2"], damaged);
      assert.equal(storage["xgame/2/set/--"], other["xgame/2/set/--"]);
    }
  }
});

test("a damaged value costs only itself", async () => {
  const [key, text] = Object.entries(VERSION_1)[1];
  const damaged = text.replace('"1,2"', '"1,1"').replace('"help":2', '"help":"x"');
  const tab = await opened(LINK, { storage: fakeStorage({ [key]: damaged }) });
  assert.deepEqual(resultsIn(tab), ["first-try-with-help", "unsolved", "untried"]);
  assert.deepEqual(tab.view.game.others, [["2", "1"]]);
});

test("past the bound, sets that were only looked at go first, and then the oldest", () => {
  const storage = fakeStorage();
  const saved = savedWorkIn(storage);
  const boardOf = (number) =>
    number.toString(2).padStart(63, "0").replaceAll("0", "-").replaceAll("1", "X") + "-";
  const keep = (number, result) => {
    const set = freshSet(Array(30).fill({ board: boardOf(number) }), null);
    set.attempts[0].result = result;
    saved.keepSet(set, freshGame(boardOf(number)));
    assert.ok(Object.entries(storage).flat().join("").length <= MOST_STORED_CHARACTERS);
  };
  const has = (number) => saved.sets().some(({ boards }) => boards[0] === boardOf(number));
  saved.keepGame("#board=---");
  keep(0, "first-try");
  for (let number = 1; number <= 200; number++) keep(number, "untried");
  assert.deepEqual([has(0), has(200), saved.sets().length < 200], [true, true, true]);
  for (let number = 201; number <= 400; number++) keep(number, "unsolved");
  assert.deepEqual([0, 201, 300, 400].map(has), [false, false, true, true]);
  assert.equal(saved.game().link, "#board=---");
});

test("while storage is full, the work stays in the tab and the page knows", async () => {
  let isFull = false;
  const storage = fakeStorage({}, () => isFull);
  const tab = await opened(LINK, { storage });
  await perform(tab, RIGHT);
  isFull = true;
  await perform(tab, choosePuzzle(1), RIGHT, choosePuzzle(2));
  assert.deepEqual(
    [tab.view.isSaved, resultsIn(tab)],
    [false, ["first-try", "first-try", "untried"]],
  );
  isFull = false;
  await perform(tab, LONGER);
  assert.equal(tab.view.isSaved, true);
  assert.deepEqual(resultsIn(await opened(LINK, { storage })), [
    "first-try",
    "first-try",
    "unsolved",
  ]);
});

test("a second tab gives no second first try, and does not bring back what was forgotten", async () => {
  const storage = fakeStorage();
  const [one, two] = [await opened(LINK, { storage }), await opened(LINK, { storage })];
  await perform(one, LONGER);
  // The first press finds that the screen was behind, and only brings it up to date.
  await perform(two, RIGHT, RIGHT);
  assert.equal(resultsIn(two)[0], "later-try");
  one.session.forgetAll();
  await perform(two, choosePuzzle(1), choosePuzzle(1));
  assert.deepEqual(resultsIn(await opened(LINK, { storage })), Array(3).fill("untried"));
});

test("three tabs, with random actions and late answers, never lose a result or a step of help", async () => {
  const actions = [
    RIGHT,
    LONGER,
    play("1"),
    { kind: "help" },
    { kind: "undo-redo", direction: -1 },
    { kind: "show-results" },
    ...[0, 1, 2].map(choosePuzzle),
  ];
  let solved = 0;
  for (let seed = 1; seed <= 40; seed++) {
    const [choose, storage] = [chooser(seed * 7919), fakeStorage()];
    const tabs = [];
    for (const link of [LINK, LINK, "#boards=---,---,--"])
      tabs.push(await opened(link, { choose, storage }));
    const attemptsSaved = () => savedWorkIn(storage).set(["----", "-----", "------"]).attempts;
    for (let step = 0; step < 200; step++) {
      const [tab, before] = [choose(tabs), attemptsSaved()];
      await choose([
        ...Array(5).fill(() => tab.act(choose(actions))),
        ...Array(3).fill(() => tab.deliver()),
        ...Array(3).fill(() => tab.settle()),
        () => tab.session.catchUp(),
        () => tab.reload(),
      ])();
      attemptsSaved().forEach(({ result, help }, index) => {
        const old = before[index];
        const mayFollow = { untried: RESULTS, unsolved: ["unsolved", "later-try"] }[old.result] ?? [
          old.result,
        ];
        assert.ok(mayFollow.includes(result) && help >= old.help, `seed ${seed}, step ${step}`);
      });
    }
    for (const tab of tabs.slice(0, 2)) {
      await tab.settle();
      tab.session.catchUp();
      await tab.settle();
      assert.deepEqual(
        resultsIn(tab),
        attemptsSaved().map(({ result }) => result),
      );
    }
    solved += attemptsSaved().filter(isSolved).length;
  }
  assert.ok(solved > 40, `${solved}`);
});
