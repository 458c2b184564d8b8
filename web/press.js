// What a finger or a mouse button means, from how it has moved since it came down.

/** How far a finger rolls in a tap, and a mouse slips in a click, in pixels. */
const [ROLL, SLIP] = [16, 10];
/** A finger that drags along a line of boxes may drift this far off it, or at this slope. */
const [DRIFT, DRIFT_SLOPE] = [32, 0.4];

/** @typedef {{clientX: number, clientY: number}} Spot */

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

  /** @param {Spot} spot */
  moveTo({ clientX, clientY }) {
    this.latest = { clientX, clientY };
    const across = Math.abs(clientX - this.start.clientX);
    const down = Math.abs(clientY - this.start.clientY);
    if (this.isTouch && down > Math.max(DRIFT, DRIFT_SLOPE * across)) this.kind = "swipe";
    else if (this.kind === "tap" && Math.hypot(across, down) > (this.isTouch ? ROLL : SLIP)) {
      this.kind = "drag";
    }
  }
}
