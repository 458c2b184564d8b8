// Links and lines as data, with no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { MOST_OTHER_LINES, follow, freshGame, withMove } from "../../web/state/lines.js";
import { readLink, writeLink } from "../../web/links/game-link.js";
import { fragmentIn } from "../../web/links/link-text.js";
import { readSetLink, writeSetLink } from "../../web/links/puzzles-link.js";
import { THREE_RUNS } from "./support.js";

const moves = ["3-5", "10-14", "16-17", "1"];
const played = { ...freshGame(THREE_RUNS), moves, at: 4, hints: true };
const GAMES = [
  freshGame("-"),
  played,
  { ...played, at: 2, computer: 1, level: "easy", hints: false },
  { ...played, computer: 0, others: [["3-5", "11", "18-19"], ["12"]] },
];
const startsWith = (line, start) => start.every((move, index) => move === line[index]);

test("a link reads back whole, also as a mail program writes it", () => {
  for (const game of GAMES) {
    const link = writeLink(game);
    for (const text of [link, link.replaceAll("&", "&amp;"), link.replaceAll(",", "%2C")]) {
      assert.deepEqual(readLink(text), { game, damage: null });
      const pasted = fragmentIn(`Game #3: <https://school.example/xgame.html${text}>.`);
      assert.deepEqual(readLink(pasted), { game, damage: null });
    }
  }
  assert.equal(fragmentIn("--X--"), null);
});

const SET = { boards: ["----", "--X-", "X---X--"], level: 2 };
const SET_AS_READ = { boards: ["----", "--X-", "X---X--"], level: 2, damage: null };
const LINKS = [
  ...GAMES.map((game) => [writeLink(game), readLink, { game, damage: null }]),
  [writeSetLink(SET), readSetLink, SET_AS_READ],
];

test("a link reads the same wherever a mail program breaks its line", () => {
  for (const [link, read, whole] of LINKS) {
    for (let place = 1; place < link.length; place++) {
      const broken = (gap) => link.slice(0, place) + gap + link.slice(place);
      for (const gap of ["\n", "\r\n", " ", "\n> > "]) {
        assert.deepEqual(read(fragmentIn(`xgame.html${broken(gap)}`)), whole, broken(gap));
      }
      assert.deepEqual(read(broken("%0D%0A")), whole, "in the address bar");
    }
  }
});

test("punctuation and words after a link change nothing", () => {
  for (const [link, read, whole] of LINKS) {
    for (const after of [",", "!", "?", ").", "”", "…", " see you", ", for Q&A #2", "\n-- \nAda"]) {
      assert.deepEqual(read(fragmentIn(link + after)), whole, link + after);
      assert.deepEqual(read(link + after), whole, link + after);
    }
  }
});

const TYPED = [
  ["#board=----", readLink],
  ["#board=----&moves=2", readLink],
  ["#board=----&moves=2,3-4&at=1", readLink],
  ["#board=----&computer=2", readLink],
  ["#board=----&computer=2&level=easy", readLink],
  ["#hints=on&board=X--X", readLink],
  ["#boards=----,--X-", readSetLink],
  ["#boards=----,--X-&level=2", readSetLink],
  ["#boards=----,--X-&level=mixed", readSetLink],
];

test("a typed link ends where the words after it begin", () => {
  const endings = [
    "Thanks",
    "Xavier",
    "3 of us tried",
    "-- \nAda",
    "- Ada",
    "Q&A at 5",
    "or #board=--&moves=1",
    "https://school.example/?a=1&level=3",
  ];
  for (const [link, read] of TYPED) {
    assert.equal(read(link).damage, null);
    for (const after of endings.flatMap((words) =>
      ["\n", " ", "! ", ".\r\n\r\n", "\n> "].map((gap) => gap + words),
    )) {
      assert.deepEqual(read(fragmentIn(`Try xgame.html${link}${after}`)), read(link), link + after);
      assert.deepEqual(read(link + encodeURI(after.replace(">", ""))), read(link), link + after);
    }
  }
});

test("a typed link reads the same wherever a mail program breaks its line", () => {
  for (const [link, read] of TYPED) {
    for (let place = 1; place < link.length; place++) {
      const broken = `${link.slice(0, place)}\n${link.slice(place)}`;
      assert.deepEqual(read(fragmentIn(broken)), read(link), broken);
    }
  }
});

test("a set's link is written in version 1", () => {
  assert.equal(writeSetLink(SET), "#set=1&level=2&boards=----,--X-,X---X--&end");
  assert.equal(readSetLink("#board=----&set=1"), null);
  assert.equal(readSetLink("#set=1&level=mixed&boards=--&end").level, "mixed");
});

test("every prefix of a set's link shows the cut, and has only whole boards", () => {
  const link = writeSetLink(SET);
  for (let length = "#set".length; length < link.length; length++) {
    const cut = link.slice(0, length);
    const wholeBoards = cut.match(/[-X][,&]/g)?.length ?? 0;
    const { boards, damage } = readSetLink(cut);
    assert.deepEqual(
      [boards, damage],
      [SET_AS_READ.boards.slice(0, wholeBoards), "it was cut short"],
    );
  }
});

test("every prefix of a link shows the cut, and has no board or move that nobody played", () => {
  for (const whole of GAMES) {
    for (const link of [writeLink(whole), writeLink(whole).replaceAll("&", "&amp;")]) {
      for (let length = "#v".length; length < link.length; length++) {
        const cut = link.slice(0, length);
        const { game, damage } = readLink(cut);
        assert.equal(damage, "it was cut short", cut);
        if (!cut.includes(`${whole.board}&`)) assert.equal(game, null, cut);
        else {
          assert.ok(game.board === whole.board && startsWith(whole.moves, game.moves), cut);
          game.others.forEach((line, index) =>
            assert.ok(startsWith(whole.others[index], line), cut),
          );
        }
      }
    }
  }
});

test("a link that was edited by hand is not taken for a cut one", () => {
  const edited = writeLink(GAMES[2]).replace("hints=off", "hints=on").replace("&level=easy", "");
  assert.equal(readLink(edited).damage, null);
});

test("no walk through a game loses a line, or keeps one twice", () => {
  let seed = 1;
  const below = (count) => (seed = (seed * 48271) % 0x7fffffff) % count;
  let game = freshGame("");
  const tried = [];
  for (let step = 0; step < 150; step++) {
    const line = [game.moves, ...game.others][below(game.others.length + 1)];
    game = withMove(follow(game, line, below(line.length + 1)), String(below(3)));
    tried.push(game.moves.slice(0, game.at));
    const kept = [game.moves, ...game.others];
    for (const old of tried) assert.ok(kept.some((line) => startsWith(line, old)));
    for (const one of kept) assert.equal(kept.filter((line) => startsWith(line, one)).length, 1);
  }
  assert.ok(game.others.length > 20);
});

test("past the limit on lines, the one left longest ago goes", () => {
  let game = freshGame("");
  for (let move = 0; move <= MOST_OTHER_LINES + 1; move++)
    game = withMove({ ...game, at: 0 }, `${move}`);
  assert.deepEqual([game.others.length, game.others.at(-1)], [MOST_OTHER_LINES, ["1"]]);
  assert.equal(readLink(writeLink(game)).damage, null);
});
