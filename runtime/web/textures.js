// Creates the textures that a manifest names, and fills them.
import { Blitter, sizeOfLevel } from "./blit.js";

/** @import { Manifest, Resource, Texture } from "./manifest.js" */
/**
 * RGBA texels, top row first. The layers of a volume, cube or array follow each other.
 * @typedef {{width: number, height: number, depth?: number, data: Uint8Array | Uint8ClampedArray | Float32Array}} Pixels
 */
/** @typedef {Pixels | GPUTexture | GPUCopyExternalImageSource} Picture */
/** @typedef {{description: Texture, texture: GPUTexture, uses: Resource[], snapshot?: GPUTexture, filled?: boolean}} Slot */

/** The key of the screen among the textures. No shader can give a texture this name. */
export const SCREEN = "";
const MEDIA_ROLES = ["image", "video", "audio"];
const STAND_IN_SIDE = { "1d": 256, "2d": 256, "3d": 32, cube: 64 };

/** What Unity's names for a default texture stand for. @type {Record<string, number[]>} */
const PLAIN_COLORS = {
  white: [1, 1, 1, 1],
  black: [0, 0, 0, 0],
  red: [1, 0, 0, 0],
  bump: [0.5, 0.5, 1, 0.5],
  gray: [0.5, 0.5, 0.5, 0.5],
};

/** @param {Picture} picture */
function sizeOfPicture(picture) {
  if ("videoWidth" in picture) return [picture.videoWidth, picture.videoHeight, 1];
  if ("displayWidth" in picture) return [picture.displayWidth, picture.displayHeight, 1];
  if ("naturalWidth" in picture) return [picture.naturalWidth, picture.naturalHeight, 1];
  return [picture.width, picture.height, ("depth" in picture && picture.depth) || 1];
}

/**
 * Stands in for media that nobody supplied: waves that tile, with some noise. The OpenGL runner makes the same.
 * @param {number} width @param {number} height @param {number} depth
 * @returns {Pixels}
 */
function standInPixels(width, height, depth) {
  const data = new Uint8Array(width * height * depth * 4);
  for (let i = 0; i < data.length; i++) {
    const [channel, x, y] = [i % 4, (i >> 2) % width, Math.floor((i >> 2) / width) % height];
    const wave = Math.sin(2 * Math.PI * (((channel + 1) * x) / width + ((3 - channel) * y) / height));
    const scrambled = Math.imul(i, 0x9e3779b1);
    const noise = Math.imul(scrambled ^ (scrambled >>> 15), 0x85ebca6b) >>> 25;
    data[i] = Math.floor(64.25 + 63 * wave) + noise;
  }
  return { width, height, depth, data };
}

export class Textures {
  /** Rises whenever a texture is replaced, so that views of it are made again. */
  generation = 0;
  /** @type {Map<string, Slot>} */
  #slots = new Map();
  /** @type {Map<string, GPUTexture>} */
  #staging = new Map();
  /** @type {Set<string>} */
  #screenNames = new Set();
  #device;
  #size;

