// What a person removes stays removed, and nothing else goes. With no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { linesOf } from "../../web/state/lines.js";
import { fakeStorage, opened, perform, play, savedWorkIn } from "./fake-browser.js";

const GAME = "#board=--------";
const SET = "#boards=------,-----";
const UNDO = { kind: "undo-redo", direction: -1 };
const FIRST_BOARD = "--------X-----X----X";

const shown = ({ view: { game } }) => [game.board, ...linesOf(game)].join(" ");

function boardsIn(storage) {
  const saved = savedWorkIn(storage);
  return [...saved.games().map(({ game }) => game.board), ...saved.sets().map((set) => set.boards)];
}

for (const [kind, storage] of Object.entries({ works: fakeStorage(), "is refused": null })) {
  test(`where storage ${kind}, the history shows nothing from before Forget everything`, async () => {
    const tab = await opened(SET, { storage });
    await tab.open(GAME);
    await perform(tab, play("1"), play("2"));
    tab.session.forgetAll();
    await tab.settle();
    assert.deepEqual([shown(tab), tab.view.warning], [FIRST_BOARD, null]);
    while (tab.index) {
      await tab.walk(-1);
      assert.equal(shown(tab), FIRST_BOARD);
      assert.match(tab.view.warning, /has been removed/);
    }
    assert.ok(tab.entries.every(({ fragment }) => fragment.includes(FIRST_BOARD)));
  });
}

for (const [event, goOn] of Object.entries({
  "a move": (tab) => tab.act(play("3")),
  Undo: (tab) => tab.act(UNDO),
  "a reload": (tab) => tab.reload(),
  "news of it": (tab) => tab.session.catchUp(),
})) {
  test(`after Forget everything, ${event} in another tab saves nothing again`, async () => {
    for (const link of [`${GAME}&moves=1,2`, SET]) {
      const storage = fakeStorage();
      const [tab, other] = [await opened(GAME, { storage }), await opened(link, { storage })];
      tab.session.forgetAll();
      await tab.settle();
      goOn(other);
      await other.settle();
      assert.deepEqual([shown(other), boardsIn(storage)], [FIRST_BOARD, [FIRST_BOARD]]);
    }
  });
}

test("an Undo that is still being drawn does not bring back what another tab removes", async () => {
  const storage = fakeStorage();
  const tab = await opened(`${GAME}&moves=1`, { storage });
  tab.act(UNDO);
  savedWorkIn(storage).removeAll();
  await tab.settle();
  assert.deepEqual(boardsIn(storage), []);
});

test("removing one game leaves the others, and the page goes on with the one before", async () => {
  const tab = await opened(SET);
  for (const board of ["---", "----", "-----"]) await tab.open(`#board=${board}&moves=1`);
  const [open, , oldest] = savedWorkIn(tab.storage).games();
  tab.session.remove(oldest);
  await tab.settle();
  assert.equal(shown(tab), "----- 1");
  tab.session.remove(open);
  await tab.settle();
  assert.deepEqual([shown(tab), tab.view.warning], ["---- 1", null]);
  await tab.walk(-1, -1, -1);
  assert.deepEqual(boardsIn(tab.storage), ["----", ["------", "-----"]]);
});

test("the link of removed work opens it afresh", async () => {
  const tab = await opened(SET);
  await perform(tab, play("1-2"));
  tab.session.remove(tab.view);
  await tab.open(SET);
  assert.deepEqual([tab.view.set.attempts[0].result, tab.view.warning], ["untried", null]);
});

test("a reload restores a game that the browser cleared, or had no room for", async () => {
  for (const mishap of ["cleared", "full", "full after a move"]) {
    let isFull = false;
    const storage = fakeStorage({}, () => isFull);
    savedWorkIn(storage).removeAll();
    isFull = mishap === "full";
    const tab = await opened(GAME, { storage });
    await perform(tab, play("1"));
    isFull = mishap !== "cleared";
    await perform(tab, play("2"));
    if (mishap === "cleared") for (const key of Object.keys(storage)) delete storage[key];
    isFull = false;
    tab.reload();
    await tab.settle();
    assert.equal(shown(await opened("", { storage })), "-------- 1,2", mishap);
  }
});
