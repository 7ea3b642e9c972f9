// The meshes that a material is shown on, in Unity's space: left-handed, with clockwise front faces.

/** @import { Mesh } from "../mesh.js" */
/** @typedef {(u: number, v: number) => number[]} Patch A point for each u and v from 0 to 1. */

const TURN = 2 * Math.PI;

/** @param {number[]} a @param {number[]} b */
const minus = (a, b) => a.map((value, i) => value - b[i]);
/** @param {number[]} a @param {number[]} b */
const cross = ([x, y, z], b) => [y * b[2] - z * b[1], z * b[0] - x * b[2], x * b[1] - y * b[0]];
/** @param {number[]} vector */
export const unit = (vector) => vector.map((value) => value / Math.hypot(...vector));

/** @param {Patch[]} patches @param {number} columns @param {number} rows @returns {Mesh} */
function meshOf(patches, columns, rows) {
  /** @type {number[][]} */
  const [positions, normals, tangents, coordinates, indices] = [[], [], [], [], []];
  const nudge = 1e-4;
  for (const patch of patches) {
    for (let i = 0; i < (columns + 1) * (rows + 1); i++) {
      const [column, row, at] = [i % (columns + 1), Math.floor(i / (columns + 1)), positions.length / 3];
      const [u, v] = [column / columns, row / rows];
      // At a pole the surface has no direction, so it is measured just beside.
      const inside = nudge + v * (1 - 3 * nudge);
      const [across, up] = [patch(u + nudge, inside), patch(u, inside + nudge)].map((it) =>
        unit(minus(it, patch(u, inside))),
      );
      positions.push(...patch(u, v));
      normals.push(...unit(cross(up, across)));
      tangents.push(...across, -1);
      coordinates.push(u, v);
      const above = at + columns + 1;
      if (column < columns && row < rows) indices.push(at, above, at + 1, at + 1, above, above + 1);
    }
  }
  const attributes = {
    POSITION: { components: 3, data: positions },
    NORMAL: { components: 3, data: normals },
    TANGENT: { components: 4, data: tangents },
    TEXCOORD: { components: 2, data: coordinates },
  };
  return { attributes, indices };
}

/** A circle in the plane of `out` and y, swept around the y axis. @param {(v: number) => number[]} profile @returns {Patch} */
const lathe = (profile) => (u, v) => {
  const [out, y] = profile(v);
  return [-out * Math.sin(TURN * u), y, out * Math.cos(TURN * u)];
};

/** @type {((a: number, b: number) => number[])[]} */
const CUBE_SIDES = [
  (a, b) => [a, b, -0.5],
  (a, b) => [-a, b, 0.5],
  (a, b) => [0.5, b, a],
  (a, b) => [-0.5, b, -a],
  (a, b) => [a, 0.5, b],
  (a, b) => [a, -0.5, -b],
];

/** @param {number} size @returns {Patch[]} */
const cubePatches = (size) => CUBE_SIDES.map((side) => (u, v) => side(u - 0.5, v - 0.5).map((it) => it * size));

/** @type {Record<string, () => Mesh>} */
export const SHAPES = {
  Sphere: () => meshOf([lathe((v) => [0.5 * Math.sin(Math.PI * v), -0.5 * Math.cos(Math.PI * v)])], 96, 48),
  Torus: () => meshOf([lathe((v) => [0.42 - 0.2 * Math.cos(TURN * v), -0.2 * Math.sin(TURN * v)])], 96, 48),
  Cube: () => meshOf(cubePatches(0.7), 16, 16),
  Plane: () => meshOf([(u, v) => [1.6 * (u - 0.5), 0.9 * (v - 0.5), 0]], 64, 36),
};
