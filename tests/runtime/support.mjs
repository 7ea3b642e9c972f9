// Draws a shader with both runtimes, and opens pages.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PNG } from "pngjs";
import { Effect } from "../../runtime/web/effect.js";
import { standInPixels } from "../../runtime/web/media.js";
import { convert, shxlate, withDevice } from "../harness/index.mjs";

export const readPng = (path) => PNG.sync.read(readFileSync(path));

/** `color(x, y)` gives RGB or RGBA from 0 to 255. */
export function writePng(path, width, height, color) {
  const png = new PNG({ width, height });
  for (let i = 0; i < width * height; i++)
    png.data.set([...color(i % width, Math.floor(i / width)), 255].slice(0, 4), 4 * i);
  writeFileSync(path, PNG.sync.write(png));
  return path;
}

export const pixelOf = ({ width, data }, x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];

/** The share of pixels that are more than 2/255 apart in some colour channel. */
export function shareDifferent(left, right) {
  let count = 0;
  for (let at = 0; at < left.data.length; at += 4)
    count += [0, 1, 2].some((i) => Math.abs(left.data[at + i] - right.data[at + i]) > 2);
  return count / (left.data.length / 4);
}

/** Runs `shxlate render`, and returns the picture with what the command said. */
export async function render(folder, path, ...flags) {
  const output = join(folder, "rendered.png");
  const { status, stderr } = await shxlate(["render", path, "-o", output, ...flags]);
  if (status) throw new Error(`render exited with ${status}\n${stderr}`);
  return { ...readPng(output), stderr };
}

/** Converts to WGSL and gives `use` the running effect. Rejects on a WebGPU validation error. */
export async function withEffect(path, size, use, flags = []) {
  const { manifest, files } = await convert(path, "wgsl", { flags: ["--size", size.join("x"), ...flags] });
  return withDevice(manifest, async (device) => {
    const effect = await Effect.create(device, manifest, files, { size });
    try {
      return await use(effect);
    } finally {
      effect.destroy();
    }
  });
}

export async function screenOf(effect) {
  const { width, height, data } = await effect.read();
  return { width, height, data: Uint8ClampedArray.from(data, (value) => 255 * value) };
}

/** What the web runtime draws from the inputs that `render --time 1` makes up. `techniques` may be "all". */
export function playLikeRender(path, size, frames, { flags = [], techniques } = {}) {
  const play = async (effect) => {
    await effect.select(techniques);
    if (effect.manifest.language === "reshade") effect.setInput(standInPixels(size));
    for (const { name, file } of effect.missing.filter((texture) => /\.png$/i.test(texture.file ?? ""))) {
      const found = ["", "Textures", "../Textures", "../../Textures"]
        .map((it) => join(dirname(path), it, file))
        .find(existsSync);
      if (found) effect.setTexture(name, readPng(found));
    }
    for (let frame = 0; frame < frames; frame++)
      effect.render({ time: 1 + frame / 60, date: new Date(2025, 0, 1, 0, 0, 1, (1000 * frame) / 60) });
    return { ...(await screenOf(effect)), techniques: effect.running.map(({ name }) => name) };
  };
  return withEffect(path, size, play, flags);
}
