// Saving only adds: no tab, link or step of the history erases a move. With no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { placeOfGame } from "../../web/session/places.js";
import { MOST_OTHER_LINES, linesOf } from "../../web/state/lines.js";
import { chooser, fakeStorage, opened, perform, play, savedWorkIn } from "./fake-browser.js";

const GAME = "#board=--------";
const SET = "#boards=------,-----";
const UNDO = { kind: "undo-redo", direction: -1 };
const hints = (areOn) => ({ kind: "hints", areOn });

/** The lines of each saved game, the latest game first. */
const savedLines = (storage) =>
  savedWorkIn(storage)
    .games()
    .map(({ game }) => linesOf(game).join(" "));
const addressOf = (tab) => tab.entries[tab.index].fragment;

async function returnToGame(tab) {
  tab.session.returnToGame();
  await tab.settle();
}

for (const [press, goOn] of Object.entries({
  Undo: (tab) => perform(tab, UNDO),
  Hints: (tab) => perform(tab, hints(true)),
  Puzzles: (tab) => tab.open(SET),
})) {
  test(`${press} in one tab keeps the moves made in another`, async () => {
    for (const secondAddress of [() => "", addressOf]) {
      const storage = fakeStorage();
      const first = await opened(GAME, { storage });
      await perform(first, play("1"));
      await perform(await opened(secondAddress(first), { storage }), play("2"), play("3"));
      await goOn(first);
      assert.deepEqual(savedLines(storage), ["1,2,3"]);
    }
  });
}

test("going back through an old game and a set keeps the new game", async () => {
  const tab = await opened(SET);
  await returnToGame(tab);
  await perform(tab, play("1"));
  await tab.open(GAME);
  await perform(tab, play("8"));
  await tab.walk(-1, -1, -1, -1);
  assert.notEqual(tab.view.set, null);
  await returnToGame(tab);
  assert.deepEqual(savedLines(tab.storage), ["1,2", "8"]);
});

test("after a new game and Back, the next visit opens the old game", async () => {
  const tab = await opened(GAME);
  await perform(tab, play("1"));
  await tab.open(GAME);
  assert.deepEqual(linesOf(tab.view.game), []);
  await tab.walk(-1);
  assert.deepEqual((await opened("", { storage: tab.storage })).view.game.moves, ["1"]);
});

test("a board on the command line opens the latest game on it", async () => {
  const options = { storage: fakeStorage(), givenBoard: "X-----" };
  await perform(await opened("", options), play("2"));
  await perform(await opened(GAME, options), play("1"));
  const again = await opened("", options);
  assert.deepEqual([again.view.game.board, again.view.game.moves], ["X-----", ["2", "3"]]);
});

test("with no link, the page opens what was last on the screen, even if only looked at", async () => {
  const storage = fakeStorage();
  const played = await opened(GAME, { storage });
  await perform(played, play("1"));
  const shown = async () => (await opened("", { storage })).view.game.board;
  await opened("#board=---&moves=2", { storage });
  assert.equal(await shown(), "---");
  await opened(SET, { storage });
  assert.equal(await shown(), "------");
  played.session.noteLookedAt();
  assert.equal(await shown(), "--------");
});

test("reloading an idle tab leaves the turn at which the game reopens, and Back sets it", async () => {
  const storage = fakeStorage();
  const playing = await opened(GAME, { storage });
  await perform(playing, play("1"));
  const idle = await opened("", { storage });
  await perform(playing, play("2"), play("3"));
  idle.reload();
  await idle.settle();
  const reopensAt = async () => (await opened("", { storage })).view.game.at;
  assert.deepEqual([idle.view.game.at, await reopensAt()], [1, 3]);
  await playing.walk(-1);
  assert.equal(await reopensAt(), 2);
});

test("a link opens the game that it holds, and is saved once however often it is opened", async () => {
  const storage = fakeStorage();
  const link = `${GAME}&moves=1`;
  await perform(await opened(link, { storage }), play("2"));
  for (let visits = 0; visits < 2; visits++) {
    assert.deepEqual(linesOf((await opened(link, { storage })).view.game), [["1"]]);
  }
  assert.deepEqual(savedLines(storage), ["1", "1,2"]);
});

test("each tab returns from the puzzles to its own game", async () => {
  const tab = await opened(`${GAME}&moves=1`);
  await tab.open(SET);
  await opened(`${GAME}&moves=2`, { storage: tab.storage });
  await returnToGame(tab);
  assert.deepEqual(tab.view.game.moves, ["1"]);
});

