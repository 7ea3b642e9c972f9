// Validates WGSL and runs scenes with Dawn.
import { Effect } from "../../../runtime/web/effect.js";
import { readBuffer, readTexture, withDevice } from "../gpu.mjs";
import { packTexels } from "../memory.mjs";
import { varyingComponents } from "../scene.mjs";
import { serve } from "../worker.mjs";

const VERTEX_FORMATS = { f32: "float32", i32: "sint32", u32: "uint32" };

async function compile(device, code) {
  const module = device.createShaderModule({ code });
  await module.getCompilationInfo();
  return module;
}

function coveringTriangle(varyings) {
  const typeOf = ({ type, components }) => (components > 1 ? `vec${components}<${type}>` : type);
  const field = (varying, i) =>
    `@location(${varying.location}) ${varying.type === "f32" ? "" : "@interpolate(flat)"} v${i}: ${typeOf(varying)},`;
  const value = (varying) => `${typeOf(varying)}(${varyingComponents(varying)}),`;
  return `struct Out { @builtin(position) position: vec4f, ${varyings.map(field).join("")} }
    @vertex fn main(@builtin(vertex_index) i: u32) -> Out {
      let u = f32(i & 1) * 2;
      let v = 1 - f32(i >> 1) * 2;
      return Out(vec4f(u * 2 - 1, 1 - v * 2, 0, 1), ${varyings.map(value).join("")});
    }`;
}

function createBuffer(device, bytes, usage) {
  const size = Math.ceil(bytes.length / 4) * 4;
  const buffer = device.createBuffer({ size, usage: usage | GPUBufferUsage.COPY_DST | GPUBufferUsage.COPY_SRC });
  device.queue.writeBuffer(buffer, 0, bytes);
  return buffer;
}

function createTexture(device, { dimension, format, levels }, usage) {
  const texture = device.createTexture({
    size: levels[0].size,
    mipLevelCount: levels.length,
    dimension: /^[13]d$/.test(dimension) ? dimension : "2d",
    format,
    usage: usage | GPUTextureUsage.COPY_DST | GPUTextureUsage.COPY_SRC,
  });
  levels.forEach(({ size, bytes }, mipLevel) => {
    const layout = { bytesPerRow: bytes.length / size[1] / size[2], rowsPerImage: size[1] };
    device.queue.writeTexture({ texture, mipLevel }, bytes, layout, size);
  });
  return texture;
}

/** For each kind of resource: its layout entry, the object to bind and, if shaders can write it, how to read it. */
const BINDERS = {
  uniform_buffer: (device, { bytes }) => ({
    layout: { buffer: {} },
    object: { buffer: createBuffer(device, bytes, GPUBufferUsage.UNIFORM) },
  }),
  storage_buffer: (device, { bytes, access }) => {
    const buffer = createBuffer(device, bytes, GPUBufferUsage.STORAGE);
    const type = access === "read-only" ? "read-only-storage" : "storage";
    return { layout: { buffer: { type } }, object: { buffer }, read: () => readBuffer(device, buffer) };
  },
  texture: (device, image) => ({
    layout: { texture: { viewDimension: image.dimension, sampleType: image.sample_type } },
    object: createTexture(device, image, GPUTextureUsage.TEXTURE_BINDING).createView({ dimension: image.dimension }),
  }),
  storage_texture: (device, image) => {
    const { dimension, format, access, levels } = image;
    const texture = createTexture(device, image, GPUTextureUsage.STORAGE_BINDING);
    const texelBytes = levels[0].bytes.length / levels[0].size.reduce((a, b) => a * b);
    return {
      layout: { storageTexture: { viewDimension: dimension, format, access } },
      object: texture.createView({ dimension, mipLevelCount: 1 }),
      read: () => readTexture(device, texture, texelBytes),
    };
  },
  sampler: (device, { sampler, sampler_type }) => {
    const camelCase = ([key, value]) => [key.replace(/_(.)/g, (_, letter) => letter.toUpperCase()), value];
    return {
      layout: { sampler: { type: sampler_type } },
      object: device.createSampler(Object.fromEntries(Object.entries(sampler).map(camelCase))),
    };
  },
};

function bind(device, resources) {
  const count = Math.max(-1, ...resources.map(({ group }) => group)) + 1;
  const groups = Array.from({ length: count }, () => ({ layout: [], entries: [] }));
  const readers = {};
  for (const resource of resources) {
    const { layout, object, read } = BINDERS[resource.kind](device, resource);
    const { name, group, binding, stages } = resource;
    const visibility = stages.reduce((bits, stage) => bits | GPUShaderStage[stage.toUpperCase()], 0);
    groups[group].layout.push({ binding, visibility, ...layout });
    groups[group].entries.push({ binding, resource: object });
    if (read) readers[name] = read;
  }
  const bindGroupLayouts = groups.map(({ layout }) => device.createBindGroupLayout({ entries: layout }));
  const bindGroups = groups.map(({ entries }, i) => device.createBindGroup({ layout: bindGroupLayouts[i], entries }));
  return { layout: device.createPipelineLayout({ bindGroupLayouts }), bindGroups, readers };
}

