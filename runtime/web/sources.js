// The values that the host sets: one row for each `source` of the manifest.

/** @import { Member } from "./manifest.js" */
/** @import { Input } from "./input.js" */
/**
 * @typedef {object} Frame
 * @property {number} time Seconds since the start.
 * @property {number} delta Seconds since the last frame.
 * @property {number} number
 * @property {Date} date
 * @property {number[]} size
 * @property {Input} input
 * @property {boolean} hasDepth
 */
/** @typedef {{size: number[], face: number, sampleOffset: number, channelSize: (channel: number) => number[]}} Draw */

export const SAMPLE_RATE = 44100;
const RANDOM_MAX = 32767;

/** @param {Member} member @param {string} name @param {number} fallback */
function parameter(member, name, fallback, index = 0) {
  const value = member.annotations?.[name];
  return Number([value ?? []].flat()[index] ?? fallback);
}

/** From 0 to RANDOM_MAX. It follows from the name and the frame, so that a run can be repeated. @param {Member} member @param {Frame} frame */
function randomFor(member, frame) {
  let hash = Math.imul(frame.number + 1, 0x9e3779b1);
  for (const letter of member.name) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
  return Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 17;
}

/** @param {Frame} frame @param {Member} member @param {number[]} previous */
function pingPong(frame, member, [value = 0, direction = 0]) {
  const [min, max] = [parameter(member, "min", 0), parameter(member, "max", 1)];
  const [slowest, fastest] = [parameter(member, "step", 0), parameter(member, "step", 0, 1)];
  const speed = fastest === 0 ? slowest : slowest + (randomFor(member, frame) % (fastest - slowest + 1));
  const [sign, end] = direction >= 0 ? [1, max] : [-1, min];
  const braking = Math.max(0, parameter(member, "smoothing", 0) - sign * (end - value));
  const next = value + sign * Math.max(speed - braking, 0.05) * frame.delta;
  return sign * next >= sign * end ? [end, -sign] : [next, sign];
}

/** @param {Input["keys"]} switches @param {Member} member @param {number[]} previous */
function switchState(switches, member, [previous = 0]) {
  const [code, mode] = [parameter(member, "keycode", 0), member.annotations?.mode];
  const pressed = switches.pressed.has(code);
  if (mode === "toggle" || member.annotations?.toggle) return [Number(pressed !== Boolean(previous))];
  return [Number(mode === "press" ? pressed : switches.down.has(code))];
}

/** @param {Frame} frame @param {Member} member @param {number[]} previous */
function mouseWheel({ input }, member, [value = 0]) {
  const [min, max] = [parameter(member, "min", 0), parameter(member, "max", 0)];
  const next = value + input.wheel * (parameter(member, "step", 0) || 1);
  return [min === max ? next : Math.min(Math.max(next, min), max), input.wheel];
}

/** z is negative once the button is up; w is positive only in the frame of the click. @param {Frame} frame */
function shadertoyMouse({ input: { drag, buttons }, size }) {
  if (!drag) return [0, 0, 0, 0];
  const [held, clicked] = [buttons.down.has(0) ? 1 : -1, buttons.pressed.has(0) ? 1 : -1];
  return [drag.end[0], size[1] - drag.end[1], held * drag.start[0], clicked * (size[1] - drag.start[1])];
}

/** @param {Date} date */
const secondsOfDay = (date) => date.getHours() * 3600 + date.getMinutes() * 60 + date.getSeconds();
const TIME_SCALES = [1 / 8, 1 / 4, 1 / 2, 1];

/**
 * Worked out once in each frame, from the value before.
 * @type {Record<string, (frame: Frame, member: Member, previous: number[]) => number[]>}
 */