  /** @param {GPUDevice} device @param {Manifest} manifest @param {number[]} size @param {GPUTextureFormat} format */
  constructor(device, manifest, size, format) {
    this.#device = device;
    this.#size = size;
    this.blitter = new Blitter(device);
    /** @type {Map<string, {description: Texture, uses: Resource[]}>} */
    const wanted = new Map([[SCREEN, { description: { name: SCREEN, format }, uses: [] }]]);
    for (const description of manifest.textures ?? []) {
      if (description.role === "color") this.#screenNames.add(description.name);
      else wanted.set(description.name, { description, uses: [] });
    }
    for (const resource of manifest.resources) {
      if (resource.kind !== "texture" && resource.kind !== "storage_texture") continue;
      const key = this.keyOf(resource.texture ?? resource.name);
      const entry = wanted.get(key) ?? { description: describeUnlisted(resource), uses: [] };
      entry.uses.push(resource);
      wanted.set(key, entry);
    }
    for (const [key, { description, uses }] of wanted) {
      this.#slots.set(key, { description, uses, texture: this.#create(description, uses, size) });
    }
    for (const [key, slot] of this.#slots) this.#fillWithDefault(key, slot, manifest);
  }

  /** @param {string} key @param {Slot} slot @param {Manifest} manifest */
  #fillWithDefault(key, slot, manifest) {
    const { role = "target", size, dimension = "2d", format } = slot.description;
    if (!MEDIA_ROLES.includes(role) || format?.endsWith("int") || slot.texture.dimension === "1d") return;
    if (manifest.language === "shadertoy") {
      const side = STAND_IN_SIDE[dimension];
      const [width, height = 1, depth = 1] = size ?? [side, side, dimension === "3d" ? side : 1];
      this.fill(key, standInPixels(width, height, depth));
    } else if (!slot.description.file) {
      const name = manifest.properties?.find((property) => property.name === key)?.default ?? "white";
      const data = Float32Array.from(PLAIN_COLORS[String(name)] ?? PLAIN_COLORS.gray);
      this.fill(key, { width: 1, height: 1, data });
    }
    slot.filled = false;
  }

