// Keeps the address, the server's answers and the drawing in step.

import * as api from "./api.js";
import { listenToBoard } from "./board.js";
import { byId, enable, keyOf } from "./dom.js";
import { freshGame, readLink, writeLink } from "./link.js";
import { listenToMap } from "./map.js";
import { Screen } from "./screen.js";
import { Selection } from "./selection.js";
import { listenToSetup, openSetup } from "./setup.js";
import { notify, turningPoint } from "./status.js";
import { sentence } from "./words.js";

/** How long the old picture may stay while a search runs, so that a quick one does not flicker. */
const PATIENCE_MS = 80;

const hints = /** @type {HTMLInputElement} */ (byId("hints"));
const selection = new Selection(() => screen.drawPreview(), play);
const screen = new Screen(selection);
const nextSignal = api.latestOnly();
/** The game in the address. It is ahead of the screen while the server is being asked. */
let game = freshGame("");

/**
 * @param {Partial<Game>} changes
 * @param {"push" | "replace"} entry Whether Back should return to the game as it is now.
 */
function change(changes, entry) {
  const next = { ...game, ...changes };
  history[`${entry}State`](null, "", writeLink(next));
  notify(null);
  show(next, nextSignal()).catch(reportFailure);
}

/**
 * A later call aborts `signal`, so a late answer is never drawn.
 * @param {Game} next
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function show(next, signal) {
  game = next;
  hints.checked = game.hints;
  enable("undo", neighbouringTurn(-1) !== null);
  enable("redo", neighbouringTurn(1) !== null);
  // The search is asked for beside the position, which saves a round trip.
  const reply = isComputersTurn() ? early(api.reply(next, signal)) : null;
  let analysis = next.hints && !reply ? early(api.analysis(next, signal)) : null;
  const bare = { game: next, position: await api.position(next, signal), analysis: null };

  if (reply && !bare.position.result) {
    await drawIfSlow(reply, bare, signal);
    const answered = { ...next, moves: [...next.moves, String(await reply)], at: next.at + 1 };
    history.replaceState(null, "", writeLink(answered));
    return show(answered, signal);
  }
  if (bare.position.line_is_over) analysis ??= api.analysis(next, signal);
  if (analysis) await drawIfSlow(analysis, bare, signal);
  screen.draw({ ...bare, analysis: await analysis });
}

/** @type {<T>(request: Promise<T>) => Promise<T>} Its failure is heard when it is awaited. */
const early = (request) => (request.catch(() => {}), request);

/** @type {(at: number) => boolean} */
const isComputersSide = (at) => (at % 2) + 1 === game.computer;

/** @type {() => boolean} */
const isComputersTurn = () => game.at === game.moves.length && isComputersSide(game.at);

/**
 * @param {Promise<unknown>} search
 * @param {View} meanwhile
 * @param {AbortSignal} signal
 */
async function drawIfSlow(search, meanwhile, signal) {
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const isDone = await Promise.race([search.then(Boolean, () => false), patience]);
  signal.throwIfAborted();
  if (!isDone) screen.draw(meanwhile);
}

/** A damaged link stays in the address, to be mended, while the page shows what can be saved. */
async function showAddress() {
  const signal = nextSignal();
  let { game: linked, damage } = readLink(location.hash);
  try {
    if (linked) linked.board = await api.validate(linked, signal);
  } catch (error) {
    if (!linked || !(error instanceof api.Refusal)) throw error;
    const moves = linked.moves.slice(0, error.playable ?? 0);
    linked =
      error.playable === null ? null : { ...linked, moves, at: Math.min(linked.at, moves.length) };
    damage = error.message.replace(/^line 1, /, "in its board, ");
  }
  const rescue = linked ? "The rest of the game is below." : "Here is a new game instead.";
  notify(damage && `This link cannot be opened whole: ${damage}. ${rescue}`);
  linked ??= freshGame(await api.firstBoard(signal));
  if (!location.hash) history.replaceState(null, "", writeLink(linked));
  await show(linked, signal);
}

/** @param {unknown} error */
function reportFailure(error) {
  const reason = api.reasonFor(error);
  if (reason) notify(sentence(reason), true);
}

/** @param {Legal} move */
function play(move) {
  // Looking back, a person may try a move for the computer's side too.
  if (screen.view?.game !== game || isComputersTurn()) return;
  change({ moves: [...game.moves.slice(0, game.at), move.name], at: game.at + 1 }, "push");
}

function playPicked() {
  if (selection.picked) play(selection.picked);
}

/**
 * Where undo or redo leads: the nearest turn of a person's, or the end of the line.
 * @param {1 | -1} direction
 * @returns {number | null}
 */
function neighbouringTurn(direction) {
  const { at, moves } = game;
  const next = at + direction;
  const isComputers = next < moves.length && isComputersSide(next);
  const target = isComputers ? next + direction : next;
  return target >= 0 && target <= moves.length ? target : null;
}

/** @param {number | string | null} at */
function jump(at) {
  const target = Number(at ?? -1);
  if (target >= 0 && target <= game.moves.length) change({ at: target }, "replace");
}

/** @type {Record<string, (event: Event) => void>} */
const clicks = {
  "new-game": () => openSetup(game),
  hints: () => change({ hints: hints.checked }, "replace"),
  "show-hints": () => {
    change({ hints: true }, "replace");
    hints.focus({ preventScroll: true });
  },
  "see-why": () => {
    const analysis = screen.view?.analysis;
    const at = analysis ? Math.max(0, turningPoint(analysis)) : 0;
    change({ at, hints: true }, "push");
  },
  rematch: () => change({ moves: [], at: 0, hints: game.hints && !game.computer }, "push"),
  resume: () => change({ moves: game.moves.slice(0, game.at) }, "push"),
  confirm: playPicked,
  "map-confirm": playPicked,
  undo: () => jump(neighbouringTurn(-1)),
  redo: () => jump(neighbouringTurn(1)),
  turns: (event) => jump(keyOf(event.target)),
  chart: (event) => jump(keyOf(event.target)),
  retry: () => showAddress().catch(reportFailure),
};
for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);

/** @type {(event: Event, selector: string) => boolean} */
const isIn = (event, selector) =>
  event.composedPath().some((node) => node instanceof Element && node.matches(selector));

addEventListener("keydown", (event) => {
  if (event.key === "Escape") selection.pick(null);
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const isPlain = !event.altKey && !event.metaKey && !event.ctrlKey;
  if (step && isPlain && !isIn(event, "#board, #map, dialog")) jump(game.at + step);
});
addEventListener("click", (event) => {
  if (selection.picked && !isIn(event, "#board, #map, button")) selection.pick(null);
});
addEventListener("popstate", clicks.retry);
listenToBoard(selection);
listenToMap(selection);
listenToSetup((fresh) => change(fresh, "push"));
showAddress().catch(reportFailure);
