// Links and lines as data, with no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { MOST_OTHER_LINES, follow, withMove } from "../../web/lines.js";
import { fragmentIn, freshGame, readLink, writeLink } from "../../web/link.js";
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
      assert.equal(fragmentIn(`See <https://school.example/xgame.html${text}>.`), text);
    }
  }
  assert.equal(fragmentIn("--X--"), null);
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
