// For OpenGL, where a texture unit holds a texture together with its sampler.
#ifndef SHX_IR_PASSES_COMBINE_SAMPLERS_H
#define SHX_IR_PASSES_COMBINE_SAMPLERS_H

#include "ir/module.h"

// Declares a KIND_COMBINED global for each pair of texture and sampler that is used, and removes those two kinds. A
// texture's first pair takes its name and binding, and the others are TEXTURE_SAMPLER. No parameter may be of those
// kinds: run specialize_functions first.
void combine_samplers(Module *module);

#endif
