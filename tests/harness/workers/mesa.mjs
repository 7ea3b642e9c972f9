// Runs scenes with Mesa's OpenGL.
import { varyingComponents } from "../scene.mjs";
import { serve } from "../worker.mjs";
import { FORMATS, GL, gl, openContext } from "./opengl.mjs";

const VALUE_TYPES = { f32: ["f", Float32Array], f64: ["d", Float64Array], u32: ["ui", Uint32Array] };
const TRIANGLE = { location: 0, type: "f32", components: 2, name: "harness_corner" };
TRIANGLE.bytes = new Uint8Array(Float32Array.of(-1, -1, 3, -1, -1, 3).buffer);

/** What to delete when the scene is done. */
const garbage = [];
const nameInCode = ({ name, code_name }) => code_name ?? name;

function generate(kind) {
  const names = new Uint32Array(1);
  gl[`Gen${kind}s`](1, names);
  garbage.push(() => gl[`Delete${kind}s`](1, names));
  return names[0];
}

function check(kind, name, status) {
  const [ok, log] = [new Int32Array(1), Buffer.alloc(2000)];
  gl[`Get${kind}iv`](name, status, ok);
  gl[`Get${kind}InfoLog`](name, log.length, null, log);
  if (!ok[0]) throw new Error(log.toString("utf8", 0, log.indexOf(0)));
}

function coveringTriangle({ fragment: { code }, varyings }) {
  const version = /^#version.*/m.exec(code)?.[0] ?? "";
  const [input, output] = /^$| 1[012]0/.test(version) ? ["attribute", "varying"] : ["in", "out"];
  const lines = varyings.map((varying) => {
    const name = nameInCode(varying);
    const declaration = new RegExp(`^(.*)\\b(?:in|varying) (.*?(\\w+) ${name});`, "m").exec(code);
    if (!declaration) throw new Error(`the fragment shader does not declare the input ${name}`);
    return [`${declaration[1]}${output} ${declaration[2]};`, `${name} = ${declaration[3]}(${varyingComponents(varying)});`];
  });
  return `${version}
    ${input} vec2 harness_corner;
    ${lines.map(([declaration]) => declaration).join("\n")}
    void main() {
      float u = 0.5 + 0.5 * harness_corner.x, v = 0.5 - 0.5 * harness_corner.y;
      gl_Position = vec4(harness_corner, 0, 1);
      ${lines.map(([, assignment]) => assignment).join("\n")}
    }`;
}

function link(scene) {
  const program = gl.CreateProgram();
  garbage.push(() => gl.DeleteProgram(program));
  for (const stage of scene.compute ? ["compute"] : ["vertex", "fragment"]) {
    const shader = gl.CreateShader(GL[stage]);
    garbage.push(() => gl.DeleteShader(shader));
    gl.ShaderSource(shader, 1, [scene[stage].code], null);
    gl.CompileShader(shader);
    check("Shader", shader, GL.COMPILE_STATUS);
    gl.AttachShader(program, shader);
  }
  for (const attribute of scene.attributes) gl.BindAttribLocation(program, attribute.location, nameInCode(attribute));
  gl.LinkProgram(program);
  check("Program", program, GL.LINK_STATUS);
  gl.UseProgram(program);
  return program;
}

function setUniform(program, { name, type, components, vectors, values }) {
  const location = gl.GetUniformLocation(program, name);
  const [suffix, Values] = VALUE_TYPES[type] ?? ["i", Int32Array];
  const shape = vectors === components ? vectors : `${vectors}x${components}`;
  if (vectors > 1 && components > 1 && type === "f32") gl[`UniformMatrix${shape}${suffix}v`](location, 1, 0, Values.from(values));
  else gl[`Uniform${components}${suffix}v`](location, vectors, Values.from(values));
}

function createBuffer(kind, bytes) {
  const buffer = generate("Buffer");
  gl.BindBuffer(kind, buffer);
  gl.BufferData(kind, bytes.length, bytes, GL.DYNAMIC_READ);
  return buffer;
}

function createTexture({ dimension, format, levels }) {
  const [texture, kind] = [generate("Texture"), GL[dimension]];
  const [internal, ...external] = FORMATS[format];
  const axes = { "1d": 1, "2d": 2, cube: 2 }[dimension] ?? 3;
  gl.BindTexture(kind, texture);
  gl[`TextureStorage${axes}D`](texture, levels.length, internal, ...levels[0].size.slice(0, axes));
  const filled = dimension === "cube" ? 3 : axes;
  levels.forEach(({ size, bytes }, level) =>
    gl[`TextureSubImage${filled}D`](texture, level, ...Array(filled).fill(0), ...size.slice(0, filled), ...external, bytes),
  );
  const read = () => {
    const bytes = new Uint8Array(levels[0].bytes.length);
    gl.GetTextureImage(texture, 0, ...external, bytes.length, bytes);
    return bytes;
  };
  return { texture, read };
}

