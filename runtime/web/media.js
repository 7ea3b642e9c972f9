// Pictures, and what stands in for those that nobody supplied.

/** @import { Manifest, Resource, Texture } from "./manifest.js" */
/**
 * RGBA texels, top row first. The layers of a volume, cube or array follow each other.
 * @typedef {{width: number, height: number, depth?: number, data: Uint8Array | Uint8ClampedArray | Float32Array}} Pixels
 */
/** @typedef {Pixels | GPUTexture | GPUCopyExternalImageSource} Picture */

const STAND_IN_SIDE = { "1d": 256, "2d": 256, "3d": 32, cube: 64 };
const GRAY = [128, 128, 128, 128];

/** What Unity's names for a default texture stand for. @type {Record<string, number[] | undefined>} */
const PLAIN_COLORS = {
  white: [255, 255, 255, 255],
  black: [0, 0, 0, 0],
  red: [255, 0, 0, 0],
  bump: [128, 128, 255, 255],
  gray: GRAY,
  grey: GRAY,
};

/** Whether the source language puts v = 0 at the bottom of a picture. @param {Manifest} manifest */
export const isBottomUp = ({ language }) => ["shadertoy", "glsl", "shaderlab"].includes(language);

/** Whether it can change, and so is read again for every frame. @param {Picture} picture */
export const isLive = (picture) => "videoWidth" in picture || "getContext" in picture;

/** @param {Picture} picture */
export function sizeOfPicture(picture) {
  if ("videoWidth" in picture) return [picture.videoWidth, picture.videoHeight, 1];
  if ("displayWidth" in picture) return [picture.displayWidth, picture.displayHeight, 1];
  if ("naturalWidth" in picture) return [picture.naturalWidth, picture.naturalHeight, 1];
  return [picture.width, picture.height, ("depth" in picture && picture.depth) || 1];
}

/**
 * Waves that tile, with some noise. The OpenGL runner makes the same.
 * @param {number[]} size
 * @returns {Pixels}
 */
export function standInPixels([width, height = 1, depth = 1]) {
  const data = new Uint8Array(width * height * depth * 4);
  for (let i = 0; i < data.length; i++) {
    const channel = i % 4;
    const x = (i >> 2) % width;
    const y = Math.floor((i >> 2) / width) % height;
    const wave = Math.sin(2 * Math.PI * (((channel + 1) * x) / width + ((3 - channel) * y) / height));
    const scrambled = Math.imul(i, 0x9e3779b1);
    data[i] = Math.floor(64.25 + 63 * wave) + (Math.imul(scrambled ^ (scrambled >>> 15), 0x85ebca6b) >>> 25);
  }
  return { width, height, depth, data };
}

/**
 * What a texture holds until the application sets it.
 * @param {Manifest} manifest @param {Texture} texture @param {Resource | undefined} use @param {number[]} screenSize
 * @returns {Pixels}
 */
export function standInFor(manifest, { name, role, size, file, dimension = "2d" }, use, screenSize) {
  const named = manifest.properties?.find((property) => property.name === name)?.default;
  const color = use?.source?.startsWith("unity.") ? GRAY : PLAIN_COLORS[String(named)];
  if (color) return { width: 1, height: 1, data: Uint8Array.from(color) };
  if (size) return standInPixels(size);
  if (dimension === "2d" && (!file || role === "video")) return standInPixels(screenSize);
  const side = STAND_IN_SIDE[dimension];
  return standInPixels([side, side, dimension === "3d" ? side : 1]);
}
