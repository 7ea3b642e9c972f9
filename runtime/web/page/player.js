// Draws frames: all the time while playing, and after each change while paused.
import { byId, showProblem } from "./dom.js";

/** @import { Effect } from "../effect.js" */

const LONGEST_STEP = 0.25;

export class Player {
  paused = false;
  time = 0;
  /** Called before each frame. */
  prepare = () => {};
  /** Called after each frame. */
  finish = () => {};
  #stale = true;
  #last = 0;
  #meanDelta = 1 / 60;
  #device;
  #effect;

  /** @param {GPUDevice} device @param {Effect} effect */
  constructor(device, effect) {
    this.#device = device;
    this.#effect = effect;
  }

  /** Asks for a frame even while paused. */
  redraw = () => {
    this.#stale = true;
  };

  /** @param {number} now */
  async #draw(now) {
    const elapsed = this.#last ? (now - this.#last) / 1000 : 1 / 60;
    const delta = this.paused || elapsed <= 0 ? 1 / 60 : Math.min(elapsed, LONGEST_STEP);
    this.#stale = false;
    this.prepare();
    this.#effect.render({ time: this.time, delta });
    this.finish();
    if (!this.paused) this.time += delta;
    if (!this.paused) this.#meanDelta += (elapsed - this.#meanDelta) / 8;
    // A slow shader must not pile up frames behind the controls.
    await this.#device.queue.onSubmittedWorkDone();
    const rate = Math.round(1 / this.#meanDelta);
    byId("clock").textContent = `${this.time.toFixed(1)} s · frame ${this.#effect.frame} · ${rate} fps`;
  }

  async run() {
    try {
      for (;;) {
        const now = await new Promise(requestAnimationFrame);
        if (!this.paused || this.#stale) await this.#draw(now);
        this.#last = now;
      }
    } catch (error) {
      showProblem(error);
    }
  }
}