function setSampler(texture, state) {
  const set = (name, value) => value !== undefined && gl.TextureParameterf(texture, name, value);
  const linear = (filter) => Number(filter === "linear");
  set(GL.MAG_FILTER, GL.NEAREST + linear(state.mag_filter));
  set(GL.MIN_FILTER, GL.NEAREST_MIPMAP_NEAREST + linear(state.min_filter) + 2 * linear(state.mipmap_filter));
  set(GL.WRAP_S, GL[state.address_mode_u ?? "clamp-to-edge"]);
  set(GL.WRAP_T, GL[state.address_mode_v ?? "clamp-to-edge"]);
  set(GL.WRAP_R, GL[state.address_mode_w ?? "clamp-to-edge"]);
  set(GL.MIN_LOD, state.lod_min_clamp);
  set(GL.MAX_LOD, state.lod_max_clamp);
  set(GL.LOD_BIAS, state.lod_bias);
  set(GL.COMPARE_MODE, state.compare && GL.COMPARE_REF_TO_TEXTURE);
  set(GL.COMPARE_FUNC, GL[state.compare]);
}

/** Returns how to read the resource back, if shaders can write it. */
function bind(program, resource) {
  const { kind, binding, bytes } = resource;
  if (kind === "uniform_buffer") {
    // OpenGL rounds the size of a block up to a multiple of 16.
    gl.BindBufferBase(GL[kind], binding, createBuffer(GL[kind], Buffer.concat([bytes], Math.ceil(bytes.length / 16) * 16)));
    const index = gl.GetUniformBlockIndex(program, nameInCode(resource));
    if (index >= 0) gl.UniformBlockBinding(program, index, binding);
  } else if (kind === "storage_buffer") {
    const buffer = createBuffer(GL[kind], bytes);
    gl.BindBufferBase(GL[kind], binding, buffer);
    return () => (gl.GetNamedBufferSubData(buffer, 0, bytes.length, bytes), bytes);
  } else if (kind === "texture") {
    const { texture } = createTexture(resource);
    setSampler(texture, resource.sampler);
    gl.BindTextureUnit(binding, texture);
    gl.Uniform1i(gl.GetUniformLocation(program, nameInCode(resource)), binding);
  } else if (kind === "storage_texture") {
    const { texture, read } = createTexture(resource);
    gl.BindImageTexture(binding, texture, 0, 1, 0, GL.READ_WRITE, FORMATS[resource.format][0]);
    return read;
  }
  return undefined;
}

function draw(scene) {
  const [width, height] = scene.size;
  const blank = { size: [width, height, 1], bytes: new Uint8Array(width * height * 16) };
  const targets = scene.targets.map((format) => createTexture({ dimension: "2d", format, levels: [blank] }));
  gl.BindFramebuffer(GL.FRAMEBUFFER, generate("Framebuffer"));
  targets.forEach(({ texture }, i) => gl.FramebufferTexture(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0 + i, texture, 0));
  gl.DrawBuffers(targets.length, Uint32Array.from(targets, (_, i) => GL.COLOR_ATTACHMENT0 + i));
  gl.BindVertexArray(generate("VertexArray"));
  for (const { location, type, components, bytes } of scene.attributes) {
    createBuffer(GL.ARRAY_BUFFER, bytes);
    gl.EnableVertexAttribArray(location);
    if (type === "f32") gl.VertexAttribPointer(location, components, GL[type], 0, 0, 0);
    else gl.VertexAttribIPointer(location, components, GL[type], 0, 0);
  }
  gl.Viewport(0, 0, width, height);
  gl.DrawArraysInstancedBaseInstance(GL[scene.topology], 0, scene.vertices, scene.instances, scene.firstInstance);
  const row = (bytes, y) => bytes.subarray(y * width * 16, (y + 1) * width * 16);
  const topFirst = (bytes) => Buffer.concat(Array.from({ length: height }, (_, y) => row(bytes, height - 1 - y)));
  return targets.map(({ read }) => (scene.topRowFirst ? read() : topFirst(read())));
}

function run(scene) {
  if (scene.fragment && !scene.vertex)
    Object.assign(scene, { vertex: { code: coveringTriangle(scene) }, attributes: [TRIANGLE], vertices: 3 });
  try {
    const program = link(scene);
    for (const uniform of scene.uniforms) setUniform(program, uniform);
    const readers = scene.resources.map((resource) => [resource.name, bind(program, resource)]);
    const targets = scene.compute ? (gl.DispatchCompute(...scene.dispatch), []) : draw(scene);
    gl.MemoryBarrier(GL.ALL_BARRIERS);
    const written = Object.fromEntries(readers.filter(([, read]) => read).map(([name, read]) => [name, read()]));
    const error = gl.GetError();
    if (error) throw new Error(`OpenGL error 0x${error.toString(16)}`);
    return { targets, written };
  } finally {
    while (garbage.length) garbage.pop()();
    gl.GetError();
  }
}

process.env.LIBGL_ALWAYS_SOFTWARE = "1";
process.env.MESA_SHADER_CACHE_DISABLE = "true";
openContext();
gl.PixelStorei(GL.UNPACK_ALIGNMENT, 1);
gl.PixelStorei(GL.PACK_ALIGNMENT, 1);
gl.Enable(GL.PROGRAM_POINT_SIZE);
// Textures are made on a unit that no shader reads.
gl.ActiveTexture(GL.TEXTURE0 + 79);
await serve({ run });
