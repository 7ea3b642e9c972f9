// Creates the textures that a manifest names, and fills them.
import { Blitter, sizeOfLevel } from "./blit.js";
import { isBottomUp, sizeOfPicture, standInFor } from "./media.js";

/** @import { Manifest, Resource, Texture } from "./manifest.js" */
/** @import { Picture } from "./media.js" */
/** @typedef {{description: Texture, texture: GPUTexture, uses: Resource[], snapshot?: GPUTexture, holds?: "stand-in" | "picture"}} Slot */

/** The key of the screen among the textures. No shader can give a texture this name. */
export const SCREEN = "";
/** Likewise, of the picture that each frame starts from. */
export const BACKDROP = " ";
const MEDIA_ROLES = ["image", "video", "audio"];
const isMedia = (/** @type {Texture} */ { role = "target" }) => MEDIA_ROLES.includes(role);

export class Textures {
  /** Rises whenever a texture is replaced, so that views of it are made again. */
  generation = 0;
  /** @type {Map<string, Slot>} */
  #slots = new Map();
  /** @type {Map<string, GPUTexture>} */
  #scratch = new Map();
  /** @type {Set<string>} */
  #screenNames = new Set();
  #device;
  #size;
  #manifest;

  /** @param {GPUDevice} device @param {Manifest} manifest @param {number[]} size @param {GPUTextureFormat} format */
  constructor(device, manifest, size, format) {
    this.#device = device;
    this.#size = size;
    this.blitter = new Blitter(device);
    /** @type {Map<string, {description: Texture, uses: Resource[]}>} */
    const wanted = new Map([SCREEN, BACKDROP].map((name) => [name, { description: { name, format }, uses: [] }]));
    for (const description of manifest.textures ?? []) {
      if (description.role === "color") this.#screenNames.add(description.name);
      else wanted.set(description.name, { description, uses: [] });
    }
    for (const resource of manifest.resources) {
      if (resource.kind !== "texture" && resource.kind !== "storage_texture") continue;
      const key = this.keyOf(resource.texture ?? resource.name);
      const entry = wanted.get(key) ?? { description: describeUnlisted(manifest, resource), uses: [] };
      entry.uses.push(resource);
      wanted.set(key, entry);
    }
    for (const [key, { description, uses }] of wanted) {
      this.#slots.set(key, {
        description,
        uses,
        texture: this.#create(description, uses, isMedia(description) ? [1, 1] : size),
      });
    }
    this.#manifest = manifest;
  }

  /** Puts a stand-in into each image, video or sound that holds nothing yet. */
  fillEmpty() {
    for (const slot of this.withRole(MEDIA_ROLES)) {
      if (slot.holds || slot.texture.format.endsWith("int") || slot.texture.dimension === "1d") continue;
      this.fill(slot.description.name, standInFor(this.#manifest, slot.description, slot.uses[0], this.#size));
      slot.holds = "stand-in";
    }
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
    const isRenderable =
      !format.endsWith("snorm") &&
      (format !== "rg11b10ufloat" || this.#device.features.has("rg11b10ufloat-renderable"));
    let usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_SRC | GPUTextureUsage.COPY_DST;
    if (dimension !== "1d" && isRenderable) usage |= GPUTextureUsage.RENDER_ATTACHMENT;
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

  /** Makes every target zero again. */
  clearTargets() {
    for (const { texture, description, uses } of this.withRole(["target"])) {
      if (description.name === BACKDROP || texture.sampleCount > 1 || texture.format.startsWith("depth")) continue;
      const blank = this.#create(description, uses, [texture.width, texture.height, texture.depthOrArrayLayers]);
      const encoder = this.#device.createCommandEncoder();
      copyLevels(encoder, blank, texture);
      this.#device.queue.submit([encoder.finish()]);
      blank.destroy();
    }
  }

  /** Zero for a texture that the effect does not have. @param {string} name */
  sizeOf(name) {
    const texture = this.#slots.get(this.keyOf(name))?.texture;
    return texture
      ? [texture.width, texture.height, texture.dimension === "3d" ? texture.depthOrArrayLayers : 1]
      : [0, 0, 0];
  }

  /** @param {string[]} roles */
  withRole(roles) {
    return [...this.#slots.values()].filter(({ description }) => roles.includes(description.role ?? "target"));
  }

  /** The media that still hold a stand-in, or nothing. */
  get missing() {
    return this.withRole(MEDIA_ROLES).flatMap((slot) => (slot.holds === "picture" ? [] : [slot.description]));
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
    copyLevels(encoder, this.slot(key).texture, this.snapshot(key));
  }

  /** There is one for each size and format. @param {number[]} size @param {GPUTextureFormat} format @param {number} usage */
  #scratchTexture(size, format, usage) {
    const key = `${size} ${format}`;
    const texture = this.#scratch.get(key) ?? this.#device.createTexture({ size, format, usage });
    this.#scratch.set(key, texture);
    return texture;
  }

  /** Puts one layer of a picture into a texture that the blitter can read. @param {Picture} picture @param {number} layer */
  #stage(picture, layer) {
    if ("createView" in picture) return picture;
    const size = sizeOfPicture(picture).slice(0, 2);
    const format = "data" in picture && picture.data instanceof Float32Array ? "rgba32float" : "rgba8unorm";
    const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST | GPUTextureUsage.RENDER_ATTACHMENT;
    const texture = this.#scratchTexture(size, format, usage);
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
    const takesOwnSize = !description.size && isMedia(description);
    if (takesOwnSize && (size[0] !== slot.texture.width || size[1] !== slot.texture.height || !slot.holds)) {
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
    slot.holds = "picture";
  }

  /** The depth and stencil buffer for targets of one size. @param {number[]} size */
  depthStencil(size = this.#size) {
    return this.#scratchTexture(size, "depth24plus-stencil8", GPUTextureUsage.RENDER_ATTACHMENT);
  }

  destroy() {
    for (const texture of this.#scratch.values()) texture.destroy();
    for (const slot of this.#slots.values()) {
      slot.texture.destroy();
      slot.snapshot?.destroy();
    }
  }
}

/** @param {GPUCommandEncoder} encoder @param {GPUTexture} from @param {GPUTexture} to */
export function copyLevels(encoder, from, to) {
  for (let mipLevel = 0; mipLevel < from.mipLevelCount; mipLevel++) {
    encoder.copyTextureToTexture({ texture: from, mipLevel }, { texture: to, mipLevel }, sizeOfLevel(from, mipLevel));
  }
}

/** A texture for a resource that the application is to supply. @param {Manifest} manifest @param {Resource} resource @returns {Texture} */
function describeUnlisted(manifest, resource) {
  const { name, view_dimension: view = "2d", sample_type: type, format } = resource;
  if (resource.kind === "storage_texture") return { name, format };
  if (type === "depth") return { name, format: "depth16unorm", size: [1, 1] };
  if (type === "uint" || type === "sint") return { name, format: `rgba8${type}`, size: [1, 1] };
  if (view === "1d" || resource.multisampled) return { name, size: [1, 1] };
  const dimension = view === "3d" || view === "cube" ? view : "2d";
  return { name, role: "image", dimension, mip_levels: 0, flip_y: isBottomUp(manifest) };
}

/**
 * Only 8-bit colour has an sRGB form; as in ReShade, other formats ignore the request.
 * @param {GPUTextureFormat} format @param {string | undefined} colorSpace
 * @returns {GPUTextureFormat}
 */
export function viewFormat(format, colorSpace) {
  return colorSpace === "srgb" && (format === "rgba8unorm" || format === "bgra8unorm") ? `${format}-srgb` : format;
}
