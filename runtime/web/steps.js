// A step is one pass, or one face of a cube pass, with its pipeline and bindings.
import { Bindings } from "./bindings.js";
import { isBottomUp } from "./media.js";
import { coveringQuad, uploadMesh, vertexLayout } from "./mesh.js";
import { depthStencilState, targetState } from "./state.js";
import { SCREEN, viewFormat } from "./textures.js";

/** @import { Shared } from "./bindings.js" */
/** @import { Pass } from "./manifest.js" */
/** @import { Mesh } from "./mesh.js" */
/**
 * What lasts while one technique runs.
 * @typedef {{encoder: GPUCommandEncoder, mesh?: Mesh, cleared: Set<GPUTexture>, sampleOffset: number}} Run
 */
/** @typedef {{pass: Pass, encode: (run: Run) => void, destroy: () => void}} Step */

/**
 * Puts what every shader pass needs around its own commands.
 * @param {Shared} shared @param {Pass} pass @param {Bindings} bindings @param {{size: number[], face: number, last: boolean}} draw
 * @param {(run: Run) => void} commands
 * @returns {Step}
 */
function shaderStep({ textures }, pass, bindings, { size, face, last }, commands) {
  const channelSize = (/** @type {number} */ channel) =>
    textures.sizeOf(String(pass.annotations?.[`iChannel${channel}`] ?? `iChannel${channel}`));
  const encode = (/** @type {Run} */ run) => {
    bindings.update({ size, face, channelSize, sampleOffset: run.sampleOffset });
    if (face === 0) for (const key of bindings.fedBack) textures.takeSnapshot(run.encoder, key);
    commands(run);
    if (!pass.generate_mipmaps || !last) return;
    for (const key of bindings.written) textures.blitter.generateMipmaps(run.encoder, textures.slot(key).texture);
  };
  return { pass, encode, destroy: () => bindings.destroy() };
}

/** @param {Shared} shared @param {Pass} pass @param {number} index */
async function computeStep(shared, pass, index) {
  const entry = shared.manifest.entry_points[index];
  const bindings = new Bindings(shared, [entry], []);
  const compute = { module: shared.moduleOf(entry), entryPoint: entry.name };
  const pipeline = await shared.device.createComputePipelineAsync({ layout: bindings.layout, compute });
  const { width, height } = shared.textures.slot(SCREEN).texture;
  const [x = 1, y = 1, z = 1] = pass.dispatch ?? [];
  return shaderStep(shared, pass, bindings, { size: [width, height], face: 0, last: true }, ({ encoder }) => {
    const commands = encoder.beginComputePass();
    commands.setPipeline(pipeline);
    bindings.bind(commands);
    commands.dispatchWorkgroups(x, y, z);
    commands.end();
  });
}

/** @param {Shared} shared @param {Run} run @param {number[]} size @returns {GPURenderPassDepthStencilAttachment} */
function depthStencilAttachment({ textures, manifest }, { cleared }, size) {
  const texture = textures.depthStencil(size);
  const load = cleared.has(texture) ? "load" : "clear";
  cleared.add(texture);
  return {
    view: texture.createView(),
    depthClearValue: manifest.conventions?.reversed_z ? 0 : 1,
    depthLoadOp: load,
    depthStoreOp: "store",
    stencilLoadOp: load,
    stencilStoreOp: "store",
  };
}

/** @param {Shared} shared @param {Pass} pass @param {number} face @param {boolean} last */
async function drawStep(shared, pass, face, last) {
  const { device, textures, manifest, moduleOf } = shared;
  const [vertex, fragment] = [pass.vertex, pass.fragment].map((index) => manifest.entry_points.at(index ?? Infinity));
  const targets = (pass.targets ?? [{}]).map((target, location) => {
    const { texture, description } = textures.slot(target.texture);
    const format = viewFormat(texture.format, target.color_space ?? description.color_space);
    const usage = GPUTextureUsage.RENDER_ATTACHMENT;
    const layer = { baseArrayLayer: face, arrayLayerCount: 1, mipLevelCount: 1 };
    const view = texture.createView({ format, usage, dimension: "2d", ...layer });
    const written = fragment?.outputs?.some((output) => output.location === location) ?? false;
    return { texture, view, key: textures.keyOf(target.texture), state: targetState(target, format, written) };
  });
  const size = [targets[0].texture.width, targets[0].texture.height];
  const keys = targets.map(({ key }) => key);
  const bindings = new Bindings(shared, [vertex ?? [], fragment ?? []].flat(), keys);
  const inputs = vertex?.inputs?.filter((input) => input.location !== undefined) ?? [];
  // A pass with no fragment stage draws no colour, and a pipeline needs some attachment.
  const depthStencil = depthStencilState(fragment ? pass : { depth: {}, ...pass });
  const states = targets.map(({ state }) => state);
  const pipeline = await device.createRenderPipelineAsync({
    layout: bindings.layout,
    vertex: { module: moduleOf(vertex), entryPoint: vertex?.name, buffers: vertexLayout(inputs) },
    fragment: fragment && { module: moduleOf(fragment), entryPoint: fragment.name, targets: states },
    primitive: { topology: pass.topology, cullMode: pass.cull_mode, frontFace: pass.front_face },
    depthStencil,
  });
  const quad = coveringQuad(isBottomUp(manifest), pass.front_face === "cw");
  const vertexCount = vertex ? pass.vertex_count : 3;
  /** @type {ReturnType<typeof uploadMesh> | undefined} */
  let uploaded;

  return shaderStep(shared, pass, bindings, { size, face, last }, (run) => {
    const loadOp = pass.clear ? "clear" : "load";
    /** @type {GPURenderPassColorAttachment[]} */
    const colorAttachments = targets.map(({ view }) => ({ view, loadOp, storeOp: "store" }));
    if (!fragment) run.encoder.beginRenderPass({ colorAttachments }).end();
    const commands = run.encoder.beginRenderPass({
      colorAttachments: fragment ? colorAttachments : [],
      depthStencilAttachment: depthStencil && depthStencilAttachment(shared, run, size),
    });
    commands.setPipeline(pipeline);
    bindings.bind(commands);
    commands.setStencilReference(pass.stencil?.reference ?? 0);
    if (pass.blend_constant) commands.setBlendConstant(pass.blend_constant);
    if (vertexCount === undefined || inputs.length) {
      const mesh = run.mesh ?? quad;
      if (uploaded?.mesh !== mesh) uploaded = uploadMesh(device, mesh, inputs);
      if (inputs.length) commands.setVertexBuffer(0, uploaded.vertices);
      commands.setIndexBuffer(uploaded.indices, "uint32");
      commands.drawIndexed(mesh.indices.length);
    } else {
      commands.draw(vertexCount);
    }
    commands.end();
  });
}

/** @param {Shared} shared @param {Pass} pass @returns {Promise<Step[]>} */
export async function buildSteps(shared, pass) {
  const { textures } = shared;
  if (pass.kind === "external") return [];
  if (pass.compute !== undefined) return [await computeStep(shared, pass, pass.compute)];
  const target = textures.slot(pass.targets?.[0]?.texture);
  if (pass.kind === "copy") {
    const encode = (/** @type {Run} */ run) => textures.blitter.blit(run.encoder, textures.slot(SCREEN), target);
    return [{ pass, encode, destroy: () => {} }];
  }
  const faces = target.description.dimension === "cube" ? [0, 1, 2, 3, 4, 5] : [0];
  return Promise.all(faces.map((face) => drawStep(shared, pass, face, face === faces.length - 1)));
}
