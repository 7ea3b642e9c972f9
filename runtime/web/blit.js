// Copies between textures of any size and format. It filters by hand, so that no format needs to be filterable.

export const FULL_SCREEN_TRIANGLE = `
@vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);
}`;

// The draw's first vertex and first instance carry its parameters, so one pipeline serves every size.
const BLIT_HEAD = `
struct Blit {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) size_and_flags: vec4u,
  @location(1) @interpolate(flat) slice: i32,
}
@vertex fn cover(@builtin(vertex_index) vertex: u32, @builtin(instance_index) packed: u32) -> Blit {
  let corner = vec2f(vec2u(vertex, vertex >> 1) & vec2u(1)) * 4 - 1;
  let fields = (vec4u(packed) >> vec4u(0, 14, 28, 29)) & vec4u(0x3fff, 0x3fff, 1, 1);
  return Blit(vec4f(corner, 0, 1), fields + vec4u(1, 1, 0, 0), i32(vertex >> 2));
}
var<private> slice: i32;`;

/** @param {string} texel An expression for the texel at `p`. */
const bilinearBlit = (texel) => `
fn texel(at: vec2f) -> vec4f {
  let p = clamp(vec2i(at), vec2i(0), vec2i(textureDimensions(source).xy) - 1);
  return vec4f(${texel});
}
@fragment fn blit(input: Blit) -> @location(0) vec4f {
  slice = input.slice;
  let extent = vec2f(input.size_and_flags.xy);
  let y = select(input.position.y, extent.y - input.position.y, input.size_and_flags.z != 0);
  let size = vec2f(textureDimensions(source).xy);
  let at = vec2f(input.position.x, y) * select(size / extent, vec2f(1), size == extent) - 0.5;
  let corner = floor(at);
  let weight = at - corner;
  var color = texel(corner);
  if any(weight > vec2f(0)) {
    let below = mix(texel(corner + vec2f(0, 1)), texel(corner + 1), weight.x);
    color = mix(mix(color, texel(corner + vec2f(1, 0)), weight.x), below, weight.y);
  }
  return vec4f(color.rgb, select(color.a, 1.0, input.size_and_flags.w != 0));
}`;

const VOLUME_TEXEL = `0.5 * (textureLoad(source, vec3i(p, 2 * slice), 0) +
  textureLoad(source, vec3i(p, min(2 * slice + 1, i32(textureDimensions(source).z) - 1)), 0))`;

/** @typedef {{texture: GPUTexture, level?: number, layer?: number}} Surface */

/**
 * @param {GPUTextureFormat} format
 * @returns {"uint" | "sint" | "unfilterable-float"}
 */
export function sampleTypeOf(format) {
  if (format.endsWith("uint")) return "uint";
  return format.endsWith("sint") ? "sint" : "unfilterable-float";
}

/** @param {GPUTexture} texture @param {number} level */
export function sizeOfLevel(texture, level) {
  const layers = texture.depthOrArrayLayers;
  const shrunk = (/** @type {number} */ side) => Math.max(1, side >> level);
  return [shrunk(texture.width), shrunk(texture.height), texture.dimension === "3d" ? shrunk(layers) : layers];
}

/** A view of one level and layer; of a volume, all of the level. @param {Surface} surface */
function surfaceView({ texture, level = 0, layer = 0 }) {
  const mip = { baseMipLevel: level, mipLevelCount: 1 };
  if (texture.dimension === "3d") return texture.createView(mip);
  return texture.createView({ ...mip, dimension: "2d", baseArrayLayer: layer, arrayLayerCount: 1 });
}

export class Blitter {
  /** @type {Map<string, GPURenderPipeline>} */
  #pipelines = new Map();
  /** @type {Map<string, GPUShaderModule>} */
  #modules = new Map();
  #device;

  /** @param {GPUDevice} device */
  constructor(device) {
    this.#device = device;
  }

  /** @param {GPUTexture} source @param {GPUTextureFormat} format */
  #pipeline(source, format) {
    const sampleType = sampleTypeOf(source.format);
    const type = `texture_${source.dimension}<${{ uint: "u32", sint: "i32", "unfilterable-float": "f32" }[sampleType]}>`;
    const key = `${type} ${format}`;
    const known = this.#pipelines.get(key);
    if (known) return known;
    const device = this.#device;
    const body = bilinearBlit(source.dimension === "3d" ? VOLUME_TEXEL : "textureLoad(source, p, 0)");
    const code = `${BLIT_HEAD}\n@group(0) @binding(0) var source: ${type};${body}`;
    const module = this.#modules.get(type) ?? device.createShaderModule({ code });
    this.#modules.set(type, module);
    const texture = { sampleType, viewDimension: source.dimension };
    const group = device.createBindGroupLayout({
      entries: [{ binding: 0, visibility: GPUShaderStage.FRAGMENT, texture }],
    });
    const pipeline = device.createRenderPipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: [group] }),
      vertex: { module },
      fragment: { module, targets: [{ format }] },
    });
    this.#pipelines.set(key, pipeline);
    return pipeline;
  }

  /**
   * Scales `from` over all of `to`.
   * @param {GPUCommandEncoder} encoder @param {Surface} from @param {Surface} to
   * @param {{flip?: boolean, opaque?: boolean}} options
   */
  blit(encoder, from, to, { flip = false, opaque = false } = {}) {
    const [width, height] = sizeOfLevel(to.texture, to.level ?? 0);
    const slice = from.texture.dimension === "3d" ? (to.layer ?? 0) : 0;
    const pipeline = this.#pipeline(from.texture, to.texture.format);
    const depthSlice = to.texture.dimension === "3d" ? (to.layer ?? 0) : undefined;
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: surfaceView(to), depthSlice, loadOp: "clear", storeOp: "store" }],
    });
    const entries = [{ binding: 0, resource: surfaceView(from) }];
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, this.#device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.draw(3, 1, 4 * slice, (width - 1) | ((height - 1) << 14) | (Number(flip) << 28) | (Number(opaque) << 29));
    pass.end();
  }

  /** @param {GPUCommandEncoder} encoder @param {GPUTexture} texture */
  generateMipmaps(encoder, texture) {
    if (sampleTypeOf(texture.format) !== "unfilterable-float") return;
    for (let level = 1; level < texture.mipLevelCount; level++) {
      for (let layer = 0; layer < sizeOfLevel(texture, level)[2]; layer++) {
        this.blit(encoder, { texture, level: level - 1, layer }, { texture, level, layer });
      }
    }
  }

  /**
   * The surface as RGBA floats, top row first.
   * @param {Surface} from
   * @returns {Promise<{width: number, height: number, data: Float32Array}>}
   */
  async read(from) {
    const device = this.#device;
    const [width, height] = sizeOfLevel(from.texture, from.level ?? 0);
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    const texture = device.createTexture({ size: [width, height], format: "rgba32float", usage });
    const bytesPerRow = Math.ceil(width / 16) * 256;
    const readable = GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ;
    const buffer = device.createBuffer({ size: bytesPerRow * height, usage: readable });
    const encoder = device.createCommandEncoder();
    this.blit(encoder, from, { texture });
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]);
    device.queue.submit([encoder.finish()]);
    await buffer.mapAsync(GPUMapMode.READ);
    const padded = buffer.getMappedRange();
    const data = new Float32Array(width * height * 4);
    for (let y = 0; y < height; y++) data.set(new Float32Array(padded, y * bytesPerRow, width * 4), y * width * 4);
    buffer.destroy();
    texture.destroy();
    return { width, height, data };
  }
}
