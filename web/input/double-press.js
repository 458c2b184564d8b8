// A double click or a double tap is one gesture, aimed at what was there when it began. If its first
// half puts another control under the pointer, its second half must not press that control.

/** A finger's second tap comes within this time and this many pixels. A mouse counts for itself. */
const [DOUBLE_TAP_MS, DOUBLE_TAP_PIXELS] = [500, 32];

/** @typedef {Spot & {time: number, isMouse: boolean, control: string}} Down */

/** @type {(spot: Spot) => string} Names it, since drawing may replace the element by an equal one. */
function controlAt({ clientX, clientY }) {
  const element = document.elementFromPoint(clientX, clientY);
  const [key, at] = ["data-key", "data-at"].map((name) =>
    element?.closest(`[${name}]`)?.getAttribute(name),
  );
  return `${element?.closest("[id]")?.id} ${key} ${at}`;
}

/** @type {(first: Down, second: Down, click: MouseEvent) => boolean} */
function isDoublePress(first, second, click) {
  if (second.isMouse) return click.detail > 1;
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.time - first.time < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PIXELS;
}

/** A control of the class `once` never takes a second half, even where it has stayed in place. */
export function dropSecondHalves() {
  /** @type {Down[]} The latest two. */
  let downs = [];
  /** @param {PointerEvent} event */
  const remember = (event) => {
    const { clientX, clientY, timeStamp: time } = event;
    const isMouse = event.pointerType === "mouse";
    downs = [...downs.slice(-1), { clientX, clientY, time, isMouse, control: controlAt(event) }];
  };
  /** @param {MouseEvent} click */
  const dropIfSecondHalf = (click) => {
    const [first, second] = downs;
    // A key or a screen reader clicks with no pointer, and a count of 0.
    if (!second || !click.detail || !isDoublePress(first, second, click)) return;
    const isOnce = click.target instanceof Element && click.target.closest(".once");
    if (!isOnce && controlAt(first) === first.control) return;
    click.preventDefault();
    click.stopImmediatePropagation();
  };
  addEventListener("pointerdown", remember, { capture: true });
  addEventListener("click", dropIfSecondHalf, { capture: true });
}
