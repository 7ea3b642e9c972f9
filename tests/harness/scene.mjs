// Turns a conversion and a test's inputs into one draw or dispatch, described alike for every target.
import { join } from "node:path";
import { packTexels, scalarsNamed, scalarsOf, writeScalar } from "./memory.mjs";

const TEXTURE_FORMATS = { uint: "rgba32uint", sint: "rgba32sint", depth: "depth16unorm" };
const TARGET_FORMATS = { u32: "rgba32uint", i32: "rgba32sint" };
const FACES = { cube: 6, "cube-array": 6 };
const RUN_TIME_ELEMENTS = 64;
export const DEFAULT_SIZE = [4, 4];

function chooseEntryPoints({ entry_points, techniques }, { pass: index = 0, entries }) {
  const pass = entries ? undefined : techniques?.flatMap((technique) => technique.passes)[index];
  const named = (entry) => !entries || entries.includes(entry.source_name ?? entry.name);
  const stages = {};
  for (const stage of ["vertex", "fragment", "compute"]) {
    const entry = pass ? entry_points[pass[stage]] : entry_points.find((e) => e.stage === stage && named(e));
    if (entry) stages[stage] = entry;
  }
  return { stages, pass };
}

/** Sets defaults, then what a host would set, then the test's values; `store(scalar, value)` places one. */
function fillMembers(resource, inputs, store, used) {
  const [width, height] = inputs.size;
  const fromHost = {
    "target.size": [width, height],
    "target.half_pixel": [1 / width, -1 / height],
    "draw.base_instance": [inputs.firstInstance ?? 0],
    "shadertoy.iResolution": [width, height, 1],
  };
  const scalars = [...scalarsOf(resource.members ?? [], RUN_TIME_ELEMENTS)];
  for (const scalar of scalars) if (scalar.initial !== undefined) store(scalar, scalar.initial);
  for (const [source, values] of Object.entries(fromHost))
    scalars.filter(({ member }) => member.source === source).forEach((scalar, i) => store(scalar, values[i]));
  for (const [name, values] of Object.entries(inputs.set ?? {})) {
    const places = scalarsNamed(resource, name, RUN_TIME_ELEMENTS);
    if (!places.length) continue;
    if ([values].flat().length > places.length) throw new Error(`${name} holds only ${places.length} values`);
    [values].flat().forEach((value, i) => store(places[i], value));
    used.add(name);
  }
}

function bufferBytes(resource, inputs, used) {
  const growing = resource.members?.find((member) => member.count === 0);
  const size = growing ? growing.offset + growing.stride * RUN_TIME_ELEMENTS : resource.size;
  const given = inputs.bytes?.[resource.name];
  const bytes = new Uint8Array(growing && given ? given.length : Math.max(size, given?.length ?? 0));
  fillMembers(resource, inputs, (scalar, value) => writeScalar(bytes, scalar, value), used);
  if (given) bytes.set(given);
  used.add(resource.name);
  return bytes;
}

