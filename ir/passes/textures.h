// The passes that stand in for what a target's textures and samplers lack.
#ifndef SHX_IR_PASSES_TEXTURES_H
#define SHX_IR_PASSES_TEXTURES_H

#include "ir/module.h"

// Makes every 1D texture and image a 2D one of height 1.
void widen_1d_textures(Module *module);

// Fits formats, storage access, sampler state and colour outputs to WebGPU, and records the features and limits that
// are left. `manifest` is Program.data, whose textures and passes it changes to match. Run it after
// infer_image_formats.
void fit_textures_to_webgpu(Module *module, Data *manifest);

#endif