const FRAME_SOURCES = {
  "reshade.timer": ({ time }) => [time * 1000],
  "reshade.frametime": ({ delta }) => [delta * 1000],
  "reshade.framecount": ({ number }, { type }) => [type === "bool" ? 1 - (number % 2) : number],
  "reshade.date": ({ date }) => [date.getFullYear(), date.getMonth() + 1, date.getDate(), secondsOfDay(date)],
  "reshade.pingpong": pingPong,
  "reshade.random": (frame, member) => {
    const [min, max] = [parameter(member, "min", 0), parameter(member, "max", RANDOM_MAX)].map(Math.trunc);
    return [min + (randomFor(member, frame) % (Math.abs(max - min) + 1))];
  },
  "reshade.key": ({ input }, member, previous) => switchState(input.keys, member, previous),
  "reshade.mousebutton": ({ input }, member, previous) => switchState(input.buttons, member, previous),
  "reshade.mousepoint": ({ input }) => input.position,
  "reshade.mousedelta": ({ input }) => input.movement,
  "reshade.mousewheel": mouseWheel,
  "reshade.bufready_depth": ({ hasDepth }) => [Number(hasDepth)],
  "reshade.overlay_open": ({ input }) => [Number(input.overlay.open)],
  "reshade.overlay_active": ({ input }) => [input.overlay.active],
  "reshade.overlay_hovered": ({ input }) => [input.overlay.hovered],
  "reshade.screenshot": () => [0],
  "shadertoy.iTime": ({ time }) => [time],
  "shadertoy.iGlobalTime": ({ time }) => [time],
  "shadertoy.iTimeDelta": ({ delta }) => [delta],
  "shadertoy.iFrameRate": ({ delta }) => [1 / delta],
  "shadertoy.iFrame": ({ number }) => [number],
  "shadertoy.iSampleRate": () => [SAMPLE_RATE],
  "shadertoy.iChannelTime": ({ time }) => [time, time, time, time],
  "shadertoy.iMouse": shadertoyMouse,
  "shadertoy.iDate": ({ date }) => {
    return [date.getFullYear(), date.getMonth(), date.getDate(), secondsOfDay(date) + date.getMilliseconds() / 1000];
  },
  "unity._Time": ({ time }) => [time / 20, time, time * 2, time * 3],
  "unity._SinTime": ({ time }) => TIME_SCALES.map((scale) => Math.sin(time * scale)),
  "unity._CosTime": ({ time }) => TIME_SCALES.map((scale) => Math.cos(time * scale)),
  "unity._TimeParameters": ({ time }) => [time, Math.sin(time), Math.cos(time), 0],
  "unity.unity_DeltaTime": ({ delta }) => [delta, 1 / delta, delta, 1 / delta],
  "semantic.TIME": ({ time }) => [time],
};

/** Worked out for each draw. @type {Record<string, (draw: Draw) => number[]>} */
const DRAW_SOURCES = {
  "shadertoy.iResolution": ({ size }) => [size[0], size[1], 1],
  "shadertoy.iChannelResolution": ({ channelSize }) => [0, 1, 2, 3].flatMap(channelSize),
  "shadertoy.iFace": ({ face }) => [face],
  "shadertoy.iSampleOffset": ({ sampleOffset }) => [sampleOffset],
  "unity._ScreenParams": ({ size }) => [size[0], size[1], 1 + 1 / size[0], 1 + 1 / size[1]],
  "unity._ScaledScreenParams": ({ size }) => [size[0], size[1], 1 + 1 / size[0], 1 + 1 / size[1]],
  "unity._ScreenSize": ({ size }) => [size[0], size[1], 1 / size[0], 1 / size[1]],
  "unity.unity_LightData": () => [0, 0, 1, 0],
  "unity._RendererColor": () => [1, 1, 1, 1],
  "unity._Flip": () => [1, 1],
  "unity._BlitScaleBias": () => [1, 1, 0, 0],
  "unity._ProjectionParams": () => [1, 0.1, 100, 0.01],
  "unity._WorldSpaceCameraPos": () => [0, 0, -3],
  "unity.unity_WorldTransformParams": () => [0, 0, 0, 1],
  "unity._WorldSpaceLightPos0": () => [0, 0.6, -0.8, 0],
  "unity._MainLightPosition": () => [0, 0.6, -0.8, 0],
  "unity._LightColor0": () => [1, 1, 1, 1],
  "unity._MainLightColor": () => [1, 1, 1, 1],
  "target.half_pixel": ({ size }) => [1 / size[0], -1 / size[1]],
  "target.size": ({ size }) => size,
};

/** Plain GLSL says nothing of its uniforms, but its usual hosts agree on these names. */
const USUAL_NAMES = new Map([
  ["time", "iTime"],
  ["u_time", "iTime"],
  ["resolution", "iResolution"],
  ["u_resolution", "iResolution"],
]);

/** @param {Member} member */
const sourceOf = ({ source, name, default: value }) =>
  source ?? (value ? "" : `shadertoy.${USUAL_NAMES.get(name) ?? name}`);

/** Whether the runtime sets it. @param {Member} member */
export const isAutomatic = (member) =>
  Boolean(member.source ?? FRAME_SOURCES[sourceOf(member)] ?? DRAW_SOURCES[sourceOf(member)]);

/** @param {Member} member @param {Frame} frame @param {number[]} previous @returns {number[] | undefined} */
export const frameSource = (member, frame, previous) => FRAME_SOURCES[sourceOf(member)]?.(frame, member, previous);

/** With no transform a vertex shader leaves the mesh where it is. @param {Member} member @param {Draw} draw */
export function drawSource(member, draw) {
  const identity =
    member.vectors === 4 && member.components === 4 ? [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] : undefined;
  return DRAW_SOURCES[sourceOf(member)]?.(draw) ?? identity;
}
