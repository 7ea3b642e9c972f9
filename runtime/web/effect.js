// Runs what shxlate converted to WGSL. It needs WebGPU and nothing else: no DOM.
import { FULL_SCREEN_TRIANGLE } from "./blit.js";
import { Input } from "./input.js";
import { isPartOfFrame, settlePass } from "./material.js";
import { isLive } from "./media.js";
import { bufferWith } from "./mesh.js";
import { frameSource } from "./sources.js";
import { buildSteps } from "./steps.js";
import { BACKDROP, copyLevels, SCREEN, Textures } from "./textures.js";
import { leafMembers } from "./uniforms.js";

/** @import { Shared } from "./bindings.js" */
/** @import { EntryPoint, Manifest, Member, Pass, Resource, Technique } from "./manifest.js" */
/** @import { Mesh } from "./mesh.js" */
/** @import { Step } from "./steps.js" */
/** @import { Picture } from "./media.js" */
/**
 * @typedef {object} Options
 * @property {number[]} [size] The screen's size, unless the manifest has one built in. 1280x720 by default.
 * @property {GPUTextureFormat} [format] The screen's format; `rgba8unorm` by default.
 * @property {string[] | "all"} [techniques] Which to run, in order; by default the enabled ones, or else the first.
 * @property {(pass: Pass) => boolean} [passes] Which of their passes to run; by default all but a Unity shader's for shadows and further lights.
 */

const MANIFEST_VERSION = 1;

/**
 * A device with the features and limits that the manifest asks for.
 * @param {GPU | undefined} gpu `navigator.gpu`
 * @param {Manifest} manifest
 */
export async function requestDevice(gpu, manifest) {
  const adapter = await gpu?.requestAdapter();
  if (!adapter) throw new Error("WebGPU is not available");
  const lacking = manifest.features?.find((feature) => !adapter.features.has(feature));
  if (lacking) throw new Error(`this graphics device lacks the WebGPU feature "${lacking}"`);
  return adapter.requestDevice({ requiredFeatures: manifest.features, requiredLimits: manifest.limits });
}

/** A shader with no techniques draws with its first vertex and fragment stage, or else computes once. @param {Manifest} manifest @returns {Technique} */
function impliedTechnique({ name, entry_points: entries }) {
  const [vertex, fragment, compute] = ["vertex", "fragment", "compute"].map((stage) => {
    const index = entries.findIndex((entry) => entry.stage === stage);
    return index < 0 ? undefined : index;
  });
  if (fragment === undefined && compute !== undefined) return { name, passes: [{ kind: "compute", compute }] };
  const hasAttributes = vertex !== undefined && entries[vertex].inputs?.some((it) => it.location !== undefined);
  return { name, passes: [{ vertex, fragment, vertex_count: hasAttributes ? undefined : 3 }] };
}

export class Effect {
  input = new Input();
  /** How many frames have been drawn. */
  frame = 0;
  /** What passes with vertex inputs draw; by default a quad that covers the target. @type {Mesh | undefined} */
  mesh;
  /** The Unity keywords that are on. `select` applies a change. @type {string[]} */
  keywords = [];
  /** The techniques that `render` runs, in order. @type {Technique[]} */
  running = [];
  /** The uniforms, by name. @type {Map<string, Member>} */
  members = new Map();
  /** @type {Map<string, number[]>} */
  #values = new Map();
  /** Uniforms that the application set, and that no longer follow their source. @type {Set<string>} */
  #overridden = new Set();
  /** @type {Map<string, GPUBuffer>} */
  #buffers = new Map();
  /** @type {Map<Technique, Step[]>} */
  #steps = new Map();
  /** @type {Map<Technique, string>} */
  #builtStates = new Map();
  /** Videos and canvases, by the texture that shows them. @type {Map<string, Picture>} */
  #live = new Map();
  /** @type {Shared} */
  #shared;
  #wantsPass;

  /**
   * @param {GPUDevice} device @param {Manifest} manifest
   * @param {Record<string, string>} code The text of each `file` that the manifest names.
   * @param {Options} options
   */
  static async create(device, manifest, code, options = {}) {
    const effect = new Effect(device, manifest, code, options);
    await effect.select(options.techniques);
    return effect;
  }

