// Keeps the address, the server's answers and the drawing in step.

import * as api from "./api.js";
import { drawBoard, listenToBoard, previewOnBoard } from "./board.js";
import { drawChart } from "./chart.js";
import { byId, enable, keyOf, onResize } from "./dom.js";
import { freshGame, readLink, writeLink } from "./link.js";
import { drawMap, listenToMap, previewOnMap } from "./map.js";
import { Selection } from "./selection.js";
import { listenToSetup, openSetup } from "./setup.js";
import { drawStatus, notify, previewInStatus, turningPoint } from "./status.js";
import { drawTurns } from "./turns.js";
import { drawWhy } from "./why.js";
import { sentence } from "./words.js";

/** How long the old picture may stay while a search runs, so that a quick one does not flicker. */
const PATIENCE_MS = 80;

const hints = /** @type {HTMLInputElement} */ (byId("hints"));
const selection = new Selection(drawPreview, play);
const nextSignal = api.latestOnly();
/** The game in the address. It is ahead of `view` while the server is being asked. */
let game = freshGame("");
/** @type {View | null} */
let view = null;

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
  if (bare.position.result) analysis ??= api.analysis(next, signal);
  if (analysis) await drawIfSlow(analysis, bare, signal);
  draw({ ...bare, analysis: await analysis });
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
  if (!isDone) draw(meanwhile);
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
  if (api.wasSuperseded(error)) return;
  if (!(error instanceof api.Refusal || error instanceof api.Silence)) throw error;
  notify(sentence(error.message), true);
}

/** @param {View} next */
function draw(next) {
  const isNewPosition = next.position !== view?.position;
  view = next;
  const { position, game: shown } = next;
  if (isNewPosition) {
    selection.reset(position.legal);
    drawBoard(next);
  }
  byId("no-hints").hidden = shown.hints || Boolean(position.result);
  byId("map-card").hidden = byId("why-card").hidden = !shown.hints || Boolean(position.result);
  byId("chart-card").hidden = !byId("no-hints").hidden;
  enable("undo", neighbouringTurn(-1) !== null);
  enable("redo", neighbouringTurn(1) !== null);
  drawStatus(next);
  drawTurns(next);
  drawPictures();
}

function drawPictures() {
  if (!view) return;
  if (!byId("map-card").hidden) drawMap(view);
  if (!byId("chart-card").hidden) drawChart(view);
  drawPreview();
}

function drawPreview() {
  if (!view) return;
  previewOnBoard(selection);
  previewInStatus(view, selection);
  if (byId("map-card").hidden) return;
  previewOnMap(selection.previewed);
  drawWhy(view, selection.previewed);
}

/** @param {Legal} move */
function play(move) {
  // Looking back, a person may try a move for the computer's side too.
  if (view?.game !== game || isComputersTurn()) return;
  change({ moves: [...game.moves.slice(0, game.at), move.name], at: game.at + 1 }, "push");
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
  if (at !== null && Number(at) <= game.moves.length) change({ at: Number(at) }, "replace");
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
    const at = view?.analysis ? Math.max(0, turningPoint(view.analysis)) : 0;
    change({ at, hints: true }, "push");
  },
  rematch: () => change({ moves: [], at: 0, hints: game.hints && !game.computer }, "push"),
  resume: () => change({ moves: game.moves.slice(0, game.at) }, "push"),
  confirm: () => selection.picked && selection.play(selection.picked),
  undo: () => jump(neighbouringTurn(-1)),
  redo: () => jump(neighbouringTurn(1)),
  turns: (event) => jump(keyOf(event.target)),
  chart: (event) => jump(keyOf(event.target)),
  retry: () => showAddress().catch(reportFailure),
};
for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);

addEventListener("keydown", (event) => {
  if (event.key === "Escape") selection.pick(null);
});
addEventListener("popstate", clicks.retry);
listenToBoard(selection);
listenToMap(selection);
listenToSetup((fresh) => change(fresh, "push"));
onResize(byId("map"), drawPictures);
onResize(byId("chart"), drawPictures);
showAddress().catch(reportFailure);
