// The state and the session as logic, with no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isComputersSide } from "../../web/state/lines.js";
import { chooser, opened, perform, play } from "./fake-browser.js";

const linesOf = ({ game }) => [game.moves, ...game.others];

test("an action that was meant for an earlier state is dropped", async () => {
  const browser = await opened("#board=------&computer=2&moves=1,6&at=1");
  const seen = browser.view;
  await perform(browser, { kind: "resume" });
  const { state } = browser.session;
  assert.deepEqual([state.game.moves, state.game.at], [["1", "2"], 2]);
  for (const action of [{ kind: "resume" }, play("3"), { kind: "reply", move: "3" }]) {
    browser.session.act(action, seen);
    assert.equal(browser.session.state, state);
  }
});

test("two quick presses of Undo both count", async () => {
  const browser = await opened("#board=------&moves=1,2,3");
  browser.act({ kind: "undo-redo", direction: -1 });
  await perform(browser, { kind: "undo-redo", direction: -1 });
  assert.equal(browser.view.game.at, 1);
});

test("while Back is opening an entry, the old screen takes no action", async () => {
  const browser = await opened("#board=------");
  await perform(browser, play("1"), play("2"));
  browser.go(-2);
  browser.act({ kind: "step", direction: -1 });
  await perform(browser, play("3"));
  assert.deepEqual([linesOf(browser.view), browser.view.game.at], [[["1", "2"]], 0]);
});

test("a puzzle counts as right at the first try only once, and only then", async () => {
  const browser = await opened("#boards=----,-----,------,---");
  const choose = (index) => ({ kind: "choose-puzzle", index });
  const [right, longer] = [play("1-2"), play("2-3")];
  await perform(browser, right, { kind: "answer-none" });
  await perform(browser, choose(1), longer, right, right);
  await perform(browser, choose(2), { kind: "help" }, right);
  await perform(browser, choose(3), { kind: "answer-none" });
  assert.deepEqual(
    browser.view.set.attempts.map(({ result }) => result),
    ["first-try", "later-try", "first-try-with-help", "unsolved"],
  );
});

/** Anything that the page has a control for, whether or not that control is shown. */
function randomAction(view, choose) {
  const [direction, line] = [choose([-1, 1]), choose(linesOf(view))];
  const moves = view.position.legal.length ? [1, 2, 3, 4, 5, 6] : [];
  const inSet = ["answer-none", "play-out", "help", "show-results"].map((kind) => ({ kind }));
  return choose([
    ...moves.map(() => play(choose(view.position.legal))),
    { kind: "resume" },
    { kind: "resume" },
    { kind: "undo-redo", direction },
    { kind: "step", direction },
    { kind: "jump", line, at: choose([...line.keys(), line.length]) },
    { kind: "hints", areOn: !view.game.hints },
    ...(view.set ? [...inSet, { kind: "choose-puzzle", index: choose([0, 1]) }] : []),
  ]);
}

/** Each start of each line, as the board and its moves. */
const startsOf = (state) =>
  linesOf(state).flatMap((line) =>
    line.map((_, at) => ({ at, name: `${state.game.board} ${line.slice(0, at + 1)}` })),
  );

/** The latest answer's grade is not saved. The current puzzle's lines are compared in its game. */
const lasting = (set) =>
  set && {
    ...set,
    answer: null,
    attempts: set.attempts.map((attempt, index) => ({
      ...attempt,
      lines: index === set.current ? [] : attempt.lines.filter((line) => line.length),
    })),
  };

async function walkAtRandom(seed, fragment, counts) {
  const choose = chooser(seed);
  const browser = await opened(fragment, { choose });
  /** The moves that the person made, each as the line that ends with it on the screen. */
  const made = new Set();
  /** By game: every start of a line that its state has ever had. */
  const played = new Map();
  const screens = [];

  function check() {
    const { state } = browser.session;
    if (state.isOpening) return;
    const starts = startsOf(state);
    for (const { at, name } of starts) {
      const isComputers = isComputersSide(state.game, at);
      assert.ok((isComputers ? browser.replies : made).has(name), `the wrong side moved: ${name}`);
    }
    const [key, names] = [`${state.tag} ${state.game.board}`, starts.map(({ name }) => name)];
    for (const name of played.get(key) ?? []) assert.ok(names.includes(name), `lost: ${name}`);
    played.set(key, names);
    counts.mostLines = Math.max(counts.mostLines, linesOf(state).length);
  }

  function act(seen) {
    const action = randomAction(seen, choose);
    const { board, moves, at } = seen.game;
    const move = action.kind === "play-out" ? seen.set.answer : action.move;
    const before = browser.session.state;
    browser.session.act(action, seen);
    if (browser.session.state !== before && move) {
      made.add(`${board} ${[...moves.slice(0, at), move]}`);
    } else if (move && seen.version !== before.version) counts.staleMoves++;
  }

  async function reloadAndCompare() {
    await browser.settle();
    const { game, set } = browser.view;
    browser.reload();
    screens.length = 0;
    await browser.settle();
    assert.deepEqual([browser.view.game, lasting(browser.view.set)], [game, lasting(set)]);
    counts.reloads++;
  }

  const deliver = () => browser.deliver(choose([...browser.pending.keys()]) ?? 0);
  const events = [
    ...Array(14).fill(deliver),
    ...Array(4).fill(() => browser.settle()),
    ...Array(10).fill(() => act(browser.view)),
    // The second half of a double click was aimed at a screen that has gone.
    ...Array(2).fill(() => act(choose(screens.slice(-4)))),
    ...Array(2).fill(() => browser.go(choose([-3, -2, -1, 1, 2]))),
    reloadAndCompare,
  ];
  for (let step = 0; step < 300; step++) {
    if (browser.view !== screens.at(-1)) screens.push(browser.view);
    if (step % 100 === 99) await browser.open("#board=---X----&computer=2");
    else await choose(events)();
    check();
  }
}

for (const fragment of [
  "#board=-----X---&computer=2",
  "#board=--------&computer=1&hints=on",
  "#board=------",
  "#boards=------,---X---",
]) {
  const name = "nobody moves for the other side, no line is lost, and a reload changes nothing";
  test(`${name}: random actions and late answers on ${fragment}`, async () => {
    const counts = { staleMoves: 0, reloads: 0, mostLines: 0 };
    for (let seed = 1; seed <= 16; seed++) await walkAtRandom(seed * 7919, fragment, counts);
    const isThorough = counts.staleMoves > 80 && counts.reloads > 80 && counts.mostLines >= 4;
    assert.ok(isThorough, JSON.stringify(counts));
  });
}