const stageOf = (device, { code, name }) => ({ module: device.createShaderModule({ code }), entryPoint: name });

function dispatch(device, encoder, scene, { layout, bindGroups }) {
  const pass = encoder.beginComputePass();
  pass.setPipeline(device.createComputePipeline({ layout, compute: stageOf(device, scene.compute) }));
  bindGroups.forEach((group, i) => pass.setBindGroup(i, group));
  pass.dispatchWorkgroups(...scene.dispatch);
  pass.end();
  return [];
}

function draw(device, encoder, scene, { layout, bindGroups }) {
  const { size, attributes, fragment, topology } = scene;
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const targets = scene.targets.map((format) => device.createTexture({ size, format, usage }));
  const buffers = attributes.map(({ location, type, components }) => ({
    arrayStride: components * 4,
    attributes: [{ shaderLocation: location, offset: 0, format: VERTEX_FORMATS[type] + (components > 1 ? `x${components}` : "") }],
  }));
  const depthStencil = { format: "depth32float", depthWriteEnabled: true, depthCompare: "always" };
  const depth = device.createTexture({ size, format: depthStencil.format, usage });
  const isWritten = (i) => fragment.outputs?.some(({ location }) => location === i) ?? true;
  const pass = encoder.beginRenderPass({
    colorAttachments: targets.map((target) => ({ view: target.createView(), loadOp: "clear", storeOp: "store" })),
    depthStencilAttachment: { view: depth.createView(), depthLoadOp: "clear", depthClearValue: 1, depthStoreOp: "discard" },
  });
  pass.setPipeline(
    device.createRenderPipeline({
      layout,
      vertex: { ...stageOf(device, scene.vertex ?? { code: coveringTriangle(scene.varyings) }), buffers },
      fragment: {
        ...stageOf(device, fragment),
        targets: scene.targets.map((format, i) => ({ format, writeMask: isWritten(i) ? 15 : 0 })),
      },
      primitive: { topology },
      depthStencil,
    }),
  );
  bindGroups.forEach((group, i) => pass.setBindGroup(i, group));
  attributes.forEach(({ bytes }, i) => pass.setVertexBuffer(i, createBuffer(device, bytes, GPUBufferUsage.VERTEX)));
  pass.draw(scene.vertices, scene.instances, 0, scene.firstInstance);
  pass.end();
  return targets;
}

async function run(device, scene) {
  const bound = bind(device, scene.resources);
  const encoder = device.createCommandEncoder();
  const textures = (scene.compute ? dispatch : draw)(device, encoder, scene, bound);
  device.queue.submit([encoder.finish()]);
  const written = {};
  for (const [name, read] of Object.entries(bound.readers)) written[name] = await read();
  return { targets: await Promise.all(textures.map((texture) => readTexture(device, texture, 16))), written };
}

/** The harness itself filters 32-bit float textures, and draws into several such targets at once. */
function needsOf({ features = [], limits, targets }) {
  const bytes = targets.length > 2 && { maxColorAttachmentBytesPerSample: targets.length * 16 };
  return { features: [...new Set([...features, "float32-filterable"])], limits: { ...limits, ...bytes } };
}

/** Runs whole frames with the web runtime. The textures `screen` and `depth` are what each frame starts from. */
async function play(device, { manifest, files, size, frames, time, technique, set = {}, textures = {}, reads }) {
  const effect = await Effect.create(device, manifest, files, { size, techniques: technique && [technique] });
  for (const [name, values] of Object.entries(set)) effect.set(name, values);
  for (const [name, [level]] of Object.entries(textures)) {
    const [width, height = 1, depth = 1] = level.size;
    const data = new Float32Array(packTexels("rgba32float", [width, height, depth], level.values).buffer);
    const picture = { width, height, depth, data };
    if (name === "screen") effect.setInput(picture);
    else if (name === "depth") effect.setDepth(picture);
    else effect.setTexture(name, picture);
  }
  for (let frame = 0; frame < frames; frame++) effect.render({ time });
  const read = async (name) => Array.from((await effect.read(name)).data);
  const result = { size: effect.size, screen: await read(), textures: {} };
  for (const name of reads) result.textures[name] = await read(name);
  effect.destroy();
  return result;
}

await serve({
  play: (job) => withDevice(job.manifest, (device) => play(device, job)),
  validate: (job) => withDevice(job, async (device) => void (await compile(device, job.code))),
  run: (scene) => withDevice(needsOf(scene), (device) => run(device, scene)),
});
