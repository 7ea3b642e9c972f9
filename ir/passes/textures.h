// The passes that stand in for what a target's textures and samplers lack.
#ifndef SHX_IR_PASSES_TEXTURES_H
#define SHX_IR_PASSES_TEXTURES_H

#include "ir/formats.h"
#include "ir/walk.h"

// Makes a storage buffer of each texel buffer with 32-bit channels or no format. Run it before specialize_functions.
void lower_texel_buffers(Module *module);

// Makes every 1D texture and image a 2D one of height 1.
void widen_1d_textures(Module *module);

// Fits formats, storage access, sampler state and colour outputs to WebGPU, and records the features and limits that
// are left. `manifest` is Program.data, whose textures and passes it changes to match. Run it after
// infer_image_formats. It is made of the passes below, which need the handles that they change to be named directly.
void fit_textures_to_webgpu(Module *module, Data *manifest);

// Border addressing and a sampler's LOD bias become code.
bool sampler_needs_emulation(const Variable *sampler);
void emulate_samplers(Module *module);

// An image that is both read and written, or that has atomics, is read through a texture or kept in a buffer.
void emulate_image_access(Module *module, Data *manifest);

// Colour outputs get four components, and are clamped where a float texture stands in for a normalised one.
void fit_color_outputs(Module *module, Data *manifest);

// Of an entry of the manifest's `textures`: the format to create, and the one that the source asked for.
TexelFormat described_format(const Data *description);
TexelFormat described_source_format(const Data *description);
// Whether a float format stands in for a normalised one, so that what is written must be clamped.
bool described_as_unclamped(const Data *description);

// The global that a handle operand names, through an OP_COMBINE to its texture; NULL for a parameter.
Variable *texture_named_by(const Module *module, const Inst *handle);
// The first `count` components of a texel as a whole one: missing colours are 0, and a missing alpha is 1.
Inst *complete_texel(Module *module, Inst *value, unsigned count);

#endif
