// For OpenGL, where a texture unit holds a texture together with its sampler.
#ifndef SHX_IR_PASSES_COMBINE_SAMPLERS_H
#define SHX_IR_PASSES_COMBINE_SAMPLERS_H

#include "ir/module.h"

// Gives each OP_COMBINE that is sampled `comparison` exactly if it is compared.
void mark_shadow_samplers(Module *module);

// Declares a KIND_COMBINED global for each pair of texture and sampler that is used, and removes those two kinds. A
// texture's first pair takes its name and binding, and the others are TEXTURE_SAMPLER. No parameter may be of those
// kinds: run specialize_functions first.
void combine_samplers(Module *module);

#endif
