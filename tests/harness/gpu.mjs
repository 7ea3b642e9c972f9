// A WebGPU device from Dawn, on Chromium's SwiftShader.
import { oneAtATime } from "./worker.mjs";

const SWIFTSHADER = "/usr/lib/chromium/vk_swiftshader_icd.json";

// Dawn crashes if this is collected before its devices are.
let gpu;

/** A new device, with WebGPU's default features and limits and the given ones. Defines `GPUBufferUsage` and the rest. */
export async function requestDevice({ features = [], limits = {} } = {}) {
  process.env.VK_ICD_FILENAMES ??= SWIFTSHADER;
  const { create, globals } = await import("webgpu");
  Object.assign(globalThis, globals);
  gpu ??= create([]);
  const adapter = await gpu.requestAdapter();
  if (!adapter) throw new Error(`Dawn finds no Vulkan driver at ${process.env.VK_ICD_FILENAMES}`);
  return adapter.requestDevice({ requiredFeatures: features, requiredLimits: limits });
}

const devices = new Map();
const inTurn = oneAtATime();

/** Calls `use(device)` with a device that has the `features` and `limits` of `needs`; rejects on a validation error. */
export function withDevice(needs, use) {
  return inTurn(async () => {
    const key = JSON.stringify([needs.features ?? [], needs.limits ?? {}]);
    if (!devices.has(key)) devices.set(key, await requestDevice(needs));
    const device = devices.get(key);
    device.pushErrorScope("validation");
    const [outcome] = await Promise.allSettled([(async () => use(device))()]);
    const error = await device.popErrorScope();
    if (error) throw new Error(error.message);
    if (outcome.status === "rejected") throw outcome.reason;
    return outcome.value;
  });
}

async function readBack(device, size, copy) {
  const buffer = device.createBuffer({ size, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ });
  const encoder = device.createCommandEncoder();
  copy(encoder, buffer);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  const bytes = new Uint8Array(buffer.getMappedRange()).slice();
  buffer.destroy();
  return bytes;
}

export function readBuffer(device, source) {
  return readBack(device, source.size, (encoder, buffer) => encoder.copyBufferToBuffer(source, 0, buffer, 0, source.size));
}

/** The bytes of a texture's first level, with no padding between rows. */
export async function readTexture(device, texture, texelBytes) {
  const { width, height, depthOrArrayLayers } = texture;
  const [rowBytes, rows] = [width * texelBytes, height * depthOrArrayLayers];
  const bytesPerRow = Math.ceil(rowBytes / 256) * 256;
  const padded = await readBack(device, bytesPerRow * rows, (encoder, buffer) =>
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow, rowsPerImage: height }, [width, height, depthOrArrayLayers]),
  );
  return Buffer.concat(Array.from({ length: rows }, (_, y) => padded.subarray(y * bytesPerRow, y * bytesPerRow + rowBytes)));
}