  /**
   * Use `Effect.create`, which also builds the pipelines.
   * @param {GPUDevice} device @param {Manifest} manifest @param {Record<string, string>} code @param {Options} options
   */
  constructor(device, manifest, code, { size = [1280, 720], format = "rgba8unorm", passes = isPartOfFrame }) {
    if (manifest.version !== MANIFEST_VERSION) throw new Error(`cannot read a manifest of version ${manifest.version}`);
    if (manifest.target !== "wgsl") throw new Error(`the manifest is for ${manifest.target}; convert with -t wgsl`);
    this.manifest = manifest;
    this.size = manifest.size ?? size;
    this.techniques = manifest.techniques?.length ? manifest.techniques : [impliedTechnique(manifest)];
    this.#wantsPass = passes;

    /** @type {Map<string | undefined, GPUShaderModule>} */
    const modules = new Map();
    const moduleOf = (/** @type {EntryPoint | undefined} */ entry) => {
      const text = entry ? code[entry.file] : FULL_SCREEN_TRIANGLE;
      if (text === undefined) throw new Error(`the code of "${entry?.file}" was not given`);
      const module = modules.get(entry?.file) ?? device.createShaderModule({ label: entry?.file, code: text });
      modules.set(entry?.file, module);
      return module;
    };
    const storageBuffer = (/** @type {Resource} */ { name, size = 0 }) =>
      this.#buffers.get(name) ?? this.setBuffer(name, new Uint8Array(Math.max(size, 4)));
    const textures = new Textures(device, manifest, this.size, format);
    this.#shared = { device, manifest, textures, values: this.#values, moduleOf, storageBuffer };

    for (const { kind, members = [] } of manifest.resources) {
      if (kind === "uniform_buffer") for (const member of leafMembers(members)) this.members.set(member.name, member);
    }
    this.reset();
  }

  /** Gives every uniform its default value. */
  reset() {
    this.#values.clear();
    this.#overridden.clear();
    for (const { name, default: value } of [...this.members.values(), ...(this.manifest.properties ?? [])]) {
      if (Array.isArray(value)) this.#values.set(name, value.map(Number));
    }
  }

