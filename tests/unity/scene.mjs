// A lit, textured mesh in Unity's terms, and the arithmetic to predict its pixels.
import { assertClose, convert, run, settings, temporaryFile, test, validate } from "../harness/index.mjs";
import { TARGETS } from "../harness/run.mjs";

const zip = (operation) => (first, ...rest) =>
  rest.reduce((a, b) => a.map((value, i) => operation(value, typeof b === "number" ? b : b[i])), first);
export const add = zip((a, b) => a + b);
export const times = zip((a, b) => a * b);
export const minus = zip((a, b) => a - b);
export const dot = (a, b) => times(a, b).reduce((sum, value) => sum + value);
export const unit = (a) => times(a, 1 / Math.hypot(...a));
export const mix = (a, b, amount) => add(times(a, 1 - amount), times(b, amount));

// The object is twice as wide as its mesh and stands at z = 2. The camera is orthographic, and sees x from -2 to 2.
const MATRICES = {
  unity_ObjectToWorld: [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 2, 0, 0, 0, 1],
  unity_WorldToObject: [0.5, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, -2, 0, 0, 0, 1],
  unity_MatrixV: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, 0, 1],
  unity_MatrixInvV: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, 0, 1],
  unity_MatrixVP: [0.5, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0.25, 0, 0, 0, 0, 1],
};
const MESH = {
  POSITION: [
    [-1, -1, 0, 1],
    [-1, 3, 0, 1],
    [3, -1, 0, 1],
  ],
  TEXCOORD0: [
    [0, 0, 0, 1],
    [0, 2, 0, 1],
    [2, 0, 0, 1],
  ],
  TEXCOORD1: [[0.5, 0.5, 0, 1]],
  NORMAL: [[0.6, 0, -0.8, 0]],
  TANGENT: [[0, 1, 0, 1]],
  COLOR: [[0.5, 1, 0.25, 0.5]],
};
export const [CAMERA, LIGHT, SUN, AMBIENT] = [[0, 0, -1], unit([0.3, 0.4, -1]), [0.9, 0.8, 0.7], [0.1, 0.2, 0.15]];
export const NORMAL = unit([0.3, 0, -0.8]);
export const CLIP_DEPTH = 0.5;
export const VERTEX_COLOR = MESH.COLOR[0];
// Left and right.
const TEXELS = [
  [0.8, 0.4, 0.2, 0.75],
  [0.2, 0.6, 1, 0.25],
];
const ENGINE = {
  ...MATRICES,
  _WorldSpaceCameraPos: CAMERA,
  _ProjectionParams: [1, 1, 5, 0.2],
  unity_WorldTransformParams: [0, 0, 0, 1],
  _WorldSpaceLightPos0: [...LIGHT, 0],
  _MainLightPosition: [...LIGHT, 0],
  _LightColor0: SUN,
  _MainLightColor: SUN,
  unity_LightData: [0, 0, 1, 0],
  unity_SHAr: [0, 0, 0, AMBIENT[0]],
  unity_SHAg: [0, 0, 0, AMBIENT[1]],
  unity_SHAb: [0, 0, 0, AMBIENT[2]],
  glstate_lightmodel_ambient: AMBIENT,
  unity_LightPosition: [LIGHT[0], LIGHT[1], -LIGHT[2], 0],
  unity_LightColor: SUN,
  unity_LightAtten: [-1, 1, 0, 0],
};

function sceneFor({ manifest }, { pass = 0, set = {}, textures = {} }) {
  const { vertex } = manifest.techniques[0].passes[pass];
  const { inputs, module = 0 } = manifest.entry_points[vertex];
  const own = [...manifest.resources, ...(manifest.uniforms ?? [])].filter((it) => (it.module ?? 0) === module);
  const names = own.flatMap((it) => [it, ...(it.members ?? [])]).map(({ name }) => name);
  const present = (values) => Object.fromEntries(Object.entries(values).filter(([name]) => names.includes(name)));
  const attribute = ({ semantic, components }) => [semantic, MESH[semantic].flatMap((it) => it.slice(0, components))];
  return {
    pass,
    vertices: 3,
    attributes: Object.fromEntries(inputs.filter(({ semantic }) => semantic in MESH).map(attribute)),
    set: { ...present(ENGINE), ...set },
    textures: { ...present({ _MainTex: [{ size: [2, 1], values: TEXELS.flat() }] }), ...textures },
  };
}

/** `expected` gives a pixel from its `texel`, world `position`, and unit vector `view` to the camera. */
export function drawingTest(name, source, { flags = [], targets = ["wgsl"], ...inputs }, expected) {
  for (const target of targets.filter((it) => !settings.targets || settings.targets.includes(it))) {
    const check = async () => {
      const output = await convert(temporaryFile("test.shader", source), target, { flags });
      if (settings.convertOnly) return;
      await validate(output);
      const result = await run(output, sceneFor(output, inputs));
      for (const [x, y] of [
        [0, 0],
        [3, 2],
      ]) {
        const position = [x - 1.5, 0.75 - y / 2, 2];
        const pixel = expected({ texel: TEXELS[x >> 1], position, view: unit(minus(CAMERA, position)) });
        assertClose(result.pixel(x, y), pixel);
      }
    };
    test(`${name} (${target})`, check, { lane: TARGETS[target].LANE });
  }
}

export const shader = (body, properties = "") =>
  `Shader "Test" { Properties { _MainTex ("", 2D) = "white" {} ${properties} } SubShader {\n${body}\n} }`;
