// What a finger or a mouse button means, from how it has moved since it came down.

/** How far a finger rolls in a tap, and a mouse slips in a click, in pixels. */
const [ROLL, SLIP] = [16, 10];
/** A finger that drags along a line of boxes may drift this far off it, or at this slope. */
const [DRIFT, DRIFT_SLOPE] = [32, 0.4];
/** A move this small has no direction yet. */
const TREMOR = 5;

export class Press {
  /** @type {"tap" | "drag" | "swipe"} It never goes back to an earlier one of these. */
  kind = "tap";

  /** @param {Spot & {pointerType: string}} event */
  constructor({ clientX, clientY, pointerType }) {
    this.start = { clientX, clientY };
    this.latest = this.start;
    /** A pen counts as a finger. */
    this.isTouch = pointerType !== "mouse";
  }

  /** @returns {{across: number, down: number}} How far it is from its start, either way. */
  get distance() {
    const { start, latest } = this;
    return {
      across: Math.abs(latest.clientX - start.clientX),
      down: Math.abs(latest.clientY - start.clientY),
    };
  }

  /** @param {Spot} spot */
  moveTo({ clientX, clientY }) {
    this.latest = { clientX, clientY };
    const { across, down } = this.distance;
    if (this.isTouch && down > Math.max(DRIFT, DRIFT_SLOPE * across)) this.kind = "swipe";
    else if (this.kind === "tap" && Math.hypot(across, down) > (this.isTouch ? ROLL : SLIP)) {
      this.kind = "drag";
    }
  }
}

/**
 * Keeps a sideways drag from the browser. In Chromium a quick one would end in a fling, which moves
 * nothing but swallows the next tap.
 * @param {HTMLElement} element
 * @param {() => Press | null | undefined} current
 */
export function preventFlings(element, current) {
  element.addEventListener("touchmove", (event) => {
    const { across = 0, down = 0 } = current()?.distance ?? {};
    const isSideways = across > Math.max(down, TREMOR) && event.touches.length === 1;
    if (isSideways && event.cancelable) event.preventDefault();
  });
}
