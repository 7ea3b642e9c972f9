// Just enough of EGL and OpenGL, called through an FFI: `gl.Name(...)` is `glName`.
import koffi from "koffi";

// prettier-ignore
export const GL = {
  vertex: 0x8b31, fragment: 0x8b30, compute: 0x91b9, COMPILE_STATUS: 0x8b81, LINK_STATUS: 0x8b82,
  "1d": 0xde0, "2d": 0xde1, "3d": 0x806f, "2d-array": 0x8c1a, cube: 0x8513, "cube-array": 0x9009, FIRST_FACE: 0x8515,
  "point-list": 0, "line-list": 1, "line-strip": 3, "triangle-list": 4, "triangle-strip": 5,
  "clamp-to-edge": 0x812f, "clamp-to-border": 0x812d, repeat: 0x2901, "mirror-repeat": 0x8370,
  never: 0x200, less: 0x201, equal: 0x202, "less-equal": 0x203, greater: 0x204, "not-equal": 0x205,
  "greater-equal": 0x206, always: 0x207, f32: 0x1406, i32: 0x1404, u32: 0x1405,
  uniform_buffer: 0x8a11, storage_buffer: 0x90d2, ARRAY_BUFFER: 0x8892, DYNAMIC_READ: 0x88e9, READ_WRITE: 0x88ba,
  TEXTURE0: 0x84c0, MAG_FILTER: 0x2800, MIN_FILTER: 0x2801, WRAP_S: 0x2802, WRAP_T: 0x2803, WRAP_R: 0x8072,
  NEAREST: 0x2600, NEAREST_MIPMAP_NEAREST: 0x2700, MAX_LEVEL: 0x813d, MIN_LOD: 0x813a, MAX_LOD: 0x813b, LOD_BIAS: 0x8501,
  COMPARE_MODE: 0x884c, COMPARE_FUNC: 0x884d, COMPARE_REF_TO_TEXTURE: 0x884e, UNPACK_ALIGNMENT: 0xcf5, PACK_ALIGNMENT: 0xd05,
  FRAMEBUFFER: 0x8d40, COLOR_ATTACHMENT0: 0x8ce0, PROGRAM_POINT_SIZE: 0x8642, ALL_BARRIERS: -1,
};

/** Internal format, pixel format and component type. */
export const FORMATS = {
  rgba32float: [0x8814, 0x1908, GL.f32],
  rgba32uint: [0x8d70, 0x8d99, GL.u32],
  rgba32sint: [0x8d82, 0x8d99, GL.i32],
  rg32float: [0x8230, 0x8227, GL.f32],
  r32float: [0x822e, 0x1903, GL.f32],
  r32uint: [0x8236, 0x8d94, GL.u32],
  r32sint: [0x8235, 0x8d94, GL.i32],
  rgba8unorm: [0x8058, 0x1908, 0x1401],
  r8unorm: [0x8229, 0x1903, 0x1401],
  depth16unorm: [0x81a5, 0x1902, 0x1403],
};

/** Numbers are passed as integers, except for the last one of a function whose name ends in `f`. */
function functionsOf(library, prefix, result) {
  const loaded = koffi.load(library);
  const functions = {};
  const call = (name, args) => {
    const typeOf = (value, i) => {
      if (typeof value === "number") return name.endsWith("f") && i === args.length - 1 ? "float" : "intptr_t";
      return Array.isArray(value) ? "const char **" : typeof value === "string" ? "const char *" : "void *";
    };
    const types = args.map(typeOf);
    return (functions[name + types] ??= loaded.func(prefix + name, result, types))(...args);
  };
  return new Proxy({}, { get: (_, name) => (...args) => call(name, args) });
}

export const gl = functionsOf("libGL.so.1", "gl", "int");

/** A desktop context compiles every version, those of ES too. */
export function openContext() {
  const [SURFACELESS_MESA, OPENGL_API] = [0x31dd, 0x30a2];
  const egl = functionsOf("libEGL.so.1", "egl", "intptr_t");
  const display = egl.GetPlatformDisplay(SURFACELESS_MESA, 0, 0);
  egl.Initialize(display, 0, 0);
  egl.BindAPI(OPENGL_API);
  const context = egl.CreateContext(display, 0, 0, 0);
  if (!context) throw new Error("EGL gives no OpenGL context");
  egl.MakeCurrent(display, 0, 0, context);
}
