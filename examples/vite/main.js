import { Effect, requestDevice } from "shxlate/runtime";
import stripes from "./stripes.fx";

const device = await requestDevice(navigator.gpu, stripes.manifest);
const effect = await Effect.create(device, stripes.manifest, stripes.files);
const context = /** @type {GPUCanvasContext} */ (document.querySelector("canvas")?.getContext("webgpu"));
context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });

function draw(/** @type {number} */ milliseconds) {
  effect.render({ time: milliseconds / 1000 });
  effect.present(context);
  requestAnimationFrame(draw);
}
requestAnimationFrame(draw);