test("Back changes the position, and not the switch Hints", async () => {
  const tab = await opened("#board=---&hints=on");
  await tab.open(`${GAME}&hints=on`);
  await perform(tab, play("1"), hints(false));
  await tab.open(SET);
  for (const at of [1, 0, 0]) {
    await tab.walk(-1);
    assert.deepEqual([tab.view.game.at, tab.view.game.hints], [at, false]);
    assert.match(addressOf(tab), /hints=off/);
  }
});

test("where storage is refused, a reloaded game is still there after the puzzles", async () => {
  const tab = await opened(GAME, { storage: null });
  await perform(tab, play("1"));
  tab.reload();
  await tab.settle();
  await tab.open(SET);
  await returnToGame(tab);
  assert.deepEqual([tab.view.game.moves, tab.view.isSaved], [["1"], false]);
});

test("at the limit on lines, two tabs can both play, and the oldest lines go", async () => {
  const lines = Array.from({ length: MOST_OTHER_LINES }, (_, index) => {
    const [first, second] = [1 + (index % 10), 11 + Math.floor(index / 10)];
    return `&line=${first},${second}`;
  });
  const link = `#board=${"-".repeat(24)}&moves=21&at=0${lines.join("")}`;
  const storage = fakeStorage();
  const tabs = [await opened(link, { storage }), await opened(link, { storage })];
  for (const [index, move] of ["22", "23", "24"].entries()) {
    const tab = tabs[index % 2];
    tab.session.catchUp();
    await tab.settle();
    await perform(tab, play(move), UNDO);
  }
  const kept = savedLines(storage)[0].split(" ");
  assert.equal(kept.length, MOST_OTHER_LINES + 1);
  assert.deepEqual([kept.slice(0, 4).sort(), kept.at(-1)], [["21", "22", "23", "24"], "7,20"]);
});

/** Each start of each line, with the board. */
const startsOf = (board, lines) =>
  lines.flatMap((line) => line.map((_, at) => `${board} ${line.slice(0, at + 1)}`));

/** What a new tab shows after each Continue in New game, and on each puzzle of the set. */
async function reachable(storage) {
  const tab = await opened(SET, { storage });
  const found = [];
  const look = () => found.push(...startsOf(tab.view.game.board, linesOf(tab.view.game)));
  for (const index of [0, 1]) {
    await perform(tab, { kind: "choose-puzzle", index });
    look();
  }
  for (const game of savedWorkIn(storage).games()) {
    tab.session.goTo(placeOfGame(game));
    await tab.settle();
    look();
  }
  return new Set(found);
}

async function walkTwoTabs(seed) {
  const choose = chooser(seed);
  const options = { choose, storage: fakeStorage(), givenBoard: choose([null, "-------"]) };
  const tabs = [await opened(GAME, options), await opened("", options)];
  const links = [GAME, `${GAME}&computer=2`, "#board=-----&computer=1", SET, SET, ""];
  const played = new Set();

  const act = (tab, action) => tab.view && tab.act(action(tab.view));
  const move = ({ position }) => play(choose(position.legal));
  const look = ({ game }) =>
    choose([
      UNDO,
      hints(!game.hints),
      { kind: "resume" },
      { kind: "jump", line: choose([game.moves, ...game.others]), at: 0 },
      { kind: "choose-puzzle", index: choose([0, 1]) },
    ]);
  const continueGame = (tab, game) => game && tab.session.goTo(placeOfGame(game));
  const events = [
    ...Array(8).fill((tab) => tab.view?.position.legal.length && act(tab, move)),
    ...Array(5).fill((tab) => act(tab, look)),
    ...Array(8).fill((tab) => tab.settle()),
    ...Array(3).fill((tab) => tab.deliver()),
    ...Array(2).fill((tab) => tab.go(choose([-3, -1, -1, 1, 2]))),
    (tab) => tab.session.catchUp(),
    (tab) => tab.session.openLink(choose(links)),
    (tab) => tab.session.openLink(choose(choose(tabs).entries).fragment),
    (tab) => tab.session.returnToGame(),
    (tab) => continueGame(tab, choose(savedWorkIn(options.storage).games())),
    (tab) => tab.reload(),
    async (tab) => (tabs[tabs.indexOf(tab)] = await opened(choose(links), options)),
  ];
  for (let step = 0; step < 250; step++) {
    await choose(events)(choose(tabs));
    for (const { session } of tabs) {
      const { board, moves } = session.state.game;
      for (const start of startsOf(board, [moves])) played.add(start);
    }
  }
  const found = await reachable(options.storage);
  assert.deepEqual(
    [...played].filter((start) => !found.has(start)),
    [],
    `seed ${seed}`,
  );
  return played.size;
}

test("after random actions in two tabs, with Back, links and restarts, every move can be reached", async () => {
  let moves = 0;
  for (let seed = 1; seed <= 80; seed++) moves += await walkTwoTabs(seed * 7919);
  assert.ok(moves > 1000, `${moves}`);
});
