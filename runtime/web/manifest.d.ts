// The manifest's types. docs/manifest.md says what each field means.

export type Annotations = Record<string, string | number | boolean | (number | boolean)[]>;
export type ColorSpace = "linear" | "srgb";
export type ScalarType = "f32" | "f64" | "i32" | "u32" | "bool";

export interface Member {
  name: string;
  code_name?: string;
  module?: number;
  type: ScalarType | "struct";
  components?: number;
  vectors?: number;
  count?: number;
  stride?: number;
  offset: number;
  vector_stride?: number;
  component_stride?: number;
  members?: Member[];
  default?: number[];
  annotations?: Annotations;
  source?: string;
}

export interface SamplerState {
  min_filter?: GPUFilterMode;
  mag_filter?: GPUFilterMode;
  mipmap_filter?: GPUMipmapFilterMode;
  address_mode_u?: GPUAddressMode;
  address_mode_v?: GPUAddressMode;
  address_mode_w?: GPUAddressMode;
  lod_min_clamp?: number;
  lod_max_clamp?: number;
  compare?: GPUCompareFunction;
  max_anisotropy?: number;
}

export interface Resource {
  name: string;
  code_name?: string;
  kind: "uniform_buffer" | "storage_buffer" | "texture" | "storage_texture" | "sampler";
  module?: number;
  group: number;
  binding: number;
  size?: number;
  members?: Member[];
  access?: GPUStorageTextureAccess;
  view_dimension?: GPUTextureViewDimension;
  sample_type?: GPUTextureSampleType;
  multisampled?: boolean;
  format?: GPUTextureFormat;
  mip_level?: number;
  texture?: string;
  color_space?: ColorSpace;
  sampler_type?: GPUSamplerBindingType;
  sampler?: SamplerState;
  source?: string;
  annotations?: Annotations;
}

export interface StageValue {
  name: string;
  type: ScalarType;
  components?: number;
  semantic?: string;
  location?: number;
  builtin?: string;
}

export interface EntryPoint {
  name: string;
  source_name?: string;
  stage: "vertex" | "fragment" | "compute";
  file: string;
  module?: number;
  inputs?: StageValue[];
  outputs?: StageValue[];
  workgroup_size?: number[];
  resources?: number[];
}

export interface Texture {
  name: string;
  role?: "target" | "color" | "depth" | "image" | "video" | "audio" | "keyboard" | "sound";
  size?: number[];
  dimension?: "1d" | "2d" | "3d" | "cube";
  format?: GPUTextureFormat;
  source_format?: string;
  mip_levels?: number;
  color_space?: ColorSpace;
  file?: string;
  flip_y?: boolean;
  annotations?: Annotations;
}

export interface BlendComponent {
  src_factor?: GPUBlendFactor;
  dst_factor?: GPUBlendFactor;
  operation?: GPUBlendOperation;
}

export interface Target {
  texture?: string;
  color_space?: ColorSpace;
  write_mask?: number;
  blend?: { color?: BlendComponent; alpha?: BlendComponent };
}

export interface StencilFace {
  compare?: GPUCompareFunction;
  pass_op?: GPUStencilOperation;
  fail_op?: GPUStencilOperation;
  depth_fail_op?: GPUStencilOperation;
}

/** In a Unity shader `{ property, default }` may stand for any state value, until `settlePass` replaces it. */
export interface Pass {
  name?: string;
  kind?: "draw" | "compute" | "copy" | "external";
  annotations?: Annotations;
  tags?: Record<string, string>;
  vertex?: number;
  fragment?: number;
  compute?: number;
  vertex_count?: number;
  dispatch?: number[];
  topology?: GPUPrimitiveTopology;
  cull_mode?: GPUCullMode;
  front_face?: GPUFrontFace;
  targets?: Target[];
  clear?: boolean;
  generate_mipmaps?: boolean;
  depth?: {
    write?: boolean;
    compare?: GPUCompareFunction;
    bias?: number;
    bias_slope_scale?: number;
  };
  stencil?: {
    reference?: number;
    read_mask?: number;
    write_mask?: number;
    front?: StencilFace;
    back?: StencilFace;
  };
  blend_constant?: number[];
  variants?: { keywords: string[]; vertex?: number; fragment?: number; compute?: number }[];
}

export interface Technique {
  name: string;
  enabled?: boolean;
  annotations?: Annotations;
  tags?: Record<string, string>;
  passes: Pass[];
}

export interface Property {
  name: string;
  label?: string;
  type: string;
  default?: number[] | string;
  range?: number[];
  attributes?: string[];
}

export interface Manifest {
  version: number;
  name: string;
  language: string;
  target: string;
  size?: number[];
  features?: GPUFeatureName[];
  limits?: Record<string, number>;
  entry_points: EntryPoint[];
  resources: Resource[];
  textures?: Texture[];
  techniques?: Technique[];
  properties?: Property[];
  conventions?: { reversed_z?: boolean; color_space?: "linear" | "gamma" };
}
