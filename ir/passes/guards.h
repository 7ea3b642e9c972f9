// With Module.zero_outside, a read outside a resource gives zero and a write there does nothing. These passes check the
// address on a target where it could reach an edge texel, the last element, or other memory.
#ifndef SHX_IR_PASSES_GUARDS_H
#define SHX_IR_PASSES_GUARDS_H

#include "ir/module.h"

static inline bool needs_guards(const Module *module) {
    return module->zero_outside && !module->context->options.no_bounds_checks;
}

enum {
    GUARD_LEVELS = 1, // the target can count a texture's levels
    GUARD_IMAGE_LOADS = 2,
    GUARD_IMAGE_STORES = 4,
};
// Checks each fetch, and what `also` names. Run it once handles have their final types.
void guard_texels(Module *module, unsigned also);

// Checks each computed index into a buffer object. Run it before lower_buffers, once no such buffer is a parameter.
void guard_buffers(Module *module);

#endif