/** Uniforms outside any buffer, under the names that OpenGL gives them: one for each array element. */
function looseUniforms(members, inputs, used) {
  const uniforms = new Map();
  const store = ({ path, offset, member }, value) => {
    if (!uniforms.has(path)) {
      const root = members.find(({ name }) => name === /^[^.[]*/.exec(path)[0]);
      const { type = "f32", components = 1, vectors = 1 } = member;
      const name = (root.code_name ?? root.name) + path.slice(root.name.length);
      uniforms.set(path, { name, type, components, vectors, values: Array(components * vectors).fill(0) });
    }
    uniforms.get(path).values[offset] = value;
  };
  // With these strides a scalar's offset is its index in the vector or matrix.
  const packed = (member) => ({
    ...member,
    ...("stride" in member && { stride: 0 }),
    offset: 0,
    component_stride: 1,
    vector_stride: member.components ?? 1,
    members: member.members?.map(packed),
  });
  fillMembers({ name: "", members: members.map(packed) }, inputs, store, used);
  return [...uniforms.values()];
}

function image(resource, inputs, used) {
  const dimension = resource.view_dimension ?? "2d";
  const blank = resource.kind === "texture" ? [1, 1] : inputs.size;
  const name = [resource.name, resource.texture].find((name) => inputs.textures?.[name]);
  const levels = inputs.textures?.[name] ?? [{ size: blank, values: [0, 0, 0, 0] }];
  const format = resource.format ?? TEXTURE_FORMATS[resource.sample_type] ?? "rgba32float";
  used.add(name);
  return {
    dimension,
    format,
    levels: levels.map(({ size: [width, height = 1, depth = FACES[dimension] ?? 1], values }) => {
      const size = [width, height, depth];
      return { size, bytes: packTexels(format, size, values) };
    }),
  };
}

function samplerState(resource, { samplers = {} }) {
  const compares = resource.sampler_type === "comparison" || (!resource.sampler_type && resource.sample_type === "depth");
  const state = { ...resource.sampler, ...samplers["*"], ...samplers[resource.name] };
  return { ...state, compare: compares ? (state.compare ?? "less") : undefined };
}

function describeResource(resource, inputs, used) {
  if (resource.kind.endsWith("_buffer")) return { ...resource, bytes: bufferBytes(resource, inputs, used) };
  const sampler = samplerState(resource, inputs);
  return { ...resource, sampler, ...(resource.kind !== "sampler" && image(resource, inputs, used)) };
}

/** Each located input of an entry point, with the values that the test gives under its name or semantic. */
function locatedInputs(entry, given = {}, used) {
  return (entry?.inputs ?? [])
    .filter((input) => "location" in input)
    .map((input) => {
      const name = [input.name, input.semantic, String(input.location)].find((name) => name in given);
      used.add(name);
      return { type: "f32", components: 1, ...input, values: given[name] };
    });
}

function targetFormats(fragment) {
  const formats = ["rgba32float"];
  for (const { location, type } of fragment?.outputs ?? [])
    if (location !== undefined) formats[location] = TARGET_FORMATS[type] ?? "rgba32float";
  return Array.from(formats, (format) => format ?? "rgba32float");
}

export function buildScene({ manifest, files, folder }, given) {
  const inputs = { size: DEFAULT_SIZE, ...given };
  const { stages, pass } = chooseEntryPoints(manifest, inputs);
  const entries = Object.values(stages);
  if (!entries.length) throw new Error("there is no such entry point or pass");
  const inModule = ({ module = 0 }) => module === (entries[0].module ?? 0);
  const used = new Set();
  const resources = manifest.resources
    .map((resource, index) => {
      const users = Object.keys(stages).filter((stage) => stages[stage].resources?.includes(index) ?? true);
      return inModule(resource) && { ...describeResource(resource, inputs, used), stages: users };
    })
    .filter((resource) => resource && resource.stages.length);
  const uniforms = looseUniforms((manifest.uniforms ?? []).filter(inModule), inputs, used);
  const attributes = locatedInputs(stages.vertex, inputs.attributes, used);
  const varyings = stages.vertex ? [] : locatedInputs(stages.fragment, inputs.varyings, used);
  const names = ["set", "bytes", "textures", "attributes", "varyings"].flatMap((key) => Object.keys(inputs[key] ?? {}));
  const unknown = names.filter((name) => !used.has(name));
  if (unknown.length) throw new Error(`the manifest has nothing called ${unknown.join(" or ")}`);

  const filled = attributes.find(({ values }) => values);
  const vertices = inputs.vertices ?? (filled ? filled.values.length / filled.components : (pass?.vertex_count ?? 3));
  for (const attribute of attributes) {
    const Values = { i32: Int32Array, u32: Uint32Array }[attribute.type] ?? Float32Array;
    const { values = [0], components } = attribute;
    const repeated = Values.from({ length: vertices * components }, (_, i) => values[i % values.length]);
    attribute.bytes = new Uint8Array(repeated.buffer);
  }
  const withCode = (entry) => ({ ...entry, code: files[entry.file], path: join(folder, entry.file) });
  return {
    ...Object.fromEntries(Object.entries(stages).map(([stage, entry]) => [stage, withCode(entry)])),
    // An effect keeps the top of its pictures in the first row, on OpenGL too.
    topRowFirst: manifest.language === "reshade",
    features: manifest.features,
    limits: manifest.limits,
    resources,
    uniforms,
    attributes,
    varyings,
    vertices,
    size: inputs.size,
    targets: targetFormats(stages.fragment),
    instances: inputs.instances ?? 1,
    firstInstance: inputs.firstInstance ?? 0,
    topology: inputs.topology ?? pass?.topology ?? "triangle-list",
    dispatch: [...(inputs.dispatch ?? pass?.dispatch ?? []), 1, 1, 1].slice(0, 3),
  };
}

/** What a made-up vertex shader gives a varying: the test's values, or else (u, v, 0, 1) with v = 0 at the top. */
export function varyingComponents({ values = ["u", "v", 0, 1], components }) {
  return values.slice(0, components).join(", ");
}
