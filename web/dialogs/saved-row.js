// One row in the list of saved games, or of saved sets.

import { html } from "../common/dom.js";

/**
 * @typedef {object} Row
 * @property {string} key
 * @property {string} name
 * @property {string} state How far the person has come.
 * @property {Element} picture
 * @property {number} time
 * @property {string} verb What a press does.
 * @property {boolean} isNextUp Whether it is the likeliest choice in its dialog.
 */

const DAY = new Intl.DateTimeFormat("en", { month: "short", day: "numeric" });
const HOUR = new Intl.DateTimeFormat("en", { timeStyle: "short" });

/** @type {(time: number) => string} */
const moment = (time) =>
  (new Date(time).toDateString() === new Date().toDateString() ? HOUR : DAY).format(time);

/** @type {(row: Row) => HTMLElement} */
export const savedRow = ({ key, name, state, picture, time, verb, isNextUp }) =>
  html(
    "button",
    { type: "button", class: isNextUp ? "next-up" : "", "data-key": key },
    html("span", {}, html("b", {}, name), " ", html("small", {}, state)),
    html("span", { class: "picture" }, picture),
    html("span", { class: "verb" }, verb),
    html("small", { class: "day" }, time ? moment(time) : ""),
  );