  /** @param {Texture} description @param {Resource[]} uses @param {number[]} naturalSize */
  #create(description, uses, naturalSize) {
    const { format = "rgba8unorm", mip_levels: levels = 1 } = description;
    const [width, height = 1, depth = 1] = description.size ?? naturalSize;
    const view = uses[0]?.view_dimension ?? description.dimension ?? "2d";
    const dimension = view === "1d" || view === "3d" ? view : "2d";
    const isCube = view.startsWith("cube");
    const sampleCount = uses.some((use) => use.multisampled) ? 4 : 1;
    const wholeChain = 32 - Math.clz32(Math.max(width, height, dimension === "3d" ? depth : 1));
    let usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_SRC | GPUTextureUsage.COPY_DST;
    if (dimension !== "1d") usage |= GPUTextureUsage.RENDER_ATTACHMENT;
    if (uses.some((use) => use.kind === "storage_texture")) usage |= GPUTextureUsage.STORAGE_BINDING;
    return this.#device.createTexture({
      label: description.name,
      size: isCube ? [width, width, 6] : [width, height, depth],
      dimension,
      format,
      usage,
      sampleCount,
      mipLevelCount: dimension === "1d" ? 1 : Math.min(levels || wholeChain, wholeChain),
      viewFormats: [viewFormat(format, "srgb")],
    });
  }

  /** The one name under which a texture is kept. @param {string | undefined} name */
  keyOf(name) {
    return name === undefined || this.#screenNames.has(name) ? SCREEN : name;
  }

  /** @param {string | undefined} name */
  slot(name) {
    const slot = this.#slots.get(this.keyOf(name));
    if (!slot) throw new Error(`the effect has no texture named "${name}"`);
    return slot;
  }

  /** @param {string[]} roles */
  withRole(roles) {
    return [...this.#slots.values()].filter(({ description }) => roles.includes(description.role ?? "target"));
  }

  /** The media that still hold a stand-in, or nothing. */
  get missing() {
    return this.withRole(MEDIA_ROLES).flatMap((slot) => (slot.filled ? [] : [slot.description]));
  }

  /** Where a pass that writes a texture finds its earlier contents. @param {string} key */
  snapshot(key) {
    const slot = this.slot(key);
    const { width, height, depthOrArrayLayers } = slot.texture;
    slot.snapshot ??= this.#create(slot.description, slot.uses, [width, height, depthOrArrayLayers]);
    return slot.snapshot;
  }

  /** @param {GPUCommandEncoder} encoder @param {string} key */
  takeSnapshot(encoder, key) {
    const [from, to] = [this.slot(key).texture, this.snapshot(key)];
    for (let mipLevel = 0; mipLevel < from.mipLevelCount; mipLevel++) {
      encoder.copyTextureToTexture({ texture: from, mipLevel }, { texture: to, mipLevel }, sizeOfLevel(from, mipLevel));
    }
  }

  /** Puts one layer of a picture into a texture that the blitter can read. @param {Picture} picture @param {number} layer */
  #stage(picture, layer) {
    if ("createView" in picture) return picture;
    const size = sizeOfPicture(picture).slice(0, 2);
    const format = "data" in picture && picture.data instanceof Float32Array ? "rgba32float" : "rgba8unorm";
    const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST | GPUTextureUsage.RENDER_ATTACHMENT;
    const key = `${size} ${format}`;
    const texture = this.#staging.get(key) ?? this.#device.createTexture({ size, format, usage });
    this.#staging.set(key, texture);
    if ("data" in picture) {
      const bytesPerRow = size[0] * 4 * picture.data.BYTES_PER_ELEMENT;
      const data = /** @type {GPUAllowSharedBufferSource} */ (picture.data);
      this.#device.queue.writeTexture({ texture }, data, { bytesPerRow, offset: layer * size[1] * bytesPerRow }, size);
    } else {
      this.#device.queue.copyExternalImageToTexture({ source: picture }, { texture }, size);
    }
    return texture;
  }

  /** Scales a picture into a texture; one with too few layers repeats. @param {string} name @param {Picture} picture */
  fill(name, picture) {
    const slot = this.slot(name);
    const { description } = slot;
    const size = sizeOfPicture(picture);
    const takesOwnSize = !description.size && MEDIA_ROLES.includes(description.role ?? "target");
    if (takesOwnSize && (size[0] !== slot.texture.width || size[1] !== slot.texture.height || !slot.filled)) {
      slot.texture.destroy();
      slot.texture = this.#create(description, slot.uses, size);
      this.generation++;
    }
    const { texture } = slot;
    for (let layer = 0; layer < texture.depthOrArrayLayers; layer++) {
      const encoder = this.#device.createCommandEncoder();
      const from = { texture: this.#stage(picture, layer % size[2]) };
      this.blitter.blit(encoder, from, { texture, layer }, { flip: description.flip_y });
      if (layer === texture.depthOrArrayLayers - 1) this.blitter.generateMipmaps(encoder, texture);
      this.#device.queue.submit([encoder.finish()]);
    }
    slot.filled = true;
  }

  /** The depth and stencil buffer for targets of one size. @param {number[]} size */
  depthStencil(size = this.#size) {
    const [key, format] = [`${size} depth`, /** @type {const} */ ("depth24plus-stencil8")];
    const usage = GPUTextureUsage.RENDER_ATTACHMENT;
    const texture = this.#staging.get(key) ?? this.#device.createTexture({ size, format, usage });
    this.#staging.set(key, texture);
    return texture;
  }

  destroy() {
    for (const texture of this.#staging.values()) texture.destroy();
    for (const slot of this.#slots.values()) {
      slot.texture.destroy();
      slot.snapshot?.destroy();
    }
  }
}

/** A texture for a resource that the application is to supply. @param {Resource} resource @returns {Texture} */
function describeUnlisted(resource) {
  const { name, view_dimension: view = "2d", sample_type: type, format } = resource;
  if (resource.kind === "storage_texture") return { name, format };
  if (type === "depth") return { name, format: "depth16unorm", size: [1, 1] };
  if (type === "uint" || type === "sint") return { name, format: `rgba8${type}`, size: [1, 1] };
  if (view === "1d" || resource.multisampled) return { name, size: [1, 1] };
  return { name, role: "image", dimension: view === "3d" || view === "cube" ? view : "2d", mip_levels: 0 };
}

/**
 * Only 8-bit colour has an sRGB form; as in ReShade, other formats ignore the request.
 * @param {GPUTextureFormat} format @param {string | undefined} colorSpace
 * @returns {GPUTextureFormat}
 */
export function viewFormat(format, colorSpace) {
  return colorSpace === "srgb" && (format === "rgba8unorm" || format === "bgra8unorm") ? `${format}-srgb` : format;
}
