// Turns the manifest's render state and resources into WebGPU's descriptors.

/** @import { BlendComponent, Pass, Resource, SamplerState, StencilFace, Target } from "./manifest.js" */

/** @param {BlendComponent} blend @returns {GPUBlendComponent} */
function blendComponent(blend = {}) {
  const { operation } = blend;
  // These two ignore the factors everywhere, and WebGPU insists on "one".
  if (operation === "min" || operation === "max") return { operation, srcFactor: "one", dstFactor: "one" };
  return { operation, srcFactor: blend.src_factor, dstFactor: blend.dst_factor };
}

/**
 * @param {Target} target @param {GPUTextureFormat} format @param {boolean} written Whether the shader has an output for it.
 * @returns {GPUColorTargetState}
 */
export function targetState({ blend, write_mask }, format, written) {
  if (!written) return { format, writeMask: 0 };
  const state = blend && { color: blendComponent(blend.color), alpha: blendComponent(blend.alpha) };
  return { format, writeMask: write_mask, blend: state };
}

/** @param {StencilFace} face @returns {GPUStencilFaceState} */
function stencilFace(face = {}) {
  return {
    compare: face.compare,
    passOp: face.pass_op,
    failOp: face.fail_op,
    depthFailOp: face.depth_fail_op,
  };
}

/** @param {Pass} pass @returns {GPUDepthStencilState | undefined} */
export function depthStencilState({ depth, stencil }) {
  if (!depth && !stencil) return undefined;
  return {
    format: "depth24plus-stencil8",
    depthWriteEnabled: depth?.write ?? false,
    depthCompare: depth?.compare ?? "always",
    depthBias: depth?.bias,
    depthBiasSlopeScale: depth?.bias_slope_scale,
    stencilFront: stencilFace(stencil?.front),
    stencilBack: stencilFace(stencil?.back ?? stencil?.front),
    stencilReadMask: stencil?.read_mask,
    stencilWriteMask: stencil?.write_mask,
  };
}

/** What a sampler is when the source does not say. @type {SamplerState} */
const PLAIN_SAMPLER = {
  min_filter: "linear",
  mag_filter: "linear",
  mipmap_filter: "linear",
  address_mode_u: "repeat",
  address_mode_v: "repeat",
  address_mode_w: "repeat",
};

/** @param {Resource} resource @returns {GPUSamplerDescriptor} */
export function samplerDescriptor({ sampler_type: type, sampler = type === "non-filtering" ? {} : PLAIN_SAMPLER }) {
  const isSmooth = [sampler.min_filter, sampler.mag_filter, sampler.mipmap_filter].every((mode) => mode === "linear");
  const lodMinClamp = Math.max(sampler.lod_min_clamp ?? 0, 0);
  return {
    minFilter: sampler.min_filter,
    magFilter: sampler.mag_filter,
    mipmapFilter: sampler.mipmap_filter,
    addressModeU: sampler.address_mode_u,
    addressModeV: sampler.address_mode_v,
    addressModeW: sampler.address_mode_w,
    lodMinClamp,
    lodMaxClamp: Math.max(Math.min(sampler.lod_max_clamp ?? 32, 32), lodMinClamp),
    compare: type === "comparison" ? (sampler.compare ?? "less-equal") : undefined,
    maxAnisotropy: isSmooth ? sampler.max_anisotropy : undefined,
  };
}

/** @param {Resource} resource @param {number} visibility @returns {GPUBindGroupLayoutEntry} */
export function layoutEntry(resource, visibility) {
  const { binding, access, multisampled, view_dimension: viewDimension, format = "rgba8unorm" } = resource;
  switch (resource.kind) {
    case "uniform_buffer":
      return { binding, visibility, buffer: { type: "uniform" } };
    case "storage_buffer":
      return { binding, visibility, buffer: { type: access === "read-only" ? "read-only-storage" : "storage" } };
    case "texture":
      return { binding, visibility, texture: { sampleType: resource.sample_type, viewDimension, multisampled } };
    case "storage_texture":
      return { binding, visibility, storageTexture: { access, format, viewDimension } };
    case "sampler":
      return { binding, visibility, sampler: { type: resource.sampler_type } };
  }
}