  /** Chooses the techniques to run, and builds those that are new or whose state a property has changed. @param {Options["techniques"]} names */
  async select(names) {
    const named = (/** @type {string} */ name) => {
      const technique = this.techniques.find((it) => it.name === name);
      if (!technique) throw new Error(`the effect has no technique named "${name}"`);
      return technique;
    };
    const enabled = this.techniques.filter((technique) => technique.enabled);
    const usual = enabled.length ? enabled : this.techniques.slice(0, 1);
    const chosen = names === "all" ? this.techniques : (names?.map(named) ?? usual);
    const changed = (/** @type {string} */ name) => (this.#overridden.has(name) ? this.get(name)[0] : undefined);
    for (const technique of chosen) {
      const passes = technique.passes.filter(this.#wantsPass).map((pass) => settlePass(pass, changed, this.keywords, this.manifest.conventions?.reversed_z));
      const state = JSON.stringify(passes);
      if (this.#builtStates.get(technique) === state) continue;
      const steps = await Promise.all(passes.map((pass) => buildSteps(this.#shared, pass)));
      for (const step of this.#steps.get(technique) ?? []) step.destroy();
      this.#steps.set(technique, steps.flat());
      this.#builtStates.set(technique, state);
    }
    this.running = chosen;
  }

  /**
   * Sets a uniform. A matrix or an array is a flat list, in the order in which the source indexes it.
   * @param {string} name @param {number | boolean | Iterable<number | boolean>} value
   */
  set(name, value) {
    const isProperty = this.manifest.properties?.some((property) => property.name === name);
    if (!isProperty && !this.members.has(name)) throw new Error(`the effect has no uniform named "${name}"`);
    this.#values.set(name, typeof value === "object" ? Array.from(value, Number) : [Number(value)]);
    this.#overridden.add(name);
  }

  /** @param {string} name @returns {number[]} */
  get(name) {
    return this.#values.get(name) ?? [];
  }

  /** The picture that each frame starts from. A video or a canvas is read again for every frame. @param {Picture} picture */
  setInput(picture) {
    this.setTexture(BACKDROP, picture);
  }

  /** The scene's depth, in the red channel. @param {Picture} picture */
  setDepth(picture) {
    for (const { description } of this.#shared.textures.withRole(["depth"])) this.setTexture(description.name, picture);
  }

  /** @param {string} name Of a texture, or of a resource that has none. @param {Picture} picture */
  setTexture(name, picture) {
    this.#shared.textures.fill(name, picture);
    if (isLive(picture)) this.#live.set(name, picture);
    else this.#live.delete(name);
  }

  /** Replaces a storage buffer, and returns the new one. @param {string} name @param {ArrayBufferView} data */
  setBuffer(name, data) {
    const bytes = new Uint8Array(Math.ceil(data.byteLength / 4) * 4);
    bytes.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
    const buffer = bufferWith(this.#shared.device, bytes.buffer, GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC);
    this.#buffers.set(name, buffer);
    this.#shared.textures.generation++;
    return buffer;
  }

  /** The images, videos and sounds that have not been set yet. */
  get missing() {
    return this.#shared.textures.missing;
  }

  /** What each frame starts from. */
  get backdrop() {
    return this.#shared.textures.slot(BACKDROP).texture;
  }

  /** Goes back to frame 0, with empty targets. */
  restart() {
    this.frame = 0;
    this.#shared.textures.clearTargets();
  }

  /** The last frame. */
  get screen() {
    return this.#shared.textures.slot(SCREEN).texture;
  }

  /** @param {Step} step */
  #makesSound({ pass }) {
    return this.#shared.textures.slot(pass.targets?.[0]?.texture).description.role === "sound";
  }

  /** @param {GPUCommandEncoder} encoder @param {Step[]} steps */
  #encode(encoder, steps, sampleOffset = 0) {
    const run = { encoder, mesh: this.mesh, cleared: new Set(), sampleOffset };
    for (const step of steps) step.encode(run);
  }

  /**
   * Draws the next frame. Times are in seconds; by default they advance by 1/60 from 0.
   * @param {{time?: number, delta?: number, date?: Date}} clock
   */
  render({ delta = 1 / 60, time = this.frame * delta, date = new Date() } = {}) {
    const { device, textures } = this.#shared;
    const hasDepth = textures.withRole(["depth"]).some((slot) => slot.holds);
    const frame = { time, delta, date, hasDepth, number: this.frame, size: this.size, input: this.input };
    for (const member of this.members.values()) {
      const value = frameSource(member, frame, this.get(member.name));
      if (value && !this.#overridden.has(member.name)) this.#values.set(member.name, value);
    }
    for (const [name, picture] of this.#live) textures.fill(name, picture);
    textures.fillEmpty();
    for (const slot of textures.withRole(["keyboard"]))
      textures.fill(slot.description.name, this.input.keyboardPixels());

    const encoder = device.createCommandEncoder();
    copyLevels(encoder, this.backdrop, this.screen);
    for (const technique of this.running) {
      const steps = this.#steps.get(technique)?.filter((step) => !this.#makesSound(step));
      this.#encode(encoder, steps ?? []);
    }
    device.queue.submit([encoder.finish()]);
    this.input.endFrame();
    this.frame++;
  }

  /**
   * Runs a Shadertoy's sound pass: 512 x 512 samples at 44,100 a second, from `sampleOffset` on.
   * @returns {Promise<Float32Array<ArrayBuffer>[] | undefined>} Left and right; nothing if the effect is silent.
   */
  async renderSound(sampleOffset = 0) {
    const step = this.running.flatMap((it) => this.#steps.get(it) ?? []).find((it) => this.#makesSound(it));
    if (!step) return undefined;
    this.#shared.textures.fillEmpty();
    const encoder = this.#shared.device.createCommandEncoder();
    this.#encode(encoder, [step], sampleOffset);
    this.#shared.device.queue.submit([encoder.finish()]);
    const { data } = await this.read(step.pass.targets?.[0].texture);
    return [0, 1].map((channel) => data.filter((_, i) => i % 4 === channel));
  }

  /** Scales a texture, by default the last frame, to a canvas. @param {GPUCanvasContext} context */
  present(context, texture = this.screen) {
    const { device, textures } = this.#shared;
    const encoder = device.createCommandEncoder();
    textures.blitter.blit(encoder, { texture }, { texture: context.getCurrentTexture() }, { opaque: true });
    device.queue.submit([encoder.finish()]);
  }

  /** A texture, by default the screen, as RGBA floats with the first row first. @param {string} [name] */
  read(name, level = 0, layer = 0) {
    const { textures } = this.#shared;
    return textures.blitter.read({ texture: textures.slot(name).texture, level, layer });
  }

  destroy() {
    for (const step of [...this.#steps.values()].flat()) step.destroy();
    for (const buffer of this.#buffers.values()) buffer.destroy();
    this.#shared.textures.destroy();
  }
}
