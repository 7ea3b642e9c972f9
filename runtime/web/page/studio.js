// The camera and the light under which a Unity material is shown. A matrix is a list of its rows.
import { byId } from "./dom.js";
import { SHAPES, unit } from "./shapes.js";

/** @import { Effect } from "../effect.js" */
/** @typedef {number[][]} Matrix */

const [NEAR, FAR, FOCAL_LENGTH] = [0.1, 100, 1 / Math.tan(Math.PI / 12)];
const SUN = [1, 0.96, 0.9, 1];
const AMBIENT = [0.2, 0.22, 0.27];

/** @param {Matrix} a @param {Matrix} b */
const product = (a, b) => a.map((row) => b.map((_, j) => row.reduce((sum, value, k) => sum + value * b[k][j], 0)));

/** By Gauss-Jordan elimination. @param {Matrix} matrix */
function inverse(matrix) {
  const rows = matrix.map((row, i) => [...row, ...row.map((_, j) => Number(i === j))]);
  for (let i = 0; i < 4; i++) {
    rows.push(...rows.splice(i).sort((a, b) => Math.abs(b[i]) - Math.abs(a[i])));
    const pivot = rows[i];
    rows[i] = pivot.map((value) => value / pivot[i]);
    rows.forEach((row, j) => (rows[j] = j === i ? row : row.map((value, k) => value - row[i] * rows[i][k])));
  }
  return rows.map((row) => row.slice(4));
}

/** @param {number} aspect @param {number[]} depth The third row's last two numbers. @returns {Matrix} */
const perspective = (aspect, depth) => [
  [FOCAL_LENGTH / aspect, 0, 0, 0],
  [0, FOCAL_LENGTH, 0, 0],
  [0, 0, ...depth],
  [0, 0, -1, 0],
];

/** @param {{yaw: number, pitch: number, distance: number}} orbit @param {number} aspect @param {boolean} reversed */
function builtInValues({ yaw, pitch, distance }, aspect, reversed) {
  const forward = [Math.sin(yaw) * Math.cos(pitch), -Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
  const up = [Math.sin(yaw) * Math.sin(pitch), Math.cos(pitch), Math.cos(yaw) * Math.sin(pitch)];
  const right = [Math.cos(yaw), 0, -Math.sin(yaw)];
  const toCamera = [
    [...right, 0],
    [...up, 0],
    [...forward, distance],
    [0, 0, 0, 1],
  ];
  // Unity's view space, unlike its camera space, looks down -z.
  const view = toCamera.map((row, i) => (i === 2 ? row.map((value) => -value) : row));
  const span = FAR - NEAR;
  const projection = perspective(
    aspect,
    reversed ? [NEAR / span, (NEAR * FAR) / span] : [-FAR / span, (-NEAR * FAR) / span],
  );
  const cameraProjection = perspective(aspect, [-(FAR + NEAR) / span, (-2 * NEAR * FAR) / span]);
  const [ratio, light] = [FAR / NEAR, [...unit([-0.5, 0.7, -0.55]), 0]];
  const zBuffer = reversed ? [ratio - 1, 1] : [1 - ratio, ratio];
  /** @type {Record<string, number[] | Matrix | undefined>} */
  const values = {
    unity_MatrixV: view,
    unity_MatrixInvV: inverse(view),
    glstate_matrix_projection: projection,
    unity_MatrixInvP: inverse(projection),
    unity_MatrixVP: product(projection, view),
    unity_MatrixInvVP: inverse(product(projection, view)),
    unity_WorldToCamera: toCamera,
    unity_CameraToWorld: inverse(toCamera),
    unity_CameraProjection: cameraProjection,
    unity_CameraInvProjection: inverse(cameraProjection),
    _WorldSpaceCameraPos: forward.map((value) => -value * distance),
    _ProjectionParams: [1, NEAR, FAR, 1 / FAR],
    _ZBufferParams: [...zBuffer, ...zBuffer.map((value) => value / FAR)],
    _WorldSpaceLightPos0: light,
    _MainLightPosition: light,
    _LightColor0: SUN,
    _MainLightColor: SUN,
    unity_LightPosition: view.map((row) => row.reduce((sum, value, i) => sum + value * light[i], 0)),
    unity_LightColor: SUN,
    unity_LightAtten: [-1, 1, 0, 1e6],
    unity_ProbesOcclusion: [1, 1, 1, 1],
    unity_SpecCube0_HDR: [0.6, 1, 0, 0],
    glstate_lightmodel_ambient: [...AMBIENT.map((value) => value / 2), 1],
    unity_AmbientSky: [...AMBIENT, 1],
    unity_AmbientEquator: [...AMBIENT, 1],
    unity_AmbientGround: [...AMBIENT.map((value) => value / 2), 1],
    unity_SHAr: [0, AMBIENT[0] / 2, 0, AMBIENT[0]],
    unity_SHAg: [0, AMBIENT[1] / 2, 0, AMBIENT[1]],
    unity_SHAb: [0, AMBIENT[2] / 2, 0, AMBIENT[2]],
  };
  return values;
}

/**
 * Gives the effect a mesh, and a camera that the pointer moves around it.
 * @param {Effect} effect @param {HTMLCanvasElement} canvas @param {() => void} changed
 * @returns {() => void} Sets the uniforms; call it before each frame.
 */
export function setUpStudio(effect, canvas, changed) {
  const chooser = /** @type {HTMLSelectElement} */ (byId("mesh"));
  chooser.append(...Object.keys(SHAPES).map((name) => new Option(name)));
  chooser.hidden = false;
  effect.mesh = SHAPES.Sphere();
  chooser.oninput = () => {
    effect.mesh = SHAPES[chooser.value]();
    changed();
  };

  const orbit = { yaw: 0.3, pitch: 0.3, distance: 2.6 };
  canvas.addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
    if (!buttons) return;
    orbit.yaw += movementX / 150;
    orbit.pitch = Math.min(Math.max(orbit.pitch + movementY / 150, -1.5), 1.5);
    changed();
  });
  const zoom = (/** @type {WheelEvent} */ { deltaY }) => {
    orbit.distance = Math.min(Math.max(orbit.distance * 1.1 ** Math.sign(deltaY), 1), 20);
    changed();
  };
  canvas.addEventListener("wheel", zoom, { passive: true });

  return () => {
    const values = builtInValues(
      orbit,
      effect.size[0] / effect.size[1],
      Boolean(effect.manifest.conventions?.reversed_z),
    );
    for (const { name, source } of effect.members.values()) {
      const value = source?.startsWith("unity.") && values[source.slice("unity.".length)];
      if (value) effect.set(name, value.flat());
    }
  };
}
