// The stored format, and the progress in sets, with no browser. games.test.js has the games.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { MOST_STORED_CHARACTERS } from "../../web/session/saved-work.js";
import { placeOfGame } from "../../web/session/places.js";
import { freshGame, linesOf } from "../../web/state/lines.js";
import { RESULTS, freshSet, isSolved } from "../../web/state/progress.js";
import { chooser, fakeStorage, opened, perform, play, savedWorkIn } from "./fake-browser.js";

// People's browsers hold entries like these. They must open the same way for good.
// Version 1 is as the page of 58da002 left it in Chromium.
const SET_KEY = "xgame/1/set/----,-----,------";
const VERSION_1 = {
  "xgame/1/game":
    '{"time":1798748869186,' +
    '"link":"#v=2&board=--------&computer=2&level=easy&moves=4-5,6&at=0&line=1,5&hints=on"}',
  [SET_KEY]:
    '{"time":1798748864813,"level":2,"current":1,"at":2,"showsResults":false,"attempts":[' +
    '{"result":"first-try-with-help","help":2,"lines":[]},' +
    '{"result":"unsolved","help":0,"lines":["2,3-4","1,3-4"]},' +
    '{"result":"untried","help":0,"lines":[]}]}',
  "xgame/1/set/---,--X--":
    '{"time":1798748859205,"level":null,"current":0,"at":0,"showsResults":false,"attempts":[' +
    '{"result":"untried","help":0,"lines":[]},{"result":"untried","help":0,"lines":[]}]}',
};
const VERSION_1_GAME = {
  ...freshGame("--------"),
  ...{ level: "easy", moves: ["4-5", "6"], others: [["1", "5"]], hints: true },
};
// Version 2 is as the page of b843c60 left it in Chromium, after it had found version 1's game.
const VERSION_2 = JSON.parse(readFileSync(new URL("stored-version-2.json", import.meta.url)));
const GAME_KEY = "xgame/2/game/k3x9q0b7m2/------";
const GAME_AND_SET = {
  [GAME_KEY]:
    '{"time":1798800000000,"link":"#v=2&board=------&computer=2&moves=1,2&line=3-4,6&hints=off"}',
  [SET_KEY]: VERSION_1[SET_KEY],
};
const LINK = "#set=1&level=2&boards=----,-----,------&end";

