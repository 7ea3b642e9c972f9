// The buffers, views and samplers that one pass binds.
import { drawSource } from "./sources.js";
import { layoutEntry, samplerDescriptor } from "./state.js";
import { viewFormat } from "./textures.js";
import { leafMembers, writeMember } from "./uniforms.js";

/** @import { EntryPoint, Manifest, Member, Resource } from "./manifest.js" */
/** @import { Draw } from "./sources.js" */
/** @import { Textures } from "./textures.js" */
/**
 * What all the passes of an effect share.
 * @typedef {object} Shared
 * @property {GPUDevice} device
 * @property {Manifest} manifest
 * @property {Textures} textures
 * @property {Map<string, number[]>} values
 * @property {(resource: Resource) => GPUBuffer} storageBuffer
 * @property {(entry?: EntryPoint) => GPUShaderModule} moduleOf With no entry point, the full-screen triangle.
 */

export class Bindings {
  /** Each pass has uniform buffers of its own, since some values differ from pass to pass. @type {Map<Resource, {buffer: GPUBuffer, view: DataView<ArrayBuffer>, members: Member[]}>} */
  #uniforms = new Map();
  /** @type {Resource[][]} */
  #groups = [];
  /** @type {GPUBindGroup[]} */
  #bindGroups = [];
  #generation = -1;
  #shared;
  #layouts;

  /** @param {Shared} shared @param {EntryPoint[]} entries @param {string[]} targets The keys of the textures drawn to. */
  constructor(shared, entries, targets) {
    const { device, manifest, textures } = (this.#shared = shared);
    const stageBits = {
      vertex: GPUShaderStage.VERTEX,
      fragment: GPUShaderStage.FRAGMENT,
      compute: GPUShaderStage.COMPUTE,
    };
    /** @type {Map<Resource, number>} */
    const visibility = new Map();
    for (const entry of entries) {
      for (const resource of (entry.resources ?? []).map((index) => manifest.resources[index])) {
        visibility.set(resource, (visibility.get(resource) ?? 0) | stageBits[entry.stage]);
      }
    }
    for (const resource of visibility.keys()) {
      while (this.#groups.length <= resource.group) this.#groups.push([]);
      this.#groups[resource.group].push(resource);
      if (resource.kind === "uniform_buffer") this.#addUniformBuffer(resource);
    }
    const entriesOf = (/** @type {Resource[]} */ group) => group.map((it) => layoutEntry(it, visibility.get(it) ?? 0));
    this.#layouts = this.#groups.map((group) => device.createBindGroupLayout({ entries: entriesOf(group) }));
    this.layout = device.createPipelineLayout({ bindGroupLayouts: this.#layouts });

    const keysOf = (/** @type {(resource: Resource) => boolean} */ wanted) =>
      [...visibility.keys()].filter(wanted).map((it) => textures.keyOf(it.texture ?? it.name));
    /** The keys of the textures that the pass writes. */
    this.written = new Set([...targets, ...keysOf((it) => it.kind === "storage_texture" && it.access !== "read-only")]);
    /** Those of them that it also samples. */
    this.fedBack = new Set(keysOf((it) => it.kind === "texture").filter((key) => this.written.has(key)));
  }

  /** @param {Resource} resource */
  #addUniformBuffer(resource) {
    const size = Math.ceil((resource.size || 1) / 16) * 16;
    const buffer = this.#shared.device.createBuffer({ size, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
    const view = new DataView(new ArrayBuffer(size));
    this.#uniforms.set(resource, { buffer, view, members: leafMembers(resource.members ?? []) });
  }

  /** @param {Resource} resource @returns {GPUBindingResource} */
  #objectFor(resource) {
    const { device, textures, storageBuffer } = this.#shared;
    const uniform = this.#uniforms.get(resource);
    if (uniform) return { buffer: uniform.buffer };
    if (resource.kind === "storage_buffer") return { buffer: storageBuffer(resource) };
    if (resource.kind === "sampler") return device.createSampler(samplerDescriptor(resource));
    const key = textures.keyOf(resource.texture ?? resource.name);
    const { texture, description } = textures.slot(key);
    const dimension = resource.view_dimension;
    if (resource.kind === "storage_texture") {
      return texture.createView({ dimension, baseMipLevel: resource.mip_level, mipLevelCount: 1 });
    }
    const format = viewFormat(texture.format, resource.color_space ?? description.color_space);
    const sampled = this.fedBack.has(key) ? textures.snapshot(key) : texture;
    return sampled.createView({ dimension, format, usage: GPUTextureUsage.TEXTURE_BINDING });
  }

  /** Unity derives two uniforms from each texture. @param {string} name */
  #derivedFromTexture(name) {
    if (this.#shared.manifest.language !== "shaderlab") return undefined;
    if (name.endsWith("_ST")) return [1, 1, 0, 0];
    if (!name.endsWith("_TexelSize")) return undefined;
    const [width, height] = this.#shared.textures.sizeOf(name.slice(0, -"_TexelSize".length));
    return [1 / (width || 1), 1 / (height || 1), width, height];
  }

  /** Uploads the uniforms. @param {Draw} draw */
  update(draw) {
    const { device, values } = this.#shared;
    for (const { buffer, view, members } of this.#uniforms.values()) {
      for (const member of members) {
        const value = values.get(member.name) ?? drawSource(member, draw);
        writeMember(view, member, value ?? this.#derivedFromTexture(member.name) ?? []);
      }
      device.queue.writeBuffer(buffer, 0, view.buffer);
    }
  }

  /** @param {GPUBindingCommandsMixin} pass */
  bind(pass) {
    const { device, textures } = this.#shared;
    if (this.#generation !== textures.generation) {
      this.#generation = textures.generation;
      this.#bindGroups = this.#groups.map((group, index) => {
        const entries = group.map((resource) => ({ binding: resource.binding, resource: this.#objectFor(resource) }));
        return device.createBindGroup({ layout: this.#layouts[index], entries });
      });
    }
    this.#bindGroups.forEach((group, index) => pass.setBindGroup(index, group));
  }

  destroy() {
    for (const { buffer } of this.#uniforms.values()) buffer.destroy();
  }
}
