// A double click, a double tap or a burst of Enter is one gesture, aimed at what was there when it
// began. If its first press puts another control in that place, the rest must not press that one.
// A control of the class `once` takes only the first press, even where it has stayed in place.
// A dropped press does not make the gesture longer, or someone who presses steadily would be stuck.

import { isIn } from "../common/dom.js";

/** A finger or a key presses again within this time. A mouse counts its clicks itself. */
const AGAIN_MS = 500;
const DOUBLE_TAP_PIXELS = 32;

/** @type {(Spot & {time: number, control: string})[]} The latest two presses of a pointer. */
let downs = [];
let isMouse = false;
let isDoublePress = false;
/** When a pointer went down for the latest click that counted. */
let clickTime = -Infinity;
/** @type {{time: number, control: string} | null} The latest press of a key that counted. */
let burst = null;

/** @type {(element: Element | null) => string} A name, since drawing may replace the element. */
function nameOf(element) {
  const [key, at] = ["data-key", "data-at"].map((name) =>
    element?.closest(`[${name}]`)?.getAttribute(name),
  );
  return `${element?.closest("[id]")?.id} ${key} ${at}`;
}

/** @type {(spot: Spot) => string} */
const controlAt = ({ clientX, clientY }) => nameOf(document.elementFromPoint(clientX, clientY));

/** For controls that act when the pointer is lifted, which is before any click. */
export const isSecondHalfOnNewControl = () =>
  isDoublePress && controlAt(downs[0]) !== downs[0].control;

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {PointerEvent} event */
function rememberDown(event) {
  const { clientX, clientY, timeStamp: time } = event;
  const before = downs.at(-1);
  downs = [...downs.slice(-1), { clientX, clientY, time, control: controlAt(event) }];
  burst = null;
  isMouse = event.pointerType === "mouse";
  isDoublePress =
    before !== undefined &&
    !isMouse &&
    time - before.time < AGAIN_MS &&
    Math.hypot(clientX - before.clientX, clientY - before.clientY) < DOUBLE_TAP_PIXELS;
}

/** @param {MouseEvent} event A button's going down, or its click. */
function dropSecondHalf(event) {
  // A key or a screen reader clicks with no pointer, and a count of 0.
  if (!event.detail) return;
  isDoublePress ||= event.detail > 1 && downs.length > 1 && isMouse;
  const time = downs.at(-1)?.time ?? 0;
  const isAgain = isDoublePress && (event.detail === 2 || time - clickTime < AGAIN_MS);
  if (isSecondHalfOnNewControl() || (isAgain && isIn(event, ".once"))) drop(event);
  else if (event.type === "click") clickTime = time;
}

/** @param {KeyboardEvent} event */
function dropRestOfBurst(event) {
  const isPress = event.key === "Enter" || (event.key === " " && !isIn(event, "input, textarea"));
  if (!isPress) return void (burst = null);
  const [time, control] = [event.timeStamp, nameOf(document.activeElement)];
  const aimedAt = burst && time - burst.time < AGAIN_MS ? burst.control : null;
  const isOnNewControl = aimedAt !== null && (aimedAt !== control || isIn(event, ".once"));
  // A held key must not play move after move. On the page itself, Space scrolls.
  const isHeld = event.repeat && event.target !== document.body && !isIn(event, ".repeats");
  if (isOnNewControl || isHeld) drop(event);
  else burst = { time, control };
}

export function dropStrayPresses() {
  addEventListener("pointerdown", rememberDown, { capture: true });
  addEventListener("mousedown", dropSecondHalf, { capture: true });
  addEventListener("click", dropSecondHalf, { capture: true });
  addEventListener("keydown", dropRestOfBurst, { capture: true });
}
