// The default picture, with its depth: it has a bright light, soft gradients, fine detail and things near and far.

/** @import { Pixels } from "../media.js" */

const [SCENE_WIDTH, SCENE_HEIGHT, HORIZON] = [1600, 900, 590];
const FAR_PLANE = 1000;

/** The same numbers from 0 to 1 for the same seed. @param {number} seed */
const randomNumbers = (seed) => () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;

/** @param {number} seed @param {number} base @param {number} height */
function ridge(seed, base, height) {
  const random = randomNumbers(seed);
  let levels = [random(), random() * 0.6, -0.6, random() * 0.4, random()];
  for (let rough = 0.75; levels.length < 500; rough *= 0.53) {
    levels = levels.flatMap((y, i, all) => (i ? [(y + all[i - 1]) / 2 + (random() - 0.5) * rough, y] : [y]));
  }
  const path = new Path2D(`M0 ${HORIZON}`);
  levels.forEach((y, i) => path.lineTo((SCENE_WIDTH * i) / (levels.length - 1), Math.min(base - y * height, HORIZON)));
  path.lineTo(SCENE_WIDTH, HORIZON);
  return path;
}

/** @param {Path2D} path @param {number} x @param {number} foot @param {number} height @param {() => number} random */
function addPine(path, x, foot, height, random) {
  path.rect(x - height / 90, foot - height * 0.9, height / 45, height);
  for (let share = 0.04; share < 0.86; share += 0.035) {
    const y = foot - height * (1 - share);
    const [left, right] = [0, 0].map(() => height * share * (0.13 + 0.13 * random()));
    path.addPath(
      new Path2D(`M${x} ${y - height * 0.06} L${x + right} ${y + right / 3} L${x} ${y} L${x - left} ${y + left / 3}Z`),
    );
  }
}

function shore() {
  const random = randomNumbers(5);
  const path = new Path2D("M0 730 Q260 760 560 900 L0 900Z M1600 770 Q1400 800 1240 900 L1600 900Z");
  const trees = new Path2D();
  for (const [x, foot, height] of [
    [50, 750, 520],
    [170, 775, 400],
    [275, 800, 270],
    [1440, 830, 250],
    [1545, 795, 390],
  ]) {
    addPine(trees, x, foot, height, random);
  }
  return [path, trees];
}

/** @param {CanvasGradient} gradient @param {string[]} colors */
function withStops(gradient, colors) {
  colors.forEach((color, i) => gradient.addColorStop(i / (colors.length - 1), color));
  return gradient;
}

/** @param {OffscreenCanvasRenderingContext2D} pen */
function paintSky(pen) {
  const random = randomNumbers(3);
  pen.fillStyle = withStops(pen.createLinearGradient(0, 0, 0, HORIZON), [
    "#12204a",
    "#35508f",
    "#b0709a",
    "#f79a6b",
    "#ffd489",
  ]);
  pen.fillRect(0, 0, SCENE_WIDTH, HORIZON);
  for (let star = 0; star < 160; star++) {
    const y = 240 * random() ** 2;
    pen.fillStyle = `rgb(255 255 255 / ${(1 - y / 240) * random()})`;
    pen.fillRect(SCENE_WIDTH * random(), y, 2, 2);
  }
  pen.fillStyle = withStops(pen.createRadialGradient(830, 410, 0, 830, 410, 380), [
    "#ffe2a0a0",
    "#ffb07030",
    "#ffb07000",
  ]);
  pen.fillRect(0, 0, SCENE_WIDTH, HORIZON);
}

/** @param {OffscreenCanvasRenderingContext2D} pen */
function paintLake(pen) {
  const random = randomNumbers(9);
  const [{ a: scaleX, d: scaleY }, { canvas }] = [pen.getTransform(), pen];
  const above = createCanvasCopy(canvas);
  for (let y = 0; y < SCENE_HEIGHT - HORIZON; y += 1.5) {
    const sway = Math.sin(y / (2 + y / 60)) * (1 + y / 28) * (0.4 + random());
    pen.drawImage(
      above,
      0,
      (HORIZON - y * 1.25 - 2) * scaleY,
      SCENE_WIDTH * scaleX,
      1,
      sway - 20,
      HORIZON + y,
      SCENE_WIDTH + 40,
      3,
    );
  }
  pen.fillStyle = withStops(pen.createLinearGradient(0, HORIZON, 0, SCENE_HEIGHT), ["#2a4a7030", "#0a2c48b0"]);
  pen.fillRect(0, HORIZON, SCENE_WIDTH, SCENE_HEIGHT);
  for (let glint = 0; glint < 260; glint++) {
    const [down, length] = [random(), 10 + 70 * random() ** 2];
    pen.fillStyle = `rgb(255 236 180 / ${0.9 * random() * (1 - down ** 3)})`;
    pen.fillRect(
      830 + (random() - random()) * (40 + 130 * down) - length / 2,
      HORIZON + 6 + 290 * down,
      length,
      1 + 2 * down,
    );
  }
}