const choosePuzzle = (index) => ({ kind: "choose-puzzle", index });
const [RIGHT, LONGER] = [play("1-2"), play("2-3")];
const resultsIn = (tab) => tab.view.set.attempts.map(({ result }) => result);
const withoutTimes = (entries) => JSON.stringify(entries).replace(/time\\":\d+/g, "");

test("version 1 opens whole", async () => {
  const storage = fakeStorage({ ...VERSION_1 });
  const tab = await opened("", { storage });
  assert.deepEqual(tab.view.game, VERSION_1_GAME);
  await tab.open(LINK);
  const { game, set } = tab.view;
  assert.deepEqual(resultsIn(tab), ["first-try-with-help", "unsolved", "untried"]);
  assert.deepEqual([set.level, set.current, set.attempts[0].help], [2, 1, 2]);
  assert.deepEqual([game.moves, game.at, game.others], [["2", "3-4"], 2, [["1", "3-4"]]]);
  await tab.open("#boards=---,--X--");
  for (const key of [SET_KEY, "xgame/1/set/---,--X--"]) {
    assert.equal(withoutTimes([storage[key]]), withoutTimes([VERSION_1[key]]));
  }
});

test("version 2 opens whole, and the page writes its entries back as they were", async () => {
  const storage = fakeStorage({ ...VERSION_2 });
  const tab = await opened("", { storage });
  const shown = [];
  for (const game of savedWorkIn(storage).games()) {
    tab.session.goTo(placeOfGame(game));
    await tab.settle();
    shown.push(`${tab.view.game.board} ${linesOf(tab.view.game).join(" ")} at ${tab.view.game.at}`);
  }
  assert.deepEqual(shown, [
    "X---X-X- 3,2 2,3-4,6,8 at 2",
    "------ 1-2,4,6 at 2",
    "-----  at 0",
    "-------- 8,2-4 4-5,6 1,5 at 2",
  ]);
  await tab.open("#boards=---,--X--");
  await tab.open(LINK);
  assert.deepEqual(resultsIn(tab), ["first-try-with-help", "unsolved", "untried"]);
  assert.deepEqual([linesOf(tab.view.game).join(" "), tab.view.game.at], ["2,3-4 1,3-4", 2]);
  const { "xgame/1/game": moved, ...rest } = VERSION_2;
  assert.ok(moved);
  // Continue leaves the switch Hints as it was, which is off.
  assert.equal(withoutTimes(storage), withoutTimes(rest).replace("hints=on", "hints=off"));
});

test("version 3 knows a mixed set from typed boards, and when work was last removed", async () => {
  const storage = fakeStorage({ "xgame/3/removal": '{"time":1798800000000}' });
  await opened("#set=1&level=mixed&boards=--&end", { storage });
  assert.equal(JSON.parse(storage["xgame/1/set/--"]).level, "mixed");
  const saved = savedWorkIn(storage);
  assert.equal(saved.sets()[0].level, "mixed");
  const wasRemovedSince = (time) => saved.wasRemoved({ tag: "a", game: freshGame("-") }, time);
  assert.deepEqual([1798700000000, 1798900000000].map(wasRemovedSince), [true, false]);
});

test("version 1's game is moved once, and only when there is room for it", async () => {
  let isFull = true;
  const storage = fakeStorage({ ...VERSION_1 }, () => isFull);
  assert.deepEqual((await opened("", { storage })).view.game, VERSION_1_GAME);
  assert.deepEqual({ ...storage }, VERSION_1);
  isFull = false;
  const [game, ...others] = savedWorkIn(storage).games();
  assert.deepEqual([game.game, others, storage["xgame/1/game"]], [VERSION_1_GAME, [], undefined]);
  savedWorkIn(storage).remove(game);
  assert.deepEqual(savedWorkIn(storage).games(), []);
});

test("Forget everything removes the entries of every version, and no others", () => {
  const storage = fakeStorage({ ...VERSION_1, ...VERSION_2, "xgame/9/x": "{}", other: "stays" });
  savedWorkIn(storage).removeAll();
  assert.deepEqual(Object.keys(storage), ["other", "xgame/3/removal"]);
});

test("progress belongs to the boards, however their link is written", async () => {
  const storage = fakeStorage();
  await perform(await opened(LINK, { storage }), RIGHT);
  assert.equal(resultsIn(await opened("#boards=----,-----,------", { storage }))[0], "first-try");
  assert.equal(savedWorkIn(storage).sets()[0].level, 2);
  assert.equal(resultsIn(await opened("#boards=----,-----", { storage }))[0], "untried");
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
    '"#board=------&moves=1,1,2&line=9&line=0&line=2-1&line=02&line=1.5"',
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
  const other = { "xgame/1/set/not boards": "{", "xgame/9/set/--": "from a later version" };
  const whole = { "xgame/1/game": VERSION_1["xgame/1/game"], ...GAME_AND_SET };
  for (const [key, text] of Object.entries(whole)) {
    for (const damaged of damagedForms(text)) {
      const storage = fakeStorage({ ...whole, ...other, [key]: damaged });
      const tab = await opened("", { storage });
      assert.equal(tab.view.warning, null, damaged);
      await tab.open(LINK);
      assert.ok(
        resultsIn(tab).every((result) => RESULTS.includes(result)),
        damaged,
      );
      if (key !== SET_KEY) assert.equal(resultsIn(tab)[1], "unsolved", damaged);
      await perform(tab, choosePuzzle(2), RIGHT);
      assert.ok(isSolved((await opened(LINK, { storage })).view.set.attempts[2]), damaged);
      tab.session.returnToGame();
      await tab.settle();
      if (key !== GAME_KEY) assert.deepEqual(tab.view.game.moves, ["1", "2"], damaged);
      assert.equal(storage["xgame/9/set/--"], other["xgame/9/set/--"]);
    }
  }
});

test("a damaged value costs only itself", async () => {
  const storage = fakeStorage({
    [SET_KEY]: GAME_AND_SET[SET_KEY].replace('"2,3-4"', '"2,2"').replace('"help":2', '"help":"x"'),
    [GAME_KEY]: GAME_AND_SET[GAME_KEY].replace("moves=1,2", "moves=1,7,2"),
  });
  const tab = await opened("", { storage });
  assert.deepEqual(linesOf(tab.view.game), [
    ["1", "2"],
    ["3-4", "6"],
  ]);
  await tab.open(LINK);
  assert.deepEqual(resultsIn(tab), ["first-try-with-help", "unsolved", "untried"]);
  assert.deepEqual(tab.view.game.others, [["1", "3-4"]]);
});

test("past the bound, what was only looked at goes first, and then the oldest", () => {
  const storage = fakeStorage({ "xgame/9/x": "from a later version" });
  const saved = savedWorkIn(storage);
  const boardOf = (number) =>
    number.toString(2).padStart(63, "0").replaceAll("0", "-").replaceAll("1", "X") + "-";
  const keep = (number, result, level = 1) => {
    const set = freshSet(Array(30).fill({ board: boardOf(number) }), level);
    set.attempts[0].result = result;
    saved.save({ set, game: freshGame(boardOf(number)) });
    const size = Object.entries(storage).slice(1).flat().join("").length;
    assert.ok(size <= MOST_STORED_CHARACTERS);
  };
  const keepGame = (tag, moves) => saved.save({ tag, game: { ...freshGame("---"), moves } });
  const has = (number) => saved.set(Array(30).fill(boardOf(number))).time > 0;
  const tags = () => saved.games().map(({ tag }) => tag);
  keepGame("played", ["1"]);
  keepGame("seen", []);
  keep(0, "first-try");
  keep(1, "untried", null);
  for (let number = 2; number <= 170; number++) keep(number, "untried");
  assert.deepEqual([[0, 1, 2, 170].map(has), tags()], [[true, true, false, true], ["played"]]);
  for (let number = 201; number <= 370; number++) keep(number, "unsolved");
  keepGame("latest", ["1"]);
  assert.deepEqual([[0, 201, 300, 370].map(has), tags()], [[false, false, true, true], ["latest"]]);
  assert.ok(storage["xgame/9/x"]);
});

test("a puzzle that is opened in one tab keeps the moves tried on it in another", async () => {
  const storage = fakeStorage();
  const [one, two] = [await opened(LINK, { storage }), await opened(LINK, { storage })];
  for (const [tab, move] of [
    [one, "1"],
    [two, "3"],
    [one, "4"],
  ]) {
    tab.session.catchUp();
    await tab.settle();
    await perform(tab, choosePuzzle(1), choosePuzzle(2), play(move), choosePuzzle(0));
  }
  const { lines } = (await opened(LINK, { storage })).view.set.attempts[2];
  assert.deepEqual(
    lines.map(([opening]) => opening),
    ["4", "3", "1"],
  );
});

test("Start these again erases only the set that it asked about", async () => {
  const tab = await opened(LINK);
  await perform(tab, RIGHT);
  await tab.open("#boards=---,--");
  await perform(tab, RIGHT);
  const asked = tab.view;
  await tab.walk(-1);
  tab.session.act({ kind: "restart-set" }, asked);
  await tab.settle();
  assert.equal(resultsIn(tab)[0], "first-try");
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
  await perform(two, choosePuzzle(1));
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
