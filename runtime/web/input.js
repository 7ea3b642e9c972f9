// The keyboard and mouse, as effects see them.

/** A browser numbers the middle button 1 and the right one 2; Windows, and so ReShade, the other way round. */
const WINDOWS_BUTTONS = [0, 2, 1, 3, 4];

/** Keys or mouse buttons, by number. */
class Switches {
  /** @type {Set<number>} */
  down = new Set();
  /** Those that went down since the last frame. @type {Set<number>} */
  pressed = new Set();
  /** @type {Set<number>} */
  toggled = new Set();

  /** @param {number} code */
  press(code) {
    if (this.down.has(code)) return;
    this.down.add(code);
    this.pressed.add(code);
    if (!this.toggled.delete(code)) this.toggled.add(code);
  }

  /** @param {number} code */
  release(code) {
    this.down.delete(code);
  }
}

export class Input {
  /** By Windows virtual-key code, which is also a browser's `keyCode`. */
  keys = new Switches();
  /** 0 is the left button, 1 the right and 2 the middle. */
  buttons = new Switches();
  /** In pixels from the top left corner. */
  position = [0, 0];
  movement = [0, 0];
  wheel = 0;
  /** Where the left button last went down, and where it was last held. @type {{start: number[], end: number[]} | undefined} */
  drag;
  /** ReShade's `overlay_*` sources. `active` and `hovered` count uniforms from 1. */
  overlay = { open: false, active: 0, hovered: 0 };

  /** @param {number} x @param {number} y */
  move(x, y) {
    this.movement = [this.movement[0] + x - this.position[0], this.movement[1] + y - this.position[1]];
    this.position = [x, y];
    if (this.drag && this.buttons.down.has(0)) this.drag.end = this.position;
  }

  /** @param {number} button */
  click(button) {
    this.buttons.press(button);
    if (button === 0) this.drag = { start: this.position, end: this.position };
  }

  endFrame() {
    this.keys.pressed.clear();
    this.buttons.pressed.clear();
    this.movement = [0, 0];
    this.wheel = 0;
  }

  /** Shadertoy's keyboard texture: a row each for down, pressed and toggled. */
  keyboardPixels() {
    const data = new Uint8Array(256 * 3 * 4);
    [this.keys.down, this.keys.pressed, this.keys.toggled].forEach((codes, row) => {
      for (const code of codes) if (code < 256) data[(row * 256 + code) * 4] = 255;
    });
    return { width: 256, height: 3, data };
  }

  /**
   * Follows the pointer over a canvas, and the keys while it has the focus.
   * @param {HTMLCanvasElement} canvas @param {number[]} size The effect's size, in pixels.
   * @param {AbortSignal} [signal] Ends the listening.
   */
  listen(canvas, size, signal) {
    const follow = (/** @type {PointerEvent} */ event) =>
      this.move(
        Math.floor((event.offsetX / canvas.clientWidth) * size[0]),
        Math.floor((event.offsetY / canvas.clientHeight) * size[1]),
      );
    const click = (/** @type {PointerEvent} */ event) => {
      follow(event);
      canvas.setPointerCapture(event.pointerId);
      this.click(WINDOWS_BUTTONS[event.button]);
    };
    canvas.tabIndex = 0;
    canvas.addEventListener("pointermove", follow, { signal });
    canvas.addEventListener("pointerdown", click, { signal });
    canvas.addEventListener("pointerup", (event) => this.buttons.release(WINDOWS_BUTTONS[event.button]), { signal });
    canvas.addEventListener("wheel", (event) => (this.wheel -= Math.sign(event.deltaY)), { signal, passive: true });
    canvas.addEventListener("keydown", (event) => this.keys.press(event.keyCode), { signal });
    canvas.addEventListener("keyup", (event) => this.keys.release(event.keyCode), { signal });
    canvas.addEventListener("blur", () => this.keys.down.clear(), { signal });
  }
}
