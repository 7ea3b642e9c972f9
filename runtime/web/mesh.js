// The vertex buffers for a pass that draws the application's mesh.

/** @import { StageValue } from "./manifest.js" */
/**
 * Attributes go by semantic (`POSITION`, `NORMAL`, `TEXCOORD0`) or by the input's name.
 * @typedef {{attributes: Record<string, {components: number, data: ArrayLike<number>}>, indices: ArrayLike<number>}} Mesh
 */

/**
 * Covers the target, and faces the viewer, when the vertex shader leaves positions as they are.
 * @param {boolean} bottomUp @param {boolean} clockwise
 * @returns {Mesh}
 */
export const coveringQuad = (bottomUp, clockwise) => ({
  attributes: {
    POSITION: { components: 3, data: [-1, -1, 0.5, 1, -1, 0.5, -1, 1, 0.5, 1, 1, 0.5] },
    TEXCOORD: { components: 2, data: bottomUp ? [0, 0, 1, 0, 0, 1, 1, 1] : [0, 1, 1, 1, 0, 0, 1, 0] },
    NORMAL: { components: 3, data: [0, 0, -1, 0, 0, -1, 0, 0, -1, 0, 0, -1] },
    TANGENT: { components: 4, data: [1, 0, 0, -1, 1, 0, 0, -1, 1, 0, 0, -1, 1, 0, 0, -1] },
  },
  indices: clockwise ? [0, 2, 1, 1, 2, 3] : [0, 1, 2, 2, 1, 3],
});

/** For an input that the mesh does not name. @param {string} name */
function likelySemantic(name) {
  if (/tex|uv/i.test(name)) return "TEXCOORD";
  return ["NORMAL", "TANGENT"].find((it) => name.includes(it)) ?? (name.includes("COL") ? "COLOR" : "POSITION");
}

/** `TEXCOORD` and `texcoord0` are the same semantic. @param {string} name */
const plainSemantic = (name) => name.toUpperCase().replace(/(?<=\D)0$/, "");

/** Every input takes four components in one interleaved buffer. @param {StageValue[]} inputs @returns {GPUVertexBufferLayout[]} */
export function vertexLayout(inputs) {
  const formatOf = (/** @type {StageValue} */ { type }) =>
    type === "i32" ? "sint32x4" : type === "u32" || type === "bool" ? "uint32x4" : "float32x4";
  /** @type {GPUVertexAttribute[]} */
  const attributes = inputs.map((it, i) => ({
    shaderLocation: it.location ?? 0,
    offset: 16 * i,
    format: formatOf(it),
  }));
  return inputs.length ? [{ arrayStride: 16 * inputs.length, attributes }] : [];
}

/** @param {GPUDevice} device @param {ArrayBuffer} bytes @param {number} usage */
export function bufferWith(device, bytes, usage) {
  const buffer = device.createBuffer({ size: bytes.byteLength, usage: usage | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(buffer, 0, bytes);
  return buffer;
}

/** @param {GPUDevice} device @param {Mesh} mesh @param {StageValue[]} inputs */
export function uploadMesh(device, mesh, inputs) {
  const attributes = new Map(Object.entries(mesh.attributes).map(([name, it]) => [plainSemantic(name), it]));
  const count = Math.max(...[...attributes.values()].map(({ data, components }) => data.length / components));
  const bytes = new ArrayBuffer(16 * inputs.length * count);
  inputs.forEach((input, slot) => {
    const semantic = plainSemantic(input.semantic ?? input.name);
    const attribute =
      attributes.get(semantic) ?? attributes.get(plainSemantic(input.name)) ?? attributes.get(likelySemantic(semantic));
    const absent = likelySemantic(semantic) === "COLOR" ? [1, 1, 1, 1] : [0, 0, 0, 1];
    const words = input.type.startsWith("f") ? new Float32Array(bytes) : new Int32Array(bytes);
    for (let vertex = 0; vertex < count; vertex++) {
      const given = (/** @type {number} */ i) =>
        attribute && i < attribute.components ? attribute.data[vertex * attribute.components + i] : absent[i];
      words.set([0, 1, 2, 3].map(given), 4 * (vertex * inputs.length + slot));
    }
  });
  return {
    mesh,
    vertices: bufferWith(device, bytes, GPUBufferUsage.VERTEX),
    indices: bufferWith(device, Uint32Array.from(mesh.indices).buffer, GPUBufferUsage.INDEX),
  };
}