/** @param {OffscreenCanvas} canvas */
function createCanvasCopy(canvas) {
  const copy = new OffscreenCanvas(canvas.width, canvas.height);
  copy.getContext("2d")?.drawImage(canvas, 0, 0);
  return copy;
}

/** Shapes from far to near, each with its distance from 0 to 1 and its colours from top to bottom. */
function layers() {
  /** @type {[Path2D, number, string[]][]} */
  const far = [
    [ridge(11, 410, 190), 0.8, ["#7a6a9e", "#e59a8c"]],
    [ridge(23, 480, 150), 0.55, ["#454a80", "#a87490"]],
    [ridge(47, 545, 100), 0.35, ["#1f2f58", "#4c4c76"]],
  ];
  /** @type {[Path2D, number, string[]][]} */
  const near = [
    [new Path2D("M1020 560 L1020 700 L1092 700Z"), 0.12, ["#f2e6d8", "#e0b8a0"]],
    [new Path2D("M1014 580 L1014 700 L962 700Z"), 0.12, ["#ffc93c", "#f08a24"]],
    [new Path2D("M955 706 L1100 706 L1076 728 L975 728Z"), 0.12, ["#d5322e", "#a01820"]],
    [shore()[0], 0.04, ["#1d5238", "#0c2a20"]],
    [shore()[1], 0.03, ["#123c34", "#06161a"]],
  ];
  return { far, near };
}

/** @param {number[]} size */
function scenePen([width, height]) {
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })
  );
  pen.scale(width / SCENE_WIDTH, height / SCENE_HEIGHT);
  return pen;
}

/** @param {number[]} size @returns {Pixels} */
export function landscape(size) {
  const pen = scenePen(size);
  const { far, near } = layers();
  const paint = (/** @type {typeof far} */ shapes, /** @type {number} */ bottom) => {
    for (const [path, , colors] of shapes) {
      pen.fillStyle = withStops(pen.createLinearGradient(0, 280, 0, bottom), colors);
      pen.fill(path);
    }
  };
  paintSky(pen);
  paint(far, HORIZON);
  paintLake(pen);
  pen.fillStyle = "#fffbe8";
  pen.fill(new Path2D("M778 410 a52 52 0 1 0 104 0 a52 52 0 1 0 -104 0"));
  paint(near, SCENE_HEIGHT);
  return pen.getImageData(0, 0, size[0], size[1]);
}

/** As a game's depth buffer has it, reversed and not linear, which ReShade.fxh expects. @param {number[]} size @returns {Pixels} */
export function landscapeDepth([width, height]) {
  const pen = scenePen([width, height]);
  const { far, near } = layers();
  const gray = (/** @type {number} */ distance) => `rgb(${255 * Math.sqrt(distance)} 0 0)`;
  pen.fillStyle = gray(1);
  pen.fillRect(0, 0, SCENE_WIDTH, HORIZON);
  pen.fillStyle = withStops(pen.createLinearGradient(0, HORIZON, 0, SCENE_HEIGHT), [0.35, 0.11, 0.04].map(gray));
  pen.fillRect(0, HORIZON, SCENE_WIDTH, SCENE_HEIGHT);
  for (const [path, distance] of [...far, ...near]) {
    pen.fillStyle = gray(distance);
    pen.fill(path);
  }
  const stored = Array.from(
    { length: 256 },
    (_, red) => 1 - ((red / 255) ** 2 * FAR_PLANE) / (1 + (red / 255) ** 2 * (FAR_PLANE - 1)),
  );
  const reds = pen.getImageData(0, 0, width, height).data;
  const data = new Float32Array(reds.length);
  for (let at = 0; at < data.length; at += 4) data[at] = stored[reds[at]];
  return { width, height, data };
}
